//! Changing a node.

use std::sync::Arc;

use pleach_math::{Angle, IntoVector, Quat, Transform};
use pleach_mesh::IntoMesh;

use super::setters::appearance_setters;
use super::{NodeRef, Scene};
use crate::field::Fields;
use crate::graph::{Properties, validate_aspect};
use crate::id::{EdgeIndex, NodeIndex};
use crate::local::is_unit;
use crate::store::{Index, Map};
use crate::{
    Appearance, Content, Control, IntoScale, Invalid, Local, NodeId, Particle, Result, Switch,
};

/// A live node, to change. Setters chain, and a change reaches every path to the node.
///
/// `set_*` replaces and `*_by` accumulates. A setter refuses NaN and infinity, and a property that
/// the node's kind of transform does not have.
#[derive(Debug)]
pub struct NodeMut<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) node: NodeIndex,
    /// Whether the node is posed, and its rest must follow these edits.
    edits_rest: bool,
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

    #[inline(never)]
    fn change_local(
        &mut self,
        node: NodeIndex,
        change: impl FnOnce(&mut Local) -> Result<(), Invalid>,
    ) -> Result<()> {
        let changed =
            self.graph.locals.change(node, |local| change(local).and_then(|()| local.validate()));
        if changed.map_err(|fault| fault.at(self.label(node)))? {
            self.pending.moved.note_node(node);
        }
        Ok(())
    }
}

/// The transform. The setters that animation calls most write straight to the columns when the
/// node is an ordinary one, is not posed, and the value needs no correcting.
impl NodeMut<'_> {
    /// Sets the translation.
    #[inline(always)]
    pub fn set_translation<Via>(&mut self, offset: impl IntoVector<Via>) -> Result<&mut Self> {
        let offset = offset.into_vector();
        if !(self.is_plain() && offset.is_finite()) {
            return self
                .change_local(move |local| local.translation_mut().map(|own| *own = offset));
        }
        let old = self.scene.graph.locals.replace_translation(self.node, offset);
        self.moved_if(|| old != offset)
    }

    /// Sets the rotation from a quaternion, which is normalised.
    #[inline(always)]
    pub fn set_quaternion(&mut self, rotation: Quat) -> Result<&mut Self> {
        if !(self.is_plain() && is_unit(rotation)) {
            return self.change_local(move |local| local.set_quaternion(rotation));
        }
        let old = self.scene.graph.locals.replace_rotation(self.node, rotation);
        self.moved_if(|| old != rotation)
    }

    /// Sets the rotation: counter-clockwise about an axis of any length.
    #[inline]
    pub fn set_rotation<Via>(
        &mut self,
        angle: Angle,
        axis: impl IntoVector<Via>,
    ) -> Result<&mut Self> {
        let axis = axis.into_vector();
        match self.is_plain().then(|| angle.about(axis)).flatten() {
            Some(rotation) => self.set_quaternion(rotation.as_quat()),
            None => self.change_local(move |local| local.set_rotation(angle, axis)),
        }
    }

    /// Sets the scale: one factor, or three. Zero and negative factors are allowed.
    #[inline(always)]
    pub fn set_scale(&mut self, scale: impl IntoScale) -> Result<&mut Self> {
        let scale = scale.into_scale();
        if !(self.is_plain() && scale.is_finite()) {
            return self.change_local(move |local| local.scale_mut().map(|own| *own = scale));
        }
        let old = self.scene.graph.locals.replace_scale(self.node, scale);
        self.moved_if(|| old != scale)
    }

    /// Adds to the translation.
    pub fn translate_by<Via>(&mut self, offset: impl IntoVector<Via>) -> Result<&mut Self> {
        let offset = offset.into_vector();
        self.change_local(|local| local.translation_mut().map(|own| *own += offset))
    }

    /// Turns further, about an axis of the parent's space.
    pub fn rotate_by<Via>(
        &mut self,
        angle: Angle,
        axis: impl IntoVector<Via>,
    ) -> Result<&mut Self> {
        let axis = axis.into_vector();
        self.change_local(|local| local.rotate_by(angle, axis))
    }

    /// Sets the point of the node's own space that rotation and scale leave in place.
    pub fn set_pivot<Via>(&mut self, pivot: impl IntoVector<Via>) -> Result<&mut Self> {
        let pivot = pivot.into_vector();
        self.change_local(|local| local.set_pivot(pivot))
    }

    /// Sets the angle of a rotation node, or of a hinge, which clamps it to its limits.
    pub fn set_angle(&mut self, angle: Angle) -> Result<&mut Self> {
        self.drive(angle.radians(), |local| local.set_angle(angle))
    }

    /// Sets the offset of a slider, which clamps it to its limits.
    pub fn set_offset(&mut self, offset: f64) -> Result<&mut Self> {
        self.drive(offset, |local| local.set_offset(offset))
    }

    /// Replaces the transform with any affine one. Shear is kept.
    pub fn set_matrix(&mut self, matrix: Transform) -> Result<&mut Self> {
        self.set_local(Local::Matrix(matrix))
    }

    /// Replaces the transform, and with it the kind of node. On a [posed](Scene::animate) node, the
    /// parts that are given back unchanged keep their rest.
    pub fn set_local(&mut self, new: Local) -> Result<&mut Self> {
        let changed = self.edits_rest.then(|| self.get().local().differences(&new));
        self.scene.change_local(self.node, |local| {
            *local = new;
            Ok(())
        })?;
        Ok(self.edited(changed.unwrap_or_default()))
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        !self.edits_rest && self.scene.graph.locals.is_plain(self.node)
    }

    /// Makes one change to what is shown and to the rest, so that an increment is from each.
    #[inline(always)]
    fn change_local(
        &mut self,
        change: impl Fn(&mut Local) -> Result<(), Invalid> + Copy,
    ) -> Result<&mut Self> {
        self.scene.change_local(self.node, change)?;
        if self.edits_rest {
            self.scene.change_rest_local(self.node, move |local| change(local).is_ok());
        }
        Ok(self)
    }

    #[inline]
    fn drive(
        &mut self,
        number: f64,
        set: impl Fn(&mut Local) -> Result<(), Invalid> + Copy,
    ) -> Result<&mut Self> {
        let is_quick = number.is_finite() && !self.edits_rest;
        match is_quick.then(|| self.scene.graph.locals.drive(self.node, set)).flatten() {
            Some(is_different) => self.moved_if(|| is_different),
            None => self.change_local(set),
        }
    }

    #[inline(always)]
    fn moved_if(&mut self, is_different: impl FnOnce() -> bool) -> Result<&mut Self> {
        if !self.scene.pending.moved.covers_everything() && is_different() {
            self.scene.pending.moved.note_node(self.node);
        }
        Ok(self)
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
