//! What a file says about its objects that Pleach has no use for: their names, extras and copyright.
//! It travels as JSON with the node, mesh, material or clip that it came with, until a save.

use std::collections::BTreeMap;
use std::sync::Arc;

use pleach_graph::{Attachment, MaterialMap};
use serde::{Deserialize, Serialize};

use crate::extras::Json;

/// Notes, by the kind of glTF object that they were on, such as `camera`. Saved files hold this.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Metadata(BTreeMap<String, Notes>);

objects! {
    #[derive(Clone, Default)]
    struct Notes {
        name?: Option<String>,
        copyright?: Option<String>,
        extras?: Option<Json>,
    }
}

/// A node's metadata: that of its camera, light, skin or mesh, or of the file that it is the top of.
#[derive(Clone, PartialEq)]
pub(super) struct NodeMetadata(pub Arc<str>);

impl Attachment for NodeMetadata {}

impl Metadata {
    /// Text that is not of this shape has nothing for other programs.
    pub(super) fn parse(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    /// The kind of the `texture`, `sampler` or `image` of one of a material's maps.
    pub(super) fn kind_in_map(map: &MaterialMap, object: &str) -> String {
        format!("{}/{object}", map.gltf.name)
    }

    pub(super) fn keep(&mut self, kind: &str, name: Option<&str>, extras: &Option<Json>) {
        let name = name.filter(|name| !name.is_empty()).map(Into::into);
        self.insert(kind, Notes { name, copyright: None, extras: worth_keeping(extras) });
    }

    pub(super) fn insert(&mut self, kind: &str, notes: Notes) {
        if notes != Notes::default() {
            self.0.insert(kind.into(), notes);
        }
    }

    pub(super) fn take(&mut self, kind: &str) -> Notes {
        let notes = self.0.remove(kind).unwrap_or_default();
        Notes { extras: worth_keeping(&notes.extras), ..notes }
    }

    /// The JSON, unless there are no notes.
    pub(super) fn to_text(&self) -> Option<Arc<str>> {
        let text = (!self.0.is_empty()).then(|| serde_json::to_string(self));
        text?.ok().map(Into::into)
    }
}

/// Extras that cannot be saved are [reported](super::omissions).
pub(super) fn worth_keeping(extras: &Option<Json>) -> Option<Json> {
    extras.clone().filter(|json| !json.is_blank() && json.check().is_ok())
}
