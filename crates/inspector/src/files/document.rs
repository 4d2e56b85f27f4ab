//! The files that a scene came from or went to, and whether it has been edited since.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach_graph::{HistoryMark, Scene};
use pleach_io::{Container, Loader, Warning};
use pleach_viewer::Remote;

use super::watch::{Stamp, Watch, stamp};

/// What loads or saves left out, by file.
pub(crate) type Report = Vec<(PathBuf, Warning)>;

/// Gives the options to read a file with.
pub(crate) type LoaderSource = Arc<dyn Fn(&Path) -> Loader<'static> + Send + Sync>;

pub(crate) struct Document {
    pub(crate) loaders: LoaderSource,
    /// What the last opening left out.
    pub(crate) report: Report,
    pub(super) paths: Vec<PathBuf>,
    saved: Option<HistoryMark>,
    /// How the files stood when they were read or written.
    stamp: Stamp,
    watch: Option<Watch>,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            loaders: Arc::new(|_| Loader::new()),
            report: Vec::new(),
            paths: Vec::new(),
            saved: None,
            stamp: None,
            watch: None,
        }
    }
}

impl Document {
    /// Makes these the scene's files, which hold it as it was at `mark`.
    pub(super) fn adopt(&mut self, paths: Vec<PathBuf>, stamp: Stamp, mark: HistoryMark) {
        self.paths = paths;
        self.saved = Some(mark);
        self.stamp = stamp;
        self.watch = None;
    }

    /// The file that Save writes: the scene's only one, if it is glTF.
    pub(super) fn save_path(&self) -> Option<&Path> {
        match &self.paths[..] {
            [path] if Container::of(path).is_some() => Some(path),
            _ => None,
        }
    }

    /// Whether `path` is the scene's file, and something else has written to it since.
    pub(super) fn has_changed_on_disk(&self, path: &Path) -> bool {
        let is_own =
            self.save_path().is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok());
        is_own && stamp(&self.paths).is_some_and(|now| Some(now) != self.stamp)
    }

    /// Takes the first scene that it is shown as having no edits.
    pub(crate) fn start(&mut self, scene: &Scene) {
        self.saved.get_or_insert(scene.history_mark());
    }

    pub(crate) fn is_saved(&self, scene: &Scene) -> bool {
        self.saved == Some(scene.history_mark())
    }

    /// Watches the files, unless it is doing so already, and wakes the viewer when they change.
    pub(crate) fn watch(&mut self, viewer: impl FnOnce() -> Remote) {
        if pleach_file::HAS_DISK && self.watch.is_none() && !self.paths.is_empty() {
            self.watch = Some(Watch::start(self.paths.clone(), self.stamp.clone(), viewer()));
        }
    }

    /// Whether the files have changed since the last call.
    pub(super) fn take_change(&self) -> bool {
        self.watch.as_ref().is_some_and(Watch::take_change)
    }

    /// The files' names, if there are any.
    pub(crate) fn name(&self) -> Option<String> {
        (!self.paths.is_empty()).then(|| file_names(&self.paths))
    }
}

pub(crate) fn file_names(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| file_name(path))).join(", ")
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

pub(super) fn by_file(path: &Path, warnings: Vec<Warning>) -> Report {
    warnings.into_iter().map(|warning| (path.into(), warning)).collect()
}

pub(super) fn lines(report: &Report) -> Vec<String> {
    report.iter().map(|(path, warning)| format!("{}: {warning}", file_name(path))).collect()
}
