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
use super::scalar_values;

/// Where a vertex's attributes are among its texels. The position and normal are in the first, and
/// the UVs in the second. A scalar is in the last.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VertexLayout {
    pub color: u32,
    pub tangent: u32,
    pub stride: u32,
}

/// What is packed: a mesh's vertices, and the values of a scalar if one is drawn.
#[derive(Clone, Copy)]
pub(crate) struct VertexSource<'a> {
    mesh: &'a Mesh,
    scalar: &'a [f32],
}

impl<'a> VertexSource<'a> {
    pub(crate) fn new(mesh: &'a Mesh, scalar_index: Option<usize>) -> Self {
        Self { mesh, scalar: scalar_values(mesh, scalar_index) }
    }

    pub(crate) fn layout(self) -> VertexLayout {
        let Self { mesh, scalar } = self;
        let color = 1 + u32::from(!mesh.uvs().is_empty() || !mesh.second_uvs().is_empty());
        let tangent = color + u32::from(!mesh.colors().is_empty());
        let stride =
            tangent + u32::from(!mesh.tangents().is_empty()) + u32::from(!scalar.is_empty());
        VertexLayout { color, tangent, stride }
    }
}

/// How many texels [`pack`] gives for a mesh's own indices, with no scalar.
pub(super) fn packed_len(mesh: &Mesh) -> usize {
    let stride = VertexSource::new(mesh, None).layout().stride;
    mesh.positions().len() * stride as usize + mesh.primitive_count()
}

/// Appends a mesh's vertices, and then the primitives that `indices` lists. They are to lie in their
/// texture from `start` on.
pub(super) fn pack(source: VertexSource, indices: &[u32], start: u32, texels: &mut Vec<Texel>) {
    let mesh = source.mesh;
    (0..mesh.positions().len()).for_each(|vertex| pack_vertex(source, vertex, texels));
    let stride = source.layout().stride;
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

pub(super) fn pack_vertex(source: VertexSource, vertex: usize, texels: &mut Vec<Texel>) {
    let VertexSource { mesh, scalar } = source;
    let [x, y, z] = cast(mesh.positions()[vertex]);
    texels.push([x, y, z, mesh.normals().get(vertex).map_or(0, |&own| octahedral(own))]);
    let uvs = [mesh.uvs(), mesh.second_uvs()].map(|set| set.get(vertex).copied());
    if uvs != [None; 2] {
        texels.push(cast(uvs.map(Option::unwrap_or_default)));
    }
    texels.extend(mesh.colors().get(vertex).map(|&color| cast::<_, Texel>(color)));
    texels.extend(mesh.tangents().get(vertex).map(|&tangent| cast::<_, Texel>(tangent)));
    texels.extend(scalar.get(vertex).map(|value| [value.to_bits(), 0, 0, 0]));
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
