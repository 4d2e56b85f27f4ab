//! Builds a BVH by sorting items by Morton code, and splitting where the codes jump: a linear BVH.

use std::ops::Range;

use pleach_math::{Aabb, DVec3};

use super::{Boxes, Bvh, BvhNode, Child};

/// The cells along each side of the grid that the curve runs through.
const CELLS: f64 = 1024.0;

/// An item's cell on the curve in the high half, and its number in the low.
type Key = u64;

impl Bvh {
    /// A BVH of the items `0..count`, at most `leaf_size` to a leaf.
    pub(crate) fn new(count: usize, leaf_size: usize, bounds_of: impl Fn(u32) -> Aabb) -> Self {
        let mut keys: Vec<Key> = (0..count as Key).collect();
        let mut nodes: Vec<BvhNode> = Vec::with_capacity(count.div_ceil(2 * leaf_size));
        let mut pending = Vec::from_iter((count > 0).then_some((0..count, None)));
        while let Some((range, parent)) = pending.pop() {
            if let Some((parent, lane)) = parent {
                let start = nodes.len() as u32;
                let parent: &mut BvhNode = &mut nodes[parent];
                parent.children[lane] = Child { start, count: 0 };
            }
            let (runs, len) = divide(&mut keys, range, leaf_size, &bounds_of);
            let mut node = BvhNode { len, ..BvhNode::default() };
            for (lane, run) in runs.into_iter().enumerate().take(len) {
                node.children[lane] = Child { start: run.start as u32, count: run.len() as u32 };
                if run.len() > leaf_size {
                    pending.push((run, Some((nodes.len(), lane))));
                }
            }
            nodes.push(node);
        }
        let mut bvh = Self { nodes, items: keys.iter().map(|&key| key as u32).collect() };
        bvh.refit(bounds_of);
        bvh
    }
}

/// Cuts a range of keys into runs for a node's lanes, by splitting the longest run each time.
fn divide(
    keys: &mut [Key],
    range: Range<usize>,
    leaf_size: usize,
    bounds_of: &impl Fn(u32) -> Aabb,
) -> ([Range<usize>; Boxes::LANES], usize) {
    let mut runs = [range.clone(), 0..0, 0..0, 0..0];
    for len in 1..Boxes::LANES {
        let longest = (0..len).max_by_key(|&lane| runs[lane].len()).unwrap_or(0);
        let Range { start, end } = runs[longest];
        if end - start <= leaf_size {
            return (runs, len);
        }
        // Where each item gets a lane of its own, their order makes no difference.
        let cut =
            if range.len() <= Boxes::LANES { 1 } else { split(&mut keys[start..end], bounds_of) };
        runs[longest] = start..start + cut;
        runs[len] = start + cut..end;
    }
    (runs, Boxes::LANES)
}

/// Where the highest bit that differs among two or more sorted keys changes.
fn split(keys: &mut [Key], bounds_of: &impl Fn(u32) -> Aabb) -> usize {
    let difference = |keys: &[Key]| keys[0] ^ keys[keys.len() - 1];
    if difference(keys) >> u32::BITS == 0 {
        // Items that share a cell get a grid of their own, so an outlier cannot crowd them.
        sort_along_curve(keys, bounds_of);
    }
    let bit = 1 << difference(keys).ilog2();
    keys.partition_point(|key| key & bit == 0)
}

fn sort_along_curve(keys: &mut [Key], bounds_of: &impl Fn(u32) -> Aabb) {
    let center = |key: Key| bounds_of(key as u32).center();
    let grid: Aabb = keys.iter().map(|&key| center(key)).collect();
    let scale = CELLS / grid.size().max_element().max(f64::MIN_POSITIVE * CELLS);
    for key in &mut *keys {
        let cell = ((center(*key) - grid.min) * scale).min(DVec3::splat(CELLS - 1.0)).as_uvec3();
        let code = spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z);
        *key = Key::from(code) << u32::BITS | Key::from(*key as u32);
    }
    keys.sort_unstable();
}

/// Puts two zeros after each of ten bits.
fn spread(bits: u32) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    steps.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
