//! Vertices that have no position, as where a sensor got no reading.

use pleach_math::{Color, Vec2, Vec3};

use crate::Topology;
use crate::vertices::{Vertices, are_finite};

/// For each vertex, whether its position was NaN or infinite.
pub(crate) struct Gaps(Vec<bool>);

impl Gaps {
    /// Finds the gaps, if there are any, and gives them harmless values. Every vertex so keeps its
    /// number, and whatever reads a mesh can still count on finite numbers.
    pub(crate) fn fill(vertices: &mut Vertices) -> Option<Self> {
        if are_finite(&vertices.positions) {
            return None;
        }
        let gaps = Self(vertices.positions.iter().map(|at| !at.is_finite()).collect());
        // A place that another vertex has adds nothing to the bounds.
        let taken = vertices.positions.iter().copied().find(|at| at.is_finite());
        gaps.overwrite(&mut vertices.positions, taken.unwrap_or_default());
        gaps.overwrite(&mut vertices.normals, Vec3::Z);
        gaps.overwrite(&mut vertices.uvs, Vec2::ZERO);
        gaps.overwrite(&mut vertices.colors, Color::WHITE);
        for scalar in vertices.custom.iter_mut().filter(|own| own.width == 1) {
            gaps.overwrite(&mut scalar.values, f32::NAN);
        }
        Some(gaps)
    }

    fn overwrite<T: Copy>(&self, column: &mut [T], stand_in: T) {
        for (value, _) in column.iter_mut().zip(&self.0).filter(|&(_, &is_gap)| is_gap) {
            *value = stand_in;
        }
    }

    /// Drops each triangle, line or point that has a corner in a gap. If that is all of them, the
    /// vertices go too, so that the mesh has no bounds.
    pub(crate) fn skip(&self, topology: Topology, indices: &mut Vec<u32>, vertices: &mut Vertices) {
        let is_whole = |corners: &&[u32]| corners.iter().all(|&vertex| !self.0[vertex as usize]);
        *indices = indices.chunks(topology.corners()).filter(is_whole).flatten().copied().collect();
        if indices.is_empty() {
            *vertices = Vertices::default();
        }
    }
}
