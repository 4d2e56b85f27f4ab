//! The slow, obviously right way to follow a scene through its edits.

use glam::{DAffine3, DQuat, Quat};

use crate::{Change, Instance, Snapshot, Workload};

/// The state of a scene, from which a [`Snapshot`] gives the right answers.
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    workload: &'a Workload,
    rotations: Vec<DQuat>,
    /// Whether churn has each node in its group.
    away: Vec<bool>,
}

impl<'a> Evaluator<'a> {
    /// The scene at rest.
    pub fn new(workload: &'a Workload) -> Self {
        let nodes = workload.nodes.len();
        Self { workload, rotations: vec![DQuat::IDENTITY; nodes], away: vec![false; nodes] }
    }

    /// Sets the rotations of some nodes.
    pub fn animate(&mut self, poses: impl Iterator<Item = (usize, Quat)>) -> &mut Self {
        for (node, rotation) in poses {
            self.rotations[node] = rotation.as_dquat().normalize();
        }
        self
    }

    /// Makes the edits of the first `frames` churn frames.
    pub fn churn(&mut self, frames: usize) -> &mut Self {
        let units = &self.workload.units;
        for change in (0..frames).flat_map(|frame| self.workload.changes(frame)) {
            match change {
                Change::Move(unit) => self.away[units[unit].start] ^= true,
                Change::Replace(unit) => {
                    self.away[units[unit].start] = false;
                    self.rotations[units[unit].clone()].fill(DQuat::IDENTITY);
                }
            }
        }
        self
    }

    /// Multiplies the transforms along every path.
    pub fn snapshot(&self) -> Snapshot<'a> {
        let group = DAffine3::from_translation(Workload::CHURN_GROUP);
        let mut worlds = Vec::new();
        let mut instances = Vec::new();
        for (number, parent_path) in self.workload.paths() {
            let node = &self.workload.nodes[number];
            let home = worlds.get(parent_path).copied().unwrap_or(DAffine3::IDENTITY);
            let parent = if self.away[number] { group } else { home };
            let local =
                DAffine3::from_rotation_translation(self.rotations[number], node.translation);
            let world = parent * local;
            worlds.push(world);
            instances.extend(node.drawable.map(|drawable| Instance { world, drawable }));
        }
        Snapshot::new(&self.workload.meshes, instances)
    }
}
