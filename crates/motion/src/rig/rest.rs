//! The values that a rig's targets rest at, as numbers. The graph keeps them, beneath the pose.

use foldhash::HashMap;
use pleach_graph::{NodeId, NodeRef, Scene};

use super::Rest;
use super::library::Slot;
use crate::Property;
use crate::clip::Value;

/// Reads slots at rest. It notes whom each node inherits from, so that a chain is climbed once.
#[derive(Default)]
pub(super) struct RestReader {
    sources: HashMap<(NodeId, Property), NodeId>,
    climbed: Vec<NodeId>,
}

impl RestReader {
    /// Forgets what it has noted, which any edit may have made wrong.
    pub(super) fn clear(&mut self) {
        self.sources.clear();
    }

    /// The value, unless the node is gone or has become a kind that has none.
    pub(super) fn read(&mut self, scene: &Scene, slot: Slot) -> Option<Value> {
        let source = self.source(scene, scene.node(slot.node).ok()?, slot.property)?;
        let mut value = slot.property.read_rest(source)?;
        value.resize(slot.width, 0.0);
        Some(value)
    }

    fn source<'a>(
        &mut self,
        scene: &'a Scene,
        mut node: NodeRef<'a>,
        property: Property,
    ) -> Option<NodeRef<'a>> {
        while property.is_inherited(node)
            && let Some(edge) = node.parents().next()
        {
            self.climbed.push(node.id());
            let known = self.sources.get(&(node.id(), property));
            node = known.map_or(Ok(edge.parent), |&source| scene.node(source)).ok()?;
        }
        self.sources.extend(self.climbed.drain(..).map(|heir| ((heir, property), node.id())));
        Some(node)
    }

    pub(super) fn describe(&mut self, scene: &Scene, slot: Slot) -> Rest {
        let Slot { node, property, width } = slot;
        let value = self.read(scene, slot).map_or_else(|| vec![0.0; width], Value::into_vec);
        let inherits = scene.node(node).is_ok_and(|node| property.is_unset(node));
        Rest { node, property, value, inherits }
    }
}

impl Rest {
    pub(super) fn slot(&self) -> Slot {
        Slot { node: self.node, property: self.property, width: self.value.len() }
    }

    /// Gives the node this value at rest. Any other that it has now stays, as its pose.
    pub(super) fn apply(&self, scene: &mut Scene) {
        let Self { node, property, inherits, .. } = *self;
        let Ok(mut edit) = scene.edit(node) else { return };
        let Some(mut pose) = property.read_rest(edit.get()) else { return };
        pose.resize(self.value.len(), 0.0);
        let is_unset = property.is_unset(edit.get());
        match (inherits, is_unset) {
            (true, true) => return,
            (false, false) if pose[..] == self.value[..] => return,
            (true, false) => property.inherit(&mut edit),
            (false, _) => property.write(&mut edit, &self.value),
        }
        if !is_unset && let Ok(mut node) = scene.animate(node, property.field()) {
            property.write(&mut node, &pose);
        }
    }
}
