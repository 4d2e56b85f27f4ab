//! Which node is whose child: the editable graph, with nothing that a node holds.

mod search;

pub(crate) use search::Search;

use crate::store::{Links, Lists, NONE, Side, Slots, put};

/// The slot of the root node, and of its row.
pub(crate) const ROOT: u32 = 0;

#[derive(Default)]
pub(crate) struct Topology {
    pub(crate) nodes: Slots,
    pub(crate) edges: Slots,
    firsts: Vec<Firsts>,
    ends: Vec<Ends>,
    /// The edges that leave one parent, in order.
    siblings: Vec<Links>,
    /// The edges that enter one child. Only shared nodes have more than one.
    sharers: Side<Links>,
}

/// The first edge of each of a node's two lists.
#[derive(Clone, Copy)]
struct Firsts {
    child: u32,
    parent: u32,
}

/// The nodes that an edge joins.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub(crate) parent: u32,
    pub(crate) child: u32,
}

impl Topology {
    #[inline(always)]
    pub(crate) fn new_node(&mut self) -> u32 {
        let node = self.nodes.allocate();
        put(&mut self.firsts, node, Firsts { child: NONE, parent: NONE });
        node
    }

    /// Makes an edge, in front of the edge `before` or, if that is `NONE`, last.
    #[inline(always)]
    pub(crate) fn new_edge(&mut self, ends: Ends, before: u32) -> u32 {
        let edge = self.edges.allocate();
        put(&mut self.siblings, edge, Links::ALONE);
        self.connect(edge, ends, before);
        edge
    }

    #[inline(always)]
    pub(crate) fn connect(&mut self, edge: u32, ends: Ends, before: u32) {
        put(&mut self.ends, edge, ends);
        self.siblings.link(&mut self.firsts[ends.parent as usize].child, edge, before);
        self.sharers.link(&mut self.firsts[ends.child as usize].parent, edge, NONE);
    }

    #[inline(always)]
    pub(crate) fn disconnect(&mut self, edge: u32) -> Ends {
        let ends = self.ends(edge);
        self.siblings.unlink(&mut self.firsts[ends.parent as usize].child, edge);
        self.sharers.unlink(&mut self.firsts[ends.child as usize].parent, edge);
        ends
    }

    /// Moves an edge under `parent`, in front of `before`. It keeps its place among its child's parents.
    #[inline(always)]
    pub(crate) fn reparent(&mut self, edge: u32, parent: u32, before: u32) {
        let old = std::mem::replace(&mut self.ends[edge as usize].parent, parent);
        self.siblings.unlink(&mut self.firsts[old as usize].child, edge);
        self.siblings.link(&mut self.firsts[parent as usize].child, edge, before);
    }

    /// Whether it is the first of the edges that enter its child.
    pub(crate) fn is_first_parent(&self, edge: u32) -> bool {
        self.first_parent_edge(self.ends(edge).child) == edge
    }

    pub(crate) fn make_first_parent(&mut self, edge: u32) {
        let first = &mut self.firsts[self.ends[edge as usize].child as usize].parent;
        self.sharers.unlink(first, edge);
        self.sharers.link(first, edge, *first);
    }

    #[inline(always)]
    pub(crate) fn ends(&self, edge: u32) -> Ends {
        self.ends[edge as usize]
    }

    #[inline(always)]
    pub(crate) fn first_child_edge(&self, node: u32) -> u32 {
        self.firsts[node as usize].child
    }

    #[inline(always)]
    pub(crate) fn first_parent_edge(&self, node: u32) -> u32 {
        self.firsts[node as usize].parent
    }

    #[inline(always)]
    pub(crate) fn next_sibling(&self, edge: u32) -> u32 {
        self.siblings.next(edge)
    }

    #[inline(always)]
    pub(crate) fn next_sharer(&self, edge: u32) -> u32 {
        self.sharers.next(edge)
    }

    #[inline(always)]
    pub(crate) fn child_edges(&self, node: u32) -> impl Iterator<Item = u32> + Clone {
        self.edges_from(self.first_child_edge(node))
    }

    /// An edge and the siblings that follow it.
    #[inline(always)]
    pub(crate) fn edges_from(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        self.siblings.members(first)
    }

    #[inline(always)]
    pub(crate) fn parent_edges(&self, node: u32) -> impl Iterator<Item = u32> + Clone {
        self.sharers.members(self.first_parent_edge(node))
    }

    pub(crate) fn children(&self, node: u32) -> impl Iterator<Item = u32> + Clone {
        self.child_edges(node).map(|edge| self.ends(edge).child)
    }

    /// Whether more than one edge leads to the node.
    #[inline]
    pub(crate) fn is_shared(&self, node: u32) -> bool {
        let first = self.first_parent_edge(node);
        first != NONE && self.next_sharer(first) != NONE
    }
}
