//! The scene: a graph, its table, and the edits that keep the two in step.

mod attachment;
mod build;
mod collision_shapes;
mod create;
mod deform;
mod duplicate;
mod edges;
mod history;
mod ids;
mod images;
mod inspection;
mod lookup;
mod near_names;
mod node_mut;
mod node_ref;
mod node_transform;
mod path;
mod presets;
mod rest;
mod scalars;
mod setters;
mod snapshot;
mod structure;
mod update;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

pub use attachment::Attachment;
use attachment::Attachments;
pub use build::{Axes, Child, Node, Separator};
use deform::MeshPoses;
pub(crate) use deform::{MeshPose, invertible};
pub use duplicate::{Duplicate, Unshared};
pub use history::HistoryMark;
use history::{History, Reversal};
pub use ids::{ToEdge, ToPath};
pub use lookup::Names;
pub use node_mut::NodeMut;
pub use node_ref::{Edge, NodeRef};
pub use path::{PathMut, PathRef};
use pleach_math::Axis;
use presets::Presets;
use structure::Bookmark;
pub use structure::Keep;
use update::Pending;
pub use update::UpdateStats;

use crate::graph::{Graph, Properties};
use crate::hook::Hooks;
use crate::id::{NodeIndex, Row};
use crate::store::{Map, Set};
use crate::table::Table;
use crate::topology::Search;
use crate::{Hook, NodeId, PathId, Result};

/// A graph of nodes, in which a node may have many parents.
///
/// Edit it, then call [`update`](Self::update) for a [`View`](crate::View) to draw or query.
pub struct Scene {
    id: u32,
    pub(crate) graph: Graph,
    pub(crate) table: Table,
    pub(crate) poses: MeshPoses,
    pending: Pending,
    attachments: Attachments,
    /// For the top node of each duplicate that has had no path yet.
    presets: Map<NodeIndex, Presets>,
    /// The scene has followed every replacement of an image up to this revision.
    images_seen: u64,
    hooks: Hooks,
    history: History,
    search: Search,
    /// Where the last `add_at` left off.
    bookmark: Option<Bookmark>,
    /// Working space for edits, kept so that they do not allocate.
    scratch_nodes: Vec<NodeIndex>,
    scratch_rows: Vec<Row>,
    unbuilt: Vec<create::Unbuilt>,
    up: Axis,
    path_budget: usize,
    threaded: bool,
    pub(crate) last_update: UpdateStats,
}

/// How many of each thing a scene holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Live nodes, attached or not, the root included.
    pub nodes: usize,
    /// Edges between them.
    pub edges: usize,
    /// Paths, the root's included.
    pub paths: usize,
    /// Different meshes.
    pub meshes: usize,
    /// Different materials.
    pub materials: usize,
    /// Different images.
    pub images: usize,
}

impl Scene {
    /// The most paths that a scene has unless it is [told otherwise](Self::set_path_budget).
    pub const DEFAULT_PATH_BUDGET: usize = 1 << 24;

    /// A scene with only a root, and +Y up.
    pub fn new() -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let mut graph = Graph::default();
        let root = graph.topology.new_node();
        graph.fill(root, &mut Properties::default());
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            table: Table::new(&graph),
            graph,
            poses: MeshPoses::default(),
            pending: Pending::new(),
            attachments: Attachments::default(),
            presets: Map::default(),
            images_seen: 0,
            hooks: Hooks::default(),
            history: History::default(),
            search: Search::default(),
            bookmark: None,
            scratch_nodes: Vec::new(),
            scratch_rows: Vec::new(),
            unbuilt: Vec::new(),
            up: Axis::Y,
            path_budget: Self::DEFAULT_PATH_BUDGET,
            threaded: true,
            last_update: UpdateStats::default(),
        }
    }

    /// The node that every path starts from. It always lives, and has no parent.
    #[inline]
    pub fn root(&self) -> NodeId {
        self.node_id(NodeIndex::ROOT)
    }

    /// The path of no edges, which ends at the root.
    pub fn root_path(&self) -> PathId {
        self.path_id(Row::ROOT)
    }

    /// A hold on a node that keeps it alive with no parent.
    pub fn hook(&mut self, node: impl Into<NodeId>) -> Result<Hook> {
        let node = self.node_slot(node.into())?;
        Ok(self.hook_slot(node))
    }

    /// The axis that cameras, grids and files treat as up.
    pub fn up(&self) -> Axis {
        self.up
    }

    /// Sets the axis that is up. Nothing moves.
    pub fn set_up(&mut self, up: Axis) {
        self.log_up();
        self.up = up;
        self.pending.touch();
    }

    /// The most paths that an edit may leave the scene with.
    pub fn path_budget(&self) -> usize {
        self.path_budget
    }

    /// Sets the most paths that an edit may leave the scene with: from as many as it has, up to
    /// 2³⁰. A few dozen nodes can make more paths than any memory holds; the budget turns that into
    /// a quick error.
    pub fn set_path_budget(&mut self, paths: usize) {
        let new = paths.min(1 << 30).max(self.table.slots().len());
        let old = std::mem::replace(&mut self.path_budget, new);
        if new != old {
            self.log(&[], Reversal::PathBudget(old));
        }
    }

    /// Says whether large updates may use as many threads as the current rayon pool has, as they do
    /// by default. Inside a pool, they are that pool's. The results are the same either way.
    pub fn set_threaded(&mut self, threaded: bool) {
        self.threaded = threaded;
    }

    /// Every live node, attached or not, in no particular order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        self.graph.topology.nodes.iter().map(|node| self.node_at(node))
    }

    /// Every path, in no particular order.
    pub fn paths(&self) -> impl Iterator<Item = PathRef<'_>> {
        self.table.slots().iter().map(|row| self.path_at(row))
    }

    /// Every attachment of one type with its node, in no particular order.
    pub fn attachments<T: Attachment>(&self) -> impl Iterator<Item = (NodeId, &T)> {
        self.attachments.all().map(|(node, value)| (self.node_id(node), value))
    }

    /// A number that changes whenever an attachment of one type is added, taken off or borrowed to
    /// be changed, for caches of them.
    pub fn attachment_revision<T: Attachment>(&self) -> u64 {
        self.attachments.revision::<T>()
    }

    /// A number that changes whenever an edge is made, removed or moved, for caches of structure.
    pub fn structure_revision(&self) -> u64 {
        self.pending.rewirings
    }

    /// How many of each thing the scene holds.
    pub fn counts(&self) -> Counts {
        let parts = || self.graph.contents.values().flat_map(|stored| stored.content.parts());
        let stored_parts = self.graph.contents.values().flat_map(|stored| &stored.parts);
        let settings = || self.graph.appearances.values().chain(self.table.settings.values());
        let materials = || {
            let of_parts = parts().flat_map(|part| &part.material);
            of_parts.chain(settings().flat_map(|own| &own.material))
        };
        let textures = settings().flat_map(|own| own.texture.as_deref());
        let textures = textures.chain(materials().flat_map(|material| material.textures()));
        Counts {
            nodes: self.graph.topology.nodes.len(),
            edges: self.graph.topology.edges.len(),
            paths: self.table.slots().len(),
            meshes: stored_parts.map(|part| &part.mesh).collect::<Set<_>>().len(),
            materials: materials().map(Arc::as_ptr).collect::<Set<_>>().len(),
            images: textures.map(|texture| texture.image.id()).collect::<Set<_>>().len(),
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Scene").field(&self.counts()).finish()
    }
}
