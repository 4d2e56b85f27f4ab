//! The keys that name nodes, edges and paths, and what can stand in for them.

use std::fmt;

use crate::{Hook, PathId, Result, Scene};

/// A slot, which of its lives is meant, and in which scene.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub(crate) slot: u32,
    pub(crate) stamp: u32,
    pub(crate) scene: u32,
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $word:literal) => {
        $(#[$doc])*
        ///
        /// A stale id, or another scene's, gives an error and never reaches anything else.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// A small number that no other live id of this kind in the scene has, for indexing
            /// a cache. It is used again once this id is stale.
            #[inline]
            pub fn index(self) -> usize {
                self.0.slot as usize
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{} {}v{}", $word, self.0.slot, self.0.stamp / 2)
            }
        }
    };
}

id!(
    /// Names a node, without keeping it alive as a [`Hook`] does.
    NodeId,
    "node"
);
id!(
    /// Names one place of a child under a parent.
    EdgeId,
    "edge"
);

impl From<&Self> for NodeId {
    #[inline]
    fn from(node: &Self) -> Self {
        *node
    }
}

/// An edge, or a node that stands in for the edge from its only parent.
pub trait ToEdge {
    /// The edge in `scene`.
    fn to_edge(self, scene: &Scene) -> Result<EdgeId>;
}

/// A path, or a node that stands in for its only path.
pub trait ToPath {
    /// The path in `scene`.
    fn to_path(self, scene: &Scene) -> Result<PathId>;
}

impl ToEdge for EdgeId {
    #[inline]
    fn to_edge(self, _: &Scene) -> Result<EdgeId> {
        Ok(self)
    }
}

impl ToEdge for NodeId {
    fn to_edge(self, scene: &Scene) -> Result<EdgeId> {
        scene.node(self)?.only_edge()
    }
}

impl ToEdge for &Hook {
    fn to_edge(self, scene: &Scene) -> Result<EdgeId> {
        self.id().to_edge(scene)
    }
}

impl ToPath for PathId {
    #[inline]
    fn to_path(self, _: &Scene) -> Result<PathId> {
        Ok(self)
    }
}

impl ToPath for NodeId {
    fn to_path(self, scene: &Scene) -> Result<PathId> {
        scene.node(self)?.only_path()
    }
}

impl ToPath for &Hook {
    fn to_path(self, scene: &Scene) -> Result<PathId> {
        self.id().to_path(scene)
    }
}
