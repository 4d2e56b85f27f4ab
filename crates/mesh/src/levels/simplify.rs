//! Simplifying some of a mesh's triangles by quadric edge collapses, which keep their vertices.

use foldhash::HashMap;
use meshoptimizer_rs::{
    Attributes, Positions, SimplifyOptions, SimplifySettings, VertexFlags, Workspace,
    optimize_vertex_cache, simplify_with_attributes,
};

use super::shells::Shells;
use crate::Mesh;

/// A shell that would keep less than this share of its area is left as it is, so that small and thin
/// things do not vanish.
const LEAST_AREA: f64 = 0.6;
const ATTEMPTS: usize = 3;

/// Some triangles with their vertices numbered from 0, so that work on them costs only their size.
pub(super) struct Patch<'a> {
    pub mesh: &'a Mesh,
    welded: &'a [u32],
    /// The mesh's number for each vertex.
    pub vertices: Vec<u32>,
    pub indices: Vec<u32>,
}

impl<'a> Patch<'a> {
    pub(super) fn new(mesh: &'a Mesh, indices: &[u32], welded: &'a [u32]) -> Self {
        let mut numbers = HashMap::default();
        let mut vertices = Vec::new();
        let number = |&vertex: &u32| {
            *numbers.entry(vertex).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            })
        };
        let indices = indices.iter().map(number).collect();
        Self { mesh, welded, vertices, indices }
    }

    /// The triangles, by the mesh's numbers.
    pub(super) fn in_cache_order(self) -> Vec<u32> {
        let ordered =
            optimize_vertex_cache(&self.indices, self.vertices.len(), &mut Workspace::default());
        let ordered = ordered.unwrap_or(self.indices);
        ordered.into_iter().map(|vertex| self.vertices[vertex as usize]).collect()
    }

    /// Removes up to half of the triangles, and returns the error.
    pub(super) fn halve(&mut self, is_locked: impl Fn(u32) -> bool) -> f32 {
        let positions = self.gather(self.mesh.positions());
        let twins = self.twins();
        let (values, weights) = self.attributes();
        let flags = self.flags(&twins, is_locked);
        let collapse = |indices: &[u32]| {
            let width = weights.len();
            let attributes =
                Attributes::from_interleaved(&values, positions.len(), width, width, 0);
            let settings = SimplifySettings {
                target_index_count: indices.len() / 6 * 3,
                target_error: f32::MAX,
                options: SimplifyOptions::PERMISSIVE | SimplifyOptions::ERROR_ABSOLUTE,
            };
            let simplified = simplify_with_attributes(
                indices,
                Positions::from_packed(bytemuck::cast_slice(&positions)),
                attributes.ok()?,
                &weights,
                Some(&flags),
                settings,
                &mut Workspace::default(),
            );
            // Numbers near the ends of `f32`'s range overflow.
            simplified.ok().filter(|simplified| simplified.error.is_finite())
        };

        let shells = Shells::new(self.indices.as_chunks().0, &twins);
        let old_areas = shells.areas(&self.indices, &positions);
        let mut spared = Vec::new();
        let mut error = 0.0;
        // Shells that shrink are set aside, and the rest then have their share of the halving to do.
        for attempt in 1..=ATTEMPTS {
            let Some(simplified) = collapse(&self.indices) else { break };
            let new_areas = shells.areas(&simplified.indices, &positions);
            let has_shrunk = |triangle: &[u32; 3]| {
                let shell = shells.of(triangle[0]);
                new_areas[shell] < LEAST_AREA * old_areas[shell]
            };
            let (shrunk, rest): (Vec<_>, Vec<_>) =
                self.indices.as_chunks().0.iter().copied().partition(has_shrunk);
            spared.extend(shrunk.as_flattened());
            if shrunk.is_empty() || attempt == ATTEMPTS {
                let sound = simplified.indices.as_chunks().0.iter().filter(|it| !has_shrunk(it));
                self.indices = sound.flatten().copied().collect();
                error = simplified.error;
                break;
            }
            self.indices = rest.into_flattened();
        }
        self.indices.append(&mut spared);
        error
    }

    pub(super) fn gather<T: Copy>(&self, column: &[T]) -> Vec<T> {
        self.vertices.iter().filter_map(|&vertex| column.get(vertex as usize).copied()).collect()
    }

    /// For each vertex, the first in the patch that has its position.
    fn twins(&self) -> Vec<u32> {
        let mut firsts = HashMap::default();
        let first = |(own, &vertex): (u32, &u32)| {
            *firsts.entry(self.welded[vertex as usize]).or_insert(own)
        };
        (0..).zip(&self.vertices).map(first).collect()
    }

    /// Collapses may cross a crease, at a price, but never a seam in the UVs.
    fn flags(&self, twins: &[u32], is_locked: impl Fn(u32) -> bool) -> Vec<VertexFlags> {
        let uvs = |own: usize| {
            let vertex = self.vertices[own] as usize;
            [self.mesh.uvs().get(vertex), self.mesh.second_uvs().get(vertex)]
        };
        let flag = |own: usize| {
            if is_locked(self.vertices[own]) {
                VertexFlags::LOCK
            } else if uvs(own) != uvs(twins[own] as usize) {
                VertexFlags::PROTECT
            } else {
                VertexFlags::EMPTY
            }
        };
        (0..self.vertices.len()).map(flag).collect()
    }
}
