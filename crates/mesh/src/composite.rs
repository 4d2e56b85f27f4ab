//! Solids that take several meshes to enclose, as one does that has a material on each face.

use crate::Mesh;
use crate::weld::is_watertight;

/// For each of some meshes in one space, whether it is part of a solid that they enclose only
/// together. A [closed](Mesh::is_closed) mesh is a solid by itself, unless another may be a hollow in it.
pub fn composite_parts(meshes: &[&Mesh]) -> Vec<bool> {
    let is_hollow = |mesh: &&Mesh| mesh.is_closed() && mesh.signed_volume() < 0.0;
    let has_hollow = meshes.iter().any(is_hollow);
    let takes_part = |mesh: &Mesh| mesh.triangle_count() > 0 && (has_hollow || !mesh.is_closed());
    let mut positions = Vec::new();
    let mut triangles = Vec::new();
    for mesh in meshes.iter().filter(|mesh| takes_part(mesh)) {
        let first = positions.len() as u32;
        triangles
            .extend(mesh.triangle_indices().iter().map(|own| own.map(|vertex| first + vertex)));
        positions.extend_from_slice(mesh.positions());
    }
    let is_solid = is_watertight(&positions, &triangles);
    meshes.iter().map(|mesh| is_solid && takes_part(mesh)).collect()
}
