//! Adding, removing and moving children.

use pleach_math::Transform;

use super::Scene;
use super::create::Created;
use crate::graph::{Body, Plain};
use crate::id::{EdgeIndex, NodeIndex};
use crate::store::Index;
use crate::table::Parked;
use crate::topology::Ends;
use crate::{Child, EdgeId, Error, Invalid, Local, NodeId, Result, ToEdge};

/// What a node keeps when it is moved to another parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Its local transform, so that it goes where the new parent puts it.
    Local,
    /// Its world transform, so that it stays where it is. The node and both parents must have one
    /// path each, the new one must not flatten space, and the node must not be a joint.
    World,
}

/// An edge whose position is known, to count on from while the structure stays as it is.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    revision: u64,
    parent: NodeIndex,
    position: usize,
    edge: EdgeIndex,
}

impl Scene {
    /// Puts a child under `parent`, after its others, and returns the child's id.
    ///
    /// A builder makes new nodes. An id or a hook shares a node: it gains a parent and keeps those
    /// that it has.
    #[inline(always)]
    pub fn add(&mut self, parent: impl Into<NodeId>, child: impl Into<Child>) -> Result<NodeId> {
        // Once this is inlined, the compiler knows which it is, and never puts a leaf's builder together.
        let parent = parent.into();
        let node = match child.into().into_plain_leaf() {
            Ok(Plain { trs, mut body }) => match self.add_leaf(parent, &mut body) {
                Some(leaf) => {
                    // From registers. A copy that is written in pieces would stall whoever read it.
                    self.graph.locals.write(leaf, &trs);
                    leaf
                }
                None => {
                    self.add_before(parent, &mut Child::leaf(Plain { trs, body }), EdgeIndex::NONE)?
                }
            },
            Err(mut child) => self.add_before(parent, &mut child, EdgeIndex::NONE)?,
        };
        Ok(self.node_id(node))
    }

    /// What most nodes take to be added, but for their transform. It does nothing if more is needed.
    fn add_leaf(&mut self, parent: NodeId, body: &mut Body) -> Option<NodeIndex> {
        let parent = self.node_slot(parent).ok()?;
        let row = self.table.sole_row(&self.graph.topology, parent)?;
        if self.table.slots().len() >= self.path_budget {
            return None;
        }
        let child = self.graph.topology.new_node();
        self.graph.fill_body(child, body);
        self.wire_leaf(Ends { parent, child }, row);
        Some(child)
    }

    /// Puts a child under `parent` at a position among its others. Counting to the position
    /// goes on from the last call's, if that was lower and no edge has changed since.
    pub fn add_at(
        &mut self,
        parent: impl Into<NodeId>,
        position: usize,
        child: impl Into<Child>,
    ) -> Result<NodeId> {
        let parent = self.node_slot(parent.into())?;
        let edge = self.edge_at(parent, position, EdgeIndex::NONE)?;
        let child = self.add_before(self.node_id(parent), &mut child.into(), edge)?;
        let revision = self.structure_revision();
        self.bookmark = Some(Bookmark { revision, parent, position: position + 1, edge });
        Ok(self.node_id(child))
    }

    fn add_before(
        &mut self,
        parent: NodeId,
        child: &mut Child,
        before: EdgeIndex,
    ) -> Result<NodeIndex> {
        let parent = self.node_slot(parent)?;
        let created = self.create(child)?;
        if let Err(error) = self.admit(parent, created, self.table.slots().len()) {
            self.free_if_unowned(created.node);
            return Err(error);
        }
        let edge = self.wire(Ends { parent, child: created.node }, before);
        self.apply_presets(&[edge]);
        Ok(created.node)
    }

    /// Puts several children under `parent`: all of them, or none.
    pub fn add_all<C: Into<Child>>(
        &mut self,
        parent: impl Into<NodeId>,
        children: impl IntoIterator<Item = C>,
    ) -> Result<Vec<NodeId>> {
        let parent = self.node_slot(parent.into())?;
        let mut nodes = Vec::new();
        let mut paths = self.table.slots().len();
        let mut children = children.into_iter();
        let above = self.node_at(parent).path_count();
        // Millions of children take a second to make, and their number may already rule them out.
        let is_hopeless = children.size_hint().0.saturating_mul(above) > self.path_budget;
        let admitted = children.try_for_each(|child| {
            let created = self.create(&mut child.into())?;
            nodes.push(self.node_id(created.node));
            paths =
                self.admit(parent, created, if is_hopeless { self.path_budget } else { paths })?;
            Ok(())
        });
        let children = nodes.iter().map(|node| node.slot());
        if let Err(error) = admitted {
            children.for_each(|child| self.free_if_unowned(child));
            return Err(error);
        }
        let edges: Vec<EdgeIndex> =
            children.map(|child| self.wire(Ends { parent, child }, EdgeIndex::NONE)).collect();
        self.apply_presets(&edges);
        Ok(nodes)
    }

    /// Shares a node with `parent`, as [`add`](Self::add) does, and returns the new edge.
    pub fn link(&mut self, parent: impl Into<NodeId>, child: impl Into<NodeId>) -> Result<EdgeId> {
        let parent = self.node_slot(parent.into())?;
        let created = self.create(&mut child.into().into())?;
        self.admit(parent, created, self.table.slots().len())?;
        let edge = self.wire(Ends { parent, child: created.node }, EdgeIndex::NONE);
        self.apply_presets(&[edge]);
        Ok(self.edge_id(edge))
    }

