//! Blocks of consecutive rows: the unit of culling, of threading and of telling caches what changed.

use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, Vec3};

use crate::Content;
use crate::appearance::Look;
use crate::graph::Graph;
use crate::id::{NodeIndex, Row};
use crate::store::Index;

/// The number of rows in a block: the bits of a word.
pub(crate) const BLOCK: u32 = u64::BITS;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Block {
    /// Holds the meshes of the `boxed` rows. Sparse updates only grow it, until it is worn.
    pub(crate) bounds: Aabb,
    /// The visible rows whose content is a mesh with a fixed box.
    pub(crate) boxed: u64,
    /// The rows that culling must look at one by one: lights, particles, billboards and deformed
    /// meshes.
    pub(crate) loose: u64,
    pub(crate) live: u64,
    /// The last revision in which a row of the block changed.
    pub(crate) revision: u64,
    /// How far along each axis of its own space a `boxed` row's mesh can be from its origin.
    pub(super) reach: Vec3A,
    /// The same along the world's axes.
    pub(crate) margin: Vec3,
    /// How many rows `bounds` has been grown for since it was last fitted.
    pub(super) wear: u32,
    /// Whether the block's order for a full sweep still fits its rows and their parents.
    pub(super) has_waves: bool,
}

impl Block {
    /// The wear at which fitting the box afresh is a small part of the work that wore it.
    pub(super) const WORN: u32 = 4 * BLOCK;

    /// Sets a row's bit in the mask of its class, and clears it in the other.
    #[inline(always)]
    pub(super) fn classify(&mut self, bit: u64, class: Class) {
        self.boxed &= !bit;
        self.loose &= !bit;
        match class {
            Class::Boxed { reach } => {
                self.boxed |= bit;
                self.reach = self.reach.max(reach);
            }
            Class::Loose => self.loose |= bit,
            Class::Unseen => {}
        }
    }
}

/// How culling treats a row.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Boxed { reach: Vec3A },
    Loose,
    Unseen,
}

impl Class {
    #[inline(always)]
    pub(super) fn new(graph: &Graph, node: NodeIndex, look: &Look) -> Self {
        let stored = graph.content(node);
        match stored.content {
            Content::Mesh(_) | Content::Instances(_) if look.is_visible() && stored.has_bounds => {
                let is_fixed = !look.branch.billboarded && graph.deformation(node).is_none();
                if is_fixed { Self::Boxed { reach: stored.reach() } } else { Self::Loose }
            }
            Content::Particles if look.is_visible() => Self::Loose,
            // A light that is switched off still keeps the headlight away.
            Content::Light(_) => Self::Loose,
            Content::Empty
            | Content::Mesh(_)
            | Content::Instances(_)
            | Content::Particles
            | Content::Camera(_) => Self::Unseen,
        }
    }
}

impl Row {
    /// The row at one bit of a block's masks.
    #[inline(always)]
    pub(crate) fn in_block(block: usize, bit: u32) -> Self {
        Self::new(block as u32 * BLOCK + bit)
    }

    #[inline(always)]
    pub(crate) fn block(self) -> usize {
        (self.get() / BLOCK) as usize
    }

    /// Its bit in its block's masks.
    #[inline(always)]
    pub(crate) fn mask(self) -> u64 {
        1 << (self.get() % BLOCK)
    }
}
