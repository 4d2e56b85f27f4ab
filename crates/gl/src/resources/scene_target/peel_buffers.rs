//! The targets that depth peeling draws in. `peeled.glsl` says what a texel holds.

use std::sync::Arc;

use glow::HasContext;
use pleach_math::UVec2;

use crate::GlError;
use crate::device::Device;
use crate::resources::{Attachment, Format, Framebuffer, Unit};

pub(crate) struct PeelBuffers {
    /// The depths of the opaque surfaces.
    pub opaque: Framebuffer,
    /// Whether the layer that is being drawn has had a fragment, in any slice.
    pub has_fragments: bool,
    /// The sums before the layer that is being drawn, and with it.
    before: Framebuffer,
    after: Framebuffer,
}

impl PeelBuffers {
    pub(super) fn new(device: &Arc<Device>, size: UVec2, depth: Format) -> Result<Self, GlError> {
        let depth = Attachment::Renderbuffer(depth);
        let sums = Attachment::Texture(Format::FOUR_INTEGERS);
        Ok(Self {
            opaque: Framebuffer::new(device, size, 0, &[depth])?,
            has_fragments: false,
            before: Framebuffer::new(device, size, 0, &[sums])?,
            after: Framebuffer::new(device, size, 0, &[sums, depth])?,
        })
    }

    /// Starts with no layers.
    pub(crate) fn clear(&self, device: &Device) {
        self.after.bind(device);
        // SAFETY: GL reads the four numbers of a colour.
        unsafe {
            device.clear_buffer_u32_slice(glow::COLOR, 0, &[0; 4]);
            device.clear(glow::STENCIL_BUFFER_BIT);
        }
    }

    /// Binds the target of the next layer, and the sums so far for shaders to read.
    pub(crate) fn begin_layer(&self, device: &Device) {
        self.before.bind(device);
        self.after.blit(device, glow::COLOR_BUFFER_BIT, [0, 0]);
        self.after.bind(device);
        self.opaque.blit(device, glow::DEPTH_BUFFER_BIT, [0, 0]);
        Unit::Peeled.bind(device, self.before.texture());
    }

    /// The sums of all the layers that have been drawn.
    pub(crate) fn sums(&self) -> Option<glow::Texture> {
        self.after.texture()
    }
}
