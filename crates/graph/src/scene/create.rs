//! Turns builders into nodes, and frees nodes that have lost their last owner.

use super::Scene;
use super::build::{Children, Draft, Origin};
use crate::id::{EdgeIndex, NodeIndex};
use crate::store::Index;
use crate::topology::Ends;
use crate::{Child, Error, Hook, Node, NodeLabel, Result};

/// A new node, and the children that it has yet to be given, last first.
pub(super) type Unbuilt = (NodeIndex, Children);

/// A node that is ready to be given a parent.
#[derive(Clone, Copy)]
pub(super) struct Created {
    pub(super) node: NodeIndex,
    /// The number of nodes, if they are all new. They are then a tree, and can make no cycle.
    pub(super) tree_size: Option<usize>,
}

impl Scene {
    /// Puts a subgraph in the scene without attaching it. The hook keeps it alive, and can be given
    /// to any number of parents.
    pub fn insert(&mut self, node: impl Into<Child>) -> Result<Hook> {
        let created = self.create(&mut node.into())?;
        Ok(self.hook_slot(created.node))
    }

    /// Makes a child's nodes, or none of them. The child is left hollow: taking it by reference
    /// spares moving the builder, which is large.
    #[inline(always)]
    pub(super) fn create(&mut self, child: &mut Child) -> Result<Created> {
        match &mut child.0 {
            Origin::Existing { node, .. } => {
                Ok(Created { node: self.existing_child(*node)?, tree_size: None })
            }
            Origin::New(builder) => {
                let node = self.create_node(builder)?;
                if builder.children.0.is_empty() {
                    return Ok(Created { node, tree_size: Some(1) });
                }
                let tree_size = self.create_below(node, builder).inspect_err(|_| {
                    self.unbuilt.clear();
                    self.free_if_unowned(node);
                })?;
                Ok(Created { node, tree_size })
            }
        }
    }

    fn existing_child(&self, node: crate::NodeId) -> Result<NodeIndex> {
        match self.node_slot(node)? {
            NodeIndex::ROOT => Err(Error::RootAsChild),
            node => Ok(node),
        }
    }

    #[inline(always)]
    fn create_node(&mut self, builder: &mut Node) -> Result<NodeIndex> {
        let draft = &mut builder.draft;
        if draft.full.is_some() || !draft.plain.is_valid() {
            return self.create_full_node(draft);
        }
        let node = self.graph.topology.new_node();
        self.graph.locals.write(node, &draft.plain.trs);
        self.graph.fill_body(node, &mut draft.plain.body);
        Ok(node)
    }

    fn create_full_node(&mut self, draft: &mut Draft) -> Result<NodeIndex> {
        let full = draft.full();
        if let Err(fault) = full.fault.take().map_or_else(|| full.properties.validate(), Err) {
            let name = full.properties.details.take().and_then(|details| details.name);
            return Err(fault.at(NodeLabel { id: None, name }));
        }
        let node = self.graph.topology.new_node();
        self.graph.fill(node, &mut full.properties);
        if !full.attachments.is_empty() {
            self.attach_to_new_nodes(full.attachments.drain(..).map(|value| (node, value)));
        }
        Ok(node)
    }

    /// Creates in preorder, so that nodes lie in the order in which their rows will.
    fn create_below(&mut self, top: NodeIndex, builder: &mut Node) -> Result<Option<usize>> {
        let mut tree_size = Some(1);
        let take_children = |builder: &mut Node| {
            builder.children.0.reverse();
            std::mem::take(&mut builder.children)
        };
        let mut parent = top;
        let mut children = take_children(builder);
        loop {
            let Some(Child(origin)) = children.0.last_mut() else {
                self.children_changed(parent);
                let Some(outer) = self.unbuilt.pop() else { return Ok(tree_size) };
                (parent, children) = outer;
                continue;
            };
            let (child, grandchildren) = match origin {
                Origin::New(builder) => {
                    tree_size = tree_size.map(|size| size + 1);
                    (self.create_node(builder)?, take_children(builder))
                }
                Origin::Existing { node, .. } => {
                    tree_size = None;
                    (self.existing_child(*node)?, Children::default())
                }
            };
            children.0.truncate(children.0.len() - 1);
            self.graph.topology.new_edge(Ends { parent, child }, EdgeIndex::NONE);
            if !grandchildren.0.is_empty() {
                self.unbuilt.push((parent, children));
                parent = child;
                children = grandchildren;
            }
        }
    }

    /// Frees a node if it has no parent and no hook, and then whatever only it held.
    pub(super) fn free_if_unowned(&mut self, node: NodeIndex) {
        let is_unowned = |scene: &Self, node| {
            scene.graph.topology.first_parent_edge(node) == EdgeIndex::NONE
                && node != NodeIndex::ROOT
                && !scene.hooks.holds(node)
        };
        let mut next = Some(node).filter(|&node| is_unowned(self, node));
        while let Some(node) = next {
            while let edge = self.graph.topology.first_child_edge(node)
                && edge != EdgeIndex::NONE
            {
                let child = self.graph.topology.disconnect(edge).child;
                self.graph.free_edge(edge);
                if is_unowned(self, child) {
                    self.scratch_nodes.push(child);
                }
            }
            if self.graph.clear(node) {
                self.attachments.clear(node);
                self.presets.remove(&node);
            }
            self.graph.topology.nodes.remove(node);
            self.pending.rewired();
            next = self.scratch_nodes.pop();
        }
    }
}
