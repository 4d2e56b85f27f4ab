//! Joints: transforms with one degree of freedom.

use std::ops::RangeInclusive;

use pleach_math::{Angle, DQuat, DVec3, IntoVector, Transform, Trs};

use super::hinge::Hinge;
use super::{unit_axis, validate_trs};
use crate::Invalid;

/// How a joint moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    /// It turns about its axis. Its number is in radians.
    Hinge,
    /// It slides along its axis. Its number is a distance.
    Slider,
}

/// A fixed rest transform, and within it a turn or a slide by one number.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// Hinge or slider.
    pub kind: JointKind,
    /// Where the joint is when its number is zero.
    pub rest: Trs,
    /// The axis, in the rest frame. It is stored as a unit vector.
    pub axis: DVec3,
    /// What the number is clamped to.
    pub limits: Option<RangeInclusive<f64>>,
    /// The number.
    pub value: f64,
}

impl Joint {
    /// A joint at the origin, at zero, with no limits.
    pub fn new<Via>(kind: JointKind, axis: impl IntoVector<Via>) -> Self {
        Self { kind, rest: Trs::IDENTITY, axis: axis.into_vector(), limits: None, value: 0.0 }
    }

    /// The angle of a hinge.
    pub fn angle(&self) -> Option<Angle> {
        (self.kind == JointKind::Hinge).then_some(pleach_math::rad(self.value))
    }

    #[inline]
    pub(super) fn reduce(&self) -> Result<Trs, Transform> {
        let rest = self.rest;
        match self.kind {
            JointKind::Slider => {
                let translation = Transform::from(rest).point(self.axis * self.value);
                Ok(Trs { translation, ..rest })
            }
            JointKind::Hinge => match Hinge::new(self) {
                Some(hinge) => Ok(Trs { rotation: hinge.rotation(), ..rest }),
                None => {
                    let turn = DQuat::from_axis_angle(self.axis, self.value);
                    Err(Transform::from(rest) * Transform::from_rotation(turn))
                }
            },
        }
    }

    pub(super) fn validate(&mut self) -> Result<(), Invalid> {
        validate_trs(&mut self.rest)?;
        self.axis = unit_axis(self.axis)?;
        Invalid::unless_finite("joint's value", self.value.is_finite())?;
        if let Some((low, high)) = self.limits.clone().map(RangeInclusive::into_inner) {
            Invalid::unless_finite("joint's limit", low.is_finite() && high.is_finite())?;
            Invalid::unless(low <= high, "the joint's lower limit is above its upper one")?;
        }
        self.clamp();
        Ok(())
    }

    /// The limits must be valid.
    #[inline]
    pub(super) fn clamp(&mut self) {
        if let Some(limits) = &self.limits {
            self.value = self.value.clamp(*limits.start(), *limits.end());
        }
    }
}
