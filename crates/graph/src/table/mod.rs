//! The table: one row for each path, holding what the path adds up to.
//!
//! A row never moves, so its slot is its path's id. Rows are made and dropped by the edit that
//! makes or cuts their paths; what they inherit is brought up to date by the next update.

mod below;
mod block;
mod edge_rows;
mod kernel;
mod kin;
mod looks;
mod plan;
mod structure;
mod sweep;

pub(crate) use below::Below;
pub(crate) use block::{BLOCK, Block};
use edge_rows::EdgeRows;
pub(crate) use kernel::World;
use kin::Kin;
use looks::Memo;
use plan::{Plan, Waves};
use smallvec::SmallVec;
pub(crate) use structure::Parked;

use crate::Appearance;
use crate::appearance::Look;
use crate::store::{NONE, Pool, Side, Slots};
use crate::topology::{ROOT, Topology};

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) slots: Slots,
    pub(crate) links: Vec<Link>,
    /// The last edge of each row's path.
    pub(crate) edges: Vec<u32>,
    /// Lengthened by the update, which knows by how much.
    pub(crate) worlds: Vec<World>,
    pub(crate) look_indices: Vec<u32>,
    pub(crate) looks: Pool<Look>,
    pub(crate) blocks: Vec<Block>,
    /// What has been set on single paths.
    pub(crate) settings: Side<Appearance>,
    /// The revision that the next update will publish.
    pub(crate) revision: u64,
    /// Counts the rows that were made, dropped or moved.
    pub(crate) restructured: u64,
    edge_rows: EdgeRows,
    kin: Kin,
    memo: Memo,
    plan: Plan,
    /// One for each block.
    waves: Vec<Waves>,
    pending_edges: Vec<(u32, u32)>,
}

/// All that the sweep needs to know of a row.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// The row of the path without its last edge.
    pub(crate) parent: u32,
    pub(crate) node: u32,
}

impl Table {
    #[inline(always)]
    pub(crate) fn is_live(&self, row: u32) -> bool {
        let (block, bit) = block::locate(row);
        self.blocks[block].live & bit != 0
    }

    #[inline(always)]
    pub(crate) fn node(&self, row: u32) -> u32 {
        self.links[row as usize].node
    }

    #[inline(always)]
    pub(crate) fn parent(&self, row: u32) -> Option<u32> {
        Some(self.links[row as usize].parent).filter(|&parent| parent != NONE)
    }

    #[inline(always)]
    pub(crate) fn look(&self, row: u32) -> &Look {
        &self.looks[self.look_indices[row as usize]]
    }

    /// The row that extends `parent` by `edge`, which must leave that row's node.
    #[inline(always)]
    pub(crate) fn child(&self, parent: u32, edge: u32) -> u32 {
        self.edge_rows.get(edge, parent)
    }

    /// The same, with a guess. Below a shared node, a right one spares a map and its cache miss.
    #[inline(always)]
    fn child_near(&self, parent: u32, edge: u32, guess: u32) -> u32 {
        let is_right = |&row: &u32| {
            self.edges.get(row as usize) == Some(&edge)
                && self.links[row as usize].parent == parent
                && self.is_live(row)
        };
        (self.only_row(edge).or_else(|| Some(guess).filter(is_right)))
            .unwrap_or_else(|| self.child(parent, edge))
    }

    pub(crate) fn children(
        &self,
        topology: &Topology,
        row: u32,
    ) -> impl Iterator<Item = u32> + Clone {
        // Siblings' subtrees are often of one size.
        let (mut last, mut step) = (row, 1_u32);
        topology.child_edges(self.node(row)).map(move |edge| {
            let child = self.child_near(row, edge, last.wrapping_add(step));
            (last, step) = (child, child.wrapping_sub(last));
            child
        })
    }

    /// `row`, its parent, and so on up to the root's.
    pub(crate) fn ancestry(&self, row: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(row), |&row| self.parent(row))
    }

    /// The rows whose paths end with `edge`.
    #[inline(always)]
    pub(crate) fn rows_of_edge(&self, edge: u32) -> impl Iterator<Item = u32> + Clone {
        self.edge_rows.all(edge)
    }

    /// The row that ends with `edge`, if exactly one does.
    #[inline(always)]
    pub(crate) fn only_row(&self, edge: u32) -> Option<u32> {
        self.edge_rows.only(edge)
    }

    /// The rows whose paths end at `node`.
    #[inline(always)]
    pub(crate) fn rows_of_node(
        &self,
        topology: &Topology,
        node: u32,
    ) -> impl Iterator<Item = u32> + Clone {
        let below_root = topology.parent_edges(node).flat_map(|edge| self.rows_of_edge(edge));
        (node == ROOT).then_some(ROOT).into_iter().chain(below_root)
    }

    /// The row of a node that has one parent and one path, as most have: the quick case of
    /// [`rows_of_node`](Self::rows_of_node).
    #[inline(always)]
    pub(crate) fn sole_row(&self, topology: &Topology, node: u32) -> Option<u32> {
        match topology.first_parent_edge(node) {
            NONE => (node == ROOT).then_some(ROOT),
            edge if topology.next_sharer(edge) == NONE => self.edge_rows.only(edge),
            _ => None,
        }
    }

    /// The row that a node's first parent leads to, from that parent's first row. Parents with no
    /// path do not count. `known` may give the answer for a node on the way.
    pub(crate) fn first_row(
        &self,
        topology: &Topology,
        mut node: u32,
        known: impl Fn(u32) -> Option<u32>,
    ) -> Option<u32> {
        let mut climbed: SmallVec<[u32; 16]> = SmallVec::new();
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
    pub(crate) fn path_count(&self, topology: &Topology, node: u32) -> usize {
        match self.sole_row(topology, node) {
            Some(_) => 1,
            None => topology.parent_edges(node).map(|edge| self.edge_rows.count(edge)).sum(),
        }
    }

    /// `top` and the rows below it, in preorder.
    pub(crate) fn subtree(&self, topology: &Topology, top: u32) -> impl Iterator<Item = u32> {
        let mut pending: SmallVec<[(u32, u32); 16]> = SmallVec::new();
        std::iter::successors(Some(top), move |&last| {
            let (parent, edge) = match topology.first_child_edge(self.node(last)) {
                NONE => pending.pop()?,
                first => (last, first),
            };
            let next = topology.next_sibling(edge);
            pending.extend((next != NONE).then_some((parent, next)));
            Some(self.child_near(parent, edge, last + 1))
        })
    }
}
