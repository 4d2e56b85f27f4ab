//! What has been set on single paths.

use slab::Slab;

use crate::Appearance;
use crate::id::Row;
use crate::store::{Column, Index};

/// A map from rows. Taking the rows in order reads memory in order, as it would not in a hash map.
#[derive(Clone, Default)]
pub(crate) struct PathSettings {
    /// For each row up to the last that has ever had settings, where they are.
    keys: Column<Row, u32>,
    values: Slab<Appearance>,
}

impl PathSettings {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    #[inline(always)]
    pub(crate) fn get(&self, &row: &Row) -> Option<&Appearance> {
        self.values.get(*self.keys.get(row)? as usize)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, &row: &Row) -> Option<&mut Appearance> {
        self.values.get_mut(*self.keys.get(row)? as usize)
    }

    pub(crate) fn insert(&mut self, row: Row, settings: Appearance) {
        self.remove(&row);
        *self.keys.entry(row, u32::NONE) = self.values.insert(settings) as u32;
    }

    pub(crate) fn remove(&mut self, &row: &Row) {
        if let Some(key) = self.keys.get_mut(row) {
            self.values.try_remove(std::mem::replace(key, u32::NONE) as usize);
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Appearance> {
        self.values.iter().map(|(_, settings)| settings)
    }
}
