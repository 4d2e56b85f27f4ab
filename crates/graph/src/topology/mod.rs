//! Which node is whose child: the editable graph, with nothing that a node holds.

mod search;

pub(crate) use search::Search;

use crate::id::{EdgeIndex, EdgeKey, NodeIndex, NodeKey};
use crate::store::{Column, Index, Keys, Links, Lists, Map};

#[derive(Clone, Default)]
pub(crate) struct Topology {
    pub(crate) nodes: Keys<NodeKey, NodeIndex>,
    pub(crate) edges: Keys<EdgeKey, EdgeIndex>,
    firsts: Column<NodeIndex, Firsts>,
    ends: Column<EdgeIndex, Ends>,
    /// The edges that leave one parent, in order.
    siblings: Column<EdgeIndex, Links<EdgeIndex>>,
    /// The edges that enter one child. Only shared nodes have more than one.
    sharers: Map<EdgeIndex, Links<EdgeIndex>>,
}

/// The first edge of each of a node's two lists.
#[derive(Clone, Copy)]
struct Firsts {
    child: EdgeIndex,
    parent: EdgeIndex,
}

/// The nodes that an edge joins.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub(crate) parent: NodeIndex,
    pub(crate) child: NodeIndex,
}

impl Topology {
    #[inline(always)]
    pub(crate) fn new_node(&mut self) -> NodeIndex {
        let node = self.nodes.insert();
        self.firsts.put(node, Firsts { child: EdgeIndex::NONE, parent: EdgeIndex::NONE });
        node
    }

    /// Makes an edge, in front of the edge `before` or, if that is `NONE`, last.
    #[inline(always)]
    pub(crate) fn new_edge(&mut self, ends: Ends, before: EdgeIndex) -> EdgeIndex {
        let edge = self.edges.insert();
        self.siblings.put(edge, Links::ALONE);
        self.connect(edge, ends, before);
        edge
    }

    #[inline(always)]
    pub(crate) fn connect(&mut self, edge: EdgeIndex, ends: Ends, before: EdgeIndex) {
        self.ends.put(edge, ends);
        self.siblings.link(&mut self.firsts[ends.parent].child, edge, before);
        self.sharers.link(&mut self.firsts[ends.child].parent, edge, EdgeIndex::NONE);
    }

    #[inline(always)]
    pub(crate) fn disconnect(&mut self, edge: EdgeIndex) -> Ends {
        let ends = self.ends(edge);
        self.siblings.unlink(&mut self.firsts[ends.parent].child, edge);
        self.sharers.unlink(&mut self.firsts[ends.child].parent, edge);
        ends
    }

    /// Moves an edge under `parent`, in front of `before`. It keeps its place among its child's parents.
    #[inline(always)]
    pub(crate) fn reparent(&mut self, edge: EdgeIndex, parent: NodeIndex, before: EdgeIndex) {
        let old = std::mem::replace(&mut self.ends[edge].parent, parent);
        self.siblings.unlink(&mut self.firsts[old].child, edge);
        self.siblings.link(&mut self.firsts[parent].child, edge, before);
    }

    /// Whether it is the first of the edges that enter its child.
    pub(crate) fn is_first_parent(&self, edge: EdgeIndex) -> bool {
        self.first_parent_edge(self.ends(edge).child) == edge
    }

    pub(crate) fn make_first_parent(&mut self, edge: EdgeIndex) {
        let first = &mut self.firsts[self.ends[edge].child].parent;
        self.sharers.unlink(first, edge);
        self.sharers.link(first, edge, *first);
    }

    #[inline(always)]
    pub(crate) fn ends(&self, edge: EdgeIndex) -> Ends {
        self.ends[edge]
    }

    #[inline(always)]
    pub(crate) fn first_child_edge(&self, node: NodeIndex) -> EdgeIndex {
        self.firsts[node].child
    }

    #[inline(always)]
    pub(crate) fn first_parent_edge(&self, node: NodeIndex) -> EdgeIndex {
        self.firsts[node].parent
    }

    #[inline(always)]
    pub(crate) fn next_sibling(&self, edge: EdgeIndex) -> EdgeIndex {
        self.siblings.next(edge)
    }

    #[inline(always)]
    pub(crate) fn next_sharer(&self, edge: EdgeIndex) -> EdgeIndex {
        self.sharers.next(edge)
    }

    #[inline(always)]
    pub(crate) fn child_edges(&self, node: NodeIndex) -> impl Iterator<Item = EdgeIndex> + Clone {
        self.edges_from(self.first_child_edge(node))
    }

    /// An edge and the siblings that follow it.
    #[inline(always)]
    pub(crate) fn edges_from(&self, first: EdgeIndex) -> impl Iterator<Item = EdgeIndex> + Clone {
        self.siblings.members(first)
    }

    #[inline(always)]
    pub(crate) fn parent_edges(&self, node: NodeIndex) -> impl Iterator<Item = EdgeIndex> + Clone {
        self.sharers.members(self.first_parent_edge(node))
    }

    pub(crate) fn children(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> + Clone {
        self.child_edges(node).map(|edge| self.ends(edge).child)
    }

    /// Whether more than one edge leads to the node.
    #[inline]
    pub(crate) fn is_shared(&self, node: NodeIndex) -> bool {
        let first = self.first_parent_edge(node);
        first != EdgeIndex::NONE && self.next_sharer(first) != EdgeIndex::NONE
    }
}
