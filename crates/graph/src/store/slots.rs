//! Generational slots whose values live elsewhere, in as many columns as their owner likes.

use super::Bits;

/// A slot and its stamp, which no later user of the slot has.
pub(crate) type Life = (u32, u32);

/// Hands out the lowest free slot. What is created together therefore lies together and in order,
/// even in the holes that deletions left, and the columns never need compacting.
#[derive(Debug, Default)]
pub(crate) struct Slots {
    /// Odd while the slot is live. No two lives of a slot have the same stamp.
    stamps: Vec<u32>,
    live: usize,
    free: Bits,
    /// The words of `free` that are not zero, so that finding a hole skips 4,096 slots at a time.
    free_words: Bits,
    free_count: usize,
    /// No word of `free_words` before this one has a member.
    search_from: usize,
}

impl Slots {
    #[inline(always)]
    pub(crate) fn allocate(&mut self) -> u32 {
        self.live += 1;
        if self.free_count == 0 {
            self.stamps.push(1);
            return self.stamps.len() as u32 - 1;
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
        self.stamps[slot as usize] += 3;
        slot
    }

    /// Ends a slot's life, but keeps it aside to be [resumed](Self::resume) or
    /// [released](Self::release).
    #[inline(always)]
    pub(crate) fn suspend(&mut self, slot: u32) {
        self.live -= 1;
        self.stamps[slot as usize] -= 1;
    }

    /// Brings a suspended slot back with the stamp that it had.
    pub(crate) fn resume(&mut self, slot: u32) {
        self.live += 1;
        self.stamps[slot as usize] += 1;
    }

    /// Lets a suspended slot be used again, unless it has run out of stamps.
    #[inline(always)]
    pub(crate) fn release(&mut self, slot: u32) {
        if self.stamps[slot as usize] < u32::MAX - 3 {
            self.free.insert(slot);
            self.free_words.insert(slot / 64);
            self.free_count += 1;
            self.search_from = self.search_from.min(slot as usize / 4096);
        }
    }

    #[inline(always)]
    pub(crate) fn free(&mut self, slot: u32) {
        self.suspend(slot);
        self.release(slot);
    }

    /// The stamp of a live slot, or the one that a suspended slot would resume with.
    #[inline(always)]
    pub(crate) fn stamp(&self, slot: u32) -> u32 {
        self.stamps[slot as usize] | 1
    }

    pub(crate) fn life(&self, slot: u32) -> Life {
        (slot, self.stamp(slot))
    }

    #[inline(always)]
    pub(crate) fn holds(&self, slot: u32, stamp: u32) -> bool {
        self.stamps.get(slot as usize) == Some(&stamp)
    }

    #[inline(always)]
    pub(crate) fn is_live(&self, slot: u32) -> bool {
        self.stamps[slot as usize] & 1 != 0
    }

    /// The number of live slots.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.live
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.stamps.len() as u32).filter(|&slot| self.is_live(slot))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holes_are_refilled_lowest_first_with_new_stamps() {
        let mut slots = Slots::default();
        (0..10_000).for_each(|slot| assert_eq!(slots.allocate(), slot));
        let stamp = slots.stamp(70);
        [9_000, 70, 4_096, 71].into_iter().for_each(|slot| slots.free(slot));
        assert_eq!([(); 5].map(|()| slots.allocate()), [70, 71, 4_096, 9_000, 10_000]);
        assert!(!slots.holds(70, stamp));
    }

    #[test]
    fn a_slot_that_runs_out_of_stamps_is_retired() {
        let mut slots = Slots::default();
        let slot = slots.allocate();
        slots.stamps[0] = u32::MAX;
        slots.free(slot);
        assert_ne!(slots.allocate(), slot);
    }
}
