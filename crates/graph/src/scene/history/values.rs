//! The values that a step overwrote. Each is saved once, however often the step sets it.

use std::any::TypeId;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use pleach_math::Axis;

use crate::field::Fields;
use crate::graph::Properties;
use crate::id::NodeIndex;
use crate::scene::attachment::{Boxed, Kind};
use crate::store::Map;
use crate::{Field, Hook, Image, NodeMut, Pixels, Scene};

#[derive(Default)]
pub(super) struct Values {
    nodes: Map<NodeIndex, SavedNode>,
    attachments: Map<(NodeIndex, TypeId), SavedAttachment>,
    images: Map<Image, Arc<Pixels>>,
    up: Option<Axis>,
}

/// A node is saved whole when it is borrowed, so that its setters need not know of the history. The
/// end of the step [settles](Scene::settle) which fields it changed.
struct SavedNode {
    _hook: Hook,
    /// What undo puts back.
    fields: Fields,
    /// Those that it puts back even though the step left them alone.
    forced: Fields,
    rest: Properties,
    /// What it showed, if it was posed.
    pose: Option<Box<Properties>>,
}

/// Attachments cannot be compared, so one that was borrowed to be changed counts as changed.
struct SavedAttachment {
    _hook: Hook,
    kind: Kind,
    before: Option<Boxed>,
    after: Option<Boxed>,
}

impl Values {
    pub(super) fn is_empty(&self) -> bool {
        let Self { nodes, attachments, images, up } = self;
        nodes.is_empty() && attachments.is_empty() && images.is_empty() && up.is_none()
    }

    /// Takes on what later edits saved. Of two values for one thing, the earlier is kept.
    pub(super) fn join(&mut self, later: Self) {
        later.nodes.into_iter().for_each(|(node, saved)| self.join_node(node, saved));
        for (key, saved) in later.attachments {
            match self.attachments.entry(key) {
                Entry::Occupied(earlier) => earlier.into_mut().after = saved.after,
                Entry::Vacant(entry) => _ = entry.insert(saved),
            }
        }
        for (image, pixels) in later.images {
            self.images.entry(image).or_insert(pixels);
        }
        self.up = self.up.or(later.up);
    }

    fn join_node(&mut self, node: NodeIndex, mut saved: SavedNode) {
        if let Some(earlier) = self.nodes.remove(&node) {
            saved.rest.copy_fields(&earlier.rest, earlier.fields);
            saved.fields |= earlier.fields;
            saved.forced |= earlier.forced;
            saved.pose = earlier.pose.or(saved.pose);
        }
        self.nodes.insert(node, saved);
    }
}

impl NodeMut<'_> {
    /// Makes undoing the step that is being recorded put a field back as it is now, even if the
    /// step leaves it alone. It is for a step that sets a node moving.
    pub fn restore_on_undo(&mut self, field: Field) -> &mut Self {
        let saved = self.scene.recorded_values().and_then(|step| step.nodes.get_mut(&self.node));
        saved.into_iter().for_each(|saved| saved.forced |= field.into());
        self
    }
}

/// Saving. Each does nothing unless a step is being recorded.
impl Scene {
    fn recorded_values(&mut self) -> Option<&mut Values> {
        self.history.recording.as_mut().map(|step| &mut step.values)
    }

    #[cold]
    pub(in crate::scene) fn log_properties(&mut self, node: NodeIndex) {
        let is_whole = |saved: &SavedNode| saved.fields.is_all();
        if self.recorded_values().is_none_or(|step| step.nodes.get(&node).is_some_and(is_whole)) {
            return;
        }
        let is_posed = !self.graph.rests.posed(node).is_empty();
        let saved = SavedNode {
            _hook: self.hook_slot(node),
            fields: Fields::all(),
            forced: Fields::empty(),
            rest: self.graph.rest_properties(node),
            pose: is_posed.then(|| Box::new(self.graph.properties(node))),
        };
        if let Some(step) = self.recorded_values() {
            step.join_node(node, saved);
        }
    }

    pub(in crate::scene) fn log_attachment(&mut self, node: NodeIndex, kind: Kind) {
        if self.recorded_values().is_none_or(|step| step.attachments.contains_key(&(node, kind.id)))
        {
            return;
        }
        let before = self.attachments.get_any(node, kind.id).map(|value| value.copy());
        let saved = SavedAttachment { _hook: self.hook_slot(node), kind, before, after: None };
        if let Some(step) = self.recorded_values() {
            step.attachments.insert((node, kind.id), saved);
        }
    }

    pub(in crate::scene) fn log_image(&mut self, image: &Image) {
        if let Some(step) = self.recorded_values() {
            step.images.entry(image.clone()).or_insert_with(|| image.pixels().0);
        }
    }

    pub(in crate::scene) fn log_up(&mut self) {
        let up = self.up;
        if let Some(step) = self.recorded_values() {
            step.up.get_or_insert(up);
        }
    }
}

impl Scene {
    /// Narrows what a step saved to what it has changed.
    pub(super) fn settle(&self, values: &mut Values) {
        values.nodes.retain(|&node, saved| {
            let rest = self.graph.rest_properties(node);
            let mut changed = saved.rest.differences(&rest);
            // Setting a posed field to the value that it rests at changes only what is shown.
            if let Some(pose) = &saved.pose {
                changed |= pose.differences(&rest) & self.edits_over_pose(node);
            }
            saved.fields &= changed | saved.forced;
            !saved.fields.is_empty()
        });
        values.nodes.shrink_to_fit();
        values.attachments.retain(|&(node, kind), saved| {
            saved.after = self.attachments.get_any(node, kind).map(|value| value.copy());
            saved.before.is_some() || saved.after.is_some()
        });
        values.up.take_if(|up| *up == self.up);
    }

    pub(super) fn restore(&mut self, values: Values) {
        values.up.into_iter().for_each(|up| self.set_up(up));
        values.images.into_iter().for_each(|(image, pixels)| self.replace_image(&image, pixels));
        values.nodes.iter().for_each(|(&node, saved)| self.restore_node(node, saved));

        let mut replaced = Vec::new();
        for ((node, kind), mut saved) in values.attachments {
            let restored = match (self.attachments.get_any(node, kind), &saved.after) {
                (Some(present), Some(after)) => present.undone(saved.before.take(), &**after),
                _ => saved.before.take(),
            };
            replaced.push((node, self.swap_attachment(node, saved.kind, restored), saved));
        }
        for (node, old, saved) in replaced {
            self.announce(node, saved.kind, old.as_deref());
        }
    }

    fn restore_node(&mut self, node: NodeIndex, saved: &SavedNode) {
        self.log_properties(node);
        let posed = saved.fields & self.graph.rests.posed(node);
        let over_pose = posed & self.edits_over_pose(node);
        self.set_rest(node, &saved.rest, saved.fields);
        self.show(node, &saved.rest, saved.fields - posed);
        self.show(node, saved.pose.as_deref().unwrap_or(&saved.rest), over_pose);
    }

    /// The posed fields that show their rest: an edit does so until animation next writes there.
    fn edits_over_pose(&self, node: NodeIndex) -> Fields {
        let shown = self.graph.properties(node);
        self.graph.rests.posed(node) - shown.differences(&self.graph.rest_properties(node))
    }
}
