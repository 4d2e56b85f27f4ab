//! A save that has written nothing yet, and what the user must agree to before it does.

use std::path::PathBuf;

use pleach_graph::{Failure, HistoryMark, Scene};
use pleach_io::{PendingSave, Save, Warning};

use super::Discard;
use super::document::{Document, file_name};
use super::watch::stamp;

pub(crate) struct PreparedSave {
    pending: PendingSave,
    path: PathBuf,
    /// Where the history stood. The application may edit on while the user reads.
    mark: HistoryMark,
    /// What the scene has that the new file will lack.
    pub(super) left_out: Vec<String>,
    /// What the old file has that the new one will lack.
    pub(super) lost: Vec<String>,
    /// What the user is saving in order to do.
    pub(super) then: Option<Discard>,
}

impl PreparedSave {
    pub(super) fn new(
        scene: &mut Scene,
        document: &Document,
        path: PathBuf,
        then: Option<Discard>,
    ) -> Result<Self, Failure> {
        let pending = scene.prepare_save(&path)?;
        let lines = |warnings: &[Warning]| Vec::from_iter(warnings.iter().map(Warning::to_string));
        let left_out = lines(pending.report());
        let mut lost = lines(pending.losses());
        if document.has_changed_on_disk(&path) {
            lost.insert(0, "another program has changed it since it was read or saved".into());
        }
        Ok(Self { pending, path, mark: scene.history_mark(), left_out, lost, then })
    }

    pub(super) fn needs_consent(&self) -> bool {
        !(self.left_out.is_empty() && self.lost.is_empty())
    }

    pub(super) fn file_name(&self) -> String {
        file_name(&self.path)
    }

    /// Writes the file, whatever is lost, and makes it the document's.
    pub(super) fn write(self, document: &mut Document) -> Result<Option<Discard>, Failure> {
        self.pending.overwrite()?;
        let paths = vec![self.path];
        let written = stamp(&paths);
        document.adopt(paths, written, self.mark);
        Ok(self.then)
    }
}
