//! The edges of a triangle mesh that a person would draw.

use pleach_math::{DVec3, Vec3};
use pleach_mesh::Mesh;

/// Two triangles lie in one plane if their unit normals are closer than this, about 0.06°.
const FLAT: f64 = 1e-3;

/// Each border and fold of the mesh once, as two vertices. An edge inside a flat face, such as the
/// diagonal of a quad, is left out.
pub(super) fn edges(mesh: &Mesh) -> Vec<[u32; 2]> {
    let welded = mesh.welded();
    let normal = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        (b - a).cross(c - a).normalize_or_zero()
    };
    let normals: Vec<DVec3> = mesh.triangles().map(normal).collect();
    let mut sides = Vec::with_capacity(mesh.indices().len());
    for (face, &[a, b, c]) in mesh.indices().as_chunks().0.iter().enumerate() {
        if normals[face] != DVec3::ZERO {
            sides.extend([[a, b], [b, c], [c, a]].map(|ends| {
                let [from, to] = ends.map(|vertex| welded[vertex as usize]);
                ([from.min(to), from.max(to)], face, ends)
            }));
        }
    }
    sides.sort_unstable();
    let drawn = sides.chunk_by(|a, b| a.0 == b.0).filter(|shared| match shared {
        [(_, left, _), (_, right, _)] => normals[*left].distance(normals[*right]) > FLAT,
        _ => true,
    });
    drawn.map(|shared| shared[0].2).collect()
}
