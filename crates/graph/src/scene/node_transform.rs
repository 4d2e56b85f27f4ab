//! Changing a node's transform.

use pleach_math::{Angle, IntoVector, Quat, Transform};

use super::{NodeMut, Scene};
use crate::id::NodeIndex;
use crate::local::is_unit;
use crate::{IntoScale, Invalid, Local, Result};

impl Scene {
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
    #[inline(always)]
    pub fn set_angle(&mut self, angle: Angle) -> Result<&mut Self> {
        let radians = angle.radians();
        if radians.is_finite()
            && !self.edits_rest
            && let Some(is_different) = self.scene.graph.locals.turn(self.node, radians)
        {
            return self.moved_if(|| is_different);
        }
        self.drive(radians, move |local| local.set_angle(angle))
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

    #[inline(never)]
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
