//! Lists the rows at or below some changed ones: each once, and parents first.

use super::Table;
use crate::store::Bits;
use crate::topology::Topology;

/// Seeds are walked this many at once, so that their cache misses overlap.
const ABREAST: usize = 32;

#[derive(Default)]
pub(crate) struct Below {
    rows: Vec<u32>,
    listed: Bits,
}

enum Stop {
    TooMany,
    /// One of the seeds that were walked together is below another.
    Nested,
}

impl Below {
    /// The rows at or below `seeds`, unless there are more than `limit`.
    ///
    /// Each walk lists what no earlier one did. A later walk can therefore be above an earlier one
    /// but never below it, and taking the walks last to first puts parents first, with no sorting
    /// and no climbing towards the root.
    pub(crate) fn list(
        &mut self,
        table: &Table,
        topology: &Topology,
        seeds: &[u32],
        limit: usize,
    ) -> Option<&[u32]> {
        self.rows.clear();
        let outcome = seeds.chunks(ABREAST).try_for_each(|seeds| {
            let start = self.rows.len();
            match self.walk(table, topology, seeds, limit) {
                Err(Stop::Nested) => {
                    self.unlist(start);
                    self.rows.truncate(start);
                    seeds.chunks(1).try_for_each(|seed| self.walk(table, topology, seed, limit))
                }
                outcome => outcome,
            }
        });
        self.unlist(0);
        self.rows.reverse();
        outcome.ok().map(|()| &self.rows[..])
    }

    /// Appends the unlisted rows at or below `seeds`, children first.
    fn walk(
        &mut self,
        table: &Table,
        topology: &Topology,
        seeds: &[u32],
        limit: usize,
    ) -> Result<(), Stop> {
        let start = self.rows.len();
        self.rows
            .extend(seeds.iter().filter(|&&seed| table.is_live(seed) && self.listed.insert(seed)));
        let (tops, mut next) = (start..self.rows.len(), start);
        let mut fetched = start;
        while let Some(&row) = self.rows.get(next) {
            if next == fetched {
                fetched = self.rows.len().min(next + ABREAST);
                table.prefetch_children(topology, &self.rows[next..fetched]);
            }
            for child in table.children(topology, row) {
                if self.rows.len() >= limit {
                    return Err(Stop::TooMany);
                } else if self.listed.insert(child) {
                    self.rows.push(child);
                } else if self.rows[tops.clone()].contains(&child) {
                    return Err(Stop::Nested);
                }
            }
            next += 1;
        }
        self.rows[start..].reverse();
        if self.rows.len() > limit { Err(Stop::TooMany) } else { Ok(()) }
    }

    fn unlist(&mut self, start: usize) {
        for &row in &self.rows[start..] {
            self.listed.remove(row);
        }
    }
}
