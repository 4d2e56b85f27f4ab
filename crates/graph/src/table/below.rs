//! Lists the rows at or below some changed ones: each once, and parents first.

use super::Table;
use crate::store::Bits;
use crate::topology::Topology;

#[derive(Default)]
pub(crate) struct Below {
    rows: Vec<u32>,
    listed: Bits,
}

impl Below {
    /// The rows at or below `seeds`, unless there are more than `limit`.
    ///
    /// Each seed lists what no earlier one did. A later seed can therefore be above an earlier one
    /// but never below it, and taking the seeds last to first puts parents first, with no sorting
    /// and no walk towards the root.
    pub(crate) fn list(
        &mut self,
        table: &Table,
        topology: &Topology,
        seeds: &[u32],
        limit: usize,
    ) -> Option<&[u32]> {
        self.rows.clear();
        let complete = seeds.iter().all(|&seed| self.add(table, topology, seed, limit));
        for &row in &self.rows {
            self.listed.remove(row);
        }
        self.rows.reverse();
        complete.then_some(&self.rows)
    }

    /// Appends the unlisted rows at or below `seed`, children first.
    #[inline(always)]
    fn add(&mut self, table: &Table, topology: &Topology, seed: u32, limit: usize) -> bool {
        let start = self.rows.len();
        if table.slots.is_live(seed) && self.listed.insert(seed) {
            self.rows.push(seed);
        }
        let mut next = start;
        while let Some(&row) = self.rows.get(next) {
            for child in table.children(topology, row) {
                if self.rows.len() >= limit {
                    return false;
                }
                if self.listed.insert(child) {
                    self.rows.push(child);
                }
            }
            next += 1;
        }
        self.rows[start..].reverse();
        self.rows.len() <= limit
    }
}
