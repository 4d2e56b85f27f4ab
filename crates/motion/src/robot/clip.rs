//! A clip from the recorded values of a robot's joints.

use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::JointKind;

use super::{Robot, RobotJoint};
use crate::{Channel, Clip, Interpolation, Property, Result};

impl Robot {
    /// A clip to add to the robot's top or a copy of it, from the `(seconds, value)` keys of some
    /// joints. Their followers get keys too, so that they move in any program.
    pub fn clip<K: IntoIterator<Item = (f64, f64)>>(
        &self,
        name: impl Into<Arc<str>>,
        tracks: impl IntoIterator<Item = (impl AsRef<str>, K)>,
    ) -> Result<Clip> {
        let mut channels = Vec::new();
        let mut keyed = HashMap::default();
        for (name, keys) in tracks {
            let joint = self.joint(name.as_ref())?;
            let (times, values): (Vec<f64>, Vec<f64>) = keys.into_iter().unzip();
            keyed.insert(joint.node, (channels.len(), joint));
            channels.push(joint.channel(times.into(), values));
        }
        for (joint, mimic) in &self.followers {
            let Some(&(index, leader)) = keyed.get(&mimic.leader) else { continue };
            let Channel { times, values, .. } = &channels[index];
            let values = values.iter().map(|&value| mimic.follow(leader.clamp(value)));
            keyed.insert(joint.node, (channels.len(), joint));
            channels.push(joint.channel(times.clone(), values.collect()));
        }
        Clip::new(name, channels)
    }
}

impl RobotJoint {
    fn channel(&self, times: Arc<[f64]>, values: Vec<f64>) -> Channel {
        let property = match self.kind {
            JointKind::Hinge => Property::Angle,
            JointKind::Slider => Property::Offset,
        };
        Channel::new(self.route.clone(), property, Interpolation::Linear, times, values)
    }
}
