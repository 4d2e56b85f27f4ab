//! Building the tree of clusters, a row at a time from the leaves up.

use std::ops::Range;

use pleach_math::Vec3;

use super::shells::Shells;
use super::simplify::Patch;
use super::slices::Pace;
use super::{Cluster, LevelDepth, Levels, partition, straighten, thin};
use crate::{Mesh, Topology};

/// The most triangles or points in a leaf. Smaller ones would be culled more tightly, and take more
/// draws.
const LEAF_SIZE: usize = 16_384;
/// The chain ends at this many indices.
const FEWEST_INDICES: usize = 24;
/// A row that keeps more than this share of the last one's indices is not worth its memory.
const MOST_KEPT: f32 = 0.8;

/// The triangles or points of one cluster, while its row is being made.
struct Piece {
    indices: Vec<u32>,
    error: f32,
}

/// What a new cluster is made from.
struct Children<'a> {
    indices: &'a [u32],
    /// The greatest of theirs.
    error: f32,
    leaves: Range<u32>,
}

pub(super) async fn levels(mesh: &Mesh, depth: LevelDepth, pace: Pace) -> Levels {
    let shifts = mesh.morph_targets().iter().flat_map(|target| &target.positions);
    let longest_morph = shifts.map(|shift| shift.length()).fold(0.0, f32::max);
    let mut tree = Levels {
        depth,
        indices: Vec::new(),
        clusters: Vec::new(),
        vertex_count: mesh.positions().len(),
        is_solid: false,
        longest_morph,
    };
    let mut row = match mesh.topology() {
        Topology::Triangles => tree.add_triangles(mesh, pace).await,
        Topology::Points => tree.add_points(mesh, pace).await,
        Topology::Lines => tree.add_lines(mesh, pace).await,
    };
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
    async fn add_triangles(&mut self, mesh: &Mesh, pace: Pace) -> Range<usize> {
        let welded = mesh.welded();
        self.is_solid = mesh.is_closed() && is_wound_outward(mesh, &welded);
        pace.pause().await;
        let leaves = partition::leaves(mesh.positions(), mesh.triangle_indices(), LEAF_SIZE);
        let leaves =
            pace.map(leaves, |leaf| Patch::new(mesh, &leaf, &welded).in_cache_order()).await;
        let row = self.add_leaves(mesh.positions(), leaves);
        if self.depth == LevelDepth::Exact {
            return row;
        }
        let users = self.leaves_at_positions(&welded);
        self.add_simplified_rows(mesh, pace, |children| {
            let is_shared = |vertex: u32| {
                let [first, last] = users[welded[vertex as usize] as usize];
                first < children.leaves.start || last >= children.leaves.end
            };
            let mut patch = Patch::new(mesh, children.indices, &welded);
            // It is measured from the children, which have their own.
            let error = children.error + patch.halve(is_shared);
            Piece { indices: patch.in_cache_order(), error }
        })
        .await
    }

    async fn add_points(&mut self, mesh: &Mesh, pace: Pace) -> Range<usize> {
        let points = mesh.indices().as_chunks::<1>().0;
        let leaves = partition::leaves(mesh.positions(), points, LEAF_SIZE);
        let sorted = |mut leaf: Vec<u32>| {
            leaf.sort_unstable();
            leaf
        };
        let leaves = pace.map(leaves, sorted).await;
        let row = self.add_leaves(mesh.positions(), leaves);
        if self.depth == LevelDepth::Exact {
            return row;
        }
        self.add_simplified_rows(mesh, pace, |children| {
            let (indices, error) = thin::halve(mesh.positions(), children.indices, children.error);
            // The two moves are in unrelated directions.
            Piece { indices, error: error.hypot(children.error) }
        })
        .await
    }

    /// The leaves keep the lines' order, which strips and dashes go by.
    async fn add_lines(&mut self, mesh: &Mesh, pace: Pace) -> Range<usize> {
        let lines = mesh.primitive_count();
        let count = lines.div_ceil(LEAF_SIZE).next_power_of_two();
        let start = |leaf: usize| 2 * (leaf as u64 * lines as u64 / count as u64) as usize;
        let leaf = |leaf| mesh.indices()[start(leaf)..start(leaf + 1)].to_vec();
        let row = self.add_leaves(mesh.positions(), (0..count).map(leaf).collect());
        if self.depth == LevelDepth::Exact || !straighten::is_possible(mesh) {
            return row;
        }
        self.add_simplified_rows(mesh, pace, |children| {
            let (indices, error) = straighten::halve(mesh, children.indices);
            Piece { indices, error: children.error + error }
        })
        .await
    }

    fn add_leaves(&mut self, positions: &[Vec3], leaves: Vec<Vec<u32>>) -> Range<usize> {
        for leaf in leaves {
            let corners = leaf.iter().map(|&vertex| positions[vertex as usize]);
            let min = corners.clone().reduce(Vec3::min).unwrap_or_default();
            let max = corners.reduce(Vec3::max).unwrap_or_default();
            let indices = self.add_indices(&leaf);
            self.clusters.push(Cluster::around(min, max, indices));
        }
        0..self.clusters.len()
    }

    /// Adds rows above the leaves for as long as each is worth its memory.
    async fn add_simplified_rows(
        &mut self,
        mesh: &Mesh,
        pace: Pace,
        simplify: impl Fn(Children) -> Piece + Sync,
    ) -> Range<usize> {
        let leaves = self.clusters.len();
        // Levels take no more memory than the mesh does.
        let room = (mesh.byte_count() / size_of::<u32>()).min(u32::MAX as usize);
        let mut row = 0..leaves;
        loop {
            let below = &self.clusters[row.clone()];
            let count: usize = below.iter().map(|cluster| cluster.indices.len()).sum();
            if count <= FEWEST_INDICES {
                return row;
            }
            let leaves_each = (2 * leaves / below.len()).min(leaves) as u32;
            let join = |(nth, pair): (usize, &[Cluster])| Children {
                indices: self.slice(pair[0].indices.start..pair[pair.len() - 1].indices.end),
                error: pair.iter().map(|child| child.error).fold(0.0, f32::max),
                leaves: nth as u32 * leaves_each..(nth as u32 + 1) * leaves_each,
            };
            let pieces = pace.map(below.chunks(2).enumerate().map(join).collect(), &simplify).await;
            let kept: usize = pieces.iter().map(|piece| piece.indices.len()).sum();
            if kept as f32 > MOST_KEPT * count as f32 || self.indices.len() + kept > room {
                return row;
            }
            row = self.add_row(row, pieces);
        }
    }

    /// The first and the last leaf that has a corner at each welded vertex.
    fn leaves_at_positions(&self, welded: &[u32]) -> Vec<[u32; 2]> {
        let mut users = vec![[u32::MAX, 0]; welded.len()];
        for (leaf, cluster) in (0..).zip(&self.clusters) {
            for &vertex in self.slice(cluster.indices.clone()) {
                let [first, last] = &mut users[welded[vertex as usize] as usize];
                *first = leaf.min(*first);
                *last = leaf;
            }
        }
        users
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
