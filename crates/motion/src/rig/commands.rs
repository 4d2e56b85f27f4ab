//! The commands that add clips to a scene and play them.

use std::fmt;
use std::sync::Arc;

use pleach_graph::{NodeId, Quoted, Scene};

use super::library::Library;
use super::mixer::Mixer;
use super::{Player, PlayerMut, Rig};
use crate::clock::{Clock, Fade};
use crate::error::{finite, not_negative};
use crate::roster::first_path;
use crate::{Clip, Error, Result};

/// One of a rig's clips: a `&str` is its name, and a `usize` its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipKey<'a> {
    /// The first clip with this name.
    Name(&'a str),
    /// The clip at this place in the order that they were added.
    Index(usize),
}

impl<'a> From<&'a str> for ClipKey<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for ClipKey<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for ClipKey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "named {}", Quoted(name)),
            Self::Index(index) => write!(f, "number {index}"),
        }
    }
}

/// Gives a [`Scene`] its clips. Commands act from the scene's present time, and show at the next
/// [advance](crate::Motion::advance_to).
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_motion::{Channel, Clip, Motion, Route, SceneClips};
///
/// let keys = [(0.0, [0.0, 0.0, 0.0]), (2.0, [0.0, 6.0, 0.0])];
/// let mut scene = Scene::new();
/// let lift = scene.add(scene.root(), Node::new())?;
/// scene.add_clip(lift, Clip::new("rise", [Channel::translation(Route::ROOT, keys)])?)?;
/// scene.play(lift, "rise")?.once().set_speed(2.0)?;
///
/// Motion::new().advance_to(&mut scene, 0.5)?;
/// assert_eq!(scene.world(lift)?.translation.y, 3.0);
/// # Ok::<(), pleach_motion::Error>(())
/// ```
pub trait SceneClips {
    /// Adds clips to a node, which makes it a [`Rig`], or adds none if one does not fit. What their
    /// targets hold now is the rest pose.
    fn add_clips(
        &mut self,
        rig: impl Into<NodeId>,
        clips: impl IntoIterator<Item = impl Into<Clip>>,
    ) -> Result<()>;

    /// [Adds](Self::add_clips) one clip.
    fn add_clip(&mut self, rig: impl Into<NodeId>, clip: impl Into<Clip>) -> Result<()> {
        self.add_clips(rig, [clip])
    }

    /// The rigs that have a path, in order of id.
    fn rigs(&self) -> Vec<(NodeId, &Rig)>;

    /// Loops a clip from its start, and stops the rig's other clips.
    fn play<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
    ) -> Result<PlayerMut<'_>>;

    /// Fades a clip in and the rig's other clips out. A clip that is playing goes on from where it
    /// is, so this may be called every frame.
    fn cross_fade<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
        seconds: f64,
    ) -> Result<PlayerMut<'_>>;

    /// A clip's player, leaving the others alone. A stopped clip is put back at its start: give it
    /// a [weight](PlayerMut::set_weight) to blend it in.
    fn player<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
    ) -> Result<PlayerMut<'_>>;

    /// Stops all of a rig's clips, so that their targets return to rest.
    fn stop(&mut self, rig: impl Into<NodeId>) -> Result<()>;

    /// Holds the rig as one clip alone has it at a time, clamped to the clip. This shows at once.
    fn pose<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
        seconds: f64,
    ) -> Result<()>;

    /// Makes what the targets of a rig's clips hold now its rest pose.
    fn keep_as_rest(&mut self, rig: impl Into<NodeId>) -> Result<()>;
}

impl SceneClips for Scene {
    fn add_clips(
        &mut self,
        rig: impl Into<NodeId>,
        clips: impl IntoIterator<Item = impl Into<Clip>>,
    ) -> Result<()> {
        let (node, clips) = (self.node(rig)?, Vec::from_iter(clips.into_iter().map(Into::into)));
        let none = Library::default();
        let library = node.attachment().map_or(&none, |rig: &Rig| &rig.library);
        let more = library.bind(self, node, &clips)?;
        let mut node = self.edit(node.id())?;
        match node.attachment_mut::<Rig>() {
            Some(rig) => Arc::make_mut(&mut rig.library).append(more),
            None => _ = node.attach(Rig { library: more.into(), ..Rig::default() }),
        }
        Ok(())
    }

