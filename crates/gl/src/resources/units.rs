//! What each texture unit is used for.

use glow::HasContext;
use pleach_draw::MaterialMap;

use crate::device::Device;

/// A texture unit. Each use has its own, so a sampler is pointed at it once. GL's limit of 16 counts
/// only the samplers that one shader uses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    /// One of the slots that a material's maps share.
    Map(u8),
    Poses,
    Deformations,
    Packed,
    LightGrid,
    ShadowMaps,
    OpaqueDepth,
    Peeled,
    Backdrop,
    GlassDepths,
    Panorama,
}

const MAPS: usize = MaterialMap::MAX_IMAGES;
const OTHERS: &[Unit] = &[
    Unit::Poses,
    Unit::Deformations,
    Unit::Packed,
    Unit::LightGrid,
    Unit::ShadowMaps,
    Unit::OpaqueDepth,
    Unit::Peeled,
    Unit::Backdrop,
    Unit::GlassDepths,
    Unit::Panorama,
];
const _: () = assert!(Unit::COUNT <= 32, "GLES 3.0 promises 32 units");

impl Unit {
    pub(crate) const COUNT: usize = MAPS + OTHERS.len();

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..MAPS as u8).map(Self::Map).chain(OTHERS.iter().copied())
    }

    pub(crate) fn index(self) -> u32 {
        match self {
            Self::Map(slot) => slot.into(),
            other => (MAPS + OTHERS.iter().take_while(|&&unit| unit != other).count()) as u32,
        }
    }

    /// The name of its sampler in GLSL.
    pub(crate) fn sampler(self) -> String {
        let name = match self {
            Self::Map(slot) => return format!("pl_map_{slot}"),
            Self::Poses => "poses",
            Self::Deformations => "deformations",
            Self::Packed => "packed",
            Self::LightGrid => "light_grid",
            Self::ShadowMaps => "shadow_maps",
            Self::OpaqueDepth => "opaque_depths",
            Self::Peeled => "peeled",
            Self::Backdrop => "backdrop",
            Self::GlassDepths => "glass_depths",
            Self::Panorama => "panorama",
        };
        format!("pl_{name}")
    }

    /// The kind of texture that it holds.
    pub(crate) fn target(self) -> u32 {
        if self == Self::ShadowMaps { glow::TEXTURE_2D_ARRAY } else { glow::TEXTURE_2D }
    }

    /// The parameter that says which texture of that kind is bound.
    pub(crate) fn binding_parameter(self) -> u32 {
        match self.target() {
            glow::TEXTURE_2D_ARRAY => glow::TEXTURE_BINDING_2D_ARRAY,
            _ => glow::TEXTURE_BINDING_2D,
        }
    }

    /// Binds a texture that is sampled by its own parameters.
    pub(crate) fn bind(self, device: &Device, texture: Option<glow::Texture>) {
        self.bind_and_edit(device, texture, None, || ());
    }

    /// Binds a texture and a sampler, and lets `edit` work on the texture. Unit 0 is active before
    /// and after.
    pub(super) fn bind_and_edit<T>(
        self,
        device: &Device,
        texture: Option<glow::Texture>,
        sampler: Option<glow::Sampler>,
        edit: impl FnOnce() -> T,
    ) -> T {
        // SAFETY: see `Device`.
        unsafe {
            device.active_texture(glow::TEXTURE0 + self.index());
            device.bind_texture(self.target(), texture);
            device.bind_sampler(self.index(), sampler);
            let result = edit();
            device.active_texture(glow::TEXTURE0);
            result
        }
    }
}
