//! Building the tree of clusters, a row at a time from the leaves up.

use std::ops::Range;

use pleach_math::Vec3;
use rayon::prelude::*;

use super::shells::Shells;
use super::simplify::Patch;
use super::{Cluster, LevelDepth, Levels, partition};
use crate::Mesh;

/// The most triangles in a leaf. Smaller ones would be culled more tightly, and take more draws.
const LEAF_TRIANGLES: usize = 16_384;
/// The chain ends at this many triangles.
const FEWEST_TRIANGLES: usize = 8;
/// A row that keeps more than this share of the last one's triangles is not worth its memory.
const MOST_KEPT: f32 = 0.8;

/// The triangles of one cluster, while its row is being made.
struct Piece {
    indices: Vec<u32>,
    error: f32,
}

pub(super) fn levels(mesh: &Mesh, depth: LevelDepth) -> Levels {
    let welded = mesh.welded();
    let triangles = mesh.triangle_indices();
    let mut leaves = partition::leaves(mesh.positions(), triangles, LEAF_TRIANGLES);
    leaves.par_iter_mut().for_each(|leaf| *leaf = Patch::new(mesh, leaf, &welded).in_cache_order());

    let is_solid = mesh.is_closed() && is_wound_outward(mesh, &welded);
    let mut tree = Levels { depth, indices: Vec::new(), clusters: Vec::new(), is_solid };
    let mut row = tree.add_leaves(mesh.positions(), &leaves);
    if depth == LevelDepth::Simplified {
        row = tree.add_simplified_rows(mesh, &welded, row, leaves.len());
    }
    // What could not be simplified can still be culled.
    while row.len() > 1 {
        let bare = |_| Piece { indices: Vec::new(), error: f32::INFINITY };
        row = tree.add_row(row.clone(), (0..row.len() / 2).map(bare).collect());
    }
    tree.indices.shrink_to_fit();
    tree
}

fn is_wound_outward(mesh: &Mesh, welded: &[u32]) -> bool {
    let shells = Shells::new(mesh.triangle_indices(), welded);
    let center = mesh.bounds().center();
    let mut volumes = vec![0.0; welded.len()];
    for (corners, triangle) in mesh.triangle_indices().iter().zip(mesh.triangles()) {
        let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - center);
        volumes[shells.of(corners[0])] += a.dot(b.cross(c));
    }
    volumes.iter().all(|&volume| volume >= 0.0)
}

impl Levels {
    /// Each of these returns the range of the clusters in the top row.
    fn add_leaves(&mut self, positions: &[Vec3], leaves: &[Vec<u32>]) -> Range<usize> {
        for leaf in leaves {
            let corners = leaf.iter().map(|&vertex| positions[vertex as usize]);
            let min = corners.clone().reduce(Vec3::min).unwrap_or_default();
            let max = corners.reduce(Vec3::max).unwrap_or_default();
            let indices = self.add_indices(leaf);
            self.clusters.push(Cluster::around(min, max, indices));
        }
        0..leaves.len()
    }

    fn add_simplified_rows(
        &mut self,
        mesh: &Mesh,
        welded: &[u32],
        mut row: Range<usize>,
        leaves: usize,
    ) -> Range<usize> {
        let users = self.leaves_at_positions(welded, leaves);
        // Levels take no more memory than the mesh does.
        let room = (mesh.byte_count() / size_of::<u32>()).min(u32::MAX as usize);
        loop {
            let below = &self.clusters[row.clone()];
            let count: usize = below.iter().map(|cluster| cluster.indices.len()).sum();
            if count <= 3 * FEWEST_TRIANGLES {
                return row;
            }
            let leaves_each = (2 * leaves / below.len()).min(leaves) as u32;
            let simplify = |(nth, children): (usize, &[Cluster])| {
                let own = nth as u32 * leaves_each..(nth as u32 + 1) * leaves_each;
                let is_shared = |vertex: u32| {
                    let [first, last] = users[welded[vertex as usize] as usize];
                    first < own.start || last >= own.end
                };
                self.simplify(children, mesh, welded, is_shared)
            };
            let pieces: Vec<_> = below.par_chunks(2).enumerate().map(simplify).collect();
            let kept: usize = pieces.iter().map(|piece| piece.indices.len()).sum();
            if kept as f32 > MOST_KEPT * count as f32 || self.indices.len() + kept > room {
                return row;
            }
            row = self.add_row(row, pieces);
        }
    }

    /// The first and the last leaf that has a corner at each welded vertex.
    fn leaves_at_positions(&self, welded: &[u32], leaves: usize) -> Vec<[u32; 2]> {
        let mut users = vec![[u32::MAX, 0]; welded.len()];
        for (leaf, cluster) in (0..).zip(&self.clusters[..leaves]) {
            for &vertex in self.slice(cluster.indices.clone()) {
                let [first, last] = &mut users[welded[vertex as usize] as usize];
                *first = leaf.min(*first);
                *last = leaf;
            }
        }
        users
    }

    fn simplify(
        &self,
        children: &[Cluster],
        mesh: &Mesh,
        welded: &[u32],
        is_locked: impl Fn(u32) -> bool,
    ) -> Piece {
        let joined = children[0].indices.start..children[children.len() - 1].indices.end;
        let mut patch = Patch::new(mesh, self.slice(joined), welded);
        // It is measured from the children, which have their own.
        let error = patch.halve(is_locked);
        let inherited = children.iter().map(|child| child.error).fold(0.0, f32::max);
        Piece { indices: patch.in_cache_order(), error: inherited + error }
    }

    fn add_row(&mut self, below: Range<usize>, pieces: Vec<Piece>) -> Range<usize> {
        for (first, Piece { indices, error }) in below.clone().step_by(2).zip(pieces) {
            let last = (first + 1).min(below.end - 1);
            let [a, b] = [first, last].map(|child| &self.clusters[child]);
            let min = (a.center - a.half_size).min(b.center - b.half_size);
            let max = (a.center + a.half_size).max(b.center + b.half_size);
            let parent = Cluster {
                error,
                children: first as u32..last as u32 + 1,
                ..Cluster::around(min, max, a.exact.start..b.exact.end)
            };
            let indices = self.add_indices(&indices);
            self.clusters.push(Cluster { indices, ..parent });
        }
        below.end..self.clusters.len()
    }

    fn add_indices(&mut self, indices: &[u32]) -> Range<u32> {
        let start = self.indices.len() as u32;
        self.indices.extend_from_slice(indices);
        start..self.indices.len() as u32
    }

    fn slice(&self, range: Range<u32>) -> &[u32] {
        &self.indices[range.start as usize..range.end as usize]
    }
}

impl Cluster {
    /// A leaf.
    fn around(min: Vec3, max: Vec3, indices: Range<u32>) -> Self {
        // Halving first keeps the largest boxes finite.
        let center = min / 2.0 + max / 2.0;
        let half_size = (max - center).max(center - min).map(f32::next_up);
        Self { center, half_size, error: 0.0, exact: indices.clone(), indices, children: 0..0 }
    }
}
