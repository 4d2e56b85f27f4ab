//! From an edge to the rows that end with it. This is what lets the graph's own child lists serve
//! as every row's, so that rows need no links to their children.

use crate::store::{Map, NONE, Slab, cover};

/// Marks an entry as an index of `several`. Rows stay below it.
const SEVERAL: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct EdgeRows {
    /// For each edge: `NONE`, its only row, or `SEVERAL` plus an index.
    entries: Vec<u32>,
    /// From parent row to row, for the edges below a shared node.
    several: Slab<Map<u32, u32>>,
}

impl EdgeRows {
    #[inline(always)]
    fn entry(&self, edge: u32) -> u32 {
        self.entries.get(edge as usize).copied().unwrap_or(NONE)
    }

    #[inline(always)]
    pub(super) fn only(&self, edge: u32) -> Option<u32> {
        Some(self.entry(edge)).filter(|&entry| entry < SEVERAL)
    }

    #[inline(always)]
    fn map(&self, edge: u32) -> Option<&Map<u32, u32>> {
        let entry = self.entry(edge);
        (SEVERAL..NONE).contains(&entry).then(|| &self.several[entry - SEVERAL])
    }

    #[inline(always)]
    pub(super) fn get(&self, edge: u32, parent: u32) -> u32 {
        self.only(edge).unwrap_or_else(|| self.several[self.entry(edge) - SEVERAL][&parent])
    }

    #[inline(always)]
    pub(super) fn all(&self, edge: u32) -> impl Iterator<Item = u32> + Clone {
        self.only(edge).into_iter().chain(self.map(edge).into_iter().flat_map(Map::values).copied())
    }

    pub(super) fn count(&self, edge: u32) -> usize {
        self.map(edge).map_or(self.only(edge).into_iter().len(), Map::len)
    }

    /// Adds `row`, given a way to find any row's parent.
    #[inline(always)]
    pub(super) fn insert(&mut self, edge: u32, row: u32, parent_of: impl Fn(u32) -> u32) {
        match self.entries.get_mut(edge as usize) {
            Some(entry @ &mut NONE) => *entry = row,
            _ => self.insert_elsewhere(edge, row, parent_of),
        }
    }

    #[inline(never)]
    fn insert_elsewhere(&mut self, edge: u32, row: u32, parent_of: impl Fn(u32) -> u32) {
        if self.entries.len() <= edge as usize {
            cover(&mut self.entries, edge as usize + 1, NONE);
        }
        match &mut self.entries[edge as usize] {
            entry @ &mut NONE => *entry = row,
            entry @ ..SEVERAL => {
                let both = [*entry, row].map(|row| (parent_of(row), row));
                *entry = SEVERAL + self.several.insert(both.into_iter().collect());
            }
            entry => drop(self.several[*entry - SEVERAL].insert(parent_of(row), row)),
        }
    }

    /// Removes the row that extends `parent` by `edge`, and returns it.
    #[inline(always)]
    pub(super) fn remove(&mut self, edge: u32, parent: u32) -> u32 {
        let entry = &mut self.entries[edge as usize];
        if *entry < SEVERAL {
            return std::mem::replace(entry, NONE);
        }
        let index = *entry - SEVERAL;
        let row = self.several[index].remove(&parent).unwrap_or(NONE);
        if self.several[index].len() == 1 {
            *entry = self.several.remove(index).into_values().next().unwrap_or(NONE);
        }
        row
    }
}
