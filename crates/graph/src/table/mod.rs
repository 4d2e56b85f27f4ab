//! The table: one row for each path, holding what the path adds up to.
//!
//! A row never moves, so its slot is its path's id. Rows are made and dropped by the edit that
//! makes or cuts their paths; what they inherit is brought up to date by the next update.

mod block;
mod dirty;
mod edge_rows;
mod explosion;
mod isolation;
mod kernel;
mod looks;
mod near_parents;
mod plan;
mod settings;
mod structure;
mod sweep;
mod worlds;

pub(crate) use block::{BLOCK, Block};
pub(crate) use dirty::DirtyRows;
use edge_rows::EdgeRows;
pub(crate) use explosion::Explosion;
use fearless_simd::Level;
pub(crate) use isolation::Isolation;
pub(crate) use kernel::World;
use looks::LookCache;
pub(crate) use looks::LookIndex;
use near_parents::NearParents;
use plan::{Plan, Waves};
use settings::PathSettings;
use smallvec::SmallVec;
pub(crate) use structure::Parked;

use crate::appearance::Look;
use crate::id::{EdgeIndex, NodeIndex, Row};
use crate::store::{Column, Index, Pool, Slots};
use crate::topology::Topology;

/// The full sweep writes `worlds` and `blocks` from several threads, and trusts `links`, the blocks'
/// `live` masks and `restructured` to say that this is safe. So only this module changes them.
#[derive(Clone)]
pub(crate) struct Table {
    slots: Slots<Row>,
    links: Column<Row, Link>,
    /// The last edge of each row's path.
    edges: Column<Row, EdgeIndex>,
    /// Lengthened by the update, which knows by how much.
    worlds: Column<Row, World>,
    look_indices: Column<Row, LookIndex>,
    looks: Pool<LookIndex, Look>,
    blocks: Vec<Block>,
    pub(crate) settings: PathSettings,
    pub(crate) isolation: Option<Isolation>,
    pub(crate) explosion: Option<Explosion>,
    /// The revision that the next update will publish.
    pub(crate) revision: u64,
    /// Counts the rows that were made, dropped or moved.
    restructured: u64,
    /// The vector instructions that the kernels use: the processor's best, except in their tests.
    pub(crate) simd: Level,
    edge_rows: EdgeRows,
    near_parents: NearParents,
    look_cache: LookCache,
    /// Whether any look has ever been on top, or in other layers than the default.
    has_layers: bool,
    plan: Plan,
    /// One for each block.
    waves: Vec<Waves>,
    /// Working space: parent rows, each with the next of its edges to walk.
    pending_edges: Vec<(Row, EdgeIndex)>,
}

/// All that the sweep needs to know of a row.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The row of the path without its last edge.
    pub(crate) parent: Row,
    pub(crate) node: NodeIndex,
}

