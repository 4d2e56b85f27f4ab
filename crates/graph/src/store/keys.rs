//! A slot map whose values live elsewhere, in as many columns as its owner likes.

use slotmap::{Key, KeyData, SlotMap};

use super::{Column, Index};

/// The version of a slot's first key.
const FIRST: u32 = 1;

/// Hands out keys `K`, and goes between them and the indices `I` of their slots. The slot map's
/// free list reuses the slot that was freed last, and it never uses slot 0.
#[derive(Clone)]
pub(crate) struct Keys<K: Key, I> {
    map: SlotMap<K, ()>,
    /// A slot map cannot say which key a slot has. This reaches only to the last slot that has been
    /// used twice, so a scene that has only grown pays nothing for it.
    versions: Column<I, u32>,
}

impl<K: Key, I> Default for Keys<K, I> {
    fn default() -> Self {
        Self { map: SlotMap::with_key(), versions: Column::default() }
    }
}

/// As a number, a key is its version above its slot.
#[inline(always)]
pub(crate) fn slot_of(key: impl Key) -> (u32, u32) {
    let bits = key.data().as_ffi();
    (bits as u32, (bits >> u32::BITS) as u32)
}

impl<K: Key, I: Index> Keys<K, I> {
    #[inline(always)]
    pub(crate) fn insert(&mut self) -> I {
        let (slot, version) = slot_of(self.map.insert(()));
        if version != FIRST {
            *self.versions.entry(I::new(slot), FIRST) = version;
        }
        I::new(slot)
    }

    /// The slot of a key that is live.
    #[inline(always)]
    pub(crate) fn resolve(&self, key: K) -> Option<I> {
        self.map.contains_key(key).then(|| I::new(slot_of(key).0))
    }

    /// The key of a slot that is live, or the one that a detached slot would come back with.
    #[inline(always)]
    pub(crate) fn key(&self, slot: I) -> K {
        let version = self.versions.get(slot).copied().unwrap_or(FIRST);
        KeyData::from_ffi(u64::from(version) << u32::BITS | u64::from(slot.get())).into()
    }

    /// Frees a live slot. One that has run out of versions is retired, or an old key would fit again.
    #[inline(always)]
    pub(crate) fn remove(&mut self, slot: I) {
        let key = self.key(slot);
        if slot_of(key).1 == u32::MAX {
            self.map.detach(key);
        } else {
            self.map.remove(key);
        }
    }

    /// Makes a slot's key stale, but keeps the slot off the free list.
    pub(crate) fn detach(&mut self, slot: I) {
        self.map.detach(self.key(slot));
    }

    /// Brings a detached slot back with the key that it had.
    pub(crate) fn reattach(&mut self, slot: I) {
        self.map.reattach(self.key(slot), ());
    }

    /// The number of live slots.
    pub(crate) fn len(&self) -> usize {
        self.map.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = I> {
        self.map.keys().map(|key| I::new(slot_of(key).0))
    }
}

#[cfg(test)]
mod tests {
    use slotmap::DefaultKey;

    use super::*;

    /// This also pins the layout of a key's number, which `slotmap` does not promise.
    #[test]
    fn a_slot_gives_the_key_that_the_slot_map_has_for_it() {
        let mut keys = Keys::<DefaultKey, u32>::default();
        assert_eq!([(); 3].map(|()| keys.insert()), [1, 2, 3]);
        let [removed, detached] = [2, 3].map(|slot| keys.key(slot));
        keys.remove(2);
        keys.detach(3);
        assert_eq!([(); 2].map(|()| keys.insert()), [2, 4]);
        assert_eq!([removed, detached].map(|key| keys.resolve(key)), [None, None]);
        keys.reattach(3);
        assert_eq!(keys.resolve(detached), Some(3));
        assert!(keys.map.keys().eq((1..=4).map(|slot| keys.key(slot))));
    }
}
