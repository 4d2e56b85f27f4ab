//! Makes, drops and moves rows as edges come and go.

use super::block::{Class, locate};
use super::{Block, Link, Table};
use crate::graph::Graph;
use crate::store::{Life, Map, NONE, put};
use crate::topology::{ROOT, Topology};

/// Rows that have been cut but keep their slots, so that their paths can come back with the ids
/// and settings that they had. They must be [released](Table::release) in the end.
#[derive(Default)]
pub(crate) struct Parked {
    /// From the parent's row and the edge to the row.
    rows: Map<(Life, Life), u32>,
}

impl Table {
    /// A table with the root's row.
    pub(crate) fn new(graph: &Graph) -> Self {
        let mut table = Self { revision: 1, ..Self::default() };
        let row = table.slots.allocate();
        table.fill_row(graph, row, Link { parent: NONE, node: ROOT }, NONE);
        table
    }

    /// Makes the rows for `edge` below the row `parent`, and all the rows below those, and passes
    /// each to `made`, parents first, to be placed later. They take their looks from `parent` as it
    /// stands: if that is out of date, the update that mends it mends them.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        graph: &Graph,
        parent: u32,
        edge: u32,
        parked: &mut Parked,
        mut made: impl FnMut(u32),
    ) {
        let mut next = Some((parent, edge));
        while let Some((parent, edge)) = next {
            let row = self.take_slot(&graph.topology, parent, edge, parked);
            let node = graph.topology.ends(edge).child;
            self.attach_row(graph, row, Link { parent, node }, edge);
            made(row);
            next = self.next_in_preorder(&graph.topology, row, node);
        }
    }

    /// Makes the row for an edge to a node with no children: the quick case of
    /// [`expand`](Self::expand).
    #[inline(always)]
    pub(crate) fn sprout(&mut self, graph: &Graph, link: Link, edge: u32) -> u32 {
        let row = self.slots.allocate();
        self.attach_row(graph, row, link, edge);
        row
    }

    #[inline(always)]
    fn attach_row(&mut self, graph: &Graph, row: u32, link: Link, edge: u32) {
        self.fill_row(graph, row, link, edge);
        self.edge_rows.insert(edge, row, |row| self.links[row as usize].parent);
    }

    #[inline(always)]
    fn take_slot(
        &mut self,
        topology: &Topology,
        parent: u32,
        edge: u32,
        parked: &mut Parked,
    ) -> u32 {
        if !parked.rows.is_empty()
            && let Some(row) =
                parked.rows.remove(&(self.slots.life(parent), topology.edges.life(edge)))
        {
            self.slots.resume(row);
            return row;
        }
        self.slots.allocate()
    }

    #[inline(always)]
    fn fill_row(&mut self, graph: &Graph, row: u32, link: Link, edge: u32) {
        put(&mut self.edges, row, edge);
        let look = self.acquire_look(graph, row, link);
        let class = Class::new(graph, link.node, &self.looks[look]);
        let (index, bit) = locate(row);
        if index == self.blocks.len() {
            self.blocks.push(Block::default());
        }
        let block = &mut self.blocks[index];
        (block.live, block.has_waves) = (block.live | bit, false);
        block.classify(bit, class);
        put(&mut self.links, row, link);
        put(&mut self.look_indices, row, look);
        self.kin.adopt(row, link.parent);
        self.restructured += 1;
    }

    /// The parent row and the edge that come after `row`, which ends at `node`, in a walk that
    /// `pending_edges` keeps the place of.
    #[inline(always)]
    fn next_in_preorder(&mut self, topology: &Topology, row: u32, node: u32) -> Option<(u32, u32)> {
        let (parent, edge) = match topology.first_child_edge(node) {
            NONE => self.pending_edges.pop()?,
            first => (row, first),
        };
        match topology.next_sibling(edge) {
            NONE => {}
            sibling => self.pending_edges.push((parent, sibling)),
        }
        Some((parent, edge))
    }

    /// Drops `top` and the rows below it, or parks them.
    pub(crate) fn collapse(
        &mut self,
        topology: &Topology,
        top: u32,
        mut park: Option<&mut Parked>,
    ) {
        let mut next = Some((self.links[top as usize].parent, self.edges[top as usize]));
        while let Some((parent, edge)) = next {
            let row = self.edge_rows.remove(edge, parent);
            self.looks.release(self.look_indices[row as usize]);
            let (index, bit) = locate(row);
            let block = &mut self.blocks[index];
            (block.live, block.boxed, block.loose) =
                (block.live & !bit, block.boxed & !bit, block.loose & !bit);
            if block.live == 0 {
                *block = Block::default();
            }
            (block.revision, block.has_waves) = (self.revision, false);
            self.slots.suspend(row);
            self.kin.forget(row);
            match &mut park {
                Some(parked) => {
                    parked.rows.insert((self.slots.life(parent), topology.edges.life(edge)), row);
                }
                None => self.release_row(row),
            }
            self.restructured += 1;
            next = self.next_in_preorder(topology, row, self.node(row));
        }
    }

    /// Joins parked rows, and lets them come back on other edges. Of two rows that would come back
    /// in one place, the later stays.
    pub(crate) fn rename_edges(
        &mut self,
        all: [Parked; 2],
        rename: impl Fn(Life) -> Life,
    ) -> Parked {
        let mut joined = Parked::default();
        for ((parent, edge), row) in all.into_iter().flat_map(|parked| parked.rows) {
            if let Some(displaced) = joined.rows.insert((parent, rename(edge)), row) {
                self.release_row(displaced);
            }
        }
        joined
    }

    /// Gives up the rows that did not come back.
    pub(crate) fn release(&mut self, parked: Parked) {
        parked.rows.into_values().for_each(|row| self.release_row(row));
    }

    #[inline(always)]
    fn release_row(&mut self, row: u32) {
        self.slots.release(row);
        if !self.settings.is_empty() {
            self.settings.remove(&row);
        }
    }

    /// Hangs the only row of its edge from another parent. What it inherits is then out of date.
    pub(crate) fn reparent(&mut self, row: u32, parent: u32) {
        self.links[row as usize].parent = parent;
        self.kin.adopt(row, parent);
        self.blocks[locate(row).0].has_waves = false;
        self.restructured += 1;
    }
}
