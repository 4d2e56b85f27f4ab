//! Makes, drops and moves rows as edges come and go.

use fearless_simd::Level;

use super::block::Class;
use super::{Block, Link, Table};
use crate::graph::Graph;
use crate::id::{EdgeIndex, EdgeKey, NodeIndex, Row};
use crate::store::{Index, Map};
use crate::topology::Topology;

/// Rows that have been cut but keep their slots, so that their paths can come back with the ids
/// and settings that they had. They must be [released](Table::release) in the end.
#[derive(Default)]
pub(crate) struct Parked {
    rows: Map<Position, Row>,
}

/// Where a parked row would come back. It has versions, since both slots may be used again by then.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    parent: Row,
    parent_version: u32,
    edge: EdgeKey,
}

impl Table {
    /// A table with the root's row.
    pub(crate) fn new(graph: &Graph) -> Self {
        let mut table = Self {
            slots: Default::default(),
            links: Default::default(),
            edges: Default::default(),
            worlds: Default::default(),
            look_indices: Default::default(),
            looks: Default::default(),
            blocks: Vec::new(),
            settings: super::PathSettings::default(),
            isolation: None,
            explosion: None,
            revision: 1,
            restructured: 0,
            simd: Level::new(),
            edge_rows: Default::default(),
            near_parents: Default::default(),
            has_layers: false,
            look_cache: Default::default(),
            plan: Default::default(),
            waves: Vec::new(),
            pending_edges: Vec::new(),
        };
        let row = table.slots.allocate();
        table.fill_row(
            graph,
            row,
            Link { parent: Row::NONE, node: NodeIndex::ROOT },
            EdgeIndex::NONE,
        );
        table
    }

    /// Makes the rows for `edge` below the row `parent`, and all the rows below those, and passes
    /// each to `made`, parents first, to get their world transforms later. They take their looks from
    /// `parent` as it stands: if that is out of date, the update that mends it mends them.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        graph: &Graph,
        parent: Row,
        edge: EdgeIndex,
        parked: &mut Parked,
        mut made: impl FnMut(Row),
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
    pub(crate) fn add_leaf(&mut self, graph: &Graph, link: Link, edge: EdgeIndex) -> Row {
        let row = self.slots.allocate();
        self.attach_row(graph, row, link, edge);
        row
    }

    #[inline(always)]
    fn attach_row(&mut self, graph: &Graph, row: Row, link: Link, edge: EdgeIndex) {
        self.fill_row(graph, row, link, edge);
        self.edge_rows.insert(edge, row, |row| self.links[row].parent);
    }

    #[inline(always)]
    fn take_slot(
        &mut self,
        topology: &Topology,
        parent: Row,
        edge: EdgeIndex,
        parked: &mut Parked,
    ) -> Row {
        if !parked.rows.is_empty()
            && let Some(row) = parked.rows.remove(&self.position(topology, parent, edge))
        {
            self.slots.reattach(row);
            return row;
        }
        self.slots.allocate()
    }

    fn position(&self, topology: &Topology, parent: Row, edge: EdgeIndex) -> Position {
        Position {
            parent,
            parent_version: self.slots.version(parent),
            edge: topology.edges.key(edge),
        }
    }

    #[inline(always)]
    fn fill_row(&mut self, graph: &Graph, row: Row, link: Link, edge: EdgeIndex) {
        self.edges.put(row, edge);
        let look = self.acquire_look(graph, row, link);
        let class = Class::new(graph, link.node, &self.looks[look]);
        let index = row.block();
        let bit = row.mask();
        if index == self.blocks.len() {
            self.blocks.push(Block::default());
        }
        let block = &mut self.blocks[index];
        block.live |= bit;
        block.has_waves = false;
        block.classify(bit, class);
        self.links.put(row, link);
        self.look_indices.put(row, look);
        self.near_parents.insert(row, link.parent);
        self.restructured += 1;
    }

    /// The parent row and the edge that come after `row`, which ends at `node`, in a walk that
    /// `pending_edges` keeps the place of.
    #[inline(always)]
    fn next_in_preorder(
        &mut self,
        topology: &Topology,
        row: Row,
        node: NodeIndex,
    ) -> Option<(Row, EdgeIndex)> {
        let (parent, edge) = match topology.first_child_edge(node) {
            EdgeIndex::NONE => self.pending_edges.pop()?,
            first => (row, first),
        };
        match topology.next_sibling(edge) {
            EdgeIndex::NONE => {}
            sibling => self.pending_edges.push((parent, sibling)),
        }
        Some((parent, edge))
    }

    /// Drops `top` and the rows below it, or parks them.
    pub(crate) fn collapse(
        &mut self,
        topology: &Topology,
        top: Row,
        mut park: Option<&mut Parked>,
    ) {
        let mut next = Some((self.links[top].parent, self.edges[top]));
        while let Some((parent, edge)) = next {
            let row = self.edge_rows.remove(edge, parent);
            self.looks.release(self.look_indices[row]);
            let index = row.block();
            let bit = row.mask();
            let block = &mut self.blocks[index];
            block.live &= !bit;
            block.classify(bit, Class::Unseen);
            if block.live == 0 {
                *block = Block::default();
            }
            block.revision = self.revision;
            block.has_waves = false;
            self.slots.detach(row);
            self.near_parents.remove(row);
            match &mut park {
                Some(parked) => {
                    parked.rows.insert(self.position(topology, parent, edge), row);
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
        rename: impl Fn(EdgeKey) -> EdgeKey,
    ) -> Parked {
        let mut joined = Parked::default();
        for (old, row) in all.into_iter().flat_map(|parked| parked.rows) {
            if let Some(displaced) =
                joined.rows.insert(Position { edge: rename(old.edge), ..old }, row)
            {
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
    fn release_row(&mut self, row: Row) {
        self.slots.release(row);
        if !self.settings.is_empty() {
            self.settings.remove(&row);
        }
    }

    /// Hangs the only row of its edge from another parent. What it inherits is then out of date.
    pub(crate) fn reparent(&mut self, row: Row, parent: Row) {
        self.links[row].parent = parent;
        self.near_parents.insert(row, parent);
        self.blocks[row.block()].has_waves = false;
        self.restructured += 1;
    }
}
