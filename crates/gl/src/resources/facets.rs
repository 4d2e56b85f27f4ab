//! Meshes whose faces are flat, rebuilt with fewer vertices.
//!
//! A flat face needs its normal at one corner only, since GL can take a value from a triangle's
//! last vertex alone. Its other corners may then belong to its neighbours, so a box has 8 vertices
//! to shade and not 24.

use std::cmp::Reverse;

use foldhash::HashMap;
use pleach_math::Vec3;
use pleach_mesh::{Mesh, Topology};

/// Triangles whose normal is that of their last vertex.
#[derive(Default)]
pub(super) struct Facets {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u32>,
}

/// Whether the mesh is triangles that each have one normal at all three corners.
pub(super) fn is_faceted(mesh: &Mesh) -> bool {
    let is_flat = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|vertex| mesh.normals()[vertex as usize]);
        a == b && b == c
    };
    mesh.topology() == Topology::Triangles && mesh.indices().as_chunks().0.iter().all(is_flat)
}

impl Facets {
    /// Rebuilds a mesh that [`is_faceted`].
    pub(super) fn new(mesh: &Mesh) -> Self {
        let mut facets = Self::default();
        // One vertex for each position, with a zero normal until a face claims it.
        let mut shared = mesh.welded();
        for vertex in 0..shared.len() {
            shared[vertex] = match shared[vertex] as usize {
                first if first < vertex => shared[first],
                _ => facets.push(mesh.positions()[vertex], Vec3::ZERO),
            };
        }

        // Claiming the vertex that the fewest later triangles touch leaves them the most choice.
        let mut demand = vec![0u32; facets.positions.len()];
        mesh.indices().iter().for_each(|&vertex| demand[shared[vertex as usize] as usize] += 1);
        let mut carriers = HashMap::default();
        let triangles: &[[u32; 3]] = mesh.indices().as_chunks().0;
        for (i, triangle) in triangles.iter().enumerate() {
            let normal = mesh.normals()[triangle[0] as usize];
            let mut corners = triangle.map(|vertex| shared[vertex as usize]);
            corners.iter().for_each(|&corner| demand[corner as usize] -= 1);
            let key = |corner: u32| (corner, normal.to_array().map(f32::to_bits));
            let is_free = |corner: u32| facets.normals[corner as usize] == Vec3::ZERO;
            let serves_next = |corner: u32| {
                let mut next = triangles.get(i + 1).into_iter().flatten().map(|&at| at as usize);
                next.any(|vertex| shared[vertex] == corner && mesh.normals()[vertex] == normal)
            };
            let merit = |&at: &usize| {
                let corner = corners[at];
                let is_carrier = carriers.contains_key(&key(corner));
                (is_carrier, is_free(corner), serves_next(corner), Reverse(demand[corner as usize]))
            };
            let best = (0..3).max_by_key(merit).unwrap_or_default();
            corners.rotate_left(best + 1);
            let last = corners[2];
            corners[2] = *carriers.entry(key(last)).or_insert_with(|| facets.claim(last, normal));
            facets.indices.extend(corners);
        }
        facets
    }

    /// Gives `vertex` this normal or, if it has one, makes a copy that has this one.
    fn claim(&mut self, vertex: u32, normal: Vec3) -> u32 {
        if self.normals[vertex as usize] != Vec3::ZERO {
            return self.push(self.positions[vertex as usize], normal);
        }
        self.normals[vertex as usize] = normal;
        vertex
    }

    fn push(&mut self, position: Vec3, normal: Vec3) -> u32 {
        self.positions.push(position);
        self.normals.push(normal);
        self.positions.len() as u32 - 1
    }
}

#[cfg(test)]
mod tests {
    use pleach_mesh::{Cube, IntoMesh, MeshBuilder, Sphere, Torus};

    use super::*;

    /// Checks that the triangles, their winding and normals are kept, and counts the vertices.
    fn vertices_needed(mesh: &Mesh) -> usize {
        assert!(is_faceted(mesh));
        let facets = Facets::new(mesh);
        assert_eq!(facets.indices.len(), mesh.indices().len());
        for (i, mut original) in mesh.triangles().enumerate() {
            let corners = [0, 1, 2].map(|corner| facets.indices[3 * i + corner] as usize);
            let turns = original.iter().position(|&at| at == facets.positions[corners[0]]);
            original.rotate_left(turns.unwrap());
            assert_eq!(corners.map(|vertex| facets.positions[vertex]), original);
            assert_eq!(facets.normals[corners[2]], mesh.normals()[mesh.indices()[3 * i] as usize]);
        }
        facets.positions.len()
    }

    #[test]
    fn a_box_needs_eight_vertices() {
        assert_eq!(vertices_needed(&Cube::default().into_mesh().unwrap()), 8);
    }

    #[test]
    fn a_flat_shaded_mesh_needs_about_one_vertex_a_triangle() {
        let torus = Torus::default().into_mesh().unwrap();
        let flat = MeshBuilder::triangles(torus.triangles().flatten()).flat().into_mesh().unwrap();
        assert!(vertices_needed(&flat) <= flat.triangle_count() * 11 / 10);
        assert!(!is_faceted(&Sphere::default().into_mesh().unwrap()));
    }
}
