//! How one view shows a scene's light.

use pleach_math::{Angle, deg};

/// A view's exposure, and the shading that it adds. The default changes nothing, and costs nothing.
///
/// ```
/// use pleach_draw::Lighting;
/// use pleach_math::deg;
///
/// let for_print = Lighting { ambient_occlusion: 1.0, shadow_softness: deg(8.0), ..Lighting::default() };
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lighting {
    /// How bright the lights are taken to be.
    pub exposure: Exposure,
    /// How wide each light looks from what it shades, up to [`Self::MAX_SOFTNESS`]. Above zero, a
    /// shadow is sharp where it meets its caster and blurs with the distance. The sun is 0.53° wide.
    pub shadow_softness: Angle,
    /// How much creases and contacts are darkened, from 0 to 1.
    pub ambient_occlusion: f32,
    /// How much a pixel is darkened for lying behind its neighbours, which gives shape to a cloud of
    /// points that has no normals. From 0 to [`Self::MAX_EYE_DOME`], where 1 suits most.
    pub eye_dome: f32,
}

/// A factor on a scene's lights. Unlit and emissive colours stay as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exposure {
    /// Each stop doubles the light, up to [`Self::MAX_STOPS`] either way.
    Stops(f32),
    /// As [`Stops(0.0)`](Self::Stops), unless the lights would burn out most of the scene. They are then
    /// dimmed until it shows in its own colours.
    Automatic,
}

impl Exposure {
    /// The most stops, up or down.
    pub const MAX_STOPS: f32 = 64.0;
}

impl Default for Exposure {
    fn default() -> Self {
        Self::Stops(0.0)
    }
}

impl Lighting {
    /// The widest that a light can look.
    pub const MAX_SOFTNESS: Angle = deg(45.0);
    /// The strongest eye-dome shading.
    pub const MAX_EYE_DOME: f32 = 10.0;

    /// Says what is wrong, if a setting is out of its range.
    pub fn check(&self) -> Result<(), &'static str> {
        if matches!(self.exposure, Exposure::Stops(stops) if !(0.0..=Exposure::MAX_STOPS).contains(&stops.abs()))
        {
            Err("the exposure must be from -64 to 64 stops")
        } else if !(Angle::ZERO..=Self::MAX_SOFTNESS).contains(&self.shadow_softness) {
            Err("the shadow softness must be from 0° to 45°")
        } else if !(0.0..=1.0).contains(&self.ambient_occlusion) {
            Err("the ambient occlusion must be from 0 to 1")
        } else if !(0.0..=Self::MAX_EYE_DOME).contains(&self.eye_dome) {
            Err("the eye-dome shading must be from 0 to 10")
        } else {
            Ok(())
        }
    }

    /// Whether shadows blur with the distance from their casters.
    pub fn has_soft_shadows(&self) -> bool {
        self.shadow_softness > Angle::ZERO
    }

    /// How far a filter reaches in a shadow map of this side, in texels. A map's casters fill that much
    /// more than the area that it shades.
    pub fn shadow_reach(&self, side: u32) -> f32 {
        if self.has_soft_shadows() { side as f32 / 12.0 } else { 4.0 }
    }
}
