//! A rig as plain data, which a file can hold.

use std::sync::Arc;

use pleach_graph::NodeId;

use super::library::{BoundClip, Library, Slot};
use super::{Player, Repeat, Rig};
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
    /// Its clips and its rest pose. What has ended by the time `now`, a fade or a clip that plays
    /// once, is given as having always been over.
    pub fn to_parts(&self, now: f64) -> (Vec<RigClip>, Vec<Rest>) {
        let unplayed = |bound: &BoundClip| RigClip {
            clip: bound.clip.clone(),
            targets: bound.targets.clone(),
            playback: None,
        };
        let mut clips = Vec::from_iter(self.library.clips.iter().map(unplayed));
        for (clip, player) in self.players.iter().filter(|(_, player)| !player.is_stopped(now)) {
            clips[*clip].playback = Some(player.playback(now));
        }
        let rest = |&Slot { node, property, ref rest, inherits }: &Slot| Rest {
            node,
            property,
            value: rest.to_vec(),
            inherits,
        };
        (clips, self.library.slots.iter().map(rest).collect())
    }

    /// A rig to [attach](pleach_graph::NodeMut::attach). Every channel needs a target and a rest.
    pub fn from_parts(clips: Vec<RigClip>, rest: Vec<Rest>) -> Result<Self> {
        let mut slots = Vec::new();
        for Rest { node, property, value, inherits } in rest {
            value.iter().try_for_each(|&number| finite("value at rest", number).map(drop))?;
            slots.push(Slot { node, property, rest: value.into(), inherits });
        }
        let (mut library, mut players) = (Library::of(slots), Vec::new());
        for (index, RigClip { clip, targets, playback }) in clips.into_iter().enumerate() {
            let slots = (clip.channels().iter().zip(&targets))
                .map(|(channel, &node)| library.slot_of(node, channel))
                .collect::<Option<Vec<_>>>()
                .filter(|_| targets.len() == clip.channels().len())
                .ok_or_else(|| Error::Unbound { clip: clip.name().into() })?;
            if let Some(playback) = playback {
                players.push((index, Player::from_playback(playback, clip.duration())?));
            }
            library.clips.push(BoundClip { clip, targets, slots });
        }
        Ok(Self { library: Arc::new(library), players, ..Self::default() })
    }
}
