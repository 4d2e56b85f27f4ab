//! A node's local transform, in each of the forms that it can take.

mod columns;
mod fields;
mod hinge;
mod joint;

pub(crate) use columns::{LocalColumns, LocalRef, Locals};
pub use joint::{Joint, JointKind};
use pleach_math::{Angle, DQuat, DVec3, Quat, Transform, Trs, Vec3};

use crate::Invalid;

/// A node's transform relative to its parent.
#[derive(Clone, Debug, PartialEq)]
pub enum Local {
    /// Translation x rotation x scale: what a node has unless it is given something else.
    Trs(Trs),
    /// The same, rotating and scaling about a point of the node's own space.
    Pivoted {
        /// The translation, rotation and scale.
        trs: Trs,
        /// The point that rotation and scale leave in place.
        pivot: DVec3,
    },
    /// Only a translation.
    Translation(DVec3),
    /// Only a rotation, whose angle may pass a full turn.
    Rotation {
        /// The angle, counter-clockwise.
        angle: Angle,
        /// The axis, which is stored as a unit vector.
        axis: DVec3,
    },
    /// Only a scale.
    Scale(Vec3),
    /// A fixed rest transform and one number.
    Joint(Joint),
    /// Any affine transform, shear included.
    Matrix(Transform),
}

/// A scale: one factor, or one for each axis.
pub trait IntoScale {
    /// The factors along X, Y and Z.
    fn into_scale(self) -> Vec3;
}

impl IntoScale for f32 {
    fn into_scale(self) -> Vec3 {
        Vec3::splat(self)
    }
}

impl IntoScale for [f32; 3] {
    fn into_scale(self) -> Vec3 {
        self.into()
    }
}

impl IntoScale for Vec3 {
    fn into_scale(self) -> Vec3 {
        self
    }
}

impl IntoScale for f64 {
    fn into_scale(self) -> Vec3 {
        Vec3::splat(self as f32)
    }
}

impl IntoScale for [f64; 3] {
    fn into_scale(self) -> Vec3 {
        DVec3::from(self).as_vec3()
    }
}

impl IntoScale for DVec3 {
    fn into_scale(self) -> Vec3 {
        self.as_vec3()
    }
}

impl Default for Local {
    #[inline]
    fn default() -> Self {
        Self::Trs(Trs::IDENTITY)
    }
}

impl Local {
    /// The transform as a matrix.
    pub fn to_transform(&self) -> Transform {
        self.reduce().map_or_else(|matrix| matrix, Transform::from)
    }

    /// The angle of a hinge or a rotation node.
    pub fn angle(&self) -> Option<Angle> {
        match self {
            Self::Rotation { angle, .. } => Some(*angle),
            Self::Joint(joint) => joint.angle(),
            _ => None,
        }
    }

    /// The offset of a slider.
    pub fn offset(&self) -> Option<f64> {
        match self {
            Self::Joint(joint) if joint.kind == JointKind::Slider => Some(joint.value),
            _ => None,
        }
    }

    /// The plain translation, rotation and scale that do the same, or else the matrix.
    #[inline]
    pub(crate) fn reduce(&self) -> Result<Trs, Transform> {
        match *self {
            Self::Trs(trs) => Ok(trs),
            Self::Pivoted { trs, pivot } => {
                Ok(Trs { translation: trs.translation + pivot_shift(trs, pivot), ..trs })
            }
            Self::Translation(translation) => Ok(Trs { translation, ..Trs::IDENTITY }),
            Self::Rotation { angle, axis } => {
                let rotation = DQuat::from_axis_angle(axis, angle.radians()).as_quat();
                Ok(Trs { rotation, ..Trs::IDENTITY })
            }
            Self::Scale(scale) => Ok(Trs { scale, ..Trs::IDENTITY }),
            Self::Joint(ref joint) => joint.reduce(),
            Self::Matrix(matrix) => Err(matrix),
        }
    }

