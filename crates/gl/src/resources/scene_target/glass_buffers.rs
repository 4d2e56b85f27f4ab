//! The targets in which what is behind glass is put together.

use std::sync::Arc;

use glow::HasContext;

use super::{SceneFormat, SceneTarget};
use crate::GlError;
use crate::device::Device;
use crate::resources::{Attachment, Format, Framebuffer, Unit};

pub(crate) struct GlassBuffers {
    /// What glass samples. Its texture has mipmaps, for glass that is rough.
    pub backdrop: Framebuffer,
    /// The depth of the nearest glass at each pixel.
    pub nearest: Framebuffer,
    /// The opaque picture with one sample for each pixel, and what else is behind the nearest glass.
    pub behind: SceneTarget,
}

impl GlassBuffers {
    pub(super) fn new(device: &Arc<Device>, format: SceneFormat) -> Result<Self, GlError> {
        let behind = SceneTarget::new(device, SceneFormat { samples: 0, ..format })?;
        let sampled = |kind| Framebuffer::new(device, format.size, 0, &[Attachment::Texture(kind)]);
        Ok(Self {
            backdrop: sampled(Format::SRGB)?,
            nearest: sampled(behind.depth_format)?,
            behind,
        })
    }

    /// Binds the backdrop for glass to sample, as it now is.
    pub(crate) fn bind_backdrop(&self, device: &Device, needs_mipmaps: bool) {
        let minify = if needs_mipmaps { glow::LINEAR_MIPMAP_NEAREST } else { glow::LINEAR };
        let parameters = [
            (glow::TEXTURE_MIN_FILTER, minify),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ];
        // SAFETY: see `Device`.
        Unit::Backdrop.bind_and_edit(device, self.backdrop.texture(), None, || unsafe {
            for (parameter, value) in parameters {
                device.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
            }
            if needs_mipmaps && !device.is_discarding() {
                device.generate_mipmap(glow::TEXTURE_2D);
            }
        });
    }

    /// Copies what has been drawn behind the nearest glass to the backdrop.
    pub(crate) fn update_backdrop(&self, device: &Device) {
        self.backdrop.bind(device);
        self.behind.resolved.blit(device, glow::COLOR_BUFFER_BIT, [0, 0]);
    }
}
