//! The file that is being made.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::Image;
use rayon::prelude::*;
use serde::Serialize;

use super::notes::FileNotes;
use super::{Atlases, Binary};
use crate::gltf::graph;
use crate::gltf::index::{Index, Listed};
use crate::gltf::metadata::Notes;
use crate::gltf::schema;
use crate::{Cause, images};

#[derive(Default)]
pub(in crate::gltf) struct Document {
    pub binary: Binary,
    pub(super) json: schema::Document,
    pub(super) roots: Vec<Index<schema::Node>>,
    pub(super) extensions_used: BTreeSet<String>,
    pub(super) notes: FileNotes,
    /// The position of each object that was [added](Self::add), by its list and its JSON's hash.
    added: HashMap<(&'static str, u64), usize>,
    images: IndexMap<Image, Notes, RandomState>,
}

/// A name as glTF's own lists have it. They repeat it for each path or surface, so a very long one is
/// cut; the extension has it whole.
pub(super) fn short(name: &str) -> &str {
    &name[..name.floor_char_boundary(1024)]
}

/// The nearest number that a file can hold.
pub(super) fn representable(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

impl Document {
    /// Puts an object in its list, unless an equal one is there.
    pub(super) fn add<T: Listed + PartialEq + Serialize>(&mut self, object: T) -> Index<T> {
        let list = T::list_mut(&mut self.json);
        let hash = self.added.hasher().hash_one(serde_json::to_vec(&object).ok());
        let first = *self.added.entry((T::NAME, hash)).or_insert(list.len());
        if list.get(first) == Some(&object) {
            return first.into();
        }
        list.push(object);
        (list.len() - 1).into()
    }

    pub(super) fn node(&mut self, index: Index<schema::Node>) -> &mut schema::Node {
        &mut self.json.nodes[index.position()]
    }

    /// The index that an image will have. It keeps the notes that it was first given with.
    pub(in crate::gltf) fn image(&mut self, image: &Image, notes: Notes) -> Index<schema::Image> {
        let entry = self.images.entry(image.clone());
        let index = entry.index();
        entry.or_insert(notes);
        index.into()
    }

    /// The JSON, and the bytes of the buffer that it does not yet list.
    pub(super) fn finish(
        mut self,
        atlases: &Atlases,
    ) -> Result<(schema::Document, Vec<u8>), Cause> {
        self.encode_images(atlases)?;
        let Self { binary, mut json, roots, mut extensions_used, notes, .. } = self;
        json.asset.version = "2.0".into();
        json.asset.generator = concat!("Pleach ", env!("CARGO_PKG_VERSION")).into();
        extensions_used.insert(graph::NAME.into());
        json.extensions_used = extensions_used.into_iter().collect();
        json.scene = Some(0.into());
        json.scenes.push(schema::Scene { nodes: roots, ..schema::Scene::default() });
        notes.write(&mut json);
        let buffer = binary.finish(&mut json);
        Ok((json, buffer))
    }

    /// Puts all the images in the buffer, encoding them in parallel.
    fn encode_images(&mut self, atlases: &Atlases) -> Result<(), Cause> {
        let pixels: Vec<_> = self.images.keys().map(|image| atlases.pixels(image)).collect();
        let files: Vec<_> =
            pixels.par_iter().with_max_len(1).map(|it| images::encode(it)).collect();
        for (file, (_, Notes { name, extras, .. })) in files.into_iter().zip(self.images.drain(..))
        {
            let (file, mime_type) = file?;
            let buffer_view = Some(self.binary.view(&file));
            let mime_type = mime_type.into();
            self.json.images.push(schema::Image {
                name,
                uri: None,
                buffer_view,
                mime_type,
                extras,
            });
        }
        Ok(())
    }
}
