//! The nodes in a scene that carry one kind of attachment, each with working state.

use std::marker::PhantomData;

use pleach_graph::{Attachment, NodeId, PathRef, Scene};

/// The nodes that have a path and carry an `A`, in order of id, so that runs repeat exactly.
pub(crate) struct Roster<A, S> {
    pub(crate) entries: Vec<(NodeId, S)>,
    nodes: Vec<NodeId>,
    revisions: Option<[u64; 2]>,
    kind: PhantomData<A>,
}

impl<A, S> Default for Roster<A, S> {
    fn default() -> Self {
        Self { entries: Vec::new(), nodes: Vec::new(), revisions: None, kind: PhantomData }
    }
}

impl<A: Attachment, S: Default> Roster<A, S> {
    /// Catches up with the scene, and says whether its edges or any `A` may have changed.
    pub(crate) fn refresh(&mut self, scene: &Scene) -> bool {
        let revisions = Some([scene.structure_revision(), scene.attachment_revision::<A>()]);
        if std::mem::replace(&mut self.revisions, revisions) == revisions {
            return false;
        }
        let carriers = scene.attachments::<A>().map(|(node, _)| node);
        self.nodes.clear();
        self.nodes.extend(carriers.filter(|&node| first_path(scene, node).is_some()));
        self.nodes.sort_unstable();

        self.entries.retain(|(node, _)| self.nodes.binary_search(node).is_ok());
        let mut known = self.entries.iter().map(|(node, _)| node).peekable();
        self.nodes.retain(|node| known.next_if_eq(&node).is_none());
        self.entries.extend(self.nodes.iter().map(|&node| (node, S::default())));
        self.entries.sort_unstable_by_key(|(node, _)| *node);
        true
    }
}

/// A node's attachment, if both are still there.
#[inline]
pub(crate) fn attached<A: Attachment>(scene: &Scene, node: NodeId) -> Option<&A> {
    scene.node(node).ok()?.attachment()
}

/// The path that stands for a node where motion needs a place in the world.
pub(crate) fn first_path(scene: &Scene, node: NodeId) -> Option<PathRef<'_>> {
    scene.node(node).ok()?.paths().next()
}
