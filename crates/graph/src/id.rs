//! The ids that name nodes and edges, and the indices that the crate uses for them inside.
//!
//! An id is checked once, at the edge of the API. From there on, only its index is passed around.

use std::fmt;

use crate::PathId;
use crate::store::{Index, Map, index_type, slot_of};

slotmap::new_key_type! {
    pub(crate) struct NodeKey;
    pub(crate) struct EdgeKey;
}

index_type!(
    /// The slot of a node's key, and so its place in every column of nodes.
    NodeIndex
);
index_type!(
    /// The slot of an edge's key, and so its place in every column of edges.
    EdgeIndex
);
index_type!(
    /// The place of a path in the table.
    Row
);

impl NodeIndex {
    /// A slot map's first slot.
    pub(crate) const ROOT: Self = Self(1);
}

impl Row {
    pub(crate) const ROOT: Self = Self(0);

    /// The row of a path that is known to be live.
    #[inline(always)]
    pub(crate) fn of(path: PathId) -> Self {
        Self(path.slot())
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $key:ident, $index:ident, $word:literal) => {
        $(#[$doc])*
        ///
        /// A stale id, or another scene's, gives an error and never reaches anything else.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            pub(crate) key: $key,
            pub(crate) scene: u32,
        }

        impl $name {
            /// A small number that no other live id of this kind in the scene has, for indexing
            /// a cache. It is used again once this id is stale.
            #[inline]
            pub fn index(self) -> usize {
                self.slot().index() - 1
            }

            /// Its index, for an id that is known to be live.
            #[inline(always)]
            pub(crate) fn slot(self) -> $index {
                $index(slot_of(self.key).0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} {}v{}", $word, self.index(), slot_of(self.key).1 / 2)
            }
        }
    };
}

id!(
    /// Names a node, without keeping it alive as a [`Hook`](crate::Hook) does.
    NodeId,
    NodeKey,
    NodeIndex,
    "node"
);
id!(
    /// Names one place of a child under a parent.
    EdgeId,
    EdgeKey,
    EdgeIndex,
    "edge"
);

impl From<&Self> for NodeId {
    #[inline]
    fn from(node: &Self) -> Self {
        *node
    }
}

/// From the nodes and edges of a subgraph to their copies.
#[derive(Clone, Debug, Default)]
pub struct NodeMap {
    pub(crate) nodes: Map<NodeId, NodeId>,
    pub(crate) edges: Map<EdgeId, EdgeId>,
}

impl NodeMap {
    /// The copy of a node, if it was copied.
    pub fn get(&self, original: impl Into<NodeId>) -> Option<NodeId> {
        self.nodes.get(&original.into()).copied()
    }

    /// The copy of a node, or the node itself if it is outside what was copied.
    pub fn node(&self, original: NodeId) -> NodeId {
        self.get(original).unwrap_or(original)
    }

    /// The copy of an edge, or the edge itself if it is outside what was copied.
    pub fn edge(&self, original: EdgeId) -> EdgeId {
        self.edges.get(&original).copied().unwrap_or(original)
    }

    /// Each original with its copy, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (NodeId, NodeId)> {
        self.nodes.iter().map(|(&original, &copy)| (original, copy))
    }

    /// Follows this map with one that copied some of its copies again.
    pub(crate) fn then(self, next: Self) -> Self {
        if self.nodes.is_empty() {
            return next;
        }
        Self {
            nodes: self.nodes.into_iter().map(|(from, to)| (from, next.node(to))).collect(),
            edges: self.edges.into_iter().map(|(from, to)| (from, next.edge(to))).collect(),
        }
    }
}
