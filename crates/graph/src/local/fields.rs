//! Comparing and copying transforms, field by field.

use pleach_math::{DVec3, Trs};

use super::Local;
use crate::field::Fields;

impl Local {
    /// The fields in which two transforms differ: all of them, if their kinds do.
    pub(crate) fn differences(&self, other: &Self) -> Fields {
        match (self, other) {
            (
                Self::Trs(a) | Self::Pivoted { trs: a, .. },
                Self::Trs(b) | Self::Pivoted { trs: b, .. },
            ) => trs_differences(a, b) | Fields::PIVOT.if_unequal(&self.pivot(), &other.pivot()),
            (Self::Translation(a), Self::Translation(b)) => Fields::TRANSLATION.if_unequal(a, b),
            (Self::Scale(a), Self::Scale(b)) => Fields::SCALE.if_unequal(a, b),
            (Self::Rotation { angle, axis }, Self::Rotation { angle: to, axis: about }) => {
                Fields::JOINT_VALUE.if_unequal(angle, to) | Fields::ROTATION.if_unequal(axis, about)
            }
            (Self::Joint(a), Self::Joint(b)) if a.kind == b.kind => {
                trs_differences(&a.rest, &b.rest)
                    | Fields::JOINT_VALUE.if_unequal(&a.value, &b.value)
                    | Fields::JOINT_AXIS.if_unequal(&a.axis, &b.axis)
                    | Fields::JOINT_LIMITS.if_unequal(&a.limits, &b.limits)
            }
            (Self::Matrix(a), Self::Matrix(b)) => {
                Fields::TRANSLATION.if_unequal(&a.translation, &b.translation)
                    | (Fields::ROTATION | Fields::SCALE).if_unequal(&a.linear, &b.linear)
            }
            _ => Fields::TRANSFORM,
        }
    }

    /// Takes some fields from another transform. One that either kind lacks is left out.
    pub(crate) fn copy_fields(&mut self, from: &Self, fields: Fields) {
        match (self, from) {
            (own, _) if fields.contains(Fields::KIND) => own.clone_from(from),
            (Self::Rotation { angle, axis }, Self::Rotation { angle: to, axis: about }) => {
                fields.copy(Fields::JOINT_VALUE, to, angle);
                fields.copy(Fields::ROTATION, to, angle);
                fields.copy(Fields::ROTATION, about, axis);
            }
            (Self::Joint(own), Self::Joint(from)) if own.kind == from.kind => {
                fields.copy(Fields::TRANSLATION, &from.rest.translation, &mut own.rest.translation);
                fields.copy(Fields::ROTATION, &from.rest.rotation, &mut own.rest.rotation);
                fields.copy(Fields::SCALE, &from.rest.scale, &mut own.rest.scale);
                fields.copy(Fields::JOINT_VALUE, &from.value, &mut own.value);
                fields.copy(Fields::JOINT_AXIS, &from.axis, &mut own.axis);
                fields.copy(Fields::JOINT_LIMITS, &from.limits, &mut own.limits);
                own.clamp();
            }
            (Self::Matrix(own), Self::Matrix(from))
                if fields.contains(Fields::ROTATION | Fields::SCALE) =>
            {
                own.linear = from.linear;
                fields.copy(Fields::TRANSLATION, &from.translation, &mut own.translation);
            }
            (own, _) => own.copy_common_fields(from.clone(), fields),
        }
    }

    fn copy_common_fields(&mut self, mut from: Self, fields: Fields) {
        if fields.contains(Fields::TRANSLATION)
            && let Ok(from) = from.translation_mut()
            && let Ok(own) = self.translation_mut()
        {
            *own = *from;
        }
        if fields.contains(Fields::ROTATION)
            && let Ok(from) = from.trs_mut("rotation")
            && let Ok(own) = self.trs_mut("rotation")
        {
            own.rotation = from.rotation;
        }
        if fields.contains(Fields::SCALE)
            && let Ok(from) = from.scale_mut()
            && let Ok(own) = self.scale_mut()
        {
            *own = *from;
        }
        if fields.contains(Fields::PIVOT) {
            _ = self.set_pivot(from.pivot());
        }
    }

    fn pivot(&self) -> DVec3 {
        if let Self::Pivoted { pivot, .. } = *self { pivot } else { DVec3::ZERO }
    }
}

fn trs_differences(a: &Trs, b: &Trs) -> Fields {
    Fields::TRANSLATION.if_unequal(&a.translation, &b.translation)
        | Fields::ROTATION.if_unequal(&a.rotation, &b.rotation)
        | Fields::SCALE.if_unequal(&a.scale, &b.scale)
}
