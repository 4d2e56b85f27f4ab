//! Rigs: nodes that hold a library of clips, bound to the nodes below them, and a player for each.

mod blend;
mod commands;
mod edits;
mod finder;
mod library;
mod mixer;
mod parts;
mod player;
mod rest;

use std::sync::Arc;

pub use commands::{ClipKey, SceneClips};
use edits::rigs_above;
use library::{Library, Slot};
pub(crate) use mixer::Rigs;
pub use parts::{Playback, Rest, RigClip};
pub use player::{Player, PlayerMut, Repeat};
use pleach_graph::{NodeId, Scene};

use crate::Clip;

/// The attachment that [`add_clip`](SceneClips::add_clip) puts on a node: its clips, what they
/// drive and how they are playing. A duplicate of the node has its own, which drives the copies.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    library: Arc<Library>,
    players: Players,
    /// The players as they were before a fixed step first gave a command.
    before_steps: Option<Players>,
    /// What a save writes in place of the players, while those are only a preview.
    before_preview: Option<Playing>,
    /// Tells apart the poses that were shown at once, behind the back of any [`Motion`](crate::Motion).
    stamp: u64,
    /// The rest that came with its [parts](Self::from_parts), until it is attached.
    incoming_rest: Vec<Rest>,
}

/// The clips that have been played, by index and in that order.
type Players = Vec<(usize, Player)>;

/// The players, as they were at one of the scene's times.
#[derive(Clone, Debug)]
struct Playing {
    players: Players,
    seconds: f64,
}

impl Rig {
    /// Its clips, in the order that they were added.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = &Clip> + Clone {
        self.library.clips.iter().map(|bound| &bound.clip)
    }

    /// One of its clips.
    pub fn clip<'a>(&self, clip: impl Into<ClipKey<'a>>) -> Option<&Clip> {
        Some(&self.library.clips[self.index_of(clip)?].clip)
    }

    /// The node that each of a clip's channels drives. A deleted node's id is stale.
    pub fn targets<'a>(&self, clip: impl Into<ClipKey<'a>>) -> Option<&[NodeId]> {
        Some(&self.library.clips[self.index_of(clip)?].targets)
    }

    /// How a clip is playing, unless it never has.
    pub fn player<'a>(&self, clip: impl Into<ClipKey<'a>>) -> Option<&Player> {
        let found = self.players.binary_search_by_key(&self.index_of(clip)?, |&(clip, _)| clip);
        Some(&self.players[found.ok()?].1)
    }

    /// The index of a clip. Of clips with the same name, it is the first.
    pub fn index_of<'a>(&self, clip: impl Into<ClipKey<'a>>) -> Option<usize> {
        match clip.into() {
            ClipKey::Index(index) => (index < self.clips().len()).then_some(index),
            ClipKey::Name(name) => self.clips().position(|clip| clip.name() == name),
        }
    }

    /// The slots of the clips that have weight.
    fn driven(&self, now: f64) -> impl Iterator<Item = Slot> {
        let playing = self.players.iter().filter(move |(_, player)| player.weight(now) > 0.0);
        playing.flat_map(|&(clip, _)| self.library.slots_of(clip))
    }

    fn is_all_posed(&self, scene: &Scene, now: f64) -> bool {
        self.driven(now).all(|slot| {
            scene.node(slot.node).ok().is_none_or(|node| node.is_posed(slot.property.field()))
        })
    }
}
