//! Behaviours that go round and round, as functions of the time alone.

use std::f64::consts::{PI, TAU};

use pleach_graph::{Local, NodeMut};
use pleach_math::{Angle, DQuat, DVec3, IntoVector, rad};

use crate::error::{finite, not_negative, positive, require};
use crate::{BadNumber, Behaviour};

impl Behaviour {
    pub(super) fn is_cyclic(&self) -> bool {
        matches!(self, Self::Spin(_) | Self::Orbit(_) | Self::Wobble(_))
    }

    /// Poses a node for a time, if the behaviour is one of these.
    #[inline]
    pub(super) fn apply_cyclic(
        &self,
        node: &mut NodeMut<'_>,
        seconds: f64,
    ) -> pleach_graph::Result<()> {
        match self {
            Self::Spin(spin) => turn(node, spin.phase + spin.rate * seconds, spin.axis),
            Self::Orbit(orbit) => node.set_translation(orbit.position(seconds)).map(drop),
            Self::Wobble(wobble) => wobble.apply(node, seconds),
            _ => Ok(()),
        }
    }
}

/// Turns a node steadily. On a hinge it sets the angle, about the hinge's own axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spin {
    /// The axis, in the parent's space.
    pub axis: DVec3,
    /// The counter-clockwise turn in each second.
    pub rate: Angle,
    /// The angle at time zero.
    pub phase: Angle,
}

impl Spin {
    /// Turns by `rate` in each second.
    pub fn new<Via>(axis: impl IntoVector<Via>, rate: Angle) -> Self {
        Self { axis: axis.into_vector(), rate, phase: Angle::ZERO }
    }

    /// Sets the angle at time zero.
    #[must_use]
    pub fn phase(self, phase: Angle) -> Self {
        Self { phase, ..self }
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        positive("length of the spin's axis", self.axis.length())?;
        finite("spin's rate", self.rate.radians())?;
        finite("spin's phase", self.phase.radians()).map(drop)
    }
}

/// Carries a node round its parent's origin, on a circle or on Kepler's ellipse. It sets only the
/// translation, so the node and all below it keep their bearings in space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The radius, or half of the ellipse's longest diameter.
    pub radius: f64,
    /// The seconds that one orbit takes. A negative period goes clockwise.
    pub period: f64,
    /// The normal of the orbit's plane: +Y by default.
    pub axis: DVec3,
    /// Which way from the centre the orbit starts and comes nearest: +X by default.
    pub periapsis: DVec3,
    /// From 0, a circle, up to but not including 1.
    pub eccentricity: f64,
    /// The share of the period that has gone at time zero, as an angle: the mean anomaly.
    pub phase: Angle,
}

impl Orbit {
    /// A circle, counter-clockwise about +Y from +X.
    pub fn new(radius: f64, period: f64) -> Self {
        let axis = DVec3::Y;
        let periapsis = DVec3::X;
        Self { radius, period, axis, periapsis, eccentricity: 0.0, phase: Angle::ZERO }
    }

    /// Sets the normal of the orbit's plane.
    #[must_use]
    pub fn axis<Via>(self, axis: impl IntoVector<Via>) -> Self {
        Self { axis: axis.into_vector(), ..self }
    }

    /// Sets which way from the centre the orbit starts and comes nearest.
    #[must_use]
    pub fn periapsis<Via>(self, direction: impl IntoVector<Via>) -> Self {
        Self { periapsis: direction.into_vector(), ..self }
    }

    /// Makes the orbit an ellipse, with the parent's origin at a focus.
    #[must_use]
    pub fn eccentricity(self, eccentricity: f64) -> Self {
        Self { eccentricity, ..self }
    }

    /// Sets how far round it is at time zero.
    #[must_use]
    pub fn phase(self, phase: Angle) -> Self {
        Self { phase, ..self }
    }

