//! Counted values that are stored once however many slots use them.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;
use slab::Slab;

use super::{Hashing, Index};

const RECENT: usize = 256;

/// Gives equal values one index. Index 0 stands for no value, holds the default, and is not counted.
///
/// A value that loses its last user stays until the next [`drop_unused`](Self::drop_unused), so an index that
/// was good at any time since then still is.
#[derive(Clone, Debug)]
pub(crate) struct Pool<I, T> {
    entries: Slab<Entry<T>>,
    indices: HashTable<I>,
    /// The last index found for each remainder of a hash: a guess that usually spares the search.
    recent: Box<[I; RECENT]>,
    unused: Vec<I>,
}

#[derive(Clone, Debug, Default)]
struct Entry<T> {
    value: T,
    hash: u64,
    users: u32,
    listed_as_unused: bool,
    is_indexed: bool,
}

impl<I: Index, T: Default> Default for Pool<I, T> {
    fn default() -> Self {
        let mut entries = Slab::default();
        entries.insert(Entry::default());
        Self {
            entries,
            indices: HashTable::new(),
            recent: Box::new([I::new(0); RECENT]),
            unused: Vec::new(),
        }
    }
}

impl<I: Index, T: Default> Pool<I, T> {
    /// Adds a user to the value that `matches`, which is equal to `key` and is not the default. If
    /// there is none yet, `store` makes it.
    #[inline(always)]
    pub(crate) fn acquire(
        &mut self,
        key: &impl Hash,
        matches: impl Fn(&T) -> bool,
        store: impl FnOnce() -> T,
    ) -> I {
        // `hash_one` is not inlined, and this is much of the cost of making a node.
        let mut hasher = Hashing::default().build_hasher();
        key.hash(&mut hasher);
        #[expect(clippy::manual_hash_one)]
        let hash = hasher.finish();
        let index = self.recent[hash as usize % RECENT];
        if let Some(entry) = self.entries.get_mut(index.index())
            && entry.hash == hash
            && matches(&entry.value)
        {
            entry.users += 1;
            return index;
        }
        self.search(hash, matches, store)
    }

    #[inline(never)]
    fn search(&mut self, hash: u64, matches: impl Fn(&T) -> bool, store: impl FnOnce() -> T) -> I {
        let is_it = |&index: &I| self.entries[index.index()].hash == hash && matches(&self[index]);
        let known = self.indices.find(hash, is_it).copied();
        let index = known.unwrap_or_else(|| self.insert(hash, store()));
        self.recent[hash as usize % RECENT] = index;
        self.retain(index);
        index
    }

    fn insert(&mut self, hash: u64, value: T) -> I {
        let entry = Entry { value, hash, is_indexed: true, ..Entry::default() };
        let index = I::new(self.entries.insert(entry) as u32);
        self.indices.insert_unique(hash, index, |&index| self.entries[index.index()].hash);
        index
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, index: I) {
        if index.get() != 0 {
            self.entries[index.index()].users += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, index: I) {
        if index.get() != 0 {
            let entry = &mut self.entries[index.index()];
            entry.users -= 1;
            if entry.users == 0 && !std::mem::replace(&mut entry.listed_as_unused, true) {
                self.unused.push(index);
            }
        }
    }

    /// A value that has one user, for that user to change. Equal values are no longer merged with it.
    #[inline]
    pub(crate) fn take_over(&mut self, index: I) -> Option<&mut T> {
        (self.entries[index.index()].users == 1).then(|| {
            self.unindex(index);
            &mut self.entries[index.index()].value
        })
    }

    #[inline]
    fn unindex(&mut self, index: I) {
        let entry = &mut self.entries[index.index()];
        if std::mem::take(&mut entry.is_indexed)
            && let Ok(found) = self.indices.find_entry(entry.hash, |&other| other == index)
        {
            found.remove();
        }
    }

    /// Drops the values that have no user, and returns whether there were any.
    pub(crate) fn drop_unused(&mut self) -> bool {
        let mut any = false;
        while let Some(index) = self.unused.pop() {
            self.entries[index.index()].listed_as_unused = false;
            if self.entries[index.index()].users == 0 {
                self.unindex(index);
                self.entries.remove(index.index());
                any = true;
            }
        }
        any
    }

    /// The values that have a user.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().filter(|(_, entry)| entry.users > 0).map(|(_, entry)| &entry.value)
    }
}

impl<I: Index, T> std::ops::Index<I> for Pool<I, T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: I) -> &T {
        &self.entries[index.index()].value
    }
}
