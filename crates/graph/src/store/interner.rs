//! Makes equal resources one allocation, without owning them.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Weak};

use hashbrown::HashTable;

use super::Hashing;

#[derive(Clone, Debug)]
pub(crate) struct Interner<T> {
    known: HashTable<(u64, Weak<T>)>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { known: HashTable::new() }
    }
}

impl<T: Clone + Hash + PartialEq> Interner<T> {
    /// The values that somebody still keeps.
    pub(crate) fn values(&self) -> impl Iterator<Item = Arc<T>> {
        self.known.iter().filter_map(|(_, weak)| weak.upgrade())
    }

    /// The one allocation that holds this value, for as long as somebody keeps it.
    pub(crate) fn share(&mut self, value: &T) -> Arc<T> {
        let hash = Hashing::default().hash_one(value);
        let mut candidates = self.known.iter_hash(hash).filter_map(|(_, weak)| weak.upgrade());
        if let Some(shared) = candidates.find(|shared| **shared == *value) {
            return shared;
        }
        if self.known.len() == self.known.capacity() {
            self.known.retain(|(_, weak)| weak.strong_count() > 0);
            // Room for as many again, so that the pass above is paid for by the insertions.
            self.known.reserve(self.known.len(), |&(hash, _)| hash);
        }
        let shared = Arc::new(value.clone());
        self.known.insert_unique(hash, (hash, Arc::downgrade(&shared)), |&(hash, _)| hash);
        shared
    }
}
