//! Remembering what each load left out, so that a save does not destroy the only copy of it.

use std::fs;
use std::path::{Path, PathBuf};

use pleach_graph::{Attachment, Scene};

use crate::{Cause, Load, Model, Warning};

/// The files that a scene has only part of. It is kept on the root, which outlives any model.
#[derive(Clone, Default)]
pub(crate) struct PartialLoads(Vec<PartialLoad>);

impl Attachment for PartialLoads {}

#[derive(Clone, PartialEq)]
struct PartialLoad {
    /// With its links followed. There is none for bytes.
    path: Option<PathBuf>,
    /// These two know the file by any name.
    length: u64,
    checksum: u32,
    losses: Vec<Warning>,
}

/// Notes what a load left out, which a save cannot put back.
pub(crate) fn remember(
    scene: &mut Scene,
    path: Option<&Path>,
    bytes: &[u8],
    model: &Model,
) -> Result<(), Cause> {
    let losses = model.report.iter().filter(|warning| warning.is_loss()).cloned();
    let graph = model.has_unread_graph.then(|| Warning::Ignored("Pleach's own extension".into()));
    let losses = Vec::from_iter(losses.chain(model.other_scenes()).chain(graph));
    if losses.is_empty() {
        return Ok(());
    }
    let load = PartialLoad {
        path: path.and_then(|path| path.canonicalize().ok()),
        length: bytes.len() as u64,
        checksum: crc32fast::hash(bytes),
        losses,
    };
    let root = scene.root();
    let mut loads = scene.node(root)?.attachment::<PartialLoads>().cloned().unwrap_or_default();
    if !loads.0.contains(&load) {
        loads.0.push(load);
        scene.edit(root)?.attach(loads);
    }
    Ok(())
}

/// What the file at `path` would lose if the scene were saved over it.
pub(crate) fn of_replacing(scene: &Scene, path: &Path) -> Result<Vec<Warning>, Cause> {
    let loads = scene.node(scene.root())?.attachment::<PartialLoads>();
    let (Some(PartialLoads(loads)), Ok(path)) = (loads, path.canonicalize()) else {
        return Ok(Vec::new());
    };
    let length = path.metadata()?.len();
    if loads.iter().any(|load| load.length == length) {
        let checksum = crc32fast::hash(&fs::read(&path)?);
        let is_same = |load: &&PartialLoad| load.length == length && load.checksum == checksum;
        if let Some(load) = loads.iter().find(is_same) {
            return Ok(load.losses.clone());
        }
    }
    let Some(load) = loads.iter().find(|load| load.path.as_ref() == Some(&path)) else {
        return Ok(Vec::new());
    };
    // The file has changed since, by a save or in another program, so only a new load can tell.
    let report = Scene::open(&path).map_or_else(|_| load.losses.clone(), |opened| opened.report);
    Ok(report.into_iter().filter(Warning::is_loss).collect())
}
