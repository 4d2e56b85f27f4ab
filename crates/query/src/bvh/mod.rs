//! A bounding volume hierarchy (BVH) with four children to a node, for paths and for triangles alike.
//!
//! Boxes are `f64`, so one BVH can hold a probe at Neptune and the Sun.

mod boxes;
mod build;
mod search;

pub(crate) use boxes::{Boxes, MISS, SLACK, padded, test_boxes};
use pleach_math::Aabb;
use pleach_math::glam::DAffine3;
pub(crate) use search::{STOP, search_pairs};

#[derive(Clone, Default)]
pub(crate) struct Bvh {
    /// Parents before children. There are none if there are no items.
    nodes: Vec<BvhNode>,
    /// The items' numbers, with neighbours together.
    items: Vec<u32>,
}

#[derive(Clone, Default)]
struct BvhNode {
    boxes: Boxes,
    children: [Child; Boxes::LANES],
    len: usize,
}

/// A leaf's run of items, or with a count of zero, a node.
#[derive(Clone, Copy, Default)]
struct Child {
    start: u32,
    count: u32,
}

impl Bvh {
    /// A box around all the items once they are placed.
    pub(crate) fn bounds(&self, placement: &DAffine3) -> Aabb {
        let placed = |root: &BvhNode| BvhNode { boxes: root.boxes.transformed(placement), ..*root };
        self.nodes.first().map_or(Aabb::EMPTY, |root| placed(root).bounds())
    }

    /// Gives the items other numbers.
    pub(crate) fn rename(&mut self, rename: impl Fn(u32) -> u32) {
        self.items.iter_mut().for_each(|item| *item = rename(*item));
    }

    /// Fits every box to where the items are now.
    pub(crate) fn refit(&mut self, bounds_of: impl Fn(u32) -> Aabb) {
        for node in (0..self.nodes.len()).rev() {
            for lane in 0..self.nodes[node].len {
                let child = self.nodes[node].children[lane];
                let bounds = match self.leaf(child) {
                    [] => self.nodes[child.start as usize].bounds(),
                    items => {
                        items.iter().map(|&item| bounds_of(item)).fold(Aabb::EMPTY, Aabb::union)
                    }
                };
                self.nodes[node].boxes.set(lane, bounds);
            }
        }
    }

    /// A child's items: none, unless it is a leaf.
    #[inline(always)]
    fn leaf(&self, Child { start, count }: Child) -> &[u32] {
        if count == 0 { &[] } else { &self.items[start as usize..][..count as usize] }
    }
}

impl BvhNode {
    #[inline]
    fn bounds(&self) -> Aabb {
        (0..self.len).map(|lane| self.boxes.get(lane)).fold(Aabb::EMPTY, Aabb::union)
    }
}
