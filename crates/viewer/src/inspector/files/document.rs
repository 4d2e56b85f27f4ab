//! The files that a scene came from or went to, and whether it has been edited since.

use std::path::{Path, PathBuf};

use pleach_graph::{Failure, HistoryMark, NodeId, Scene};
use pleach_io::{Loader, Model, Save, Warning};
use pleach_motion::{Rig, SceneClips};

use super::watch::{Stamp, Watch, stamp};
use crate::Remote;

/// What loads or saves left out, by file.
pub(crate) type Report = Vec<(PathBuf, Warning)>;

pub(crate) struct Document {
    /// The options to read a file with.
    pub(crate) loader: Box<dyn Fn(&Path) -> Loader<'static>>,
    /// What the last opening left out.
    pub(crate) report: Report,
    /// The viewer to wake when a file changes.
    pub(crate) viewer: Option<Remote>,
    pub(super) paths: Vec<PathBuf>,
    /// Whether this run wrote the file. Another program's may hold what a save would lose.
    pub(super) is_own: bool,
    pub(super) saved: Option<HistoryMark>,
    pub(super) watch: Option<Watch>,
}

impl Default for Document {
    fn default() -> Self {
        let (report, viewer, paths, is_own, saved, watch) = Default::default();
        Self { loader: Box::new(|_| Loader::new()), report, viewer, paths, is_own, saved, watch }
    }
}

impl Document {
    /// The scene in one file, or a new one with the models of several.
    pub(super) fn open(&mut self, paths: Vec<PathBuf>) -> Result<Scene, Failure> {
        let (mut scene, mut report, before) = (Scene::new(), Vec::new(), stamp(&paths));
        if let [path] = &paths[..] {
            let opened = (self.loader)(path).open(path)?;
            (scene, report) = (opened.scene, by_file(path, opened.report));
            let tops = scene.node(scene.root())?.children().map(|edge| edge.child.id());
            Vec::from_iter(tops).into_iter().try_for_each(|top| start_clip(&mut scene, top))?;
        } else {
            for path in &paths {
                let (model, root) = (self.load(&mut scene, path)?, scene.root());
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
        self.watch = self.viewer.clone().map(|viewer| Watch::start(paths.clone(), stamp, viewer));
        (self.paths, self.saved) = (paths, Some(scene.history_mark()));
    }

    /// The files' names, if there are any.
    pub(super) fn name(&self) -> Option<String> {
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
