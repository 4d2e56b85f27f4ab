//! Joining vertices by position, across the seams that UVs and normals make.

use foldhash::HashMap;
use pleach_math::Vec3;

/// For each vertex, the first vertex that has exactly its position.
pub(crate) fn weld(positions: &[Vec3]) -> Vec<u32> {
    let mut firsts = HashMap::default();
    // Adding zero turns -0 into +0, so that equal positions have equal bits.
    let keys = positions.iter().map(|&at| (at + Vec3::ZERO).to_array().map(f32::to_bits));
    keys.zip(0..).map(|(key, vertex)| *firsts.entry(key).or_insert(vertex)).collect()
}

/// Whether there are triangles, and as many edges run each way between any two positions.
pub(crate) fn is_watertight(positions: &[Vec3], triangles: &[[u32; 3]]) -> bool {
    let welded = weld(positions);
    let (mut rising, mut falling) = (Vec::new(), Vec::new());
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
