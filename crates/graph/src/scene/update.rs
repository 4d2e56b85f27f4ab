//! What edits leave to do, and the update that does it.

use web_time::{Duration, Instant};

use super::Scene;
use crate::id::{NodeIndex, Row};
use crate::table::{DirtyRows, Table};
use crate::topology::Topology;

/// A sparse update costs several times as much for each row as a full sweep, so it is used only
/// while no more than one row in this many is affected.
const SPARSE_SHARE: usize = 8;
/// Up to this many rows are always few.
const FEW: usize = 16;

/// The work of one update, and of the edits that led to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpdateStats {
    /// Rows whose world transforms were recomputed.
    pub moved: usize,
    /// Rows whose inherited appearance was resolved again.
    pub restyled: usize,
    /// Rows that edits made, dropped or hung from another parent.
    pub restructured: usize,
    /// The time that the update took.
    pub time: Duration,
}

impl UpdateStats {
    /// The work between an earlier reading of a scene's [totals](Scene::update_totals) and this one.
    #[must_use]
    pub fn since(self, earlier: Self) -> Self {
        Self {
            moved: self.moved.wrapping_sub(earlier.moved),
            restyled: self.restyled.wrapping_sub(earlier.restyled),
            restructured: self.restructured.wrapping_sub(earlier.restructured),
            time: self.time.saturating_sub(earlier.time),
        }
    }

    fn add(&mut self, more: Self) {
        self.moved = self.moved.wrapping_add(more.moved);
        self.restyled = self.restyled.wrapping_add(more.restyled);
        self.restructured = self.restructured.wrapping_add(more.restructured);
        self.time += more.time;
    }
}

pub(super) struct Pending {
    pub(super) moved: Changes,
    pub(super) restyled: Changes,
    /// Counts changes to edges.
    pub(super) rewirings: u64,
    /// Whether anything else has changed that a picture or a cache might show.
    touched: bool,
    restructured_before: u64,
    dirty: DirtyRows,
    totals: UpdateStats,
}

/// The nodes and rows whose subtrees are out of date. There are no flags to clear: a list that
/// would grow past its limit becomes "everything" instead.
#[derive(Default)]
pub(super) struct Changes {
    nodes: Vec<NodeIndex>,
    rows: Vec<Row>,
    /// New rows, parents first. Their subtrees are new too, and so are listed.
    fresh: Vec<Row>,
    limit: usize,
    everything: bool,
}

impl Changes {
    #[inline(always)]
    pub(super) fn note_node(&mut self, node: NodeIndex) {
        self.note(|changes| &mut changes.nodes, node);
    }

    pub(super) fn note_row(&mut self, row: Row) {
        self.note(|changes| &mut changes.rows, row);
    }

    #[inline(always)]
    pub(super) fn note_fresh(&mut self, row: Row) {
        self.note(|changes| &mut changes.fresh, row);
    }

    #[inline(always)]
    fn note<T>(&mut self, list: impl Fn(&mut Self) -> &mut Vec<T>, slot: T) {
        if !self.everything {
            list(self).push(slot);
            self.everything = list(self).len() > self.limit;
        }
    }

    #[inline(always)]
    pub(super) fn covers_everything(&self) -> bool {
        self.everything
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.fresh.is_empty() && self.nodes.is_empty() && self.rows.is_empty() && !self.everything
    }

    /// The rows at the top of the changes, unless there are too many.
    fn seeds(&mut self, table: &Table, topology: &Topology) -> Option<&[Row]> {
        if self.everything {
            return None;
        }
        self.rows.retain(|&row| table.is_live(row));
        for &node in &self.nodes {
            match table.sole_row(topology, node) {
                Some(row) => self.rows.push(row),
                None if self.rows.len() + table.path_count(topology, node) > self.limit => {
                    return None;
                }
                None => self.rows.extend(table.rows_of_node(topology, node)),
            }
        }
        Some(&self.rows)
    }

