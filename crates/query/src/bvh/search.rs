//! Searches of one BVH or of two, cheapest child first.
//!
//! A search is given the cost of a box, which is no more than that of anything in it, and visits
//! the items whose boxes cost no more than a limit. The visitor may lower the limit as it goes.

use pleach_math::glam::{DAffine3, DVec4};
use smallvec::SmallVec;

use super::boxes::EVERYWHERE;
use super::{Boxes, Bvh, Child, MISS};

/// The limit that ends a search.
pub(crate) const STOP: f64 = f64::NEG_INFINITY;

/// Children still to be searched, with the cheapest of the latest siblings on top.
struct Pending<T>(SmallVec<[(f64, T); 32]>);

impl<T: Copy> Pending<T> {
    #[inline(always)]
    fn push_lanes(&mut self, costs: DVec4, len: usize, limit: f64, item: impl Fn(usize) -> T) {
        let first = self.0.len();
        let limit = DVec4::splat(limit);
        let wanted = costs.cmple(limit) & costs.cmplt(DVec4::splat(MISS));
        let mut lanes = wanted.bitmask() & ((1 << len) - 1);
        let costs = costs.to_array();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % Boxes::LANES;
            lanes &= lanes - 1;
            self.0.push((costs[lane], item(lane)));
            let siblings = &mut self.0[first..];
            let mut at = siblings.len() - 1;
            while at > 0 && siblings[at - 1].0 < siblings[at].0 {
                siblings.swap(at - 1, at);
                at -= 1;
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self, limit: f64) -> Option<T> {
        std::iter::from_fn(|| self.0.pop()).find(|&(cost, _)| cost <= limit).map(|(_, item)| item)
    }
}

impl Bvh {
    #[inline(always)]
    pub(crate) fn search(
        &self,
        costs: impl Fn(&Boxes) -> DVec4,
        limit: &mut f64,
        mut visit: impl FnMut(u32, &mut f64),
    ) {
        let mut pending = Pending(SmallVec::new());
        let mut next = self.nodes.first().map(|_| Child::default());
        while let Some(child) = next {
            if child.count == 0 {
                let node = &self.nodes[child.start as usize];
                pending.push_lanes(costs(&node.boxes), node.len, *limit, |at| node.children[at]);
            } else {
                self.leaf(child).iter().for_each(|&item| visit(item, limit));
            }
            next = pending.pop(*limit);
        }
    }

    /// Visits each two items whose boxes overlap, once. Leaves must hold one item each.
    pub(crate) fn overlaps(&self, mut visit: impl FnMut([u32; 2])) {
        // Any two items part company at exactly one node, so only siblings need comparing.
        let mut pending = Vec::new();
        for node in &self.nodes {
            for lane in 1..node.len {
                pending.push((node.children[lane], node.boxes.get(lane), node, lane));
            }
            while let Some((child, bounds, others, len)) = pending.pop() {
                let met = others.boxes.overlapping(&bounds);
                for lane in (0..len).filter(|lane| met >> lane & 1 != 0) {
                    let other = others.children[lane];
                    let other_bounds = others.boxes.get(lane);
                    let (kept, kept_bounds, opened) = match (self.leaf(child), self.leaf(other)) {
                        (&[first], &[second]) => {
                            visit([first, second]);
                            continue;
                        }
                        ([], _) => (other, other_bounds, child),
                        _ => (child, bounds, other),
                    };
                    let opened = &self.nodes[opened.start as usize];
                    pending.push((kept, kept_bounds, opened, opened.len));
                }
            }
        }
    }
}

/// A BVH, and the transform from its space to one that it shares with another.
type Placed<'a> = (&'a Bvh, &'a DAffine3);

/// Visits the pairs of an item from each BVH whose boxes are no further apart than the limit.
pub(crate) fn search_pairs(
    bvhs: [Placed<'_>; 2],
    limit: &mut f64,
    mut visit: impl FnMut([u32; 2], &mut f64),
) {
    let mut pending = Pending(SmallVec::new());
    let roots = [(Child::default(), EVERYWHERE); 2];
    let mut next = bvhs.iter().all(|(bvh, _)| !bvh.nodes.is_empty()).then_some(roots);
    while let Some(pair) = next {
        let [a, b] = pair.map(|(child, bounds)| match child.count {
            0 => Some(bounds.size().element_sum()),
            _ => None,
        });
        if a.is_none() && b.is_none() {
            for &first in bvhs[0].0.leaf(pair[0].0) {
                bvhs[1].0.leaf(pair[1].0).iter().for_each(|&second| visit([first, second], limit));
            }
        } else {
            // Opening the larger node keeps the two sides about the same size.
            let side = usize::from(a < b);
            let (bvh, placement) = bvhs[side];
            let node = &bvh.nodes[pair[side].0.start as usize];
            let boxes = node.boxes.transformed(placement);
            pending.push_lanes(boxes.gaps(&pair[1 - side].1), node.len, *limit, |lane| {
                let mut pair = pair;
                pair[side] = (node.children[lane], boxes.get(lane));
                pair
            });
        }
        next = pending.pop(*limit);
    }
}
