//! The vertices that skins and morph weights give an occurrence.

use std::borrow::Cow;

use pleach_math::glam::Affine3A;
use pleach_math::{Transform, Vec3};

use super::Occurrence;
use crate::scene::{MeshPose, invertible};
use crate::store::Index;
use crate::{PathRef, Scene};

/// Skins and morphs.
impl<'a> Occurrence<'a> {
    /// Whether a skin or morph weights move the vertices of its node's meshes.
    #[inline]
    pub fn is_deformed(self) -> bool {
        self.pose().is_some()
    }

    /// The transform from the space of [`posed_positions`](Self::posed_positions) to the world's.
    /// It is [`world`](PathRef::world), unless that flattens a node whose skin ignores it.
    pub fn posed_world(self) -> Transform {
        let is_skinned = self.pose().is_some_and(|pose| !pose.palette.is_empty());
        if is_skinned { invertible(self.world()) } else { self.world() }
    }

    /// Whether its triangles are seen through a mirror, so that their fronts run clockwise in the
    /// world. A skin goes by its joints, whatever its own node's transform.
    #[inline]
    pub fn is_mirrored(self) -> bool {
        self.pose().map_or_else(|| self.world(), |pose| pose.frame).is_mirrored()
    }

    /// The vertices of one part of its node's mesh, morphed and skinned, in [the node's own
    /// space](Self::posed_world). There are none if there is no such part.
    pub fn posed_positions(self, part: usize) -> Cow<'a, [Vec3]> {
        let Some(part) = self.node().content().parts().get(part) else { return Cow::default() };
        let mut positions = Cow::Borrowed(part.mesh.positions());
        let Some(pose) = self.pose() else { return positions };
        let targets = part.mesh.morph_targets().iter().zip(self.node().morph_weights());
        for (target, &weight) in targets.filter(|&(_, &weight)| weight != 0.0) {
            let shifted = positions.to_mut().iter_mut().zip(&target.positions);
            shifted.for_each(|(position, &shift)| *position += shift * weight);
        }
        if pose.palette.is_empty() {
            return positions;
        }
        let frame = self.posed_world().relative(&pose.frame).unwrap_or_default();
        let matrix = |&joint: &Transform| {
            let Transform { linear, translation } = frame * joint;
            Affine3A::from_mat3_translation(linear, translation.as_vec3())
        };
        let palette: Vec<Affine3A> = pose.palette.iter().map(matrix).collect();
        for (position, influences) in positions.to_mut().iter_mut().zip(part.mesh.influences()) {
            let pulls = influences.into_iter().filter(|&(_, weight)| weight > 0.0);
            let pull =
                |(joint, weight)| palette[joint as usize].transform_point3(*position) * weight;
            *position = pulls.map(pull).sum();
        }
        positions
    }

    /// The path of each joint of its node's skin, in this occurrence of the rig, unless the joint
    /// is gone. There are none if it is not [deformed](Self::is_deformed).
    pub fn joints(self) -> impl ExactSizeIterator<Item = Option<PathRef<'a>>> {
        let scene = self.scene;
        let rows = self.pose().map_or(&[][..], |pose| &pose.joint_rows);
        rows.iter().map(|&row| row.some().map(|row| scene.path_at(row)))
    }

    #[inline]
    pub(crate) fn pose(self) -> Option<&'a MeshPose> {
        let scene: &'a Scene = self.scene;
        scene.poses.get(self.row)
    }
}