    /// The most editable form that does what `transform` does, with this form's pivot.
    pub(crate) fn matching(&self, transform: Transform) -> Self {
        match (transform.to_trs(), self) {
            (Some(trs), &Self::Pivoted { pivot, .. }) => {
                let translation = trs.translation - pivot_shift(trs, pivot);
                Self::Pivoted { trs: Trs { translation, ..trs }, pivot }
            }
            (Some(trs), _) => Self::Trs(trs),
            (None, _) => Self::Matrix(transform),
        }
    }

    /// Checks every number, normalises axes and quaternions, and clamps a joint to its limits.
    #[inline]
    pub(crate) fn validate(&mut self) -> Result<(), Invalid> {
        match self {
            Self::Trs(trs) => validate_trs(trs),
            Self::Pivoted { trs, pivot } => {
                Invalid::unless_finite("pivot", pivot.is_finite()).and_then(|()| validate_trs(trs))
            }
            Self::Translation(offset) => Invalid::unless_finite("translation", offset.is_finite()),
            Self::Rotation { angle, axis } => {
                *axis = unit_axis(*axis)?;
                Invalid::unless_finite("angle", angle.radians().is_finite())
            }
            Self::Scale(scale) => Invalid::unless_finite("scale", scale.is_finite()),
            Self::Joint(joint) => joint.validate(),
            Self::Matrix(matrix) => Invalid::unless_finite("matrix", matrix.is_finite()),
        }
    }

