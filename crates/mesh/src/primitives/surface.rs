//! The vertices and triangles of a primitive, as they are gathered.

use pleach_math::{Axis, DVec2, DVec3, Vec2, Vec3};

use super::MAX_PRIMITIVE_VERTICES;
use crate::error::check_size;
use crate::{MeshBuilder, MeshError};

/// A primitive in the making.
pub(super) struct Surface {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
}

impl Surface {
    /// Makes room for grids of so many cells across and down, unless they pass the limit.
    pub(super) fn for_grids(grids: impl IntoIterator<Item = [u32; 2]>) -> Result<Self, MeshError> {
        let sizes = grids.into_iter().map(|cells| cells.map(|count| u64::from(count) + 1));
        let count = sizes.map(|[a, b]| a.saturating_mul(b)).fold(0, u64::saturating_add);
        check_size(count, MAX_PRIMITIVE_VERTICES)?;
        let count = count as usize;
        Ok(Self {
            positions: Vec::with_capacity(count),
            normals: Vec::with_capacity(count),
            uvs: Vec::with_capacity(count),
            indices: Vec::with_capacity(6 * count),
        })
    }

    /// The number that the next vertex will have.
    pub(super) fn next_vertex(&self) -> u32 {
        self.positions.len() as u32
    }

    pub(super) fn vertex(&mut self, position: DVec3, normal: DVec3, uv: DVec2) {
        // Adding zero turns -0 into +0, so that the two sides of a seam have the same bits.
        self.positions.push(position.as_vec3() + Vec3::ZERO);
        self.normals.push(normal.as_vec3() + Vec3::ZERO);
        self.uvs.push(uv.as_vec2());
    }

    pub(super) fn triangle(&mut self, corners: [u32; 3]) {
        self.indices.extend(corners);
    }

    /// The cell to the right of two vertices, one above the other, in rows that run rightwards.
    pub(super) fn cell(&mut self, upper: u32, lower: u32) {
        self.triangle([upper, lower, lower + 1]);
        self.triangle([upper, lower + 1, upper + 1]);
    }

    pub(super) fn finish(self, name: &str) -> MeshBuilder {
        let Self { positions, normals, uvs, indices } = self;
        MeshBuilder::triangles(positions).normals(normals).uvs(uvs).indices(indices).name(name)
    }
}

/// The quarter turn that takes +Z to `axis`. An image that faced +Z stays upright when it faces +X,
/// and has its top towards -Z when it faces +Y.
pub(super) fn orient(axis: Axis, DVec3 { x, y, z }: DVec3) -> DVec3 {
    match axis {
        Axis::X => DVec3::new(z, y, -x),
        Axis::Y => DVec3::new(x, z, -y),
        Axis::Z => DVec3::new(x, y, z),
    }
}
