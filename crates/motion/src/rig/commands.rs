//! The commands that add clips to a scene and play them.

use std::fmt;
use std::sync::Arc;

use pleach_graph::{NodeId, Quoted, Scene};

use super::edits::show_at_once;
use super::library::find_targets;
use super::{Player, PlayerMut, Rig};
use crate::attached::has_path;
use crate::behaviour::at_time_zero;
use crate::clock::{Clock, Fade};
use crate::error::{finite, not_negative};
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
/// A clip only [poses](Scene::animate) its targets. They rest at whatever they were last set to.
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
    /// Adds clips to a node, which makes it a [`Rig`], or adds none if one does not fit.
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

    /// Gives a rig `commands` that are only to be looked at, as an editor's timeline does. Until the
    /// rig's next ordinary command, a save writes it as it was playing before its first preview,
    /// however much time passes.
    fn preview(
        &mut self,
        rig: impl Into<NodeId>,
        commands: impl FnOnce(&mut Scene) -> Result<()>,
    ) -> Result<()>;

    /// Makes what the targets of a rig's clips show now their rest.
    fn keep_as_rest(&mut self, rig: impl Into<NodeId>) -> Result<()>;

    /// Runs `work` with all that clips drive at rest and the built-in behaviours at time zero, and
    /// then puts the pose back exactly. This is the scene that a save writes.
    fn at_rest<T>(&mut self, work: impl FnOnce(&mut Scene) -> T) -> T;
}

impl SceneClips for Scene {
    fn add_clips(
        &mut self,
        rig: impl Into<NodeId>,
        clips: impl IntoIterator<Item = impl Into<Clip>>,
    ) -> Result<()> {
        let node = self.node(rig)?;
        let clips = Vec::from_iter(clips.into_iter().map(Into::into));
        let targets = find_targets(self, node, &clips)?;
        let mut node = self.edit(node.id())?;
        if node.get().attachment::<Rig>().is_none() {
            node.attach(Rig::default());
        }
        if let Some(rig) = node.attachment_mut::<Rig>() {
            let library = Arc::make_mut(&mut rig.library);
            clips.into_iter().zip(targets).for_each(|(clip, targets)| library.push(clip, targets));
        }
        Ok(())
    }

    fn rigs(&self) -> Vec<(NodeId, &Rig)> {
        let mut rigs: Vec<_> = self.attachments().collect();
        rigs.retain(|&(node, _)| has_path(self, node));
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
        let rig = rig.into();
        finite("time", seconds)?;
        self.play(rig, clip)?.once().set_speed(0.0)?.seek(seconds)?;
        show_at_once(self, rig);
        Ok(())
    }

    fn preview(
        &mut self,
        rig: impl Into<NodeId>,
        commands: impl FnOnce(&mut Scene) -> Result<()>,
    ) -> Result<()> {
        let node = rig.into();
        let before = self.node(node)?.attachment::<Rig>().map(|rig| rig.to_save(self));
        let outcome = commands(self);
        if let Some(rig) = self.edit(node)?.into_attachment::<Rig>() {
            rig.before_preview = before;
        }
        outcome
    }

    fn keep_as_rest(&mut self, rig: impl Into<NodeId>) -> Result<()> {
        let library = self.node(rig)?.attachment().map(|rig: &Rig| rig.library.clone());
        for slot in library.iter().flat_map(|library| &library.slots) {
            if let Ok(mut node) = self.edit(slot.node) {
                node.keep_as_rest(slot.property.field());
            }
        }
        Ok(())
    }

    fn at_rest<T>(&mut self, work: impl FnOnce(&mut Scene) -> T) -> T {
        self.without_poses(|scene| at_time_zero(scene, work))
    }
}

/// What a command on a clip needs: the rig, the clip's index and the time.
fn command<'a>(
    scene: &'a mut Scene,
    node: NodeId,
    key: ClipKey<'_>,
) -> Result<(&'a mut Rig, usize, f64)> {
    let now = Clock::of(scene).seconds;
    let label = scene.node(node)?.label();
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
    if let Some(Rig { players, before_steps, before_preview, .. }) = &mut rig {
        *before_preview = None;
        if stepping {
            before_steps.get_or_insert_with(|| players.clone());
        }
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
