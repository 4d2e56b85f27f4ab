//! From an edge to the rows that end with it. This is what lets the graph's own child lists serve
//! as every row's, so that rows need no links to their children.

use slab::Slab;

use crate::id::{EdgeIndex, Row};
use crate::store::{Column, Index, Map};

/// Marks an entry as an index of `several`. Rows stay below it.
const SEVERAL: u32 = 1 << 31;
/// The entry of an edge that has no rows.
const EMPTY: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct EdgeRows {
    /// For each edge: `EMPTY`, its only row, or `SEVERAL` plus an index.
    entries: Column<EdgeIndex, u32>,
    /// From parent row to row, for the edges below a shared node.
    several: Slab<Map<Row, Row>>,
}

#[inline(always)]
fn index_in_several(entry: u32) -> usize {
    (entry - SEVERAL) as usize
}

impl EdgeRows {
    #[inline(always)]
    fn entry(&self, edge: EdgeIndex) -> u32 {
        self.entries.get(edge).copied().unwrap_or(EMPTY)
    }

    #[inline(always)]
    pub(super) fn only(&self, edge: EdgeIndex) -> Option<Row> {
        Some(self.entry(edge)).filter(|&entry| entry < SEVERAL).map(Row::new)
    }

    #[inline(always)]
    fn map(&self, edge: EdgeIndex) -> Option<&Map<Row, Row>> {
        let entry = self.entry(edge);
        (SEVERAL..EMPTY).contains(&entry).then(|| &self.several[index_in_several(entry)])
    }

    #[inline(always)]
    pub(super) fn get(&self, edge: EdgeIndex, parent: Row) -> Row {
        self.only(edge).unwrap_or_else(|| self.several[index_in_several(self.entry(edge))][&parent])
    }

    #[inline(always)]
    pub(super) fn all(&self, edge: EdgeIndex) -> impl Iterator<Item = Row> + Clone {
        self.only(edge).into_iter().chain(self.map(edge).into_iter().flat_map(Map::values).copied())
    }

    pub(super) fn count(&self, edge: EdgeIndex) -> usize {
        self.map(edge).map_or(self.only(edge).into_iter().len(), Map::len)
    }

    /// Adds `row`, given a way to find any row's parent.
    #[inline(always)]
    pub(super) fn insert(&mut self, edge: EdgeIndex, row: Row, parent_of: impl Fn(Row) -> Row) {
        match self.entries.get_mut(edge) {
            Some(entry @ &mut EMPTY) => *entry = row.get(),
            _ => self.insert_elsewhere(edge, row, parent_of),
        }
    }

    #[inline(never)]
    fn insert_elsewhere(&mut self, edge: EdgeIndex, row: Row, parent_of: impl Fn(Row) -> Row) {
        match self.entries.entry(edge, EMPTY) {
            entry @ &mut EMPTY => *entry = row.get(),
            entry @ ..SEVERAL => {
                let both = [Row::new(*entry), row].map(|row| (parent_of(row), row));
                *entry = SEVERAL + self.several.insert(both.into_iter().collect()) as u32;
            }
            entry => _ = self.several[index_in_several(*entry)].insert(parent_of(row), row),
        }
    }

    /// Removes the row that extends `parent` by `edge`, and returns it.
    #[inline(always)]
    pub(super) fn remove(&mut self, edge: EdgeIndex, parent: Row) -> Row {
        let entry = &mut self.entries[edge];
        if *entry < SEVERAL {
            return Row::new(std::mem::replace(entry, EMPTY));
        }
        let index = index_in_several(*entry);
        let row = self.several[index].remove(&parent).unwrap_or(Row::NONE);
        if self.several[index].len() == 1 {
            *entry = self.several.remove(index).into_values().next().map_or(EMPTY, Row::get);
        }
        row
    }
}
