//! Turns edits into steps of the history, and keeps animation from writing over them.

pub(crate) mod edit;
pub(crate) mod lights;

use std::collections::HashSet;

use pleach_graph::{Failure, Field, HistoryMark, Local, NodeId, PathId, Scene};
use pleach_viewer::Clock;

use self::edit::Edit;

#[derive(Default)]
pub(crate) struct Editor {
    /// Whether edits of the selection are for that one occurrence.
    pub(crate) only_here: bool,
    /// Whether the user has changed the scene, which the application may not expect.
    pub(crate) has_edited: bool,
    /// Where the last edit left the history, for as long as the pointer stays down.
    gesture: Option<HistoryMark>,
    /// Nodes that the user has placed, which stay so until the time changes.
    held: HashSet<NodeId>,
    /// The time at which they were placed, unless that was since the last update.
    held_at: Option<f64>,
}

impl Editor {
    /// Makes an edit as one step, or as more of the step that this drag began. Returns the path to
    /// select, if that should change.
    pub(crate) fn make(
        &mut self,
        scene: &mut Scene,
        path: PathId,
        edit: Edit,
        is_selected: bool,
    ) -> Result<Option<PathId>, Failure> {
        let label = edit.label(scene.path(path)?.node());
        let places = matches!(edit, Edit::SetTransform(_));
        let only_here = self.only_here && is_selected;
        let before = scene.history_mark();
        let apply = |scene: &mut Scene| edit.apply(scene, path, only_here);
        let selection = if self.gesture == Some(before) {
            scene.continue_recording(&label, apply)?
        } else {
            scene.record(label, apply)?
        };
        self.has_edited = true;
        if scene.history_mark() != before {
            self.gesture = Some(scene.history_mark());
        }
        if places {
            self.held.insert(scene.path(path)?.node().id());
            self.held_at = None;
        }
        Ok(selection)
    }

    pub(crate) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// The transforms of the nodes that the user has placed, to [put back](Self::hold) later.
    pub(crate) fn placed(&self, scene: &Scene) -> Vec<(NodeId, Local)> {
        self.held.iter().filter_map(|&node| Some((node, scene.node(node).ok()?.local()))).collect()
    }

    /// Whether the user has just placed a node that a clip is posing. The clock must stop before the
    /// clip moves on: to put the transform back afterwards would make that moment's pose its rest.
    pub(crate) fn has_placed_posed_node(&self, scene: &Scene) -> bool {
        let mut nodes = self.held.iter().filter_map(|&node| scene.node(node).ok());
        self.held_at.is_none() && nodes.any(|node| node.is_posed(Field::Transform))
    }

    /// Puts back what the user placed and an update has moved. If the clock is running that would
    /// not last, so it is paused; says whether it was.
    pub(crate) fn hold(
        &mut self,
        scene: &mut Scene,
        placed: Vec<(NodeId, Local)>,
        clock: &mut Clock,
    ) -> Result<bool, Failure> {
        if *self.held_at.get_or_insert(clock.seconds()) != clock.seconds() {
            self.held.clear();
            return Ok(false);
        }
        let was_running = clock.is_running();
        for (node, local) in placed {
            if scene.node(node).is_ok_and(|node| node.local() != local) {
                scene.edit(node)?.set_local(local)?;
                clock.set_paused(true);
            }
        }
        Ok(was_running && !clock.is_running())
    }
}

#[cfg(test)]
mod tests;
