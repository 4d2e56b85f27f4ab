//! Counted values that are stored once however many slots use them.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::HashTable;

use super::{Hashing, Slab};

/// Gives equal values one index. Index 0 stands for no value, holds the default, and is not counted.
///
/// A value that loses its last user stays until the next [`sweep`](Self::sweep), so an index that
/// was good at any time since the last sweep still is.
#[derive(Debug)]
pub(crate) struct Pool<T> {
    entries: Slab<Entry<T>>,
    indices: HashTable<u32>,
    unused: Vec<u32>,
}

#[derive(Debug, Default)]
struct Entry<T> {
    value: T,
    hash: u64,
    users: u32,
    listed_as_unused: bool,
}

impl<T: Default> Default for Pool<T> {
    fn default() -> Self {
        let mut entries = Slab::default();
        entries.insert(Entry::default());
        Self { entries, indices: HashTable::new(), unused: Vec::new() }
    }
}

impl<T: Default> Pool<T> {
    /// Adds a user to the value that `matches`, which is equal to `key`. If there is none yet,
    /// `store` makes it.
    #[inline(always)]
    pub(crate) fn acquire(
        &mut self,
        key: &impl Hash,
        matches: impl Fn(&T) -> bool,
        store: impl FnOnce() -> T,
    ) -> u32 {
        let hash = Hashing::default().hash_one(key);
        let known = self.indices.find(hash, |&index| matches(&self[index])).copied();
        let index = known.unwrap_or_else(|| self.insert(hash, store()));
        self.retain(index);
        index
    }

    #[cold]
    fn insert(&mut self, hash: u64, value: T) -> u32 {
        let index = self.entries.insert(Entry { value, hash, ..Entry::default() });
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

    /// Drops the values that have no user, and returns whether there were any.
    pub(crate) fn sweep(&mut self) -> bool {
        let before = self.indices.len();
        for index in self.unused.drain(..) {
            self.entries[index].listed_as_unused = false;
            if self.entries[index].users == 0 {
                let hash = self.entries.remove(index).hash;
                if let Ok(found) = self.indices.find_entry(hash, |&other| other == index) {
                    found.remove();
                }
            }
        }
        self.indices.len() < before
    }

    /// The values that have a user.
    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        let entries = self.indices.iter().map(|&index| &self.entries[index]);
        entries.filter(|entry| entry.users > 0).map(|entry| &entry.value)
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.entries[index].value
    }
}
