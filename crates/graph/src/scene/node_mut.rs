//! Changing a node.

use std::sync::Arc;

use pleach_mesh::IntoMesh;

use super::setters::appearance_setters;
use super::{NodeRef, Scene};
use crate::field::Fields;
use crate::graph::{Properties, validate_aspect};
use crate::id::{EdgeIndex, NodeIndex};
use crate::store::{Index, Map};
use crate::{Appearance, Content, Control, Instances, Invalid, NodeId, Particle, Result, Switch};

/// A live node, to change. Setters chain, and a change reaches every path to the node.
///
/// `set_*` replaces and `*_by` accumulates. A setter refuses NaN and infinity, and a property that
/// the node's kind of transform does not have.
#[derive(Debug)]
pub struct NodeMut<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) node: NodeIndex,
    /// Whether the node is posed, and its rest must follow these edits.
    pub(super) edits_rest: bool,
}

impl Scene {
    /// A node, to change.
    #[inline(always)]
    pub fn edit(&mut self, node: impl Into<NodeId>) -> Result<NodeMut<'_>> {
        let node = self.node_slot(node.into())?;
        if self.history.is_recording() {
            self.log_properties(node);
        }
        let edits_rest = !self.graph.rests.posed(node).is_empty();
        Ok(NodeMut { scene: self, node, edits_rest })
    }

    /// A node, to change what it shows behind the backs of its rest and of the history.
    #[inline(always)]
    pub(super) fn shown_mut(&mut self, node: NodeIndex) -> NodeMut<'_> {
        NodeMut { scene: self, node, edits_rest: false }
    }

    /// Makes a node show some fields of properties that it once had, and so are valid.
    pub(super) fn show(&mut self, node: NodeIndex, from: &Properties, fields: Fields) {
        let details = from.details();
        let mut node = self.shown_mut(node);
        if fields.intersects(Fields::TRANSFORM) {
            let mut local = node.get().local();
            local.copy_fields(&from.local, fields);
            _ = node.set_local(local);
        }
        if fields.intersects(Fields::APPEARANCE) {
            _ = node.change_appearance(fields, |own| own.copy_fields(&from.appearance, fields));
        }
        if fields.contains(Fields::CONTENT) {
            _ = node.set_content(from.content.clone());
            node.set_detail(|scene| &mut scene.graph.particles, details.particles.clone());
            node.content_changed();
        }
        if fields.contains(Fields::NAME) {
            node.set_name(details.name.clone().unwrap_or_default());
        }
        if fields.contains(Fields::TAG) {
            node.set_tag(details.tag);
        }
        if fields.contains(Fields::ASPECT) {
            node.set_detail(|scene| &mut scene.graph.aspects, details.aspect);
        }
        if fields.contains(Fields::CONTROL) {
            _ = node.set_control(details.control.clone());
        }
        if fields.contains(Fields::SKIN) {
            node.replace_skin(details.skin.clone());
        }
        if fields.contains(Fields::MORPH_WEIGHTS) {
            _ = node.set_morph_weights(&details.morph_weights);
        }
    }
}

/// [Appearance](Appearance), which the node's subtree inherits.
impl NodeMut<'_> {
    appearance_setters!();

    /// Shows or hides the node and its subtree.
    pub fn set_visible(&mut self, visible: bool) -> Result<&mut Self> {
        self.change_appearance(Fields::VISIBLE, |own| own.visible = (!visible).then_some(false))
    }

    /// Says whether the node's settings beat those below it.
    pub fn set_overriding(&mut self, overrides: bool) -> Result<&mut Self> {
        self.change_appearance(Fields::OVERRIDES, |own| own.overrides = overrides)
    }

    /// The edit is of the fields that are `named`, and of any others that it changes.
    fn change_appearance(
        &mut self,
        mut named: Fields,
        change: impl FnOnce(&mut Appearance),
    ) -> Result<&mut Self> {
        let mut appearance = self.get().appearance().clone();
        change(&mut appearance);
        self.check(appearance.validate())?;
        if self.edits_rest {
            named |= self.get().appearance().differences(&appearance);
        }
        if !self.retint(&appearance) {
            let graph = &mut self.scene.graph;
            let new = graph.acquire_appearance(&appearance);
            let old = std::mem::replace(&mut graph.holdings[self.node].appearance, new);
            graph.appearances.release(old);
            if new != old {
                self.scene.pending.restyled.note_node(self.node);
            }
        }
        Ok(self.edited(named))
    }

    /// Changes settings in place, if they are this node's alone and only their colour's hue differs.
    /// The node's looks do not hold that, so only its children's can change.
    #[inline]
    fn retint(&mut self, new: &Appearance) -> bool {
        let Scene { graph, pending, .. } = &mut *self.scene;
        let index = graph.holdings[self.node].appearance;
        if !graph.appearances[index].differs_only_in_hue(new) {
            return false;
        }
        let Some(own) = graph.appearances.take_over(index) else { return false };
        own.color = new.color;
        pending.touch();
        if graph.topology.first_child_edge(self.node) != EdgeIndex::NONE {
            pending.restyled.note_node(self.node);
        }
        true
    }
}