    /// What kind of transform this is, as words for a message.
    fn kind(&self) -> &'static str {
        match self {
            Self::Trs(_) | Self::Pivoted { .. } => "an ordinary node",
            Self::Translation(_) => "a translation node",
            Self::Rotation { .. } => "a rotation node",
            Self::Scale(_) => "a scale node",
            Self::Joint(joint) if joint.kind == JointKind::Hinge => "a hinge",
            Self::Joint(_) => "a slider",
            Self::Matrix(_) => "a matrix with shear",
        }
    }

    pub(crate) fn lacks(&self, property: &'static str) -> Invalid {
        Invalid::WrongKind { kind: self.kind(), property }
    }

    /// The translation, rotation and scale, for a caller that wants to change `property`.
    #[inline]
    pub(crate) fn trs_mut(&mut self, property: &'static str) -> Result<&mut Trs, Invalid> {
        if let Self::Matrix(matrix) = *self {
            *self = self.matching(matrix);
        }
        match self {
            Self::Trs(trs) | Self::Pivoted { trs, .. } => Ok(trs),
            other => Err(other.lacks(property)),
        }
    }

    #[inline]
    pub(crate) fn translation_mut(&mut self) -> Result<&mut DVec3, Invalid> {
        match self {
            Self::Translation(translation) => Ok(translation),
            Self::Matrix(matrix) => Ok(&mut matrix.translation),
            other => Ok(&mut other.trs_mut("translation")?.translation),
        }
    }

    #[inline]
    pub(crate) fn scale_mut(&mut self) -> Result<&mut Vec3, Invalid> {
        match self {
            Self::Scale(scale) => Ok(scale),
            other => Ok(&mut other.trs_mut("scale")?.scale),
        }
    }

    pub(crate) fn set_rotation(&mut self, angle: Angle, axis: DVec3) -> Result<(), Invalid> {
        match self {
            Self::Rotation { .. } => *self = Self::Rotation { angle, axis },
            other => other.trs_mut("rotation")?.rotation = turn(angle, axis)?.as_quat(),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn set_quaternion(&mut self, rotation: Quat) -> Result<(), Invalid> {
        if let Self::Rotation { .. } = self {
            let (axis, angle) = unit_quaternion(rotation)?.as_dquat().to_axis_angle();
            return self.set_rotation(pleach_math::rad(angle), axis);
        }
        self.trs_mut("rotation")?.rotation = rotation;
        Ok(())
    }

    /// Turns further, about an axis of the parent's space.
    pub(crate) fn rotate_by(&mut self, by: Angle, about: DVec3) -> Result<(), Invalid> {
        let further = turn(by, about)?;
        match self {
            // About its own axis, a rotation node keeps count of whole turns.
            Self::Rotation { angle, axis } if axis.cross(about.normalize()).length() < 1e-7 => {
                *angle += by * axis.dot(about).signum();
            }
            Self::Rotation { angle, axis } => {
                let rotation = further * turn(*angle, *axis)?;
                self.set_quaternion(rotation.as_quat())?;
            }
            Self::Matrix(matrix) => {
                matrix.linear = (Transform::from_rotation(further) * *matrix).linear;
            }
            other => {
                let rotation = &mut other.trs_mut("rotation")?.rotation;
                *rotation = (further * rotation.as_dquat()).normalize().as_quat();
            }
        }
        Ok(())
    }

    pub(crate) fn set_pivot(&mut self, pivot: DVec3) -> Result<(), Invalid> {
        let trs = *self.trs_mut("pivot")?;
        *self = if pivot == DVec3::ZERO { Self::Trs(trs) } else { Self::Pivoted { trs, pivot } };
        Ok(())
    }

    /// The one number of a joint or a rotation node.
    #[inline]
    fn number(&self) -> Option<f64> {
        match self {
            Self::Rotation { angle, .. } => Some(angle.radians()),
            Self::Joint(joint) => Some(joint.value),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn set_angle(&mut self, new: Angle) -> Result<(), Invalid> {
        match self {
            Self::Rotation { angle, .. } => *angle = new,
            Self::Joint(joint) if joint.kind == JointKind::Hinge => joint.value = new.radians(),
            other => return Err(other.lacks("angle")),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn set_offset(&mut self, offset: f64) -> Result<(), Invalid> {
        match self {
            Self::Joint(joint) if joint.kind == JointKind::Slider => joint.value = offset,
            other => return Err(other.lacks("offset")),
        }
        Ok(())
    }
}

/// The translation that puts the pivot back where rotation and scale took it from.
fn pivot_shift(trs: Trs, pivot: DVec3) -> DVec3 {
    pivot - trs.rotation.as_dquat().normalize() * (trs.scale.as_dvec3() * pivot)
}

#[inline]
fn validate_trs(trs: &mut Trs) -> Result<(), Invalid> {
    Invalid::unless_finite("translation", trs.translation.is_finite())?;
    Invalid::unless_finite("scale", trs.scale.is_finite())?;
    trs.rotation = unit_quaternion(trs.rotation)?;
    Ok(())
}

fn unit_axis(axis: DVec3) -> Result<DVec3, Invalid> {
    // Normalising again would let an axis drift by its last bit with every edit of the node.
    let is_unit = (axis.length_squared() - 1.0).abs() < 1e-15;
    if is_unit { Ok(axis) } else { axis.try_normalize().ok_or(Invalid::Axis) }
}

fn turn(angle: Angle, axis: DVec3) -> Result<DQuat, Invalid> {
    Invalid::unless_finite("angle", angle.radians().is_finite())?;
    angle.about(axis).ok_or(Invalid::Axis)
}

/// Whether a quaternion is as near to unit length as rounding leaves one. NaN is not.
#[inline(always)]
pub(crate) fn is_unit(rotation: Quat) -> bool {
    (rotation.length_squared() - 1.0).abs() <= 4.0 * f32::EPSILON
}

#[inline]
fn unit_quaternion(rotation: Quat) -> Result<Quat, Invalid> {
    if is_unit(rotation) {
        return Ok(rotation);
    }
    Invalid::unless_finite("rotation", rotation.is_finite())?;
    let unit = rotation.as_dquat().normalize().as_quat();
    Invalid::unless(unit.is_finite(), "the rotation is a zero quaternion").map(|()| unit)
}
