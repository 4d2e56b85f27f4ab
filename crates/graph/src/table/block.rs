//! Blocks of consecutive rows: the unit of culling, of threading and of telling caches what changed.

use pleach_math::{Aabb, Vec3};

/// The number of rows in a block: the bits of a word.
pub(crate) const BLOCK: u32 = u64::BITS;

#[derive(Clone, Copy, Default)]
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
    pub(super) reach: Vec3,
    /// The same along the world's axes.
    pub(crate) margin: Vec3,
    /// How often `bounds` has been grown since it was last fitted.
    pub(super) wear: u32,
    /// Whether the block's order for a full sweep still fits its rows and their parents.
    pub(super) has_waves: bool,
}

impl Block {
    /// The wear at which fitting the box afresh is a small part of the work that wore it.
    pub(super) const WORN: u32 = 4 * BLOCK;
}

/// The block that holds a row, and the row's bit in that block's masks.
#[inline(always)]
pub(super) fn locate(row: u32) -> (usize, u64) {
    ((row / BLOCK) as usize, 1 << (row % BLOCK))
}
