//! Joining vertices by position, across the seams that UVs and normals make.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use pleach_math::Vec3;

/// Vertices, found by position. It holds only their numbers, so that more of it stays in the cache.
struct Known {
    table: HashTable<u32>,
    /// The last vertex found with each value of a few bits of the hash. Triangles that are near in a
    /// list share most of their corners, and this spares those a visit to the large table.
    recent: Vec<u32>,
    hasher: RandomState,
}

impl Known {
    fn with_capacity(vertices: usize) -> Self {
        let recent = vec![u32::MAX; vertices.min(1 << 14).next_power_of_two()];
        Self { table: HashTable::with_capacity(vertices), recent, hasher: RandomState::default() }
    }

    /// The known one of `positions` that is `at`. If there is none, `new` is from now on.
    #[inline]
    fn find_or(&mut self, positions: &[Vec3], at: Vec3, new: u32) -> u32 {
        let key = |at: Vec3| {
            // Adding zero turns -0 into +0, so that equal positions have equal bits.
            let [x, y, z] = (at + Vec3::ZERO).to_array().map(f32::to_bits);
            (x, y, z)
        };
        let wanted = key(at);
        let key_of = |&vertex: &u32| key(positions[vertex as usize]);
        let hash = self.hasher.hash_one(wanted);
        let slot = (hash >> 32) as usize & (self.recent.len() - 1);
        let recent = &mut self.recent[slot];
        if positions.get(*recent as usize).is_none_or(|&known| key(known) != wanted) {
            let rehash = |vertex: &u32| self.hasher.hash_one(key_of(vertex));
            *recent =
                *self.table.entry(hash, |it| key_of(it) == wanted, rehash).or_insert(new).get();
        }
        *recent
    }
}

/// For each vertex, the first vertex that has exactly its position.
pub(crate) fn weld(positions: &[Vec3]) -> Vec<u32> {
    let mut known = Known::with_capacity(positions.len());
    positions.iter().zip(0..).map(|(&at, vertex)| known.find_or(positions, at, vertex)).collect()
}

/// The different positions among `corners`, and which of them each corner has.
pub(crate) fn distinct(corners: impl Iterator<Item = Vec3>) -> (Vec<Vec3>, Vec<u32>) {
    // A vertex of a smooth surface has six corners, and those on its rim fewer.
    let expected = corners.size_hint().0 / 5;
    let mut known = Known::with_capacity(expected);
    let mut positions = Vec::with_capacity(expected);
    let mut indices = Vec::with_capacity(corners.size_hint().0);
    corners.for_each(|at| {
        let vertex = known.find_or(&positions, at, positions.len() as u32);
        if vertex as usize == positions.len() {
            positions.push(at);
        }
        indices.push(vertex);
    });
    (positions, indices)
}

/// Whether there are triangles, and as many edges run each way between any two positions.
pub(crate) fn is_watertight(positions: &[Vec3], triangles: &[[u32; 3]]) -> bool {
    let welded = weld(positions);
    let mut rising = Vec::new();
    let mut falling = Vec::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| u64::from(welded[vertex as usize]));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from < to {
                rising.push(from << 32 | to);
            } else if to < from {
                falling.push(to << 32 | from);
            }
        }
    }
    rising.sort_unstable();
    falling.sort_unstable();
    !rising.is_empty() && rising == falling
}
