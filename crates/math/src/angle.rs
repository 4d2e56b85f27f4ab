//! Angles that carry their unit.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use glam::DQuat;

use crate::IntoVector;

/// An angle, made by [`deg`] or [`rad`]. It may pass a full turn.
///
/// ```
/// use pleach_math::{Angle, deg};
///
/// let mut angle = 1.5 * Angle::TURN;
/// angle -= deg(90.0);
/// assert_eq!(format!("{angle:.1}"), "450.0°");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle(f64);

/// An angle in degrees.
pub const fn deg(degrees: f64) -> Angle {
    Angle(degrees.to_radians())
}

/// An angle in radians.
pub const fn rad(radians: f64) -> Angle {
    Angle(radians)
}

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0.0);
    /// One full turn.
    pub const TURN: Self = Self(std::f64::consts::TAU);

    /// The angle in radians.
    pub const fn radians(self) -> f64 {
        self.0
    }

    /// The angle in degrees.
    pub const fn degrees(self) -> f64 {
        self.0.to_degrees()
    }

    /// The counter-clockwise rotation by this angle about `axis`, which may have any length.
    /// There is none if the axis is zero or a number is not finite.
    pub fn about<Via>(self, axis: impl IntoVector<Via>) -> Option<DQuat> {
        let axis = axis.into_vector().try_normalize()?;
        self.0.is_finite().then(|| DQuat::from_axis_angle(axis, self.0))
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f64> for Angle {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Mul<Angle> for f64 {
    type Output = Angle;
    fn mul(self, angle: Angle) -> Angle {
        angle * self
    }
}

impl Div<f64> for Angle {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

/// Writes degrees.
impl fmt::Display for Angle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.degrees().fmt(f)?;
        f.write_str("°")
    }
}
