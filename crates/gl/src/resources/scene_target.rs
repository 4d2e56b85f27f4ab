//! The render target that a scene is drawn in.
//!
//! A host's framebuffer may lack sRGB encoding, float depth, stencil or samples, so every picture
//! is drawn in one that has what it needs.

use std::sync::Arc;

use pleach_math::UVec2;

use super::{Attachment, Format, Framebuffer};
use crate::GlError;
use crate::device::Device;

/// All that tells one scene target from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SceneFormat {
    pub size: UVec2,
    /// Zero for no multisampling.
    pub samples: u32,
    pub has_stencil: bool,
}

/// sRGB colour, premultiplied by alpha in linear light, and float depth.
pub(crate) struct SceneTarget {
    pub multisampled: Option<Framebuffer>,
    /// Its texture has the finished picture. With no multisampling, it has the depth too.
    pub resolved: Framebuffer,
    depth_format: Format,
    depth_copy: Option<Framebuffer>,
}

impl SceneTarget {
    pub(super) fn new(device: &Arc<Device>, format: SceneFormat) -> Result<Self, GlError> {
        let SceneFormat { size, samples, has_stencil } = format;
        let depth_format = if has_stencil { Format::DEPTH_STENCIL } else { Format::DEPTH };
        let depth = Attachment::Renderbuffer(depth_format);
        let color = Attachment::Texture(Format::SRGB);
        if samples == 0 {
            let resolved = Framebuffer::new(device, size, 0, &[color, depth])?;
            return Ok(Self { multisampled: None, resolved, depth_format, depth_copy: None });
        }
        let sampled_color = match device.driver.resolves_in_shader {
            true => color,
            false => Attachment::Renderbuffer(Format::SRGB),
        };
        Ok(Self {
            multisampled: Some(Framebuffer::new(device, size, samples, &[sampled_color, depth])?),
            resolved: Framebuffer::new(device, size, 0, &[color])?,
            depth_format,
            depth_copy: None,
        })
    }

    /// The framebuffer that surfaces are drawn in.
    pub(crate) fn drawn(&self) -> &Framebuffer {
        self.multisampled.as_ref().unwrap_or(&self.resolved)
    }

    /// Copies the depth as it stands to a texture, with one sample for each pixel. A shader can read
    /// that while it is tested against the original.
    pub(crate) fn copy_depth(
        &mut self,
        device: &Arc<Device>,
    ) -> Result<Option<glow::Texture>, GlError> {
        let attachment = Attachment::Texture(self.depth_format);
        let copy = match self.depth_copy.take() {
            Some(copy) => copy,
            None => Framebuffer::new(device, self.resolved.size, 0, &[attachment])?,
        };
        copy.bind(device);
        self.drawn().blit(device, glow::DEPTH_BUFFER_BIT, [0, 0]);
        Ok(self.depth_copy.insert(copy).texture())
    }
}
