//! Versioned slots that are reused lowest first, where a slot map would take the last one freed.

use std::marker::PhantomData;

use super::{Bits, Index};

/// Hands out the lowest free slot. What is created together therefore lies together and in order,
/// even in the holes that deletions left, and the columns never need compacting.
#[derive(Clone, Debug)]
pub(crate) struct Slots<I> {
    /// Odd while the slot is live. No two lives of a slot have the same version.
    versions: Vec<u32>,
    live: usize,
    /// The free list, as a bitmap so that it is in order.
    free: Bits<u32>,
    /// The words of `free` that are not zero, so that finding a hole skips 4,096 slots at a time.
    free_words: Bits<u32>,
    free_count: usize,
    /// No word of `free_words` before this one has a member.
    search_from: usize,
    slots: PhantomData<I>,
}

impl<I> Default for Slots<I> {
    fn default() -> Self {
        Self {
            versions: Vec::new(),
            live: 0,
            free: Bits::default(),
            free_words: Bits::default(),
            free_count: 0,
            search_from: 0,
            slots: PhantomData,
        }
    }
}

impl<I: Index> Slots<I> {
    #[inline(always)]
    pub(crate) fn allocate(&mut self) -> I {
        self.live += 1;
        if self.free_count == 0 {
            self.versions.push(1);
            return I::new(self.versions.len() as u32 - 1);
        }
        while self.free_words.word(self.search_from) == 0 {
            self.search_from += 1;
        }
        let word =
            self.search_from as u32 * 64 + self.free_words.word(self.search_from).trailing_zeros();
        let holes = self.free.word(word as usize);
        let slot = word * 64 + holes.trailing_zeros();
        self.free.remove(slot);
        if holes.is_power_of_two() {
            self.free_words.remove(word);
        }
        self.free_count -= 1;
        self.versions[slot as usize] += 3;
        I::new(slot)
    }

    /// Ends a slot's life, but keeps it aside to be [reattached](Self::reattach) or
    /// [released](Self::release).
    #[inline(always)]
    pub(crate) fn detach(&mut self, slot: I) {
        self.live -= 1;
        self.versions[slot.index()] -= 1;
    }

    /// Brings a detached slot back with the version that it had.
    pub(crate) fn reattach(&mut self, slot: I) {
        self.live += 1;
        self.versions[slot.index()] += 1;
    }

    /// Lets a detached slot be used again, unless it has run out of versions.
    #[inline(always)]
    pub(crate) fn release(&mut self, slot: I) {
        if self.versions[slot.index()] < u32::MAX - 3 {
            self.free.insert(slot.get());
            self.free_words.insert(slot.get() / 64);
            self.free_count += 1;
            self.search_from = self.search_from.min(slot.index() / 4096);
        }
    }

    /// The version of a live slot, or the one that a detached slot would come back with.
    #[inline(always)]
    pub(crate) fn version(&self, slot: I) -> u32 {
        self.versions[slot.index()] | 1
    }

    /// The versions from a slot on. They are right only for those that are live.
    #[inline(always)]
    pub(crate) fn versions_from(&self, first: I) -> &[u32] {
        &self.versions[first.index()..]
    }

    #[inline(always)]
    pub(crate) fn holds(&self, slot: I, version: u32) -> bool {
        self.versions.get(slot.index()) == Some(&version)
    }

    #[inline(always)]
    pub(crate) fn is_live(&self, slot: I) -> bool {
        self.versions[slot.index()] & 1 != 0
    }

    /// The number of live slots.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.live
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = I> {
        (0..self.versions.len() as u32).map(I::new).filter(|&slot| self.is_live(slot))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free(slots: &mut Slots<u32>, slot: u32) {
        slots.detach(slot);
        slots.release(slot);
    }

    #[test]
    fn holes_are_refilled_lowest_first_with_new_versions() {
        let mut slots = Slots::<u32>::default();
        (0..10_000).for_each(|slot| assert_eq!(slots.allocate(), slot));
        let version = slots.version(70);
        [9_000, 70, 4_096, 71].into_iter().for_each(|slot| free(&mut slots, slot));
        assert_eq!([(); 5].map(|()| slots.allocate()), [70, 71, 4_096, 9_000, 10_000]);
        assert!(!slots.holds(70, version));
    }

    #[test]
    fn a_slot_that_runs_out_of_versions_is_retired() {
        let mut slots = Slots::<u32>::default();
        let slot = slots.allocate();
        slots.versions[0] = u32::MAX;
        free(&mut slots, slot);
        assert_ne!(slots.allocate(), slot);
    }
}
