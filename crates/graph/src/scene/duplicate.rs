//! Copies of subgraphs, for when occurrences need poses of their own.

use super::Scene;
use crate::store::{Map, NONE};
use crate::table::Parked;
use crate::topology::Ends;
use crate::{EdgeId, Hook, NodeId, Result, ToPath};

/// A copy of a subgraph, not attached yet.
#[derive(Debug)]
#[non_exhaustive]
pub struct Duplicate {
    /// The copy's top node.
    pub hook: Hook,
    /// From the original's nodes to the copy's.
    pub map: NodeMap,
}

/// From the nodes and edges of a subgraph to their copies.
#[derive(Clone, Debug, Default)]
pub struct NodeMap {
    nodes: Map<NodeId, NodeId>,
    edges: Map<EdgeId, EdgeId>,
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
    fn then(self, next: Self) -> Self {
        if self.nodes.is_empty() {
            return next;
        }
        Self {
            nodes: self.nodes.into_iter().map(|(from, to)| (from, next.node(to))).collect(),
            edges: self.edges.into_iter().map(|(from, to)| (from, next.edge(to))).collect(),
        }
    }
}

impl Scene {
    /// Copies a node and all below it. The copy keeps the sharing inside it, and shares its meshes,
    /// materials and textures with the original.
    pub fn duplicate(&mut self, node: impl Into<NodeId>) -> Result<Duplicate> {
        let top = self.node_slot(node.into())?;
        let originals: Vec<u32> = self.graph.topology.subgraph(top).collect();
        let mut map = NodeMap::default();
        map.nodes.reserve(originals.len());
        map.edges.reserve(originals.len());
        for &original in &originals {
            let copy = self.graph.topology.new_node();
            map.nodes.insert(self.node_id(original), self.node_id(copy));
        }
        let copy_of = |scene: &Self, map: &NodeMap, node| map.node(scene.node_id(node)).0.slot;
        for &original in &originals {
            let parent = copy_of(self, &map, original);
            let mut edge = self.graph.topology.first_child_edge(original);
            while edge != NONE {
                let child = copy_of(self, &map, self.graph.topology.ends(edge).child);
                let copy = self.graph.topology.new_edge(Ends { parent, child }, NONE);
                map.edges.insert(self.edge_id(edge), self.edge_id(copy));
                edge = self.graph.topology.next_sibling(edge);
            }
        }
        for &original in &originals {
            let (copy, mut properties) =
                (copy_of(self, &map, original), self.graph.properties(original));
            if let Some(details) = &mut properties.details {
                details.attachments.iter_mut().for_each(|attachment| attachment.remap(&map));
                let skin = details.deformation.iter_mut().flat_map(|own| &mut own.skin);
                skin.for_each(|skin| skin.remap(&map));
            }
            self.graph.fill(copy, &mut properties);
            self.children_changed(copy);
        }
        Ok(Duplicate { hook: self.hook_slot(copy_of(self, &map, top)), map })
    }

    /// Gives one occurrence nodes of its own: [duplicates](Self::duplicate) in place, from the
    /// path's first shared node down, until no node along the path is shared. Every path keeps its
    /// id and its settings. The map is empty if nothing was shared.
    pub fn make_unique(&mut self, path: impl ToPath) -> Result<NodeMap> {
        let mut rows: Vec<u32> = self.table.ancestry(self.row(path.to_path(self)?)?).collect();
        let mut map = NodeMap::default();
        while let Some(row) = rows.pop() {
            let node = self.table.node(row);
            if self.graph.topology.is_shared(node) {
                let copy = self.duplicate(self.node_id(node))?;
                let life = |edge: &EdgeId| (edge.0.slot, edge.0.stamp);
                let edges = copy
                    .map
                    .edges
                    .iter()
                    .flat_map(|(a, b)| [(life(a), life(b)), (life(b), life(a))]);
                let edge = self.table.edges[row as usize];
                self.retarget(
                    edge,
                    copy.hook.id().0.slot,
                    &edges.collect(),
                    &mut Parked::default(),
                )?;
                self.reroute_skins(self.edge_id(edge), &copy.map)?;
                map = map.then(copy.map);
            }
        }
        Ok(map)
    }
}
