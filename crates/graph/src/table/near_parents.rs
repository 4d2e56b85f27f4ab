//! Finds a row's children without leaving its part of the table.
//!
//! Rows are made in preorder, so most follow their parent closely. Asking the graph for a row's
//! children takes a chain of cache misses; comparing two blocks' worth of bytes takes none.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::BLOCK;
use crate::id::Row;
use crate::store::{Bits, Column, Index, prefetch};

/// A row's parent is *near* if it is in the same block or the one before.
#[derive(Clone, Default)]
pub(super) struct NearParents {
    /// For each block, and for each row in it, its near parent's [`offset`], or else `FAR`.
    offsets: Column<u32, Offsets>,
    /// The rows that have had a child since they were made.
    pub(super) parents: Bits<Row>,
    /// Those among them that have had a child which was not near.
    pub(super) far_parents: Bits<Row>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Offsets([u8; BLOCK as usize]);

const FAR: u8 = u8::MAX;

/// Tells a row from the others in any two neighbouring blocks.
#[inline(always)]
fn offset(row: Row) -> u8 {
    (row.get() % (2 * BLOCK)) as u8
}

impl NearParents {
    /// Records the parent of a row that is new or has moved.
    #[inline(always)]
    pub(super) fn insert(&mut self, row: Row, parent: Row) {
        if row.block() + 1 >= self.offsets.as_slice().len() {
            self.offsets.cover(row.block() + 2, Offsets([FAR; _]));
        }
        let is_near = row.block().wrapping_sub(parent.block()) < 2;
        self.set(row, if is_near { offset(parent) } else { FAR });
        if parent != Row::NONE {
            self.parents.insert(parent);
            if !is_near {
                self.far_parents.insert(parent);
            }
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, row: Row) {
        self.set(row, FAR);
        self.parents.remove(row);
        self.far_parents.remove(row);
    }

    #[inline(always)]
    fn set(&mut self, row: Row, offset: u8) {
        self.offsets.as_mut_slice()[row.block()].0[row.index() % BLOCK as usize] = offset;
    }

    /// The children that are near `row`: those in its own block, and those in the next.
    #[inline(always)]
    pub(super) fn near_children<S: Simd>(&self, simd: S, row: Row) -> [u64; 2] {
        let wanted = u8x64::splat(simd, offset(row));
        let own = &self.offsets.as_slice()[row.block()];
        let next = &self.offsets.as_slice()[row.block() + 1];
        [
            u8x64::load_array_ref(simd, &own.0).simd_eq(wanted).to_bitmask(),
            u8x64::load_array_ref(simd, &next.0).simd_eq(wanted).to_bitmask(),
        ]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, row: Row) {
        prefetch(self.offsets.as_slice(), row.block());
        prefetch(self.offsets.as_slice(), row.block() + 1);
    }
}