    /// Removes an edge. Its child is freed, with all that only it held, unless it has another
    /// parent or a [hook](Self::hook).
    pub fn remove(&mut self, edge: impl ToEdge) -> Result<()> {
        let edge = self.edge_slot(edge.to_edge(self)?)?;
        self.unwire(edge);
        Ok(())
    }

    /// Moves an edge to a position among its siblings. No path is cut.
    ///
    /// It counts to the position, so to sort a long list, move each edge to 0, last first.
    pub fn reorder(&mut self, edge: impl ToEdge, position: usize) -> Result<()> {
        let edge = self.edge_slot(edge.to_edge(self)?)?;
        let parent = self.graph.topology.ends(edge).parent;
        let before = self.edge_at(parent, position, edge)?;
        self.rewire(edge, parent, before, &mut Parked::default())
    }

    /// Moves an edge to another parent, after its children. The edge keeps its id, and so do the
    /// paths through it if the old and the new parent have one path each.
    pub fn move_to(
        &mut self,
        edge: impl ToEdge,
        parent: impl Into<NodeId>,
        keep: Keep,
    ) -> Result<()> {
        let edge = self.edge_slot(edge.to_edge(self)?)?;
        let parent = self.node_slot(parent.into())?;
        let child = self.graph.topology.ends(edge).child;
        if keep == Keep::Local {
            return self.rewire(edge, parent, EdgeIndex::NONE, &mut Parked::default());
        }
        let (local, change_of_frame) = self.local_under(edge, parent)?;
        self.rewire(edge, parent, EdgeIndex::NONE, &mut Parked::default())?;
        self.transform_with_rest(child, local, |rest| change_of_frame * rest)
    }

    /// The local transform that would leave an edge's child where it is under `parent`, and the
    /// transform from the old parent's space to the new one's.
    fn local_under(&self, edge: EdgeIndex, parent: NodeIndex) -> Result<(Local, Transform)> {
        let Ends { parent: old_parent, child: node } = self.graph.topology.ends(edge);
        let local = self.graph.locals.get(node);
        if matches!(local, Local::Joint(_)) {
            let fault = Invalid::Rule("a joint cannot keep its world transform");
            return Err(fault.at(self.label(node)));
        }
        // An exploded view must not get into the node's own transform.
        let assembled = |node| -> Result<Transform> {
            Ok(self.table.compose_path(&self.graph.locals, self.path(self.node_id(node))?.row))
        };
        let world = assembled(node)?;
        let frame = assembled(parent)?;
        // The old parent needs one path too: if the node's is by another edge, that would jump.
        let old_frame = assembled(old_parent)?;
        let Some((kept, change)) = frame.relative(&world).zip(frame.relative(&old_frame)) else {
            let flat = "its world transform has no inverse, so no child can keep its own";
            return Err(Invalid::Rule(flat).at(self.label(parent)));
        };
        Ok((local.matching(kept), change))
    }

    /// The edge at `position` under `parent`, not counting `skip`; `NONE` just past the last.
    fn edge_at(&self, parent: NodeIndex, position: usize, skip: EdgeIndex) -> Result<EdgeIndex> {
        let topology = &self.graph.topology;
        let (first, passed) = match self.bookmark {
            Some(mark)
                if (mark.revision, mark.parent, skip)
                    == (self.structure_revision(), parent, EdgeIndex::NONE)
                    && mark.position <= position =>
            {
                (mark.edge, mark.position)
            }
            _ => (topology.first_child_edge(parent), 0),
        };
        let edges = topology.edges_from(first).filter(|&edge| edge != skip);
        let found = edges.chain([EdgeIndex::NONE]).nth(position - passed);
        found.ok_or_else(|| Error::NoSuchPosition {
            parent: self.label(parent),
            position,
            children: topology.child_edges(parent).count(),
        })
    }

    /// Checks that a child can go under `parent` in a scene of `paths` paths, and returns how many
    /// there would be then.
    #[inline(always)]
    pub(super) fn admit(
        &mut self,
        parent: NodeIndex,
        child: Created,
        paths: usize,
    ) -> Result<usize> {
        if child.tree_size.is_none() {
            self.refuse_cycle(parent, child.node)?;
        }
        let topology = &self.graph.topology;
        let added = match self.table.path_count(topology, parent) {
            0 => return Ok(paths),
            above => above.saturating_mul(
                child.tree_size.unwrap_or_else(|| self.search.count_paths(topology, child.node)),
            ),
        };
        if added > self.path_budget.saturating_sub(paths) {
            return Err(Error::TooManyPaths {
                child: self.label(child.node),
                budget: self.path_budget,
            });
        }
        Ok(paths + added)
    }

    pub(super) fn refuse_cycle(&mut self, parent: NodeIndex, child: NodeIndex) -> Result<()> {
        if self.search.reaches(&self.graph.topology, child, parent) {
            return Err(Error::Cycle { parent: self.label(parent), child: self.label(child) });
        }
        Ok(())
    }
}
