//! Robots: the named joints of a subgraph, read and set together.

mod clip;
mod joints;

use std::ops::RangeInclusive;

use pleach_graph::{JointKind, NodeId, Scene};

use crate::behaviour::{joint_value, set_joint_value};
use crate::error::finite;
use crate::{Error, Mimic, Result, Route};

/// A list of the named hinges and sliders at and below a node, whether a file or your code made them.
///
/// Values are radians or lengths, and stop at a joint's limits. The pose is in the nodes, so a
/// [duplicate](Scene::duplicate) has its own, and takes a `Robot` of its own. Make a new one after
/// adding or removing joints.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_math::Vec3;
/// use pleach_motion::Robot;
///
/// let mut scene = Scene::new();
/// let lift = Node::slider(Vec3::Y).name("lift").travel(0.0, 0.5);
/// let top = scene.add(scene.root(), Node::hinge(Vec3::Y).name("waist").child(lift))?;
///
/// let robot = Robot::new(&scene, top)?;
/// robot.set_values(&mut scene, &[1.5, 0.1])?;
/// robot.set(&mut scene, [("lift", 2.0)])?;
/// assert_eq!(robot.values(&scene)?, [1.5, 0.5]);
/// # Ok::<(), pleach_motion::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Robot {
    top: NodeId,
    joints: Vec<RobotJoint>,
    /// Each comes after its leader.
    followers: Vec<(RobotJoint, Mimic)>,
}

/// One of a [`Robot`]'s joints.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RobotJoint {
    /// Its node's name.
    pub name: String,
    /// Its node.
    pub node: NodeId,
    /// Hinge or slider.
    pub kind: JointKind,
    /// The values that it can take. A continuous joint has no limits.
    pub limits: Option<RangeInclusive<f64>>,
    route: Route,
}

impl Robot {
    /// Lists the joints at and below `top`.
    pub fn new(scene: &Scene, top: impl Into<NodeId>) -> Result<Self> {
        let top = scene.node(top)?;
        let (joints, followers) = joints::list(top);
        Ok(Self { top: top.id(), joints, followers })
    }

    /// The joints that can be set, depth first: an arm's run from its base to its tip.
    pub fn joints(&self) -> &[RobotJoint] {
        &self.joints
    }

    /// The joints that [mimic](Mimic) others, and move with them.
    pub fn followers(&self) -> impl Iterator<Item = &RobotJoint> {
        self.followers.iter().map(|(joint, _)| joint)
    }

    /// The joint that has a name, of those that can be set.
    pub fn joint(&self, name: &str) -> Result<&RobotJoint> {
        let mut named = self.joints.iter().filter(|joint| joint.name == name);
        match (named.next(), named.next()) {
            (Some(only), None) => Ok(only),
            (Some(_), Some(_)) => Err(Error::AmbiguousJoint { name: name.into() }),
            (None, _) => Err(self.lacks(name)),
        }
    }

    /// The value of one joint or follower.
    pub fn value(&self, scene: &Scene, name: &str) -> Result<f64> {
        let follower = self.followers().find(|joint| joint.name == name);
        follower.map_or_else(|| self.joint(name), Ok)?.value(scene)
    }

    /// The values of all the [joints](Self::joints), in order.
    pub fn values(&self, scene: &Scene) -> Result<Vec<f64>> {
        self.joints.iter().map(|joint| joint.value(scene)).collect()
    }

    /// Sets some joints by name, or none if a name or a value is bad.
    pub fn set(
        &self,
        scene: &mut Scene,
        values: impl IntoIterator<Item = (impl AsRef<str>, f64)>,
    ) -> Result<()> {
        let find = |(name, value): (_, f64)| Ok((self.joint(AsRef::as_ref(&name))?, value));
        let values = values.into_iter().map(find).collect::<Result<Vec<_>>>()?;
        self.write(scene, values.into_iter())
    }

    /// Sets all the [joints](Self::joints), in order, or none if a value is bad.
    pub fn set_values(&self, scene: &mut Scene, values: &[f64]) -> Result<()> {
        if values.len() != self.joints.len() {
            return Err(Error::JointCount { values: values.len(), joints: self.joints.len() });
        }
        self.write(scene, self.joints.iter().zip(values.iter().copied()))
    }

    /// Shows or hides every link's [collision shapes](pleach_graph::Node::collision_shapes).
    pub fn show_collision_shapes(&self, scene: &mut Scene, visible: bool) -> Result<()> {
        let groups = scene.node(self.top)?.subgraph().filter(|node| node.is_collision_shapes());
        for group in Vec::from_iter(groups.map(|group| group.id())) {
            scene.edit(group)?.set_visible(visible)?;
        }
        Ok(())
    }

    fn write<'a>(
        &self,
        scene: &mut Scene,
        values: impl Iterator<Item = (&'a RobotJoint, f64)> + Clone,
    ) -> Result<()> {
        for (joint, value) in values.clone() {
            joint.value(scene)?;
            finite("value", value).map_err(|cause| Error::setting(scene, joint.node, cause))?;
        }
        for (joint, value) in values {
            set_joint_value(&mut scene.edit(joint.node)?, value)?;
        }
        // Their behaviours would do this too, but only at the next advance.
        for (joint, mimic) in &self.followers {
            if let (Some(goal), Ok(mut node)) = (mimic.goal(scene), scene.edit(joint.node)) {
                set_joint_value(&mut node, goal)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn lacks(&self, name: &str) -> Error {
        let mut all = self.joints.iter().chain(self.followers());
        let follower = self.followers.iter().find(|(joint, _)| joint.name == name);
        match follower.and_then(|(_, mimic)| all.find(|joint| joint.node == mimic.leader)) {
            Some(leader) => Error::Follower { name: name.into(), leader: leader.name.clone() },
            None => {
                let joints = self.joints.iter().map(|joint| joint.name.clone()).collect();
                Error::NoSuchJoint { name: name.into(), joints }
            }
        }
    }
}

impl RobotJoint {
    fn value(&self, scene: &Scene) -> Result<f64> {
        let value = joint_value(scene.node(self.node)?);
        value.ok_or_else(|| Error::NoLongerAJoint { name: self.name.clone() })
    }

    /// The nearest value that is within the limits.
    pub fn clamp(&self, value: f64) -> f64 {
        self.limits.as_ref().map_or(value, |limits| value.max(*limits.start()).min(*limits.end()))
    }
}
