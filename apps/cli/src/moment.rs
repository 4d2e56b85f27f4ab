//! Choosing a clip and a time.

use clap::Args;
use pleach::graph::Quoted;
use pleach::motion::Rig;
use pleach::prelude::*;
use pleach::{Error, Result};

#[derive(Args)]
pub(crate) struct Moment {
    /// The clip to show [default: the rest pose, or the first clip if time passes]
    #[arg(long, value_name = "INDEX|NAME")]
    animation: Option<String>,
    /// The time in seconds. Before and after the clip, its first and last poses hold [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub time: Option<f64>,
}

/// A clip, and where it is in the scene.
#[derive(Clone, Copy)]
pub(crate) struct RigClip<'a> {
    pub clip: &'a Clip,
    rig: NodeId,
    index: usize,
}

impl Moment {
    /// Starts the chosen clip, if there is one, and gives its duration.
    pub(crate) fn play(&self, scene: &mut Scene, is_sequence: bool) -> Result<Option<f64>> {
        let Some(RigClip { clip, rig, index }) = self.clip(scene, is_sequence)? else {
            return Ok(None);
        };
        let duration = clip.duration();
        scene.play(rig, index)?.once();
        Ok(Some(duration))
    }

    /// How much of the chosen clip is left after the time, if any is.
    pub(crate) fn seconds_left(&self, scene: &Scene) -> Result<Option<f64>> {
        let left = self.clip(scene, true)?.map(|it| it.clip.duration() - self.time.unwrap_or(0.0));
        Ok(left.filter(|&seconds| seconds > 0.0))
    }

    fn clip<'a>(&self, scene: &'a Scene, is_sequence: bool) -> Result<Option<RigClip<'a>>> {
        let clips = clips(scene)?;
        let is_still = || scene.rigs().iter().all(|(_, rig)| is_unplayed(rig));
        let chosen = match &self.animation {
            Some(wanted) => {
                let names = Vec::from_iter(clips.iter().map(|found| Some(found.clip.name())));
                clips.get(choose("animation", &names, wanted)?)
            }
            None => clips.first().filter(|_| (is_sequence || self.time.is_some()) && is_still()),
        };
        Ok(chosen.copied())
    }
}

/// A saved scene may have clips playing already.
fn is_unplayed(rig: &Rig) -> bool {
    (0..rig.clips().len()).all(|clip| rig.player(clip).is_none())
}

/// The clips of all the scene's rigs, in the order that `--animation` counts them.
pub(crate) fn clips(scene: &Scene) -> Result<Vec<RigClip<'_>>> {
    let nodes = scene.node(scene.root())?.subgraph();
    let rigs = nodes.filter_map(|node| Some((node.id(), node.attachment::<Rig>()?)));
    let clips = rigs.flat_map(|(rig, library)| {
        library.clips().enumerate().map(move |(index, clip)| RigClip { clip, rig, index })
    });
    Ok(clips.collect())
}

/// The position of what the user asked for, by its index or else by its name.
pub(crate) fn choose(kind: &str, names: &[Option<&str>], wanted: &str) -> Result<usize> {
    const MOST_LISTED: usize = 12;
    let by_index = wanted.parse().ok().filter(|&index| index < names.len());
    by_index.or_else(|| names.iter().position(|&name| name == Some(wanted))).ok_or_else(|| {
        let mut choices = Vec::from_iter(names.iter().take(MOST_LISTED).enumerate().map(title));
        choices.extend((names.len() > MOST_LISTED).then(|| format!("{} in all", names.len())));
        let choices = if names.is_empty() { "none".into() } else { choices.join(", ") };
        Error::new(format!("there is no {kind} {}; it has {choices}", Quoted(wanted)))
    })
}

/// A choice's index, and its name if it has one.
pub(crate) fn title((index, name): (usize, &Option<&str>)) -> String {
    name.map_or_else(|| index.to_string(), |name| format!("{index} {}", Quoted(name)))
}
