//! The nodes in a scene that carry one kind of attachment, each with working state.

use std::marker::PhantomData;

use pleach_graph::{Attachment, Field, NodeId, PathRef, Scene};

/// The nodes that have a path and carry an `A`, in order of id, so that runs repeat exactly.
pub(crate) struct Attached<A, S> {
    pub(crate) entries: Vec<(NodeId, S)>,
    /// Every node that carries one, with whether it is in `entries`.
    holders: Vec<(NodeId, bool)>,
    /// Working space, kept so that a refresh does not allocate.
    spare: Vec<(NodeId, S)>,
    structure_revision: Option<u64>,
    attachment_revision: Option<u64>,
    kind: PhantomData<A>,
}

/// What a list finds when it catches up, from least to most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Change {
    None,
    /// The scene's edges have changed, and the entries and their attachments have not.
    Edges,
    Entries,
}

impl<A, S> Default for Attached<A, S> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            holders: Vec::new(),
            spare: Vec::new(),
            structure_revision: None,
            attachment_revision: None,
            kind: PhantomData,
        }
    }
}

impl<A: Attachment, S: Default> Attached<A, S> {
    /// Catches up with the scene. A node that stays keeps its state.
    pub(crate) fn refresh(&mut self, scene: &Scene) -> Change {
        let differs = |known: &mut Option<u64>, now| known.replace(now) != Some(now);
        let is_rewired = differs(&mut self.structure_revision, scene.structure_revision());
        let mut is_changed =
            differs(&mut self.attachment_revision, scene.attachment_revision::<A>());
        if is_changed {
            self.holders.clear();
            self.holders.extend(scene.attachments::<A>().map(|(node, _)| (node, false)));
            self.holders.sort_unstable_by_key(|&(node, _)| node);
        } else if !is_rewired {
            return Change::None;
        }
        for (node, is_entered) in &mut self.holders {
            let has_path = has_path(scene, *node);
            is_changed |= std::mem::replace(is_entered, has_path) != has_path;
        }
        if !is_changed {
            return Change::Edges;
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
        let mut known = self.spare.drain(..).peekable();
        for &(node, _) in self.holders.iter().filter(|(_, is_entered)| *is_entered) {
            while known.next_if(|(gone, _)| *gone < node).is_some() {}
            let kept = known.next_if(|(kept, _)| *kept == node);
            self.entries.push(kept.unwrap_or_else(|| (node, S::default())));
        }
        Change::Entries
    }

    /// Each entry's index and node, with the attachment.
    pub(crate) fn attachments<'a>(
        &self,
        scene: &'a Scene,
    ) -> impl Iterator<Item = (usize, NodeId, &'a A)> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(index, &(node, _))| Some((index, node, attached(scene, node)?)))
    }
}

/// A node's attachment, if both are still there.
#[inline]
pub(crate) fn attached<A: Attachment>(scene: &Scene, node: NodeId) -> Option<&A> {
    scene.node(node).ok()?.attachment()
}

/// The path that stands for a node where motion needs a place in the world.
pub(crate) fn first_path(scene: &Scene, node: NodeId) -> Option<PathRef<'_>> {
    scene.node(node).ok()?.first_path()
}

pub(crate) fn has_path(scene: &Scene, node: NodeId) -> bool {
    scene.node(node).is_ok_and(|node| node.paths().next().is_some())
}

/// Has the step that is being recorded, if any, put back a field that motion will go on to change.
pub(crate) fn restore_on_undo(scene: &mut Scene, node: NodeId, field: Field) {
    if let Ok(mut node) = scene.edit(node) {
        node.restore_on_undo(field);
    }
}