    fn rigs(&self) -> Vec<(NodeId, &Rig)> {
        let mut rigs: Vec<_> = self.attachments().collect();
        rigs.retain(|&(node, _)| first_path(self, node).is_some());
        rigs.sort_unstable_by_key(|&(node, _)| node);
        rigs
    }

    fn play<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
    ) -> Result<PlayerMut<'_>> {
        let (rig, clip, now) = command(self, rig.into(), clip.into())?;
        rig.fade_out(None, Fade::default());
        let mut player = rig.player_mut(clip, now);
        player.set_weight(1.0)?;
        Ok(player)
    }

    fn cross_fade<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
        seconds: f64,
    ) -> Result<PlayerMut<'_>> {
        not_negative("fade's length", seconds)?;
        let (rig, clip, now) = command(self, rig.into(), clip.into())?;
        rig.fade_out(Some(clip), Fade { start: now, seconds });
        let mut player = rig.player_mut(clip, now);
        player.fade_to(1.0, seconds)?;
        Ok(player)
    }

    fn player<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
    ) -> Result<PlayerMut<'_>> {
        let (rig, clip, now) = command(self, rig.into(), clip.into())?;
        Ok(rig.player_mut(clip, now))
    }

    fn stop(&mut self, rig: impl Into<NodeId>) -> Result<()> {
        if let Some(rig) = rig_mut(self, rig.into())? {
            rig.fade_out(None, Fade::default());
        }
        Ok(())
    }

    fn pose<'a>(
        &mut self,
        rig: impl Into<NodeId>,
        clip: impl Into<ClipKey<'a>>,
        seconds: f64,
    ) -> Result<()> {
        let (rig, seconds) = (rig.into(), finite("time", seconds)?);
        self.play(rig, clip)?.once().set_speed(0.0)?.seek(seconds)?;
        rig_mut(self, rig)?.into_iter().for_each(|rig| rig.poses = rig.poses.wrapping_add(1));
        Mixer::default().pose(self, rig, Clock::of(self).seconds, &mut None);
        Ok(())
    }

    fn keep_as_rest(&mut self, rig: impl Into<NodeId>) -> Result<()> {
        let node = rig.into();
        if let Some(mut rig) = self.node(node)?.attachment::<Rig>().cloned() {
            Arc::make_mut(&mut rig.library).capture_rest(self);
            self.edit(node)?.attach(rig);
        }
        Ok(())
    }
}

/// What a command on a clip needs: the rig, the clip's index and the time.
fn command<'a>(
    scene: &'a mut Scene,
    node: NodeId,
    key: ClipKey<'_>,
) -> Result<(&'a mut Rig, usize, f64)> {
    let (now, label) = (Clock::of(scene).seconds, scene.node(node)?.label());
    let missing = |clips| Error::NoSuchClip { rig: label, wanted: key.to_string(), clips };
    let Some(rig) = rig_mut(scene, node)? else {
        return Err(missing(Vec::new()));
    };
    match rig.index_of(key) {
        Some(clip) => Ok((rig, clip, now)),
        None => Err(missing(rig.clips().map(|clip| clip.name().to_owned()).collect())),
    }
}

fn rig_mut(scene: &mut Scene, node: NodeId) -> Result<Option<&mut Rig>> {
    let stepping = Clock::of(scene).stepping;
    let mut rig = scene.edit(node)?.into_attachment::<Rig>();
    if stepping && let Some(Rig { players, before_steps, .. }) = &mut rig {
        before_steps.get_or_insert_with(|| players.clone());
    }
    Ok(rig)
}

impl Rig {
    fn fade_out(&mut self, except: Option<usize>, fade: Fade) {
        let others = self.players.iter_mut().filter(|(clip, _)| Some(*clip) != except);
        others.for_each(|(_, player)| player.fade_to(0.0, fade));
    }

    fn player_mut(&mut self, clip: usize, now: f64) -> PlayerMut<'_> {
        let fresh = Player::new(self.library.clips[clip].clip.duration(), now);
        let found = self.players.binary_search_by_key(&clip, |&(clip, _)| clip);
        let at = found.unwrap_or_else(|at| {
            self.players.insert(at, (clip, fresh));
            at
        });
        let player = &mut self.players[at].1;
        if player.is_stopped(now) {
            *player = fresh;
        }
        PlayerMut { player, now }
    }
}
