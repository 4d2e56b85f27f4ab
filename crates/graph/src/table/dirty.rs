//! Lists the rows at or below some changed ones: each once, and parents first.

use fearless_simd::{Simd, dispatch};

use super::Table;
use crate::id::Row;
use crate::store::{Bits, ones};
use crate::topology::Topology;

/// How many seeds ahead a walk's first reads are fetched.
const AHEAD: usize = 8;

#[derive(Default)]
pub(crate) struct DirtyRows {
    rows: Vec<Row>,
    listed: Bits<Row>,
}

impl DirtyRows {
    /// The rows at or below `seeds`, which are live, unless there are more than `limit`.
    ///
    /// Each seed's walk lists what no earlier one did. A later walk can therefore be above an
    /// earlier one but never below it, and taking the walks last to first puts parents first, with
    /// no sorting and no climbing towards the root.
    pub(crate) fn list(
        &mut self,
        table: &Table,
        topology: &Topology,
        seeds: &[Row],
        limit: usize,
    ) -> Option<&[Row]> {
        self.rows.clear();
        dispatch!(table.simd, simd => for (index, &seed) in seeds.iter().enumerate() {
            if let Some(&soon) = seeds.get(index + AHEAD) {
                table.near_parents.prefetch(soon);
            }
            self.walk(simd, table, topology, seed, limit);
        });
        for &row in &self.rows {
            self.listed.remove(row);
        }
        self.rows.reverse();
        Some(&self.rows[..]).filter(|rows| rows.len() <= limit)
    }

    /// Appends the unlisted rows at or below `seed`, children first, and gives up past `limit`.
    #[inline(always)]
    fn walk<S: Simd>(
        &mut self,
        simd: S,
        table: &Table,
        topology: &Topology,
        seed: Row,
        limit: usize,
    ) {
        let start = self.rows.len();
        self.add(seed);
        let mut next = start;
        while let Some(&row) = self.rows.get(next)
            && self.rows.len() <= limit
        {
            next += 1;
            if !table.near_parents.parents.contains(row) {
                continue;
            }
            if table.near_parents.far_parents.contains(row) {
                table.children(topology, row).take(limit).for_each(|child| self.add(child));
            } else {
                let [own, following] = table.near_parents.near_children(simd, row);
                ones(own).for_each(|bit| self.add(Row::in_block(row.block(), bit)));
                ones(following).for_each(|bit| self.add(Row::in_block(row.block() + 1, bit)));
            }
        }
        self.rows[start..].reverse();
    }

    #[inline(always)]
    fn add(&mut self, row: Row) {
        if self.listed.insert(row) {
            self.rows.push(row);
        }
    }
}