/// Content, controls and identity.
impl NodeMut<'_> {
    /// The node as it is now.
    pub fn get(&self) -> NodeRef<'_> {
        self.scene.node_at(self.node)
    }

    /// Replaces the content with a mesh or a primitive.
    pub fn set_mesh(&mut self, mesh: impl IntoMesh) -> Result<&mut Self> {
        let mesh = self.check(mesh.into_mesh().map_err(Invalid::from))?;
        self.set_content(mesh)
    }

    /// Replaces the content with one mesh at many places.
    pub fn set_instances(&mut self, instances: Instances) -> Result<&mut Self> {
        self.set_content(instances)
    }

    /// Replaces the content: a light, a lens, mesh parts, or [nothing](Content::Empty).
    pub fn set_content(&mut self, content: impl Into<Content>) -> Result<&mut Self> {
        let content = content.into();
        self.check(content.validate())?;
        let graph = &mut self.scene.graph;
        let new = graph.acquire_content(&content);
        let old = std::mem::replace(&mut graph.holdings[self.node].content, new);
        graph.contents.release(old);
        if new != old {
            graph.particles.remove(&self.node);
            self.content_changed();
        }
        Ok(self.edited(Fields::CONTENT))
    }

    /// Replaces the content with particles, which are drawn as one batch.
    pub fn set_particles(&mut self, particles: &[Particle]) -> Result<&mut Self> {
        let mut buffer = self.scene.graph.particles.remove(&self.node).unwrap_or_default();
        let outcome = buffer.set(particles);
        if outcome.is_ok() {
            self.set_content(Content::Particles)?.content_changed();
        }
        self.scene.graph.detailed.insert(self.node);
        self.scene.graph.particles.insert(self.node, buffer);
        self.check(outcome).map(|()| self.edited(Fields::CONTENT))
    }

    /// Makes the node a switch that shows these children.
    pub fn set_switch(&mut self, switch: Switch) -> Result<&mut Self> {
        self.set_control(Some(Control::Switch(switch)))
    }

    /// Makes the node a switch, levels of detail, a billboard, or none of them.
    pub fn set_control(&mut self, control: Option<Control>) -> Result<&mut Self> {
        self.check(control.iter().try_for_each(Control::validate))?;
        if self.get().control() != control.as_ref() {
            self.scene.pending.restyled.note_node(self.node);
            self.set_detail(|scene| &mut scene.graph.controls, control);
        }
        Ok(self.edited(Fields::CONTROL))
    }

    /// Names the node. An empty name is none.
    pub fn set_name(&mut self, name: impl Into<Arc<str>>) -> &mut Self {
        let name = Some(name.into()).filter(|name| !name.is_empty());
        self.scene.graph.names.set(self.node, name);
        self.detail_changed()
    }

    /// Sets or clears the application's own number.
    pub fn set_tag(&mut self, tag: impl Into<Option<u64>>) -> &mut Self {
        self.set_detail(|scene| &mut scene.graph.tags, tag.into())
    }

    /// Gives the node's camera a frame of its own: its width over its height. See
    /// [`PathRef::camera_for`](crate::PathRef::camera_for).
    pub fn set_aspect(&mut self, aspect: f64) -> Result<&mut Self> {
        self.check(validate_aspect(aspect))?;
        Ok(self.set_detail(|scene| &mut scene.graph.aspects, Some(aspect)))
    }

    /// Lets the camera's frame have the shape of any picture again.
    pub fn clear_aspect(&mut self) -> &mut Self {
        self.set_detail(|scene| &mut scene.graph.aspects, None)
    }

    /// Has the node's rest follow an edit to fields that may be posed.
    #[inline]
    pub(crate) fn edited(&mut self, fields: Fields) -> &mut Self {
        if self.edits_rest {
            self.scene.keep_as_rest(self.node, fields);
        }
        self
    }

    fn set_detail<T>(
        &mut self,
        column: fn(&mut Scene) -> &mut Map<NodeIndex, T>,
        value: Option<T>,
    ) -> &mut Self {
        match value {
            Some(value) => column(self.scene).insert(self.node, value),
            None => column(self.scene).remove(&self.node),
        };
        self.detail_changed()
    }

    fn detail_changed(&mut self) -> &mut Self {
        self.scene.graph.detailed.insert(self.node);
        self.scene.pending.touch();
        self
    }

    /// Content is not inherited, so only the node's own rows need to know, and can be told at once.
    pub(crate) fn content_changed(&mut self) {
        let Scene { graph, table, pending, scratch_rows, .. } = &mut *self.scene;
        scratch_rows.extend(table.rows_of_node(&graph.topology, self.node));
        scratch_rows.drain(..).for_each(|row| table.reclassify(graph, row));
        pending.touch();
    }

    pub(crate) fn check<T>(&self, outcome: Result<T, Invalid>) -> Result<T> {
        outcome.map_err(|fault| fault.at(self.scene.label(self.node)))
    }
}
