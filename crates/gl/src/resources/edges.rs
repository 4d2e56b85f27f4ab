//! The edges of a triangle mesh that a person would draw.

use std::f32::consts::PI;

use pleach_math::{DVec3, Vec3};
use pleach_mesh::Mesh;

/// Two triangles lie in one plane if the surface bends by no more than this, about 0.06°.
pub(crate) const FLAT: f32 = 1e-3;

/// A line where triangles meet or end.
pub(super) struct Edge {
    /// The angle between the normals of its two triangles. With any other number of them, or between two
    /// faces of a CAD model, it is more than a half turn.
    pub bend: f32,
    /// Its ends, and then the third corner of the triangle on each side.
    pub vertices: [u32; 4],
}

/// Each edge that bends by more than `least`, once, and the sharpest first.
pub(super) fn edges(mesh: &Mesh, least: f32) -> Vec<Edge> {
    let welded = mesh.welded();
    let normal = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).normalize_or_zero()
    };
    let normals: Vec<DVec3> = mesh.triangles().map(normal).collect();
    // A side is known by the place, among the indices, of the corner that it starts at.
    let corner =
        |side: u32, step: u32| mesh.indices()[(side - side % 3 + (side + step) % 3) as usize];
    let ends = |side: u32| [0, 1].map(|step| welded[corner(side, step) as usize]);
    let normal = |side: u32| normals[side as usize / 3];
    let mut sides = Vec::from_iter((0..mesh.indices().len() as u32).map(|side| {
        let [from, to] = ends(side);
        (from.min(to), from.max(to), side)
    }));
    sides.retain(|&(.., side)| {
        let [a, b, c] = [0, 1, 2].map(|step| welded[corner(side, step) as usize]);
        a != b && b != c && c != a
    });
    sides.sort_unstable();

    // Vertices that differ only in their normals or UVs are the same to a line.
    let keeps_own =
        !mesh.colors().is_empty() || !mesh.joints().is_empty() || !mesh.morph_targets().is_empty();
    let faces = mesh.face_numbers();
    let edge = |shared: &[(u32, u32, u32)]| {
        let (.., left) = shared[0];
        let (.., right) = shared[shared.len() - 1];
        // Neighbours that are wound against each other have opposite normals where they are flat.
        let flip = if ends(left) == ends(right) { -1.0 } else { 1.0 };
        let [a, b] = [normal(left), flip * normal(right)];
        // A triangle with no area, which mends a T-junction, bends neither way.
        let bend = if shared.len() == 2 {
            a.cross(b).length().atan2(a.dot(b) + 0.0) as f32
        } else {
            2.0 * PI
        };
        let bend = match [left, right].map(|side| faces.get(corner(side, 0) as usize)) {
            [Some(own), Some(other)] if own != other => 2.0 * PI,
            // A face is smooth where its triangles share vertices, even if they are slivers.
            [Some(_), _] if corner(left, 0) == corner(right, 1) => bend.min(2.0 * FLAT),
            _ => bend,
        };
        let vertices = [corner(left, 0), corner(left, 1), corner(left, 2), corner(right, 2)];
        Edge {
            bend,
            vertices: vertices.map(|own| if keeps_own { own } else { welded[own as usize] }),
        }
    };
    let all = sides.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(edge);
    let mut edges = Vec::from_iter(all.filter(|edge| edge.bend > least));
    edges.sort_by(|a, b| b.bend.total_cmp(&a.bend));
    edges
}
