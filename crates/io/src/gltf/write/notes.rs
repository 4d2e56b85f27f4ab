//! Putting [metadata](crate::gltf::metadata) back where other programs look for it.

use foldhash::HashSet;
use indexmap::IndexSet;

use crate::gltf::metadata::{Metadata, Notes};
use crate::gltf::schema;

/// Other programs get a copy of a shared thing's notes for each path or surface, up to this many
/// bytes in all. After that only the first has them.
const MAX_REPEATED_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct FileNotes {
    /// The lines of the copyrights of all the models.
    copyright: IndexSet<String>,
    /// A file has room for only one of each of these, so the first model's are used.
    asset: Notes,
    document: Notes,
    scene: Notes,
    /// The addresses of the texts that have been written.
    written: HashSet<usize>,
    repeated_bytes: usize,
}

impl FileNotes {
    /// Whether there is room for one more copy of this text.
    pub(super) fn admit(&mut self, text: &str) -> bool {
        if self.written.insert(text.as_ptr().addr()) {
            return true;
        }
        self.repeated_bytes = self.repeated_bytes.saturating_add(text.len());
        self.repeated_bytes <= MAX_REPEATED_BYTES
    }

    /// Parses a thing's metadata, and takes from it what is about the whole file.
    pub(super) fn open(&mut self, text: Option<&str>) -> Metadata {
        let Some(text) = text.filter(|text| self.admit(text)) else { return Metadata::default() };
        let mut metadata = Metadata::parse(text);
        let mut asset = metadata.take("asset");
        let copyright = asset.copyright.take().unwrap_or_default();
        self.copyright.extend(copyright.lines().map(Into::into));
        fill(&mut self.asset, asset);
        fill(&mut self.document, metadata.take("document"));
        fill(&mut self.scene, metadata.take("scene"));
        metadata
    }

    pub(super) fn write(self, json: &mut schema::Document) {
        let lines = Vec::from_iter(self.copyright);
        json.asset.copyright = (!lines.is_empty()).then(|| lines.join("\n"));
        json.asset.extras = self.asset.extras;
        json.extras = self.document.extras;
        json.scenes[0].name = self.scene.name;
        json.scenes[0].extras = self.scene.extras;
    }
}

fn fill(room: &mut Notes, notes: Notes) {
    if *room == Notes::default() {
        *room = notes;
    }
}
