//! Boxes from which the bounds of any pose follow, without a look at the vertices.

use pleach_math::{Aabb, DVec3, Transform};

use crate::Part;

/// The boxes of one mesh content. A skinned vertex is a mean of the places that its joints would
/// put it in, so it is inside the box around their boxes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Envelope {
    /// For each joint up to the last that is used, the vertices that it moves.
    pub(crate) joints: Vec<Aabb>,
    /// For each morph target, the displacements, with zero among them.
    targets: Vec<Aabb>,
}

impl Envelope {
    /// The envelope of `parts`, if any of them can be deformed.
    pub(crate) fn new(parts: &[Part]) -> Option<Box<Self>> {
        let meshes = parts.iter().map(|part| &part.mesh);
        meshes
            .clone()
            .find(|mesh| !mesh.joints().is_empty() || !mesh.morph_targets().is_empty())?;
        let mut envelope = Self::default();
        let has_joints = meshes.clone().any(|mesh| !mesh.joints().is_empty());
        for mesh in meshes {
            for (&position, influences) in
                mesh.positions().iter().filter(|_| has_joints).zip(mesh.influences())
            {
                for (joint, _) in influences.into_iter().filter(|&(_, weight)| weight > 0.0) {
                    grow(&mut envelope.joints, joint.into(), Aabb::from_iter([position]));
                }
            }
            for (index, target) in mesh.morph_targets().iter().enumerate() {
                let shifts = target.positions.iter().copied().chain([Default::default()]);
                grow(&mut envelope.targets, index, shifts.collect());
            }
        }
        Some(Box::new(envelope))
    }

    pub(crate) fn has_targets(&self) -> bool {
        !self.targets.is_empty()
    }

    /// A function that grows a box at rest to hold its vertices once they are morphed.
    pub(crate) fn morphing(&self, weights: &[f32]) -> impl Fn(&Aabb) -> Aabb + use<> {
        let mut low = DVec3::ZERO;
        let mut high = DVec3::ZERO;
        for (shifts, &weight) in self.targets.iter().zip(weights) {
            let shifts = shifts.transformed(&Transform::from_scale([weight; 3]));
            low += shifts.min;
            high += shifts.max;
        }
        move |rest| Aabb { min: rest.min + low, max: rest.max + high }
    }
}

fn grow(boxes: &mut Vec<Aabb>, index: usize, more: Aabb) {
    boxes.resize(boxes.len().max(index + 1), Aabb::EMPTY);
    boxes[index] = boxes[index].union(more);
}
