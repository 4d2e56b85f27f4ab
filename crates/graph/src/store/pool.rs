//! Counted values that are stored once however many slots use them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Index;

use hashbrown::HashTable;

use super::{Hashing, Slab};

const RECENT: usize = 256;

/// Gives equal values one index. Index 0 stands for no value, holds the default, and is not counted.
///
/// A value that loses its last user stays until the next [`sweep`](Self::sweep), so an index that
/// was good at any time since the last sweep still is.
#[derive(Debug)]
pub(crate) struct Pool<T> {
    entries: Slab<Entry<T>>,
    indices: HashTable<u32>,
    /// The last index found for each remainder of a hash: a guess that usually spares the search.
    recent: Box<[u32; RECENT]>,
    unused: Vec<u32>,
}

#[derive(Debug, Default)]
struct Entry<T> {
    value: T,
    hash: u64,
    users: u32,
    listed_as_unused: bool,
    is_indexed: bool,
}

impl<T: Default> Default for Pool<T> {
    fn default() -> Self {
        let mut entries = Slab::default();
        entries.insert(Entry::default());
        Self {
            entries,
            indices: HashTable::new(),
            recent: Box::new([0; RECENT]),
            unused: Vec::new(),
        }
    }
}

impl<T: Default> Pool<T> {
    /// Adds a user to the value that `matches`, which is equal to `key` and is not the default. If
    /// there is none yet, `store` makes it.
    #[inline(always)]
    pub(crate) fn acquire(
        &mut self,
        key: &impl Hash,
        matches: impl Fn(&T) -> bool,
        store: impl FnOnce() -> T,
    ) -> u32 {
        // `hash_one` is not inlined, and this is much of the cost of making a node.
        let mut hasher = Hashing::default().build_hasher();
        key.hash(&mut hasher);
        #[expect(clippy::manual_hash_one)]
        let hash = hasher.finish();
        let index = self.recent[hash as usize % RECENT];
        let entry = &mut self.entries[index];
        if entry.hash == hash && matches(&entry.value) {
            entry.users += 1;
            return index;
        }
        self.search(hash, matches, store)
    }

    #[inline(never)]
    fn search(
        &mut self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
        store: impl FnOnce() -> T,
    ) -> u32 {
        let is_it = |&index: &u32| self.entries[index].hash == hash && matches(&self[index]);
        let known = self.indices.find(hash, is_it).copied();
        let index = known.unwrap_or_else(|| self.insert(hash, store()));
        self.recent[hash as usize % RECENT] = index;
        self.retain(index);
        index
    }

    fn insert(&mut self, hash: u64, value: T) -> u32 {
        let index =
            self.entries.insert(Entry { value, hash, is_indexed: true, ..Entry::default() });
        self.indices.insert_unique(hash, index, |&index| self.entries[index].hash);
        index
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, index: u32) {
        if index != 0 {
            self.entries[index].users += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, index: u32) {
        if index != 0 {
            let entry = &mut self.entries[index];
            entry.users -= 1;
            if entry.users == 0 && !std::mem::replace(&mut entry.listed_as_unused, true) {
                self.unused.push(index);
            }
        }
    }

    /// A value that has one user, for that user to change. Equal values are no longer merged with it.
    #[inline]
    pub(crate) fn take_over(&mut self, index: u32) -> Option<&mut T> {
        (self.entries[index].users == 1).then(|| {
            self.unindex(index);
            &mut self.entries[index].value
        })
    }

    #[inline]
    fn unindex(&mut self, index: u32) {
        let entry = &mut self.entries[index];
        if std::mem::take(&mut entry.is_indexed)
            && let Ok(found) = self.indices.find_entry(entry.hash, |&other| other == index)
        {
            found.remove();
        }
    }

    /// Drops the values that have no user, and returns whether there were any.
    pub(crate) fn sweep(&mut self) -> bool {
        let mut any = false;
        while let Some(index) = self.unused.pop() {
            self.entries[index].listed_as_unused = false;
            if self.entries[index].users == 0 {
                self.unindex(index);
                self.entries.remove(index);
                any = true;
            }
        }
        any
    }

    /// The values that have a user.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().filter(|entry| entry.users > 0).map(|entry| &entry.value)
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.entries[index].value
    }
}
