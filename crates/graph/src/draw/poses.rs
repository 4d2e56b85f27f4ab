//! Copies the poses of a draw list's instances into it, so that no pose splits a batch.

use pleach_math::{Transform, Vec4};

use crate::id::Row;
use crate::store::Map;
use crate::{DrawList, InstancePose, Morph, Occurrence, View};

/// The poses that are in the list already, by row: a node's parts share one.
#[derive(Default)]
pub(super) struct Listed(Map<Row, InstancePose>);

impl Listed {
    /// Gives poses to the batches that have a deformed instance.
    pub(super) fn fill(&mut self, view: View<'_>, list: &mut DrawList) {
        let DrawList { batches, paths, poses, joints, morphs, .. } = list;
        poses.clear();
        joints.clear();
        morphs.clear();
        if view.graph.deformations.is_empty() {
            return;
        }
        self.0.clear();
        for batch in batches {
            let drawn = paths[batch.instances.clone()].iter();
            let drawn = drawn.map(|path| view.occurrence_at(Row::of(*path)));
            if !drawn.clone().any(Occurrence::is_deformed) {
                continue;
            }
            let start = poses.len();
            poses.extend(drawn.map(|at| {
                let Some(pose) = at.pose() else { return InstancePose::default() };
                let listed = self.0.entry(at.row).or_insert_with(|| {
                    let starts = (joints.len(), morphs.len());
                    joints.extend(pose.palette.iter().map(rows));
                    let weights = at.node().morph_weights().iter().zip(0..);
                    let all = weights.map(|(&weight, target)| Morph { target, weight });
                    morphs.extend(all.filter(|morph| morph.weight != 0.0));
                    InstancePose {
                        joints: starts.0..joints.len(),
                        morphs: starts.1..morphs.len(),
                        bounds: pose.bounds,
                    }
                });
                listed.clone()
            }));
            batch.poses = start..poses.len();
        }
    }
}

pub(super) fn rows(transform: &Transform) -> [Vec4; 3] {
    let Transform { linear, translation } = transform;
    [0, 1, 2].map(|axis| linear.row(axis).extend(translation[axis] as f32))
}
