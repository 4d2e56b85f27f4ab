//! A save, on another thread: preparing it, what the user must agree to, and writing it.

use std::path::PathBuf;
use std::time::Duration;

use pleach_graph::{Failure, HistoryMark, Scene};
use pleach_io::{PendingSave, Save, Warning};

use super::Discard;
use super::document::{Document, file_name};
use super::watch::{Stamp, stamp};
use super::worker::Worker;

/// What a save is of, and what it is for.
pub(crate) struct SaveJob {
    path: PathBuf,
    /// Where the history stood. The user and the application may edit on.
    mark: HistoryMark,
    /// What the user is saving in order to do.
    pub(super) then: Option<Discard>,
}

/// A save that has written nothing yet.
pub(crate) struct PreparedSave {
    pending: PendingSave,
    pub(super) job: SaveJob,
    /// What the scene has that the new file will lack.
    pub(super) left_out: Vec<String>,
    /// What the old file has that the new one will lack.
    pub(super) lost: Vec<String>,
}

/// One stage of a save, which is under way.
pub(super) struct Saving {
    pub(super) job: SaveJob,
    worker: Awaited,
}

/// Dropping it waits for the thread, so that a program's end cannot cut a save short.
struct Awaited(Worker<Output>);

enum Output {
    Prepared(Box<PendingSave>),
    Written(Stamp),
}

/// How far a save has come.
pub(super) enum Stage {
    Prepared(Box<PreparedSave>),
    Written(SaveJob),
}

impl SaveJob {
    pub(super) fn file_name(&self) -> String {
        file_name(&self.path)
    }
}

impl Saving {
    /// Starts to prepare the save of a snapshot of the scene.
    pub(super) fn prepare(
        scene: &mut Scene,
        path: PathBuf,
        then: Option<Discard>,
    ) -> Result<Self, Failure> {
        let job = SaveJob { path: path.clone(), mark: scene.history_mark(), then };
        let mut snapshot = scene.snapshot();
        Self::start(job, move || Ok(Output::Prepared(snapshot.prepare_save(path)?.into())))
    }

    /// Starts to write the file, whatever is lost.
    pub(super) fn write(PreparedSave { pending, job, .. }: PreparedSave) -> Result<Self, Failure> {
        let path = job.path.clone();
        Self::start(job, move || {
            pending.overwrite()?;
            Ok(Output::Written(stamp(&[path])))
        })
    }

    fn start(
        job: SaveJob,
        work: impl FnOnce() -> Result<Output, Failure> + Send + 'static,
    ) -> Result<Self, Failure> {
        Ok(Self { job, worker: Awaited(Worker::start("save", work)?) })
    }

    pub(super) fn is_finished(&mut self) -> bool {
        self.worker.0.wait_for(Duration::ZERO)
    }

    /// Waits for the stage to end. A file that has been written becomes the document's.
    pub(super) fn finish(mut self, document: &mut Document) -> Result<Stage, Failure> {
        let job = self.job;
        match self.worker.0.finish()? {
            Output::Prepared(pending) => {
                let lines = |all: &[Warning]| Vec::from_iter(all.iter().map(Warning::to_string));
                let left_out = lines(pending.report());
                let mut lost = lines(pending.losses());
                if document.has_changed_on_disk(&job.path) {
                    lost.insert(
                        0,
                        "another program has changed it since it was read or saved".into(),
                    );
                }
                Ok(Stage::Prepared(PreparedSave { pending: *pending, job, left_out, lost }.into()))
            }
            Output::Written(stamp) => {
                document.adopt(vec![job.path.clone()], stamp, job.mark);
                Ok(Stage::Written(job))
            }
        }
    }
}

impl Drop for Awaited {
    fn drop(&mut self) {
        self.0.wait_for(Duration::MAX);
    }
}

impl PreparedSave {
    pub(super) fn needs_consent(&self) -> bool {
        !(self.left_out.is_empty() && self.lost.is_empty())
    }
}
