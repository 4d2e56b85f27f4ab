//! What a scene's lights ask for that a picture does not have.

use std::fmt;

use crate::{Light, LightKind, MAX_LIGHTS, MAX_SHADOW_LIGHTS};

/// Something that was asked of the lights and is not in a view's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightWarning {
    /// This many lights reach the picture, which is more than [`MAX_LIGHTS`].
    TooManyLights(usize),
    /// This many of them have shadows, which is more than [`MAX_SHADOW_LIGHTS`].
    TooManyShadows(usize),
    /// An ambient light has shadows turned on.
    AmbientShadows,
    /// An ambient or directional light has a range, or falls off with the distance.
    FalloffWithNoPosition,
}

impl LightWarning {
    /// Those for settings that this light's kind has no use for.
    pub(super) fn of(light: &Light) -> impl Iterator<Item = Self> {
        let has_position = matches!(light.kind, LightKind::Point | LightKind::Spot { .. });
        let falls_off = light.range.is_some() || light.inverse_square;
        let shadows = (light.shadows && !light.casts_shadows()).then_some(Self::AmbientShadows);
        shadows
            .into_iter()
            .chain((falls_off && !has_position).then_some(Self::FalloffWithNoPosition))
    }
}

impl fmt::Display for LightWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyLights(count) => {
                write!(f, "{count} lights reach the picture, and only the brightest {MAX_LIGHTS} shine")
            }
            Self::TooManyShadows(count) => write!(
                f,
                "{count} lights have shadows, and only the brightest {MAX_SHADOW_LIGHTS} cast them"
            ),
            Self::AmbientShadows => {
                f.write_str("an ambient light casts no shadows: a view's ambient occlusion does that")
            }
            Self::FalloffWithNoPosition => f.write_str(
                "an ambient or directional light has no position, so its range and falloff do nothing",
            ),
        }
    }
}
