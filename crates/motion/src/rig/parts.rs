//! A rig as plain data, which a file can hold.

use std::sync::Arc;

use foldhash::HashSet;
use pleach_graph::{NodeId, Scene};

use super::library::{BoundClip, Library, Slot};
use super::rest::RestReader;
use super::{Player, Playing, Repeat, Rig};
use crate::clock::Clock;
use crate::error::finite;
use crate::{Clip, Error, Property, Result};

/// A clip, as one rig has it.
#[derive(Clone, Debug, PartialEq)]
pub struct RigClip {
    /// The clip.
    pub clip: Clip,
    /// The node that each channel drives, whatever its route leads to now.
    pub targets: Vec<NodeId>,
    /// How it is playing, unless it is stopped.
    pub playback: Option<Playback>,
}

/// What one property of one node holds while no clip drives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rest {
    /// The node.
    pub node: NodeId,
    /// The property.
    pub property: Property,
    /// The numbers of its value.
    pub value: Vec<f64>,
    /// Whether the node has no value of its own, and `value` is what it inherited.
    pub inherits: bool,
}

/// A [`Player`]'s place and weight, as functions of the scene's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// What it does at the end of the clip.
    pub repeat: Repeat,
    /// Seconds of the clip for each second of the scene.
    pub speed: f64,
    /// How far into the clip it is at the scene's time zero, counting repeats.
    pub start: f64,
    /// Its weights before and after the fade.
    pub weights: [f64; 2],
    /// The scene's time when the fade starts.
    pub fade_start: f64,
    /// The length of the fade. With none, the second weight holds at all times.
    pub fade_seconds: f64,
}

impl Rig {
    /// Its clips, and what their targets rest at in its scene. What has ended by the scene's time,
    /// a fade or a clip that plays once, is given as having always been over. A
    /// [preview](crate::SceneClips::preview) is left out.
    pub fn to_parts(&self, scene: &Scene) -> (Vec<RigClip>, Vec<Rest>) {
        let Playing { players, seconds: now } = self.to_save(scene);
        let unplayed = |bound: &BoundClip| RigClip {
            clip: bound.clip.clone(),
            targets: bound.targets.clone(),
            playback: None,
        };
        let mut clips = Vec::from_iter(self.library.clips.iter().map(unplayed));
        for (clip, player) in players.iter().filter(|(_, player)| !player.is_stopped(now)) {
            // An undo may have taken the clip away since a preview began.
            if let Some(clip) = clips.get_mut(*clip) {
                clip.playback = Some(player.playback(now));
            }
        }
        let mut reader = RestReader::default();
        (clips, self.library.slots.iter().map(|&slot| reader.describe(scene, slot)).collect())
    }

    pub(super) fn to_save(&self, scene: &Scene) -> Playing {
        let present =
            || Playing { players: self.players.clone(), seconds: Clock::of(scene).seconds };
        self.before_preview.clone().unwrap_or_else(present)
    }

    /// A rig to [attach](pleach_graph::NodeMut::attach). Every channel needs a target and a rest.
    /// The targets of the clips that are playing then take that rest, and the others keep their own.
    pub fn from_parts(clips: Vec<RigClip>, mut rest: Vec<Rest>) -> Result<Self> {
        for &number in rest.iter().flat_map(|rest| &rest.value) {
            finite("value at rest", number)?;
        }
        let resting: HashSet<Slot> = rest.iter().map(Rest::slot).collect();
        let mut library = Library::default();
        let mut players = Vec::new();
        for (index, RigClip { clip, targets, playback }) in clips.into_iter().enumerate() {
            let has_targets = targets.len() == clip.channels().len();
            library.push(clip.clone(), targets);
            if !(has_targets && library.slots_of(index).all(|slot| resting.contains(&slot))) {
                return Err(Error::Unbound { clip: clip.name().into() });
            }
            if let Some(playback) = playback {
                players.push((index, Player::from_playback(playback, clip.duration())?));
            }
        }
        let driven = players.iter().flat_map(|&(clip, _)| library.slots_of(clip));
        let driven: HashSet<Slot> = driven.collect();
        rest.retain(|rest| driven.contains(&rest.slot()));
        Ok(Self { library: Arc::new(library), players, incoming_rest: rest, ..Self::default() })
    }
}