    fn reset(&mut self, rows: usize) {
        self.nodes.clear();
        self.rows.clear();
        self.fresh.clear();
        self.limit = FEW.max(rows / SPARSE_SHARE);
        self.everything = false;
    }
}

impl Pending {
    pub(super) fn new() -> Self {
        let few = || Changes { limit: FEW, ..Changes::default() };
        Self {
            moved: Changes { rows: vec![Row::ROOT], ..few() },
            restyled: few(),
            rewirings: 0,
            touched: true,
            restructured_before: 0,
            dirty: DirtyRows::default(),
            totals: UpdateStats::default(),
        }
    }

    #[inline(always)]
    pub(super) fn touch(&mut self) {
        self.touched = true;
    }

    pub(super) fn is_touched(&self) -> bool {
        self.touched
    }

    #[inline(always)]
    pub(super) fn rewired(&mut self) {
        self.rewirings += 1;
        self.touch();
    }
}

impl Scene {
    /// Does what edits have left to do.
    pub(crate) fn apply_pending(&mut self) {
        while let Some(node) = self.hooks.next_unhooked() {
            self.free_if_unowned(node);
        }
        self.follow_images();
        let Pending { moved, restyled, touched, .. } = &self.pending;
        self.last_update = if *touched || !moved.is_empty() || !restyled.is_empty() {
            self.catch_up()
        } else {
            UpdateStats::default()
        };
    }

    /// The work of all the scene's updates so far. A frame that updates several times costs the
    /// [difference](UpdateStats::since) between two readings.
    pub fn update_totals(&self) -> UpdateStats {
        self.pending.totals
    }

    fn catch_up(&mut self) -> UpdateStats {
        let start = Instant::now();
        let restyled = self.restyle();
        let moved = self.update_worlds();
        self.update_poses();
        self.graph.contents.drop_unused();
        self.table.drop_unused_looks(self.graph.appearances.drop_unused());
        self.table.revision += 1;

        let pending = &mut self.pending;
        let table = &self.table;
        pending.moved.reset(table.slots().len());
        pending.restyled.reset(table.slots().len());
        pending.touched = false;
        let before = std::mem::replace(&mut pending.restructured_before, table.restructured());
        let restructured = (table.restructured() - before) as usize;
        let stats = UpdateStats { moved, restyled, restructured, time: start.elapsed() };
        pending.totals.add(stats);
        stats
    }

    fn restyle(&mut self) -> usize {
        let Self { graph, table, pending: Pending { restyled, dirty, .. }, .. } = self;
        if restyled.everything {
            restyled.nodes.extend(graph.controls.keys());
        }
        if !graph.controls.is_empty() {
            restyled.nodes.sort_unstable();
            restyled.nodes.dedup();
            for &node in &restyled.nodes {
                if graph.control(node).is_some() {
                    graph.number_children(node);
                }
            }
        }
        let seeds = restyled.seeds(table, &graph.topology).unwrap_or(&[Row::ROOT]);
        let rows = dirty.list(table, &graph.topology, seeds, usize::MAX).unwrap_or_default();
        table.restyle(graph, rows);
        rows.len()
    }

    fn update_worlds(&mut self) -> usize {
        let Self { graph, table, pending: Pending { moved, dirty, .. }, .. } = self;
        if table.explosion.is_some() && !moved.is_empty() {
            // A sparse update would start from parents that have been moved apart already.
            table.sweep(&graph.locals, self.threaded);
            table.explode(&graph.topology);
            return table.slots().len();
        }
        let limit = moved.limit;
        let seeds = moved.seeds(table, &graph.topology);
        match seeds.and_then(|seeds| dirty.list(table, &graph.topology, seeds, limit)) {
            Some(rows) => {
                // A new row under one that has changed is in both lists, and the second is right.
                moved.fresh.retain(|&row| table.is_live(row));
                table.compute_worlds(&graph.locals, &moved.fresh);
                table.compute_worlds(&graph.locals, rows);
                moved.fresh.len() + rows.len()
            }
            None => {
                table.sweep(&graph.locals, self.threaded);
                table.slots().len()
            }
        }
    }
}
