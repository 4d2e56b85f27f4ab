//! A joint that is geared to another.

use pleach_graph::{Local, NodeId, NodeMut, NodeRef, Scene};
use pleach_math::rad;

use crate::BadNumber;
use crate::error::finite;

/// Keeps a hinge's angle or a slider's offset at `multiplier` times another joint's, plus `offset`,
/// as a gripper's second finger follows its first.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_math::Vec3;
/// use pleach_motion::{Mimic, Motion, NodeMotion};
///
/// let mut scene = Scene::new();
/// let left = scene.add(scene.root(), Node::slider(Vec3::X).offset(0.25))?;
/// let right = scene.add(scene.root(), Node::slider(Vec3::X).behave(Mimic::new(left).multiplier(-1.0)))?;
/// Motion::new().advance_to(&mut scene, 0.0)?;
/// assert_eq!(scene.node(right)?.offset(), Some(-0.25));
/// # Ok::<(), pleach_motion::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mimic {
    /// The joint that is followed. While it is gone, the follower stays put.
    pub leader: NodeId,
    /// The gear ratio.
    pub multiplier: f64,
    /// The follower's number when the leader's is zero.
    pub offset: f64,
}

impl Mimic {
    /// Copies a joint's number as it is.
    pub fn new(leader: impl Into<NodeId>) -> Self {
        Self { leader: leader.into(), multiplier: 1.0, offset: 0.0 }
    }

    /// Sets the gear ratio.
    pub fn multiplier(self, multiplier: f64) -> Self {
        Self { multiplier, ..self }
    }

    /// Sets the follower's number when the leader's is zero.
    pub fn offset(self, offset: f64) -> Self {
        Self { offset, ..self }
    }

    /// The follower's number for one of the leader's.
    pub fn follow(&self, leader: f64) -> f64 {
        self.multiplier * leader + self.offset
    }

    pub(crate) fn goal(&self, scene: &Scene) -> Option<f64> {
        Some(self.follow(joint_value(scene.node(self.leader).ok()?)?))
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        finite("multiplier", self.multiplier)?;
        finite("offset", self.offset).map(drop)
    }
}

/// A hinge's radians or a slider's offset.
pub(crate) fn joint_value(node: NodeRef<'_>) -> Option<f64> {
    match node.local() {
        Local::Joint(joint) => Some(joint.value),
        _ => None,
    }
}

pub(crate) fn set_joint_value(node: &mut NodeMut<'_>, value: f64) -> pleach_graph::Result<()> {
    match node.get().offset() {
        Some(_) => node.set_offset(value).map(drop),
        None => node.set_angle(rad(value)).map(drop),
    }
}
