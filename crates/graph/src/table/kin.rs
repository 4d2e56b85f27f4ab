//! Finds a row's children without leaving its part of the table.
//!
//! Rows are made in preorder, so most follow their parent closely. Asking the graph for a row's
//! children takes a chain of cache misses; comparing two blocks' worth of bytes takes none.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::BLOCK;
use crate::store::{Bits, NONE, cover, prefetch};

/// A row's parent is *near* if it is in the same block or the one before.
#[derive(Default)]
pub(super) struct Kin {
    /// For each row, its near parent's place in a pair of blocks, or else `FAR`.
    places: Vec<Places>,
    /// The rows that have had a child since they were made.
    pub(super) parents: Bits,
    /// Those among them that have had a child which was not near.
    pub(super) far_parents: Bits,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Places([u8; BLOCK as usize]);

const FAR: u8 = u8::MAX;

#[inline(always)]
fn place(row: u32) -> u8 {
    (row % (2 * BLOCK)) as u8
}

impl Kin {
    /// Records the parent of a row that is new or has moved.
    #[inline(always)]
    pub(super) fn adopt(&mut self, row: u32, parent: u32) {
        let block = (row / BLOCK) as usize;
        if block + 1 >= self.places.len() {
            cover(&mut self.places, block + 2, Places([FAR; _]));
        }
        let is_near = (row / BLOCK).wrapping_sub(parent / BLOCK) < 2;
        self.places[block].0[(row % BLOCK) as usize] = if is_near { place(parent) } else { FAR };
        if parent != NONE {
            self.parents.insert(parent);
            if !is_near {
                self.far_parents.insert(parent);
            }
        }
    }

    #[inline(always)]
    pub(super) fn forget(&mut self, row: u32) {
        self.places[(row / BLOCK) as usize].0[(row % BLOCK) as usize] = FAR;
        self.parents.remove(row);
        self.far_parents.remove(row);
    }

    /// The children that are near `row`: those in its own block, and those in the next.
    #[inline(always)]
    pub(super) fn near_children<S: Simd>(&self, simd: S, row: u32) -> [u64; 2] {
        let (own, place) = ((row / BLOCK) as usize, u8x64::splat(simd, place(row)));
        let [first, second] = [&self.places[own], &self.places[own + 1]];
        [
            u8x64::load_array_ref(simd, &first.0).simd_eq(place).to_bitmask(),
            u8x64::load_array_ref(simd, &second.0).simd_eq(place).to_bitmask(),
        ]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, row: u32) {
        prefetch(&self.places, (row / BLOCK) as usize);
        prefetch(&self.places, (row / BLOCK) as usize + 1);
    }
}
