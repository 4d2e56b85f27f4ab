//! The capabilities that affect our draws.

use glow::HasContext;

use crate::device::Device;

/// The GL that has a capability.
#[derive(Clone, Copy)]
enum Profile {
    Any,
    Desktop,
    Compatibility,
}

// glow names only what core GL has.
const ALPHA_TEST: u32 = 0x0bc0;
const POINT_SMOOTH: u32 = 0x0b10;
const POINT_SPRITE: u32 = 0x8861;
const POLYGON_STIPPLE: u32 = 0x0b42;

/// Each one, with the value that a frame starts from.
const CAPABILITIES: [(u32, Profile, bool); 31] = [
    (glow::BLEND, Profile::Any, false),
    (glow::CULL_FACE, Profile::Any, false),
    (glow::DEPTH_TEST, Profile::Any, true),
    (glow::DITHER, Profile::Any, false),
    (glow::POLYGON_OFFSET_FILL, Profile::Any, false),
    (glow::RASTERIZER_DISCARD, Profile::Any, false),
    (glow::SAMPLE_ALPHA_TO_COVERAGE, Profile::Any, false),
    (glow::SAMPLE_COVERAGE, Profile::Any, false),
    (glow::SCISSOR_TEST, Profile::Any, false),
    (glow::STENCIL_TEST, Profile::Any, false),
    (glow::CLIP_DISTANCE0, Profile::Desktop, false),
    (glow::CLIP_DISTANCE1, Profile::Desktop, false),
    (glow::CLIP_DISTANCE2, Profile::Desktop, false),
    (glow::CLIP_DISTANCE3, Profile::Desktop, false),
    (glow::CLIP_DISTANCE4, Profile::Desktop, false),
    (glow::CLIP_DISTANCE5, Profile::Desktop, false),
    (glow::CLIP_DISTANCE6, Profile::Desktop, false),
    (glow::CLIP_DISTANCE7, Profile::Desktop, false),
    (glow::COLOR_LOGIC_OP, Profile::Desktop, false),
    (glow::DEPTH_CLAMP, Profile::Desktop, false),
    (glow::FRAMEBUFFER_SRGB, Profile::Desktop, true),
    (glow::MULTISAMPLE, Profile::Desktop, true),
    (glow::POLYGON_SMOOTH, Profile::Desktop, false),
    (glow::PRIMITIVE_RESTART, Profile::Desktop, false),
    (glow::PROGRAM_POINT_SIZE, Profile::Desktop, true),
    (glow::SAMPLE_ALPHA_TO_ONE, Profile::Desktop, false),
    (glow::SAMPLE_MASK, Profile::Desktop, false),
    (ALPHA_TEST, Profile::Compatibility, false),
    (POINT_SMOOTH, Profile::Compatibility, false),
    // Without it `gl_PointCoord` is undefined, and wide points vanish.
    (POINT_SPRITE, Profile::Compatibility, true),
    (POLYGON_STIPPLE, Profile::Compatibility, false),
];

/// Whether each of those is enabled.
pub(super) struct Switches([bool; CAPABILITIES.len()]);

impl Switches {
    /// What a frame starts from.
    pub(super) fn ours() -> Self {
        Self(CAPABILITIES.map(|(.., ours)| ours))
    }

    /// What a new context has.
    pub(super) fn initial() -> Self {
        Self(
            CAPABILITIES
                .map(|(capability, ..)| matches!(capability, glow::DITHER | glow::MULTISAMPLE)),
        )
    }

    pub(super) fn read(device: &Device) -> Self {
        Self(CAPABILITIES.map(|(capability, profile, _)| {
            // SAFETY: see `Device`.
            profile.covers(device) && unsafe { device.is_enabled(capability) }
        }))
    }

    pub(super) fn write(&self, device: &Device) {
        for ((capability, profile, _), on) in CAPABILITIES.into_iter().zip(self.0) {
            if profile.covers(device) {
                device.switch(capability, on);
            }
        }
    }

    pub(super) fn is_on(&self, wanted: u32) -> bool {
        CAPABILITIES.iter().zip(self.0).any(|(&(capability, ..), on)| capability == wanted && on)
    }
}

impl Profile {
    fn covers(self, device: &Device) -> bool {
        match self {
            Self::Any => true,
            Self::Desktop => !device.is_es,
            Self::Compatibility => device.is_compatibility,
        }
    }
}
