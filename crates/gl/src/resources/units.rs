//! What each texture unit is used for.

use glow::HasContext;

use crate::device::Device;

/// A texture unit, by number.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Color,
    MetallicRoughness,
    Normal,
    Occlusion,
    Emissive,
    Poses,
    Shapes,
    Shadows,
}

impl Unit {
    /// Each unit in order, with the name of its sampler in GLSL.
    pub(crate) const ALL: [(Self, &str); 8] = [
        (Self::Color, "pl_texture"),
        (Self::MetallicRoughness, "pl_metallic_roughness_map"),
        (Self::Normal, "pl_normal_map"),
        (Self::Occlusion, "pl_occlusion_map"),
        (Self::Emissive, "pl_emissive_map"),
        (Self::Poses, "pl_poses"),
        (Self::Shapes, "pl_shapes"),
        (Self::Shadows, "pl_shadow_maps"),
    ];

    /// The units of [`Physical::maps`](pleach_draw::Physical::maps).
    pub(crate) const MAPS: [Self; 4] =
        [Self::MetallicRoughness, Self::Normal, Self::Occlusion, Self::Emissive];

    /// The kind of texture that the unit holds, and the parameter that says which one is bound.
    pub(crate) fn target(self) -> (u32, u32) {
        match self {
            Self::Shadows => (glow::TEXTURE_2D_ARRAY, glow::TEXTURE_BINDING_2D_ARRAY),
            _ => (glow::TEXTURE_2D, glow::TEXTURE_BINDING_2D),
        }
    }

    /// Whether its images are colours in sRGB, rather than numbers.
    pub(super) fn holds_colors(self) -> bool {
        matches!(self, Self::Color | Self::Emissive)
    }

    /// Binds a texture and a sampler, and lets `edit` work on the texture. Unit 0 is active before
    /// and after.
    pub(super) fn bind(
        self,
        device: &Device,
        texture: glow::Texture,
        sampler: Option<glow::Sampler>,
        edit: impl FnOnce(),
    ) {
        // SAFETY: see `Device`.
        unsafe {
            device.active_texture(glow::TEXTURE0 + self as u32);
            device.bind_texture(self.target().0, Some(texture));
            device.bind_sampler(self as u32, sampler);
            edit();
            device.active_texture(glow::TEXTURE0);
        }
    }
}
