//! Behaviours: rules that move one node.

mod closure;
mod cyclic;
mod edits;
mod mimic;
mod run;
mod schedule;
mod state;
mod tracking;
mod trail;

pub use closure::{Closure, Tick};
pub use cyclic::{Orbit, Spin, Wobble};
pub use mimic::Mimic;
pub(crate) use mimic::{joint_value, set_joint_value};
use pleach_graph::{Failure, Scene};
pub(crate) use run::{Behaviours, Pass, at_time_zero};
pub(crate) use state::Start;
pub use tracking::{Follow, LookAt, Target};
pub use trail::Trail;

use crate::BadNumber;

/// The attachment that moves a node. Behaviours run after clips, once for each node however many
/// paths it has. Spins, orbits and wobbles come first. Of the rest, parents run before children and
/// targets before what tracks them.
///
/// A built-in behaviour replaces the node's rotation, its translation or its mesh, and leaves the rest
/// alone. To tilt a spin or to combine behaviours, nest nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Behaviour {
    /// Turns steadily.
    Spin(Spin),
    /// Goes round its parent's origin.
    Orbit(Orbit),
    /// Rocks or precesses.
    Wobble(Wobble),
    /// Turns to a target.
    LookAt(LookAt),
    /// Goes to a target.
    Follow(Follow),
    /// Keeps a joint geared to another.
    Mimic(Mimic),
    /// Draws where a target has been.
    Trail(Trail),
    /// Runs the application's own code, which cannot be saved in a file.
    Closure(Closure),
}

impl Behaviour {
    /// Runs a closure whenever the scene is posed, which may be several times a frame. What it sets
    /// should depend on the time and the scene alone.
    ///
    /// ```
    /// use pleach_graph::Node;
    /// use pleach_motion::{Behaviour, NodeMotion};
    ///
    /// let bobbing = Node::new().behave(Behaviour::new(|scene, tick| {
    ///     scene.edit(tick.node)?.set_translation([0.0, tick.seconds.sin(), 0.0])?;
    ///     Ok(())
    /// }));
    /// ```
    pub fn new(
        run: impl Fn(&mut Scene, Tick) -> Result<(), Failure> + Send + Sync + 'static,
    ) -> Self {
        Self::Closure(Closure::timed(run))
    }

    /// Runs a closure once in each [fixed step](crate::STEP_SECONDS), for motion that has state.
    ///
    /// Before a replay, the variables that it captured by value, its node's transform and the clip
    /// commands that it gave are put back as they were. Its other edits are not.
    ///
    /// ```
    /// use pleach_graph::Node;
    /// use pleach_motion::{Behaviour, NodeMotion};
    ///
    /// let mut speed = 0.0;
    /// let falling = Node::new().behave(Behaviour::stepped(move |scene, tick| {
    ///     speed -= 9.8 * tick.delta;
    ///     scene.edit(tick.node)?.translate_by([0.0, speed * tick.delta, 0.0])?;
    ///     Ok(())
    /// }));
    /// ```
    pub fn stepped(
        step: impl FnMut(&mut Scene, Tick) -> Result<(), Failure> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::Closure(Closure::stepped(step))
    }

    /// Whether it has state, and so advances in fixed steps.
    pub fn has_state(&self) -> bool {
        match self {
            Self::Follow(follow) => follow.has_state(),
            Self::Closure(closure) => closure.is_stepped(),
            _ => false,
        }
    }

    /// What it looks at, follows, trails or mimics.
    pub fn target(&self) -> Option<Target> {
        match self {
            Self::LookAt(LookAt { target, .. })
            | Self::Follow(Follow { target, .. })
            | Self::Trail(Trail { target, .. }) => Some(*target),
            Self::Mimic(mimic) => Some(Target::Node(mimic.leader)),
            _ => None,
        }
    }

    /// Finds the first setting that is out of range.
    pub fn check(&self) -> Result<(), BadNumber> {
        match self {
            Self::Spin(spin) => spin.check(),
            Self::Orbit(orbit) => orbit.check(),
            Self::Wobble(wobble) => wobble.check(),
            Self::LookAt(look) => look.check(),
            Self::Follow(follow) => follow.check(),
            Self::Mimic(mimic) => mimic.check(),
            Self::Trail(trail) => trail.check(),
            Self::Closure(_) => Ok(()),
        }
    }
}

macro_rules! behaviour_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Behaviour {
            fn from(settings: $kind) -> Self {
                Self::$kind(settings)
            }
        }
    )*};
}

behaviour_from!(Spin, Orbit, Wobble, LookAt, Follow, Mimic, Trail);
