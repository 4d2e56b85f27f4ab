//! The files that a scene came from or went to, and whether it has been edited since.

use std::path::{Path, PathBuf};

use pleach_graph::{Failure, HistoryMark, NodeId, Scene};
use pleach_io::{Loader, Model, Save, Warning};
use pleach_motion::{Rig, SceneClips};
use pleach_viewer::Remote;

use super::watch::{Stamp, Watch, stamp};

/// What loads or saves left out, by file.
pub(crate) type Report = Vec<(PathBuf, Warning)>;

pub(crate) struct Document {
    /// The options to read a file with.
    pub(crate) loader: Box<dyn Fn(&Path) -> Loader<'static>>,
    /// What the last opening left out.
    pub(crate) report: Report,
    pub(super) paths: Vec<PathBuf>,
    /// Whether this run wrote the file. Another program's may hold what a save would lose.
    pub(super) is_own: bool,
    saved: Option<HistoryMark>,
    /// How the files stood when they were read or written.
    stamp: Stamp,
    watch: Option<Watch>,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            loader: Box::new(|_| Loader::new()),
            report: Vec::new(),
            paths: Vec::new(),
            is_own: false,
            saved: None,
            stamp: None,
            watch: None,
        }
    }
}

impl Document {
    /// The scene in one file, or a new one with the models of several.
    pub(super) fn open(&mut self, paths: Vec<PathBuf>) -> Result<Scene, Failure> {
        let before = stamp(&paths);
        let mut scene = Scene::new();
        let mut report = Vec::new();
        if let [path] = &paths[..] {
            let opened = (self.loader)(path).open(path)?;
            scene = opened.scene;
            report = by_file(path, opened.report);
            let tops = scene.node(scene.root())?.children().map(|edge| edge.child.id());
            Vec::from_iter(tops).into_iter().try_for_each(|top| start_clip(&mut scene, top))?;
        } else {
            for path in &paths {
                let model = self.load(&mut scene, path)?;
                let root = scene.root();
                model.add_to(&mut scene, root)?;
                report.extend(by_file(path, model.report));
            }
        }
        self.is_own &= self.paths == paths;
        self.report = report;
        self.adopt(&scene, paths, before);
        Ok(scene)
    }

    /// Reads a model, and leaves it detached.
    pub(super) fn load(&self, scene: &mut Scene, path: &Path) -> Result<Model, Failure> {
        let model = (self.loader)(path).load(scene, path)?;
        start_clip(scene, model.hook.id())?;
        Ok(model)
    }

    pub(super) fn save(&mut self, scene: &mut Scene, path: PathBuf) -> Result<Report, Failure> {
        let report = by_file(&path, scene.save(&path)?);
        let paths = vec![path];
        let written = stamp(&paths);
        self.is_own = true;
        self.adopt(scene, paths, written);
        Ok(report)
    }

    fn adopt(&mut self, scene: &Scene, paths: Vec<PathBuf>, stamp: Stamp) {
        self.paths = paths;
        self.saved = Some(scene.history_mark());
        self.stamp = stamp;
        self.watch = None;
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
        if self.watch.is_none() && !self.paths.is_empty() {
            self.watch = Some(Watch::start(self.paths.clone(), self.stamp.clone(), viewer()));
        }
    }

    /// Whether the files have changed since the last call.
    pub(super) fn take_change(&self) -> bool {
        self.watch.as_ref().is_some_and(Watch::take_change)
    }

    /// The files' names, if there are any.
    pub(crate) fn name(&self) -> Option<String> {
        let names: Vec<_> = self.paths.iter().map(|path| file_name(path)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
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

/// Plays a node's first clip, if it has clips and none is playing.
fn start_clip(scene: &mut Scene, node: NodeId) -> Result<(), Failure> {
    let is_idle = |rig: &Rig| {
        rig.clips().len() > 0 && (0..rig.clips().len()).all(|clip| rig.player(clip).is_none())
    };
    if scene.node(node)?.attachment().is_some_and(is_idle) {
        scene.play(node, 0)?;
    }
    Ok(())
}