    /// Where it is at a time, in the parent's space.
    pub fn position(&self, seconds: f64) -> DVec3 {
        let e = self.eccentricity;
        let axis = self.axis.normalize();
        let mean = cycle(seconds, self.period, self.phase).rem_euclid(TAU);
        let (sin, cos) = eccentric_anomaly(mean, e).sin_cos();
        let near = across(axis, self.periapsis);
        (near * (cos - e) + axis.cross(near) * sin * (1.0 - e * e).sqrt()) * self.radius
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        let e = self.eccentricity;
        not_negative("orbit's radius", self.radius)?;
        require("orbit's period", self.period, "finite and not zero", self.period != 0.0)?;
        positive("length of the orbit's axis", self.axis.length())?;
        finite("length of the orbit's periapsis", self.periapsis.length())?;
        require("orbit's eccentricity", e, "from 0 to below 1", (0.0..1.0).contains(&e))?;
        finite("orbit's phase", self.phase.radians()).map(drop)
    }
}

/// Solves Kepler's equation by Newton's method, which from half a turn always converges.
fn eccentric_anomaly(mean: f64, eccentricity: f64) -> f64 {
    if eccentricity == 0.0 {
        return mean;
    }
    let mut anomaly = PI;
    for _ in 0..64 {
        let (sin, cos) = anomaly.sin_cos();
        let correction = (anomaly - eccentricity * sin - mean) / (1.0 - eccentricity * cos);
        anomaly -= correction;
        if correction.abs() < 1e-12 {
            break;
        }
    }
    anomaly
}

/// Rocks a node to and fro about an axis, or leans it and swings the lean round, as a top does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wobble {
    /// The axis, in the parent's space. A hinge rocks about its own.
    pub axis: DVec3,
    /// How far it goes to each side.
    pub amplitude: Angle,
    /// The seconds that one cycle takes. A negative period goes the other way.
    pub period: f64,
    /// How much of a cycle has gone at time zero.
    pub phase: Angle,
    /// Whether the axis sweeps a cone, instead of being rocked about.
    pub precesses: bool,
}

impl Wobble {
    /// Rocks about `axis`, as a pendulum does.
    pub fn new<Via>(axis: impl IntoVector<Via>, amplitude: Angle, period: f64) -> Self {
        Self { axis: axis.into_vector(), amplitude, period, phase: Angle::ZERO, precesses: false }
    }

    /// Leans `axis` by `amplitude` and sweeps it round a cone, with no spin about it.
    pub fn precessing<Via>(axis: impl IntoVector<Via>, amplitude: Angle, period: f64) -> Self {
        Self { precesses: true, ..Self::new(axis, amplitude, period) }
    }

    /// Sets how much of a cycle has gone at time zero.
    #[must_use]
    pub fn phase(self, phase: Angle) -> Self {
        Self { phase, ..self }
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        positive("length of the wobble's axis", self.axis.length())?;
        finite("wobble's amplitude", self.amplitude.radians())?;
        require("wobble's period", self.period, "finite and not zero", self.period != 0.0)?;
        finite("wobble's phase", self.phase.radians()).map(drop)
    }

    fn apply(&self, node: &mut NodeMut<'_>, seconds: f64) -> pleach_graph::Result<()> {
        let cycle = cycle(seconds, self.period, self.phase);
        let axis = self.axis.normalize();
        if self.precesses {
            let lean = DQuat::from_axis_angle(axis, cycle) * across(axis, DVec3::X);
            node.set_rotation(self.amplitude, lean).map(drop)
        } else {
            turn(node, rad(self.amplitude.radians() * cycle.sin()), axis)
        }
    }
}

/// How far through a cycle a time is, in radians.
fn cycle(seconds: f64, period: f64, phase: Angle) -> f64 {
    TAU * (seconds / period).fract() + phase.radians()
}

/// The unit vector at right angles to a unit `axis` that is nearest to `hint`.
fn across(axis: DVec3, hint: DVec3) -> DVec3 {
    let side = axis.cross(hint.normalize_or_zero());
    if side.length() > 1e-9 { side.cross(axis).normalize() } else { axis.any_orthonormal_vector() }
}

fn turn(node: &mut NodeMut<'_>, angle: Angle, axis: DVec3) -> pleach_graph::Result<()> {
    match node.get().local() {
        Local::Joint(_) => node.set_angle(angle).map(drop),
        _ => node.set_rotation(angle, axis).map(drop),
    }
}
