//! `pleach view`: models in a window, reloaded when their files change.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use clap::Args;
use pleach::Result;
use pleach::motion::Rig;
use pleach::prelude::*;
use pleach::viewer::{Options, Remote};

use crate::reading::Reading;
use crate::terminal::{blame, plain, report, say};

const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// Shows models in a window, and reloads each when its file changes
#[derive(Args)]
pub(crate) struct View {
    /// .gltf, .glb, .obj or .stl files, which are shown together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    reading: Reading,
}

impl View {
    pub(crate) fn run(self) -> Result<()> {
        let (mut scene, mut watched) = (Scene::new(), Vec::new());
        for file in &self.files {
            let (holder, stamp) = (scene.add(scene.root(), Node::new())?, stamp(file));
            let model = show(&mut scene, holder, file, &self.reading);
            watched.push((file.clone(), holder, stamp, model.map_err(|error| blame(file, error))?));
        }
        let title = plain(self.files[0].display());
        let viewer = Viewer::new(scene).title(title).options(self.options);
        let mut reports = Vec::new();
        for (file, holder, stamp, model) in watched {
            let (remote, reading) = (viewer.remote(), self.reading.clone());
            reports.push((file.clone(), model.report));
            thread::spawn(move || watch(&remote, &file, stamp, holder, &reading));
        }
        let outcome = viewer.run(|_, _| {
            reports.drain(..).for_each(|(file, warnings)| report(&file, warnings));
            Ok(())
        });
        outcome.map_err(|failure| blame(&self.files[0], failure))
    }
}

/// Puts a file's model under `holder`, in place of what was there, and plays its first clip.
fn show(scene: &mut Scene, holder: NodeId, file: &Path, reading: &Reading) -> Result<Model> {
    let model = reading.add(scene, file)?;
    let old = scene.node(holder)?.children().next().map(|edge| edge.id);
    old.map(|edge| scene.remove(edge)).transpose()?;
    scene.move_to(&model.hook, holder, Keep::Local)?;
    if scene.node(&model.hook)?.attachment::<Rig>().is_some_and(|rig| rig.clips().len() > 0) {
        scene.play(&model.hook, 0)?;
    }
    Ok(model)
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    fs::metadata(file).and_then(|about| Ok((about.modified()?, about.len()))).ok()
}

/// Reloads a file each time that it has changed and then stayed as it is, until the viewer closes.
fn watch(remote: &Remote, file: &Path, mut shown: Stamp, holder: NodeId, reading: &Reading) {
    let mut last = shown;
    loop {
        thread::sleep(WATCH_INTERVAL);
        let now = stamp(file);
        if std::mem::replace(&mut last, now) != now || now == shown || now.is_none() {
            continue;
        }
        shown = now;
        let (file, reading) = (file.to_owned(), reading.clone());
        let queued = remote.edit(move |scene, _| {
            match show(scene, holder, &file, &reading) {
                Ok(model) => report(&file, model.report),
                Err(failure) => say(format_args!("error: {}", blame(&file, failure))),
            }
            Ok(())
        });
        if queued.is_err() {
            return;
        }
    }
}
