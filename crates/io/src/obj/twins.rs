//! Finding faces that lie back to back. A modeller writes such twins to give each side of a surface
//! its own material, so each must show only its front.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use pleach_math::Vec3;
use pleach_mesh::Topology;

use super::geometry::{Corner, Geometry, Run, Twin};

/// Cuts the runs, so that each says which twin its faces are. Twins are always in one object.
pub(super) fn mark(geometry: &mut Geometry) {
    let twins = find(&signatures(geometry));
    if twins.is_empty() {
        return;
    }
    let is_of_faces = |run: &&Run| run.key.topology == Topology::Triangles;
    let mut runs = Vec::from_iter(geometry.runs.iter().filter(|run| !is_of_faces(run)).copied());
    let mut twins = twins.into_iter();
    let mut previous = Twin::None;
    geometry.for_each_face(|run, face| {
        let twin = twins.next().unwrap_or(Twin::None);
        if face.start == run.start || twin != previous {
            runs.push(Run { twin, start: face.start, ..*run });
        }
        previous = twin;
    });
    runs.sort_by_key(|run| run.start);
    geometry.runs = runs;
}

/// For each face, a hash of its object and its sides, whose lowest bit says which way it is wound.
/// It goes by where the corners are, as twins need not share their indices.
fn signatures(geometry: &Geometry) -> Vec<u64> {
    if geometry.face_sizes.is_empty() {
        return Vec::new();
    }
    let hasher = FixedState::default();
    let hashes = Vec::from_iter(geometry.positions.iter().map(|&at| {
        // Adding zero turns -0 into +0, so that equal positions have equal bits.
        let [x, y, z] = (at + Vec3::ZERO).to_array().map(f32::to_bits);
        hasher.hash_one((x, y, z))
    }));
    let hash = |corner: &Corner| hashes[corner.position as usize];

    let mut signatures = Vec::with_capacity(geometry.face_sizes.len());
    geometry.for_each_face(|run, face| {
        let face = &geometry.corners[face];
        // A sum over the sides is the same from any first corner. Reversing the face swaps the two.
        let mut forward = 0_u64;
        let mut backward = 0_u64;
        let mut from = hash(&face[face.len() - 1]);
        for to in face.iter().map(hash) {
            forward = forward.wrapping_add(from.wrapping_mul(to.swap_bytes()));
            backward = backward.wrapping_add(to.wrapping_mul(from.swap_bytes()));
            from = to;
        }
        let outline = hasher.hash_one((forward.wrapping_add(backward), run.key.object));
        signatures.push(outline << 1 | u64::from(forward < backward));
    });
    signatures
}

/// Which twin each face is, or nothing if there are no twins.
fn find(signatures: &[u64]) -> Vec<Twin> {
    // Most files have none, and a filter that fits in the cache leaves few faces for the table.
    let filter = BloomFilter::new(signatures);
    let mut table = HashSet::default();
    let mut seconds = HashSet::default();
    for &signature in signatures.iter().filter(|&signature| filter.may_hold(signature ^ 1)) {
        if table.insert(signature) && table.contains(&(signature ^ 1)) {
            seconds.insert(signature);
        }
    }
    if seconds.is_empty() {
        return Vec::new();
    }
    let twin = |signature: &u64| match signature {
        _ if seconds.contains(signature) => Twin::Second,
        _ if seconds.contains(&(signature ^ 1)) => Twin::First,
        _ => Twin::None,
    };
    signatures.iter().map(twin).collect()
}

/// A set of hashes that may claim a few too many. Each sets two bits of one word.
struct BloomFilter {
    words: Vec<u64>,
}

impl BloomFilter {
    fn new(hashes: &[u64]) -> Self {
        let mut filter = Self { words: vec![0; (hashes.len() / 4).next_power_of_two()] };
        for &hash in hashes {
            let word = filter.word(hash);
            filter.words[word] |= Self::bits(hash);
        }
        filter
    }

    fn may_hold(&self, hash: u64) -> bool {
        self.words[self.word(hash)] & Self::bits(hash) == Self::bits(hash)
    }

    fn word(&self, hash: u64) -> usize {
        (hash >> 12) as usize & (self.words.len() - 1)
    }

    fn bits(hash: u64) -> u64 {
        1 << (hash & 63) | 1 << (hash >> 6 & 63)
    }
}
