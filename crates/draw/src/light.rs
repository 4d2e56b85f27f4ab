//! Lights, as the content of nodes.

use std::f32::consts::PI;

use pleach_math::{Angle, Color};

/// Where a light shines from and to, in its node's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// On every surface alike.
    Ambient,
    /// Down -Z, from infinitely far away.
    Directional,
    /// From the origin, in every direction.
    Point,
    /// From the origin, in a cone around -Z.
    Spot {
        /// The angle from the axis at which the light starts to fade.
        inner: Angle,
        /// The angle from the axis at which it is gone, at most 90°.
        outer: Angle,
    },
}

/// A light. It shines once from each visible path to its node.
///
/// A white light of intensity 1 shows a Lambert surface that faces it in exactly its own colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it shines from and to.
    pub kind: LightKind,
    /// Its colour.
    pub color: Color,
    /// A factor on the colour.
    pub intensity: f32,
    /// Whether a point or spot light is divided by the square of the distance, as real light is.
    pub inverse_square: bool,
    /// The world distance at which a point or spot light has faded out, by the factor
    /// `1 - (distance / range)⁴`.
    pub range: Option<f64>,
    /// Whether it casts shadows. An ambient light cannot, and a view warns of one that is asked to.
    pub shadows: bool,
}

impl Light {
    const fn new(kind: LightKind) -> Self {
        Self {
            kind,
            color: Color::WHITE,
            intensity: 1.0,
            inverse_square: false,
            range: None,
            shadows: false,
        }
    }

    /// White light of this intensity on every surface alike.
    pub const fn ambient(intensity: f32) -> Self {
        Self::new(LightKind::Ambient).intensity(intensity)
    }

    /// White light down the node's -Z.
    pub const fn directional() -> Self {
        Self::new(LightKind::Directional)
    }

    /// White light from the node's origin, as bright at any distance.
    pub const fn point() -> Self {
        Self::new(LightKind::Point)
    }

    /// A point light in a cone around the node's -Z, fading from `inner` to `outer` off the axis.
    pub const fn spot(inner: Angle, outer: Angle) -> Self {
        Self::new(LightKind::Spot { inner, outer })
    }

    /// Sets the colour.
    #[must_use]
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the factor on the colour.
    #[must_use]
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Makes the light fall off with the square of the distance.
    #[must_use]
    pub const fn inverse_square(self) -> Self {
        Self { inverse_square: true, ..self }
    }

    /// Sets the distance at which the light has faded out.
    #[must_use]
    pub const fn range(self, range: f64) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Makes the light cast shadows.
    #[must_use]
    pub const fn shadows(self) -> Self {
        Self { shadows: true, ..self }
    }

    /// Sets the intensity in glTF's units: lux for a directional light, and candela for a point or
    /// spot light, which then falls off as real light does. π lux is an intensity of 1.
    #[must_use]
    pub const fn photometric(self, lux_or_candela: f32) -> Self {
        let inverse_square = matches!(self.kind, LightKind::Point | LightKind::Spot { .. });
        Self { intensity: lux_or_candela / PI, inverse_square, ..self }
    }

    /// Whether it has shadows turned on, and is of a kind that can cast them.
    pub const fn casts_shadows(&self) -> bool {
        self.shadows && !matches!(self.kind, LightKind::Ambient)
    }

    /// The intensity in [lux or candela](Self::photometric).
    pub const fn to_photometric(&self) -> f32 {
        self.intensity * PI
    }
}
