//! Columns of values, one for each slot, and how they grow.

use std::marker::PhantomData;
use std::ops;

use super::Index;
use super::pages::{HUGE_PAGE, ask_for_huge_pages, fault_in_ahead};

/// A column is lengthened by this many values at once, so that nearly every write is a plain store.
const STRIDE: usize = 64;

/// How many times as long a small column's room becomes. Room that is not written costs no memory,
/// except in WebAssembly, and copying is a tenth of building a scene.
const GROWTH: usize = if cfg!(target_family = "wasm") { 2 } else { 8 };

/// It may run on past its last slot, with copies of a value. It never shrinks.
#[derive(Clone, Debug)]
pub(crate) struct Column<I, T> {
    values: Vec<T>,
    slots: PhantomData<I>,
}

impl<I, T> Default for Column<I, T> {
    fn default() -> Self {
        Self { values: Vec::new(), slots: PhantomData }
    }
}

impl<I: Index, T: Copy> Column<I, T> {
    #[inline(always)]
    pub(crate) fn get(&self, slot: I) -> Option<&T> {
        self.values.get(slot.index())
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, slot: I) -> Option<&mut T> {
        self.values.get_mut(slot.index())
    }

    /// Writes the value of a slot, in a column where every slot in use is written.
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: I, value: T) {
        match self.get_mut(slot) {
            Some(own) => *own = value,
            None => self.cover(slot.index() + 1, value),
        }
    }

    /// The value of a slot, in a column where those that have not been written are `filler`.
    #[inline(always)]
    pub(crate) fn entry(&mut self, slot: I, filler: T) -> &mut T {
        if slot.index() >= self.values.len() {
            self.cover(slot.index() + 1, filler);
        }
        &mut self[slot]
    }

    /// Lengthens it to at least `len`, with copies of `filler`.
    #[cold]
    pub(crate) fn cover(&mut self, len: usize, filler: T) {
        let len = len.next_multiple_of(STRIDE).max(self.values.len());
        if len > self.values.capacity() {
            make_room(&mut self.values, len);
        }
        let more = len - self.values.len();
        fault_in_ahead(self.values.spare_capacity_mut(), more);
        self.values.resize(len, filler);
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[T] {
        &self.values
    }

    #[inline(always)]
    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<I: Index, T> ops::Index<I> for Column<I, T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, slot: I) -> &T {
        &self.values[slot.index()]
    }
}

impl<I: Index, T> ops::IndexMut<I> for Column<I, T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: I) -> &mut T {
        &mut self.values[slot.index()]
    }
}

fn make_room<T: Copy>(column: &mut Vec<T>, len: usize) {
    let huge = 2 * HUGE_PAGE / size_of::<T>();
    if len < huge {
        column.reserve_exact(len.max(huge.min(GROWTH * column.capacity())) - column.len());
    } else {
        let mut larger = Vec::with_capacity(len.max(2 * column.capacity()));
        ask_for_huge_pages(larger.spare_capacity_mut());
        larger.extend_from_slice(column);
        *column = larger;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_survive_the_move_to_huge_pages() {
        let mut column = Column::default();
        let count = (5 * HUGE_PAGE / 64) as u32;
        (0..count).for_each(|slot| column.put(slot, [slot; 16]));
        assert!((0..count).all(|slot| column[slot] == [slot; 16]));
    }
}
