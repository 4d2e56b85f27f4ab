//! The shells of a surface: its sets of triangles that touch.

use pleach_math::Vec3;

pub(super) struct Shells {
    /// The lowest vertex of each vertex's shell.
    roots: Vec<u32>,
}

impl Shells {
    /// `welded` gives the first vertex that has each vertex's position. This is union-find, in which
    /// a parent is never a later vertex.
    pub(super) fn new(triangles: &[[u32; 3]], welded: &[u32]) -> Self {
        let mut parents = welded.to_vec();
        for triangle in triangles {
            let roots = triangle.map(|vertex| find(&mut parents, vertex));
            let lowest = roots[0].min(roots[1]).min(roots[2]);
            roots.into_iter().for_each(|root| parents[root as usize] = lowest);
        }
        for vertex in 0..parents.len() {
            parents[vertex] = parents[parents[vertex] as usize];
        }
        Self { roots: parents }
    }

    /// Twice the area that some triangles have in each shell.
    pub(super) fn areas(&self, indices: &[u32], positions: &[Vec3]) -> Vec<f64> {
        let mut areas = vec![0.0; self.roots.len()];
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|vertex| positions[vertex as usize].as_dvec3());
            areas[self.of(triangle[0])] += (b - a).cross(c - a).length();
        }
        areas
    }

    /// A number that only the vertices of one shell share, which is less than their count.
    pub(super) fn of(&self, vertex: u32) -> usize {
        self.roots[vertex as usize] as usize
    }
}

fn find(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}
