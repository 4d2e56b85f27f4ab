//! Reading files as a scene, on whichever thread.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pleach_graph::{Failure, NodeId, Scene};
use pleach_io::{Loader, Model};
use pleach_motion::{Rig, SceneClips};

use super::document::{LoaderSource, Report, by_file};
use super::watch::{Stamp, stamp};

/// A scene that has just been read.
pub(crate) struct Read {
    pub(super) scene: Scene,
    pub(super) paths: Vec<PathBuf>,
    /// How the files stood before it was.
    pub(super) stamp: Stamp,
    pub(super) report: Report,
}

/// The scene in one file, or a new one with the models of several.
pub(crate) fn read(
    paths: Vec<PathBuf>,
    loaders: &LoaderSource,
    progress: impl Fn(f32) + Clone + 'static,
) -> Result<Read, Failure> {
    let stamp = stamp(&paths);
    let count = paths.len() as f32;
    let loader = |index: usize| {
        let progress = progress.clone();
        loaders(&paths[index]).progress(move |share| progress((index as f32 + share) / count))
    };
    let mut scene = Scene::new();
    let mut report = Vec::new();
    if let [path] = &paths[..] {
        let opened = loader(0).open(path)?;
        scene = opened.scene;
        report = by_file(path, opened.report);
        let root = scene.root();
        let tops = scene.node(root)?.children().map(|edge| edge.child.id()).collect();
        preview(&mut scene, root, &tops)?;
    } else {
        for (index, path) in paths.iter().enumerate() {
            let model = load(loader(index), &mut scene, path)?;
            let root = scene.root();
            model.add_to(&mut scene, root)?;
            report.extend(by_file(path, model.report));
        }
    }
    // The first update is the long one, so it belongs on this thread.
    scene.update();
    Ok(Read { scene, paths, stamp, report })
}

/// Reads a model, and leaves it detached.
pub(super) fn load(mut loader: Loader, scene: &mut Scene, path: &Path) -> Result<Model, Failure> {
    let model = loader.load(scene, path)?;
    preview(scene, model.hook.id(), &HashSet::from([model.hook.id()]))?;
    Ok(model)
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
