//! The ranges of the primitives' options.

use std::fmt::Display;

use crate::MeshError;

/// Checks the options of the shape that it names. Each method gives back the value if it is good.
#[derive(Clone, Copy)]
pub(super) struct Check(pub &'static str);

impl Check {
    /// A length above zero.
    pub(super) fn size(self, name: &'static str, value: f32) -> Result<f64, MeshError> {
        self.require(value > 0.0, name, value, "finite and above 0")
    }

    /// A length that may be zero.
    pub(super) fn extent(self, name: &'static str, value: f32) -> Result<f64, MeshError> {
        self.require(value >= 0.0, name, value, "finite and 0 or more")
    }

    /// The radius of a hole through something of `radius`.
    pub(super) fn hole(self, value: f32, radius: f32) -> Result<f64, MeshError> {
        let expected = format_args!("above 0 and below the radius, {radius}");
        self.require(0.0 < value && value < radius, "hole_radius", value, expected)
    }

    /// A number of divisions.
    pub(super) fn count(self, name: &'static str, value: u32, min: u32) -> Result<u32, MeshError> {
        self.require(value >= min, name, value as f32, format_args!("at least {min}"))?;
        Ok(value)
    }

    /// A finite number for which the condition `holds`.
    pub(super) fn require(
        self,
        holds: bool,
        name: &'static str,
        value: f32,
        expected: impl Display,
    ) -> Result<f64, MeshError> {
        if holds && value.is_finite() {
            return Ok(value.into());
        }
        Err(MeshError::Parameter { shape: self.0, name, value, expected: expected.to_string() })
    }
}
