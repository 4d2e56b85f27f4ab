//! Writing a scene as glTF that any program can show: a tree with a node for each path, and a
//! material for each surface.

mod atlases;
mod binary;
mod clips;
mod content;
mod document;
mod materials;
mod meshes;
mod nodes;
mod notes;
mod placement;
mod primitives;
mod skins;
mod variants;

use std::io::{self, Write};

use atlases::Atlases;
use base64::prelude::{BASE64_STANDARD, Engine};
pub(super) use binary::{Binary, Role};
pub(super) use document::Document;
use pleach_graph::View;

use super::index::Whole;
use super::{container, graph, schema};
use crate::{Cause, Container, Warning};

/// A scene, ready to be packed.
pub(crate) struct Export {
    json: schema::Document,
    buffer: Vec<u8>,
}

impl Export {
    /// Also returns what was left out.
    pub(crate) fn new(view: View<'_>) -> Result<(Self, Vec<Warning>), Cause> {
        let mut document = Document::default();
        let tree = nodes::add_all(view, &mut document)?;
        skins::add_all(view, &tree, &mut document)?;
        clips::add_all(view, &tree, &mut document);
        let (graph, report) = graph::capture(view, &mut document)?;
        let (mut json, buffer) = document.finish(&Atlases::under(view.node(view.root())?))?;
        graph::embed(&graph, &mut json, &buffer).map_err(io::Error::from)?;
        Ok((Self { json, buffer }, report))
    }

    pub(crate) fn write(self, container: Container, file: &mut dyn Write) -> Result<(), Cause> {
        let Self { mut json, buffer } = self;
        if !buffer.is_empty() {
            let uri = (container == Container::Gltf).then(|| data_uri(&buffer));
            json.buffers.push(schema::Buffer { byte_length: Whole(buffer.len()), uri });
        }
        match container {
            Container::Glb => {
                container::join(&serde_json::to_vec(&json).map_err(io::Error::from)?, &buffer, file)
            }
            Container::Gltf => Ok(serde_json::to_writer(file, &json).map_err(io::Error::from)?),
        }
    }
}

fn data_uri(bytes: &[u8]) -> String {
    let mut uri = "data:application/octet-stream;base64,".to_owned();
    BASE64_STANDARD.encode_string(bytes, &mut uri);
    uri
}
