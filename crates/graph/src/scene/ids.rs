//! From ids, which are checked, to indices, which are trusted, and back; and what stands in for an id.

use super::Scene;
use crate::id::{EdgeIndex, NodeIndex, Row};
use crate::store::Index;
use crate::{EdgeId, Error, Hook, NodeId, NodeLabel, PathId, Result};

impl Scene {
    #[inline(always)]
    fn owns(&self, scene: u32) -> Result<()> {
        if scene == self.id { Ok(()) } else { Err(Error::OtherScene) }
    }

    #[inline(always)]
    pub(crate) fn node_slot(&self, node: NodeId) -> Result<NodeIndex> {
        self.owns(node.scene)?;
        let Some(index) = self.graph.topology.nodes.resolve(node.key) else {
            return Err(Error::StaleNode(node));
        };
        Ok(index)
    }

    #[inline(always)]
    pub(super) fn edge_slot(&self, edge: EdgeId) -> Result<EdgeIndex> {
        self.owns(edge.scene)?;
        let Some(index) = self.graph.topology.edges.resolve(edge.key) else {
            return Err(Error::StaleEdge(edge));
        };
        Ok(index)
    }

    #[inline(always)]
    pub(crate) fn row(&self, path: PathId) -> Result<Row> {
        self.owns(path.scene())?;
        let row = Row::of(path);
        if self.table.slots().holds(row, path.version()) {
            Ok(row)
        } else {
            Err(Error::StalePath(path))
        }
    }

    #[inline(always)]
    pub(super) fn node_id(&self, node: NodeIndex) -> NodeId {
        NodeId { key: self.graph.topology.nodes.key(node), scene: self.id }
    }

    #[inline(always)]
    pub(super) fn edge_id(&self, edge: EdgeIndex) -> EdgeId {
        EdgeId { key: self.graph.topology.edges.key(edge), scene: self.id }
    }

    #[inline(always)]
    pub(crate) fn path_id(&self, row: Row) -> PathId {
        PathId::new(row.get(), self.table.slots().version(row), self.id)
    }

    /// Appends the paths of the rows of a block that are bits of `rows`.
    #[inline(always)]
    pub(crate) fn extend_with_paths(&self, paths: &mut Vec<PathId>, block: usize, mut rows: u64) {
        let first = Row::in_block(block, 0);
        let versions = self.table.slots().versions_from(first);
        let scene = self.id;
        // A counted range lets the vector make room once rather than for each path.
        paths.extend((0..rows.count_ones()).map(move |_| {
            let bit = rows.trailing_zeros();
            rows &= rows - 1;
            PathId::new(first.get() + bit, versions[bit as usize], scene)
        }));
    }

    pub(super) fn hook_slot(&mut self, node: NodeIndex) -> Hook {
        self.hooks.hook(self.node_id(node))
    }

    #[cold]
    pub(super) fn label(&self, node: NodeIndex) -> NodeLabel {
        NodeLabel { id: Some(self.node_id(node)), name: self.graph.names.get(node).cloned() }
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
