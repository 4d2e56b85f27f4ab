//! Reading a node.

use pleach_math::{Aabb, Angle, Transform};

use super::{PathRef, Scene};
use crate::content::Particles;
use crate::id::{EdgeIndex, NodeIndex};
use crate::{
    Appearance, Attachment, Content, Control, EdgeId, Error, Local, NodeId, NodeLabel, Particle,
    PathId, Result, ToEdge,
};

/// A live node, to read.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) node: NodeIndex,
}

/// An edge and the nodes that it joins.
#[derive(Clone, Copy, Debug)]
pub struct Edge<'a> {
    /// The edge.
    pub id: EdgeId,
    /// The node that it leaves.
    pub parent: NodeRef<'a>,
    /// The node that it enters.
    pub child: NodeRef<'a>,
}

impl Scene {
    /// A node, to read.
    #[inline]
    pub fn node(&self, node: impl Into<NodeId>) -> Result<NodeRef<'_>> {
        Ok(self.node_at(self.node_slot(node.into())?))
    }

    /// An edge, to read.
    pub fn edge(&self, edge: impl ToEdge) -> Result<Edge<'_>> {
        Ok(self.edge_ref(self.edge_slot(edge.to_edge(self)?)?))
    }

    #[inline]
    pub(crate) fn node_at(&self, node: NodeIndex) -> NodeRef<'_> {
        NodeRef { scene: self, node }
    }

    pub(super) fn edge_ref(&self, edge: EdgeIndex) -> Edge<'_> {
        let ends = self.graph.topology.ends(edge);
        let parent = self.node_at(ends.parent);
        let child = self.node_at(ends.child);
        Edge { id: self.edge_id(edge), parent, child }
    }
}

impl<'a> NodeRef<'a> {
    /// Its id.
    #[inline]
    pub fn id(self) -> NodeId {
        self.scene.node_id(self.node)
    }

