//! Reading a scene on another thread, while the window goes on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use egui::{ProgressBar, Ui};
use pleach_graph::Failure;
use pleach_io::Warning;
use pleach_viewer::Frame;

use super::dialogs::{CANCEL, buttons};
use super::document::{LoaderSource, file_names};
use super::reading::{self, Read};
use super::worker::Worker;
use crate::text::short_name;

/// A read that is over within this is waited for, which spares a flash of its dialog.
const GRACE: Duration = Duration::from_millis(100);
/// How often the window looks at a longer one. In a web page, looking is what makes the levels.
pub(super) const INTERVAL: Duration =
    Duration::from_millis(if cfg!(target_family = "wasm") { 0 } else { 50 });

/// Why a scene is being read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reason {
    /// It is the viewer's own, and starts at this time of its clock, once that is known.
    Start(Option<f64>),
    Open,
    Reload,
}

/// Dropping it cancels the read, whose thread runs to its end unheard.
pub(crate) struct Opening {
    pub(crate) reason: Reason,
    name: String,
    worker: Worker<Read>,
    /// How far the read has come, and after that the levels of detail.
    percent: Arc<AtomicU32>,
}

impl Opening {
    /// `on_read` is told what was left out, on the reading thread.
    pub(crate) fn start(
        reason: Reason,
        paths: Vec<PathBuf>,
        loaders: LoaderSource,
        on_read: impl FnOnce(&[(PathBuf, Warning)]) + Send + 'static,
    ) -> Result<Self, Failure> {
        let name = file_names(&paths);
        let percent = Arc::<AtomicU32>::default();
        let shared = Arc::clone(&percent);
        let progress = move |share: f32| shared.store((100.0 * share) as u32, Ordering::Relaxed);
        let mut worker = Worker::start("loader", move || {
            reading::read(paths, &loaders, progress).inspect(|read| on_read(&read.report))
        })?;
        worker.wait_for(GRACE);
        Ok(Self { reason, name, worker, percent })
    }

    /// Why it has failed, if it has already.
    pub(crate) fn take_failure(&mut self) -> Option<Failure> {
        self.worker.outcome.take_if(|outcome| outcome.is_err())?.err()
    }

    /// Waits for the scene.
    pub(crate) fn finish(mut self) -> Result<Read, Failure> {
        self.worker.finish()
    }

    /// Whether the read has failed, or the window can draw its scene without waiting.
    pub(crate) fn is_ready(&mut self, frame: &Frame) -> bool {
        let is_over = self.worker.wait_for(Duration::ZERO);
        let Some(Ok(read)) = &mut self.worker.outcome else { return is_over };
        let share = frame.prepare_levels(read.scene.update());
        self.percent.store((100.0 * share) as u32, Ordering::Relaxed);
        share == 1.0
    }

    /// Shows the progress, and says whether the user has cancelled.
    pub(super) fn show(&self, ui: &mut Ui) -> bool {
        let verb = if self.worker.outcome.is_some() { "Simplifying" } else { "Reading" };
        ui.heading(format!("{verb} {}", short_name(&self.name)));
        let percent = self.percent.load(Ordering::Relaxed);
        ui.add(ProgressBar::new(percent as f32 / 100.0).show_percentage());
        buttons(ui, &[CANCEL]).is_some()
    }
}
