//! The files that a scene came from or went to, and whether it has been edited since.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pleach_graph::{Failure, HistoryMark, NodeId, Scene};
use pleach_io::{Container, Loader, Model, Warning};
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
            let root = scene.root();
            let tops = scene.node(root)?.children().map(|edge| edge.child.id()).collect();
            preview(&mut scene, root, &tops)?;
        } else {
            for path in &paths {
                let model = self.load(&mut scene, path)?;
                let root = scene.root();
                model.add_to(&mut scene, root)?;
                report.extend(by_file(path, model.report));
            }
        }
        self.report = report;
        self.adopt(paths, before, scene.history_mark());
        Ok(scene)
    }

    /// Reads a model, and leaves it detached.
    pub(super) fn load(&self, scene: &mut Scene, path: &Path) -> Result<Model, Failure> {
        let model = (self.loader)(path).load(scene, path)?;
        preview(scene, model.hook.id(), &HashSet::from([model.hook.id()]))?;
        Ok(model)
    }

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

/// Starts the first clip of each idle rig among `tops`. All the rigs at and below `loaded` become
/// previews, so that a save writes them as the file had them, whatever has played since.
fn preview(scene: &mut Scene, loaded: NodeId, tops: &HashSet<NodeId>) -> Result<(), Failure> {
    let is_idle = |rig: &Rig| {
        rig.clips().len() > 0 && (0..rig.clips().len()).all(|clip| rig.player(clip).is_none())
    };
    let rigs = scene.node(loaded)?.subgraph().filter_map(|node| {
        Some((node.id(), is_idle(node.attachment()?) && tops.contains(&node.id())))
    });
    for (rig, starts) in Vec::from_iter(rigs) {
        scene.preview(rig, |scene| if starts { scene.play(rig, 0).map(drop) } else { Ok(()) })?;
    }
    Ok(())
}
