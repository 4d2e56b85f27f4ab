//! Doubly linked lists threaded through slots: insertion and removal cost the same in any length.

use super::{Column, Index, Map};

/// A slot's neighbours. The first slot's `previous` is the last, and the last has no `next`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Links<I> {
    previous: I,
    next: I,
}

impl<I: Index> Links<I> {
    /// The links of a slot that is in no list, or alone in one. They need not be stored.
    pub(crate) const ALONE: Self = Self { previous: I::NONE, next: I::NONE };
}

/// Any number of lists, each known by its first slot, which the caller keeps.
pub(crate) trait Lists<I: Index> {
    fn links(&self, slot: I) -> Links<I>;
    fn links_mut(&mut self, slot: I) -> &mut Links<I>;
    fn reset(&mut self, slot: I);

    #[inline(always)]
    fn next(&self, slot: I) -> I {
        self.links(slot).next
    }

    #[inline(always)]
    fn members(&self, first: I) -> impl Iterator<Item = I> + Clone {
        std::iter::successors(first.some(), move |&slot| self.next(slot).some())
    }

    /// Puts `slot` in front of `before`, or at the end if that is `NONE`.
    #[inline(always)]
    fn link(&mut self, first: &mut I, slot: I, before: I) {
        if *first == I::NONE {
            *first = slot;
            return;
        }
        let follower = if before == I::NONE { *first } else { before };
        let previous = std::mem::replace(&mut self.links_mut(follower).previous, slot);
        let previous = if previous == I::NONE { follower } else { previous };
        *self.links_mut(slot) = Links { previous, next: before };
        if before == *first {
            *first = slot;
        } else {
            self.links_mut(previous).next = slot;
        }
    }

    #[inline(always)]
    fn unlink(&mut self, first: &mut I, slot: I) {
        let Links { previous, next } = self.links(slot);
        if *first == slot {
            *first = next;
        } else {
            self.links_mut(previous).next = next;
        }
        if *first != I::NONE {
            self.reset(slot);
            let follower = if next == I::NONE { *first } else { next };
            if follower == previous {
                self.reset(follower);
            } else {
                self.links_mut(follower).previous = previous;
            }
        }
    }
}

impl<I: Index> Lists<I> for Column<I, Links<I>> {
    #[inline(always)]
    fn links(&self, slot: I) -> Links<I> {
        self[slot]
    }

    #[inline(always)]
    fn links_mut(&mut self, slot: I) -> &mut Links<I> {
        &mut self[slot]
    }

    #[inline(always)]
    fn reset(&mut self, slot: I) {
        self[slot] = Links::ALONE;
    }
}

impl<I: Index> Lists<I> for Map<I, Links<I>> {
    #[inline(always)]
    fn links(&self, slot: I) -> Links<I> {
        if self.is_empty() { Links::ALONE } else { *self.get(&slot).unwrap_or(&Links::ALONE) }
    }

    fn links_mut(&mut self, slot: I) -> &mut Links<I> {
        self.entry(slot).or_insert(Links::ALONE)
    }

    fn reset(&mut self, slot: I) {
        self.remove(&slot);
    }
}
