//! Finding a robot's joints, and which of them follow others.

use foldhash::HashMap;
use pleach_graph::{Local, NodeId, NodeRef};

use super::RobotJoint;
use crate::{Behaviour, Mimic, Route};

/// The joints that can be set, and then the followers, each after its leader.
pub(super) fn list(top: NodeRef<'_>) -> (Vec<RobotJoint>, Vec<(RobotJoint, Mimic)>) {
    let mut holders = HashMap::<&str, usize>::default();
    for name in top.subgraph().filter_map(NodeRef::name) {
        *holders.entry(name).or_default() += 1;
    }

    let mut joints = Vec::new();
    let mut by_leader = HashMap::<NodeId, Vec<(RobotJoint, Mimic)>>::default();
    for (position, node) in top.subgraph().enumerate() {
        let (Some(name), Local::Joint(joint)) = (node.name(), node.local()) else { continue };
        // A clip that goes by names fits other robots too.
        let route = match holders[name] {
            1 if position > 0 => Route::Names(vec![name.into()]),
            _ => Route::Position(position),
        };
        let name = name.into();
        let joint =
            RobotJoint { name, node: node.id(), kind: joint.kind, limits: joint.limits, route };
        match node.attachment() {
            Some(&Behaviour::Mimic(mimic)) => {
                by_leader.entry(mimic.leader).or_default().push((joint, mimic));
            }
            _ => joints.push(joint),
        }
    }

    let led = joints.iter().filter_map(|joint| by_leader.remove(&joint.node));
    let mut followers = Vec::from_iter(led.flatten());
    let mut next = 0;
    while let Some((joint, _)) = followers.get(next) {
        followers.extend(by_leader.remove(&joint.node).into_iter().flatten());
        next += 1;
    }
    (joints, followers)
}
