//! Finding the faces that are wound against the normals that their file gives.
//!
//! One face alone cannot be trusted: a scan folds over here and there, and turning those faces would
//! open its surface. So faces that are wound alike across their edges form a patch, which turns as one.

use pleach_math::Vec3;

/// Which of some faces should be reversed. Each has its vertices, and its agreement with its normals:
/// its area, times the cosine between them and the normal of its winding.
pub(crate) fn against_normals<V: Iterator<Item = u32> + Clone>(
    faces: impl Iterator<Item = (V, f64)>,
) -> Vec<bool> {
    let mut agreements = Vec::new();
    let mut sides = Vec::new();
    for ((vertices, agreement), face) in faces.zip(0..) {
        agreements.push(agreement);
        let ends = vertices.clone().zip(vertices.cycle().skip(1)).filter(|(from, to)| from != to);
        sides.extend(ends.map(|(from, to)| Side::new(from, to, face)));
    }
    sides.sort_unstable_by_key(|side| side.edge);

    let mut patches = UnionFind::new(agreements.len());
    for edge in sides.chunk_by(|a, b| a.edge == b.edge) {
        if let [a, b] = edge
            && a.rises != b.rises
        {
            patches.join(a.face, b.face);
        }
    }
    let patch_of = Vec::from_iter((0..agreements.len() as u32).map(|face| patches.find(face)));
    let mut votes = vec![Votes::default(); agreements.len()];
    for (&patch, agreement) in patch_of.iter().zip(agreements) {
        votes[patch as usize].with += agreement.max(0.0);
        votes[patch as usize].against -= agreement.min(0.0);
    }
    // A near tie says that the normals are at fault: some files give one normal for every face.
    let is_against = |votes: Votes| votes.against > 2.0 * votes.with;
    patch_of.into_iter().map(|patch| is_against(votes[patch as usize])).collect()
}

/// Whether a normal is on the back of a face, by more than rounding or a steep bend would explain.
/// Neither need be of unit length.
#[inline]
pub(crate) fn opposes(normal: Vec3, face: Vec3) -> bool {
    normal.dot(face) < 0.0 && normal.normalize_or_zero().dot(face.normalize_or_zero()) < -0.25
}

/// One face's use of an edge.
struct Side {
    /// Its two vertices, the lower first.
    edge: u64,
    face: u32,
    /// Whether the face runs from the lower to the higher.
    rises: bool,
}

impl Side {
    fn new(from: u32, to: u32, face: u32) -> Self {
        let edge = u64::from(from.min(to)) << 32 | u64::from(from.max(to));
        Self { edge, face, rises: from < to }
    }
}

#[derive(Clone, Copy, Default)]
struct Votes {
    with: f64,
    against: f64,
}

/// Disjoint sets, with path halving.
struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    fn find(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }

    fn join(&mut self, a: u32, b: u32) {
        let [a, b] = [a, b].map(|item| self.find(item));
        self.parents[a.max(b) as usize] = a.min(b);
    }
}
