//! The targets that an outline is worked out in.

use std::sync::Arc;

use pleach_math::UVec2;

use super::{Attachment, Format, Framebuffer};
use crate::GlError;
use crate::device::Device;

pub(crate) struct OutlineBuffers {
    /// An id buffer of what is outlined.
    pub mask: Framebuffer,
    /// How far along its row each pixel is from that.
    pub gaps: Framebuffer,
}

impl OutlineBuffers {
    pub(crate) fn new(device: &Arc<Device>, size: UVec2) -> Result<Self, GlError> {
        let numbers = Attachment::Texture(Format::TWO_INTEGERS);
        let depth = Attachment::Renderbuffer(Format::DEPTH_STENCIL);
        Ok(Self {
            mask: Framebuffer::new(device, size, 0, &[numbers, depth])?,
            gaps: Framebuffer::new(device, size, 0, &[numbers])?,
        })
    }
}
