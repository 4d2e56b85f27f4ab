//! Doubly linked lists threaded through slots: insertion and removal cost the same in any length.

use super::{NONE, Side};

/// A slot's neighbours. The first slot's `previous` is the last, and the last has no `next`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Links {
    previous: u32,
    next: u32,
}

impl Links {
    /// The links of a slot that is in no list, or alone in one. They need not be stored.
    pub(crate) const ALONE: Self = Self { previous: NONE, next: NONE };
}

/// Any number of lists, each known by its first slot, which the caller keeps.
pub(crate) trait Lists {
    fn links(&self, slot: u32) -> Links;
    fn links_mut(&mut self, slot: u32) -> &mut Links;
    fn reset(&mut self, slot: u32);

    #[inline(always)]
    fn next(&self, slot: u32) -> u32 {
        self.links(slot).next
    }

    #[inline(always)]
    fn members(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        let member = |slot| (slot != NONE).then_some(slot);
        std::iter::successors(member(first), move |&slot| member(self.next(slot)))
    }

    /// Puts `slot` in front of `before`, or at the end if that is `NONE`.
    #[inline(always)]
    fn link(&mut self, first: &mut u32, slot: u32, before: u32) {
        if *first == NONE {
            *first = slot;
            return;
        }
        let follower = if before == NONE { *first } else { before };
        let previous = std::mem::replace(&mut self.links_mut(follower).previous, slot);
        let previous = if previous == NONE { follower } else { previous };
        *self.links_mut(slot) = Links { previous, next: before };
        if before == *first {
            *first = slot;
        } else {
            self.links_mut(previous).next = slot;
        }
    }

    #[inline(always)]
    fn unlink(&mut self, first: &mut u32, slot: u32) {
        let Links { previous, next } = self.links(slot);
        if *first == slot {
            *first = next;
        } else {
            self.links_mut(previous).next = next;
        }
        if *first != NONE {
            self.reset(slot);
            let follower = if next == NONE { *first } else { next };
            if follower == previous {
                self.reset(follower);
            } else {
                self.links_mut(follower).previous = previous;
            }
        }
    }
}

impl Lists for Vec<Links> {
    #[inline(always)]
    fn links(&self, slot: u32) -> Links {
        self[slot as usize]
    }

    #[inline(always)]
    fn links_mut(&mut self, slot: u32) -> &mut Links {
        &mut self[slot as usize]
    }

    #[inline(always)]
    fn reset(&mut self, slot: u32) {
        self[slot as usize] = Links::ALONE;
    }
}

impl Lists for Side<Links> {
    #[inline(always)]
    fn links(&self, slot: u32) -> Links {
        if self.is_empty() { Links::ALONE } else { *self.get(&slot).unwrap_or(&Links::ALONE) }
    }

    fn links_mut(&mut self, slot: u32) -> &mut Links {
        self.entry(slot).or_insert(Links::ALONE)
    }

    fn reset(&mut self, slot: u32) {
        self.remove(&slot);
    }
}
