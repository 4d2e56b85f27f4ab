//! Meshes packed into a texture, from which the vertex stage pulls what it needs.
//!
//! An attribute can differ from vertex to vertex or from instance to instance, and no more. Pulling
//! lets each instance have another mesh, and each corner of a stroke know both its ends.
//!
//! A mesh's vertices come first. Then each triangle, line or point is one texel, which says where
//! its vertices are. `pull.glsl` reads them.

use bytemuck::cast;
use pleach_math::glam::Vec3Swizzles;
use pleach_math::{Vec2, Vec3};
use pleach_mesh::{Mesh, Topology};

use super::data_textures::Texel;

/// Where a vertex's attributes are among its texels. The position and normal are in the first, and
/// the UVs in the second.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VertexLayout {
    pub color: u32,
    pub tangent: u32,
    pub stride: u32,
}

impl VertexLayout {
    pub(crate) fn of(mesh: &Mesh) -> Self {
        let color = 1 + u32::from(!mesh.uvs().is_empty() || !mesh.second_uvs().is_empty());
        let tangent = color + u32::from(!mesh.colors().is_empty());
        Self { color, tangent, stride: tangent + u32::from(!mesh.tangents().is_empty()) }
    }
}

/// How many texels [`pack`] gives for a mesh's own indices.
pub(super) fn packed_len(mesh: &Mesh) -> usize {
    mesh.positions().len() * VertexLayout::of(mesh).stride as usize + mesh.primitive_count()
}

/// Appends a mesh's vertices, and then the primitives that `indices` lists. They are to lie in their
/// texture from `start` on.
pub(super) fn pack(mesh: &Mesh, indices: &[u32], start: u32, texels: &mut Vec<Texel>) {
    (0..mesh.positions().len()).for_each(|vertex| pack_vertex(mesh, vertex, texels));
    let stride = VertexLayout::of(mesh).stride;
    let first = texels.len();
    texels.extend(indices.chunks(mesh.topology().corners()).map(|corners| {
        std::array::from_fn(|i| corners.get(i).map_or(0, |vertex| start + vertex * stride))
    }));
    if mesh.topology() == Topology::Lines {
        measure(mesh.positions(), indices.as_chunks().0, &mut texels[first..]);
    }
}

/// Tells each line how far along its strip it starts, for dashes.
fn measure(positions: &[Vec3], lines: &[[u32; 2]], texels: &mut [Texel]) {
    let mut distance = 0.0;
    let mut last_end = None;
    for (line, texel) in lines.iter().zip(texels) {
        let [from, to] = line.map(|vertex| positions[vertex as usize]);
        if last_end.replace(to) != Some(from) {
            distance = 0.0;
        }
        texel[2] = (distance as f32).to_bits();
        distance += from.as_dvec3().distance(to.as_dvec3());
    }
}

pub(super) fn pack_vertex(mesh: &Mesh, vertex: usize, texels: &mut Vec<Texel>) {
    let [x, y, z] = cast(mesh.positions()[vertex]);
    texels.push([x, y, z, mesh.normals().get(vertex).map_or(0, |&own| octahedral(own))]);
    let uvs = [mesh.uvs(), mesh.second_uvs()].map(|set| set.get(vertex).copied());
    if uvs != [None; 2] {
        texels.push(cast(uvs.map(Option::unwrap_or_default)));
    }
    texels.extend(mesh.colors().get(vertex).map(|&color| cast::<_, Texel>(color)));
    texels.extend(mesh.tangents().get(vertex).map(|&tangent| cast::<_, Texel>(tangent)));
}

/// A direction as two 16-bit coordinates on an unfolded octahedron, good to 0.004°.
fn octahedral(normal: Vec3) -> u32 {
    let on_face = normal / normal.abs().element_sum();
    let unfolded = match on_face.z < 0.0 {
        true => (Vec2::ONE - on_face.yx().abs()) * on_face.xy().signum(),
        false => on_face.xy(),
    };
    let [x, y] =
        (unfolded * 32767.0).round().to_array().map(|value| u32::from(value as i16 as u16));
    y << 16 | x
}