impl Table {
    #[inline(always)]
    pub(crate) fn slots(&self) -> &Slots<Row> {
        &self.slots
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    #[inline(always)]
    pub(crate) fn worlds(&self) -> &Column<Row, World> {
        &self.worlds
    }

    #[inline(always)]
    pub(crate) fn edge(&self, row: Row) -> EdgeIndex {
        self.edges[row]
    }

    #[inline(always)]
    pub(crate) fn look_index(&self, row: Row) -> LookIndex {
        self.look_indices[row]
    }

    #[inline(always)]
    pub(crate) fn restructured(&self) -> u64 {
        self.restructured
    }

    pub(crate) fn has_layers(&self) -> bool {
        self.has_layers
    }

    /// Every look that a row has.
    pub(crate) fn looks(&self) -> impl Iterator<Item = &Look> {
        self.looks.values()
    }

    /// Tells caches that something about a row has changed.
    pub(crate) fn touch(&mut self, row: Row) {
        self.blocks[row.block()].revision = self.revision;
    }

    #[inline(always)]
    pub(crate) fn is_live(&self, row: Row) -> bool {
        self.blocks[row.block()].live & row.mask() != 0
    }

    #[inline(always)]
    pub(crate) fn node(&self, row: Row) -> NodeIndex {
        self.links[row].node
    }

    #[inline(always)]
    pub(crate) fn parent(&self, row: Row) -> Option<Row> {
        self.links[row].parent.some()
    }

    #[inline(always)]
    pub(crate) fn look(&self, row: Row) -> &Look {
        &self.looks[self.look_indices[row]]
    }

    /// The row that extends `parent` by `edge`, which must leave that row's node.
    #[inline(always)]
    pub(crate) fn child(&self, parent: Row, edge: EdgeIndex) -> Row {
        self.edge_rows.get(edge, parent)
    }

    /// The same, with a guess. Below a shared node, a right one spares a map and its cache miss.
    #[inline(always)]
    fn child_near(&self, parent: Row, edge: EdgeIndex, guess: Row) -> Row {
        let is_right = |&row: &Row| {
            self.edges.get(row) == Some(&edge)
                && self.links[row].parent == parent
                && self.is_live(row)
        };
        (self.only_row(edge).or_else(|| Some(guess).filter(is_right)))
            .unwrap_or_else(|| self.child(parent, edge))
    }

    pub(crate) fn children(
        &self,
        topology: &Topology,
        row: Row,
    ) -> impl Iterator<Item = Row> + Clone {
        // Siblings' subtrees are often of one size.
        let mut last = row.get();
        let mut step = 1_u32;
        topology.child_edges(self.node(row)).map(move |edge| {
            let child = self.child_near(row, edge, Row::new(last.wrapping_add(step)));
            step = child.get().wrapping_sub(last);
            last = child.get();
            child
        })
    }

    /// `row`, its parent, and so on up to the root's.
    pub(crate) fn ancestry(&self, row: Row) -> impl Iterator<Item = Row> {
        std::iter::successors(Some(row), |&row| self.parent(row))
    }

    /// The rows whose paths end with `edge`.
    #[inline(always)]
    pub(crate) fn rows_of_edge(&self, edge: EdgeIndex) -> impl Iterator<Item = Row> + Clone {
        self.edge_rows.all(edge)
    }

    /// The row that ends with `edge`, if exactly one does.
    #[inline(always)]
    pub(crate) fn only_row(&self, edge: EdgeIndex) -> Option<Row> {
        self.edge_rows.only(edge)
    }

    /// The rows whose paths end at `node`.
    #[inline(always)]
    pub(crate) fn rows_of_node(
        &self,
        topology: &Topology,
        node: NodeIndex,
    ) -> impl Iterator<Item = Row> + Clone {
        let below_root = topology.parent_edges(node).flat_map(|edge| self.rows_of_edge(edge));
        (node == NodeIndex::ROOT).then_some(Row::ROOT).into_iter().chain(below_root)
    }

    /// The row of a node that has one parent and one path, as most have: the quick case of
    /// [`rows_of_node`](Self::rows_of_node).
    #[inline(always)]
    pub(crate) fn sole_row(&self, topology: &Topology, node: NodeIndex) -> Option<Row> {
        match topology.first_parent_edge(node) {
            EdgeIndex::NONE => (node == NodeIndex::ROOT).then_some(Row::ROOT),
            edge if topology.next_sharer(edge) == EdgeIndex::NONE => self.edge_rows.only(edge),
            _ => None,
        }
    }

    /// The row that a node's first parent leads to, from that parent's first row. Parents with no
    /// path do not count. `known` may give the answer for a node on the way.
    pub(crate) fn first_row(
        &self,
        topology: &Topology,
        mut node: NodeIndex,
        known: impl Fn(NodeIndex) -> Option<Row>,
    ) -> Option<Row> {
        let mut climbed: SmallVec<[EdgeIndex; 16]> = SmallVec::new();
        let top = loop {
            if let Some(row) = self.sole_row(topology, node).or_else(|| known(node)) {
                break row;
            }
            let edge = topology.parent_edges(node).find(|&edge| self.edge_rows.count(edge) > 0)?;
            climbed.push(edge);
            node = topology.ends(edge).parent;
        };
        Some(climbed.into_iter().rfold(top, |row, edge| self.child(row, edge)))
    }

    #[inline(always)]
    pub(crate) fn path_count(&self, topology: &Topology, node: NodeIndex) -> usize {
        match self.sole_row(topology, node) {
            Some(_) => 1,
            None => topology.parent_edges(node).map(|edge| self.edge_rows.count(edge)).sum(),
        }
    }

    /// `top` and the rows below it, in preorder.
    pub(crate) fn subtree(&self, topology: &Topology, top: Row) -> impl Iterator<Item = Row> {
        let mut pending: SmallVec<[(Row, EdgeIndex); 16]> = SmallVec::new();
        std::iter::successors(Some(top), move |&last| {
            let (parent, edge) = match topology.first_child_edge(self.node(last)) {
                EdgeIndex::NONE => pending.pop()?,
                first => (last, first),
            };
            let next = topology.next_sibling(edge);
            pending.extend(next.some().map(|next| (parent, next)));
            Some(self.child_near(parent, edge, Row::new(last.get() + 1)))
        })
    }
}
