//! Copies of subgraphs, for when occurrences need poses of their own.

use super::Scene;
use super::presets::Presets;
use crate::id::{EdgeIndex, NodeIndex, Row};
use crate::store::{Index, Map};
use crate::table::Parked;
use crate::topology::Ends;
use crate::{EdgeId, Hook, NodeId, NodeMap, PathId, Result, ToPath};

/// A copy of a subgraph, not attached yet.
#[derive(Debug)]
#[non_exhaustive]
pub struct Duplicate {
    /// The copy's top node.
    pub hook: Hook,
    /// From the original's nodes to the copy's.
    pub map: NodeMap,
}

/// What [`Scene::make_unique`] has just done: pointed an edge at a copy of its child.
#[derive(Debug)]
pub struct Unshared {
    /// The edge.
    pub edge: EdgeId,
    /// From the nodes that it led to, which live on under their other parents, to the copies.
    pub map: NodeMap,
    first_paths: Map<NodeId, PathId>,
}

impl Unshared {
    /// What was the [first path](crate::NodeRef::first_path) to a node that has been copied.
    pub fn first_path_before(&self, original: NodeId) -> Option<PathId> {
        self.first_paths.get(&original).copied()
    }
}

impl Scene {
    /// Copies a node and all below it, at rest. The copy keeps the sharing inside it, and shares its
    /// meshes, materials and textures with the original.
    ///
    /// When it is first attached, its paths get the settings that the original's have. Of a node that
    /// occurs several times, those are the settings that all its occurrences agree on.
    pub fn duplicate(&mut self, node: impl Into<NodeId>) -> Result<Duplicate> {
        let top = self.node_slot(node.into())?;
        let presets = self.common_settings(self.table.rows_of_node(&self.graph.topology, top));
        Ok(self.duplicate_with(top, presets))
    }

    /// [Duplicates](Self::duplicate) the node that a path ends at, with that occurrence's settings.
    pub fn duplicate_occurrence(&mut self, path: impl ToPath) -> Result<Duplicate> {
        let row = self.row(path.to_path(self)?)?;
        let presets = self.common_settings([row].into_iter());
        Ok(self.duplicate_with(self.table.node(row), presets))
    }

    fn duplicate_with(&mut self, top: NodeIndex, presets: Presets) -> Duplicate {
        let originals: Vec<NodeIndex> = self.graph.topology.subgraph(top).collect();
        let map = self.copy_topology(&originals);
        let mut attachments = Vec::new();
        for &original in &originals {
            let copy = self.copy_of(&map, original);
            let mut properties = self.graph.rest_properties(original);
            let skin = properties.details.iter_mut().flat_map(|details| &mut details.skin);
            skin.for_each(|skin| skin.remap(&map));
            self.graph.fill(copy, &mut properties);
            self.children_changed(copy);
            if self.graph.detailed.contains(original) {
                attachments
                    .extend(self.attachments.of_node(original).map(|own| (copy, own.copy())));
                let waiting = self.presets.get(&original).cloned().unwrap_or_default();
                self.set_presets(copy, waiting.remapped(&map));
            }
        }
        let copy = self.copy_of(&map, top);
        let hook = self.hook_slot(copy);
        self.set_presets(copy, presets.remapped(&map));
        attachments.iter_mut().for_each(|(_, value)| value.remap(&map));
        self.attach_to_new_nodes(attachments.into_iter());
        Duplicate { hook, map }
    }

    /// Makes a node for each original and an edge for each between them. They hold nothing yet.
    fn copy_topology(&mut self, originals: &[NodeIndex]) -> NodeMap {
        let mut map = NodeMap::default();
        map.nodes.reserve(originals.len());
        map.edges.reserve(originals.len());
        for &original in originals {
            let copy = self.graph.topology.new_node();
            map.nodes.insert(self.node_id(original), self.node_id(copy));
        }
        for &original in originals {
            let parent = self.copy_of(&map, original);
            let mut edge = self.graph.topology.first_child_edge(original);
            while edge != EdgeIndex::NONE {
                let child = self.copy_of(&map, self.graph.topology.ends(edge).child);
                let copy = self.graph.topology.new_edge(Ends { parent, child }, EdgeIndex::NONE);
                map.edges.insert(self.edge_id(edge), self.edge_id(copy));
                edge = self.graph.topology.next_sibling(edge);
            }
        }
        map
    }

    fn copy_of(&self, map: &NodeMap, original: NodeIndex) -> NodeIndex {
        map.node(self.node_id(original)).slot()
    }

    /// Gives one occurrence nodes of its own: [duplicates](Self::duplicate) in place, from the
    /// path's first shared node down, until no node along the path is shared. Every path keeps its
    /// id and its settings, and skins, clips and behaviours stay with the occurrences that they name.
    /// The map is empty if nothing was shared.
    pub fn make_unique(&mut self, path: impl ToPath) -> Result<NodeMap> {
        let mut rows: Vec<Row> = self.table.ancestry(self.row(path.to_path(self)?)?).collect();
        let mut map = NodeMap::default();
        while let Some(row) = rows.pop() {
            if self.graph.topology.is_shared(self.table.node(row)) {
                map = map.then(self.unshare(self.table.edge(row))?);
            }
        }
        Ok(map)
    }

    /// Points an edge at a copy of its child.
    fn unshare(&mut self, edge: EdgeIndex) -> Result<NodeMap> {
        let original = self.graph.topology.ends(edge).child;
        let Duplicate { hook, map } = self.duplicate_with(original, Presets::default());
        let kinds = self.attachments.kinds();
        let first_paths =
            if kinds.is_empty() { Map::default() } else { self.first_paths(original) };

        let swaps = map.edges.iter().flat_map(|(a, b)| [(a.key, b.key), (b.key, a.key)]);
        self.retarget(edge, hook.id().slot(), &swaps.collect(), &mut Parked::default())?;

        let change = Unshared { edge: self.edge_id(edge), map, first_paths };
        self.reroute_skins(change.edge, &change.map)?;
        kinds.into_iter().for_each(|kind| (kind.on_unshared)(self, &change));
        Ok(change.map)
    }

    fn first_paths(&self, top: NodeIndex) -> Map<NodeId, PathId> {
        let topology = &self.graph.topology;
        let mut rows = Map::default();
        for node in topology.subgraph(top) {
            let row = self.table.first_row(topology, node, |above| rows.get(&above).copied());
            rows.extend(row.map(|row| (node, row)));
        }
        rows.into_iter().map(|(node, row)| (self.node_id(node), self.path_id(row))).collect()
    }
}
