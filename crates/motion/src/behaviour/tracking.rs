//! Behaviours that track a target.

use pleach_graph::{Hook, Local, NodeId, NodeMut, PathId, Scene};
use pleach_math::{Camera, DVec3, IntoVector, Transform, rad};

use crate::BadNumber;
use crate::attached::first_path;
use crate::error::{finite, not_negative, positive};

/// What is looked at or followed. It is held weakly: while it is gone, what tracks it stays put.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A node's origin, on the first of its paths. If it is duplicated along with what tracks it,
    /// the copy tracks the copy.
    Node(NodeId),
    /// The origin of one occurrence.
    Path(PathId),
    /// A point of the world.
    Point(DVec3),
}

impl Target {
    pub(super) fn node(self, scene: &Scene) -> Option<NodeId> {
        match self {
            Self::Node(node) => Some(node),
            Self::Path(path) => Some(scene.path(path).ok()?.node().id()),
            Self::Point(_) => None,
        }
    }

    /// Where it is in the world.
    pub(super) fn place(self, scene: &Scene) -> Option<DVec3> {
        match self {
            Self::Node(node) => Some(first_path(scene, node)?.world().translation),
            Self::Path(path) => Some(scene.world(path).ok()?.translation),
            Self::Point(point) => Some(point),
        }
    }

    /// Where the target, moved by `offset` in the world, is in the space of `tracker`'s parent.
    pub(super) fn seen_by(self, scene: &Scene, tracker: NodeId, offset: DVec3) -> Option<DVec3> {
        let point = self.place(scene)?;
        let parent =
            first_path(scene, tracker)?.parent().map_or(Transform::IDENTITY, |up| up.world());
        Some(parent.relative(&Transform::from_translation(point + offset))?.translation)
    }

    pub(super) fn check(self) -> Result<(), BadNumber> {
        let Self::Point(point) = self else { return Ok(()) };
        finite("target's distance", point.length()).map(drop)
    }
}

impl From<NodeId> for Target {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

impl From<&Hook> for Target {
    fn from(hook: &Hook) -> Self {
        Self::Node(hook.id())
    }
}

impl From<PathId> for Target {
    fn from(path: PathId) -> Self {
        Self::Path(path)
    }
}

impl From<DVec3> for Target {
    fn from(point: DVec3) -> Self {
        Self::Point(point)
    }
}

/// Turns a node to face a target. A hinge turns as near to it as its axis and limits allow. A
/// shared node has one pose, which is right for the first of its paths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LookAt {
    /// What it faces.
    pub target: Target,
    /// The node's own direction that faces the target: -Z by default, as for cameras and lights.
    pub forward: DVec3,
    /// The direction, in the parent's space, that it keeps upwards: +Y by default.
    pub up: DVec3,
    /// Whether it turns only about `up`.
    pub upright: bool,
}

impl LookAt {
    /// Turns -Z to the target, with +Y up.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), forward: DVec3::NEG_Z, up: DVec3::Y, upright: false }
    }

    /// Sets the node's own direction that faces the target.
    #[must_use]
    pub fn forward<Via>(self, forward: impl IntoVector<Via>) -> Self {
        Self { forward: forward.into_vector(), ..self }
    }

    /// Sets the direction that it keeps upwards.
    #[must_use]
    pub fn up<Via>(self, up: impl IntoVector<Via>) -> Self {
        Self { up: up.into_vector(), ..self }
    }

    /// Makes it turn only about its up direction, as someone standing does.
    #[must_use]
    pub fn upright(self) -> Self {
        Self { upright: true, ..self }
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        positive("length of the forward direction", self.forward.length())?;
        positive("length of the up direction", self.up.length())?;
        self.target.check()
    }

    /// Faces a point of the parent's space.
    pub(super) fn apply(&self, node: &mut NodeMut<'_>, point: DVec3) -> pleach_graph::Result<()> {
        let eye = match node.get().local() {
            Local::Joint(joint) => {
                let Some(rest) = Transform::from(joint.rest).inverse() else { return Ok(()) };
                let [from, to] =
                    [self.forward, rest.point(point)].map(|it| it.reject_from(joint.axis));
                let angle = from.cross(to).dot(joint.axis).atan2(from.dot(to));
                return node.set_angle(rad(angle)).map(drop);
            }
            Local::Pivoted { trs, pivot } => trs.translation + pivot,
            other => other.to_transform().translation,
        };
        let sight = if self.upright { (point - eye).reject_from(self.up) } else { point - eye };
        let facing = |direction| Camera::looking_at(DVec3::ZERO, direction, self.up).rotation;
        if sight != DVec3::ZERO {
            node.set_quaternion((facing(sight) * facing(self.forward).inverse()).as_quat())?;
        }
        Ok(())
    }
}

/// Moves a node to a target, at once or by chasing it. It sets only the translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// What it follows.
    pub target: Target,
    /// Where it goes from the target, along the world's axes. For a place that turns with the
    /// target, follow a child of it.
    pub offset: DVec3,
    /// The seconds in which it closes 63% of the gap: none by default.
    pub lag: f64,
    /// The most that it moves in a second, in the parent's units.
    pub top_speed: Option<f64>,
}

impl Follow {
    /// Keeps exactly at the target.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), offset: DVec3::ZERO, lag: 0.0, top_speed: None }
    }

    /// Sets where it goes from the target, along the world's axes.
    #[must_use]
    pub fn offset<Via>(self, offset: impl IntoVector<Via>) -> Self {
        Self { offset: offset.into_vector(), ..self }
    }

    /// Makes it trail behind by about this many seconds.
    #[must_use]
    pub fn lag(self, seconds: f64) -> Self {
        Self { lag: seconds, ..self }
    }

    /// Limits its speed.
    #[must_use]
    pub fn top_speed(self, speed: f64) -> Self {
        Self { top_speed: Some(speed), ..self }
    }

    pub(super) fn has_state(&self) -> bool {
        self.lag != 0.0 || self.top_speed.is_some()
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        finite("length of the follower's offset", self.offset.length())?;
        not_negative("follower's lag", self.lag)?;
        not_negative("follower's top speed", self.top_speed.unwrap_or(0.0))?;
        self.target.check()
    }

    /// Where some seconds of chasing lead. It does arrive, so that a viewer can sleep.
    pub(super) fn chase(&self, from: DVec3, goal: DVec3, seconds: f64) -> DVec3 {
        let share = if self.lag == 0.0 { 1.0 } else { -(-seconds / self.lag).exp_m1() };
        let reach = self.top_speed.map_or(f64::INFINITY, |speed| speed * seconds);
        let next = from + ((goal - from) * share).clamp_length_max(reach);
        if next.distance(goal) <= 1e-9 + 1e-13 * goal.length() { goal } else { next }
    }
}