    /// Its name.
    pub fn name(self) -> Option<&'a str> {
        self.scene.graph.names.get(self.node).map(|name| &**name)
    }

    /// How a message names it.
    pub fn label(self) -> NodeLabel {
        self.scene.label(self.node)
    }

    /// A word or two for what it mainly is: its content, or else its control or its transform.
    pub fn kind(self) -> &'static str {
        self.content().kind().unwrap_or_else(|| match (self.control(), self.local()) {
            (Some(Control::Switch(_)), _) => "switch",
            (Some(Control::Lod(_)), _) => "levels of detail",
            (Some(Control::Billboard(_)), _) => "billboard",
            (Some(Control::OnScreen(_)), _) => "on screen",
            (None, Local::Translation(_)) => "translation",
            (None, Local::Rotation { .. }) => "rotation",
            (None, Local::Scale(_)) => "scale",
            (None, Local::Joint(_)) => "joint",
            (None, Local::Trs(_) | Local::Pivoted { .. } | Local::Matrix(_)) => "group",
        })
    }

    /// Whether it is the scene's root.
    pub fn is_root(self) -> bool {
        self.node == NodeIndex::ROOT
    }

    /// The application's own number.
    pub fn tag(self) -> Option<u64> {
        self.scene.graph.tags.get(&self.node).copied()
    }

    /// Its transform relative to a parent, in the form that it was given.
    pub fn local(self) -> Local {
        self.scene.graph.locals.get(self.node)
    }

    /// Its transform relative to a parent, as a matrix. Only a path has a world transform.
    pub fn transform(self) -> Transform {
        self.local().to_transform()
    }

    /// The angle of a hinge or a rotation node.
    pub fn angle(self) -> Option<Angle> {
        self.local().angle()
    }

    /// The offset of a slider.
    pub fn offset(self) -> Option<f64> {
        self.local().offset()
    }

    /// What it holds.
    #[inline]
    pub fn content(self) -> &'a Content {
        &self.scene.graph.content(self.node).content
    }

    /// The width over the height of its camera's own frame, if that has one.
    pub fn aspect(self) -> Option<f64> {
        self.scene.graph.aspects.get(&self.node).copied()
    }

    /// The box around its own content, in its own space, before any skin or morph.
    #[inline]
    pub fn content_bounds(self) -> Aabb {
        self.scene.graph.bounds(self.node)
    }

    /// Its particles.
    pub fn particles(self) -> &'a [Particle] {
        self.particle_buffer().map_or(&[], |particles| &particles.list)
    }

    #[inline]
    pub(crate) fn particle_buffer(self) -> Option<&'a Particles> {
        let has_some = matches!(self.content(), Content::Particles);
        has_some.then(|| self.scene.graph.particles.get(&self.node)).flatten()
    }

    /// Its own settings, with nothing inherited.
    pub fn appearance(self) -> &'a Appearance {
        self.scene.graph.appearance(self.node)
    }

    /// What makes it a switch, levels of detail or a billboard.
    pub fn control(self) -> Option<&'a Control> {
        self.scene.graph.control(self.node)
    }

    /// Its attachment of one type.
    pub fn attachment<T: Attachment>(self) -> Option<&'a T> {
        self.scene.attachments.get(self.node)
    }

    /// The [name](std::any::type_name) of the type of each of its attachments, in no particular
    /// order.
    pub fn attachment_types(self) -> impl Iterator<Item = &'static str> {
        self.scene.attachments.type_names(self.node)
    }

    /// The edges to its children, in order.
    pub fn children(self) -> impl Iterator<Item = Edge<'a>> + Clone {
        self.scene.graph.topology.child_edges(self.node).map(|edge| self.scene.edge_ref(edge))
    }

    /// The edges from its parents. A parent that holds it twice has two.
    pub fn parents(self) -> impl Iterator<Item = Edge<'a>> + Clone {
        self.scene.graph.topology.parent_edges(self.node).map(|edge| self.scene.edge_ref(edge))
    }

    /// The node itself and every node below it, once each, in preorder.
    pub fn subgraph(self) -> impl Iterator<Item = NodeRef<'a>> {
        self.scene.graph.topology.subgraph(self.node).map(|node| self.scene.node_at(node))
    }

    /// Whether more than one edge leads to it.
    pub fn is_shared(self) -> bool {
        self.scene.graph.topology.is_shared(self.node)
    }

    /// The paths that end at it, in no particular order. A detached node has none.
    pub fn paths(self) -> impl Iterator<Item = PathRef<'a>> + Clone {
        let rows = self.scene.table.rows_of_node(&self.scene.graph.topology, self.node);
        rows.map(|row| self.scene.path_at(row))
    }

    /// The path that goes through its first parent, that parent's first, and so on. Edits elsewhere
    /// and undo leave it the same.
    #[inline]
    pub fn first_path(self) -> Option<PathRef<'a>> {
        let row = self.scene.table.first_row(&self.scene.graph.topology, self.node, |_| None)?;
        Some(self.scene.path_at(row))
    }

    /// The number of paths that end at it.
    pub fn path_count(self) -> usize {
        self.scene.table.path_count(&self.scene.graph.topology, self.node)
    }

    #[inline]
    pub(crate) fn only_path(self) -> Result<PathId> {
        let several = || Error::NotOnePath { node: self.label(), paths: self.path_count() };
        Ok(self.scene.path_id(self.scene.only_row(self.node).ok_or_else(several)?))
    }

    pub(crate) fn only_edge(self) -> Result<EdgeId> {
        let mut edges = self.scene.graph.topology.parent_edges(self.node);
        match (edges.next(), edges.next()) {
            (Some(edge), None) => Ok(self.scene.edge_id(edge)),
            _ => Err(Error::NotOneParent { node: self.label(), parents: self.parents().count() }),
        }
    }
}

impl From<NodeRef<'_>> for NodeId {
    fn from(node: NodeRef<'_>) -> Self {
        node.id()
    }
}

impl std::fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.label())
    }
}
