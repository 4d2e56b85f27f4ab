//! The render target that a scene is drawn in.
//!
//! A host's framebuffer may lack sRGB encoding, float depth, stencil or samples, so every picture
//! is drawn in one that has what it needs.

mod fragment_lists;
mod glass_buffers;
mod peel_buffers;

use std::sync::Arc;

use pleach_math::UVec2;

use self::fragment_lists::FragmentLists;
pub(crate) use self::glass_buffers::GlassBuffers;
use self::peel_buffers::PeelBuffers;
use super::{Attachment, Format, Framebuffer, OutlineBuffers};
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
    /// A pass takes these, and puts them back when it is done.
    pub fragment_lists: Option<FragmentLists>,
    pub peel_buffers: Option<PeelBuffers>,
    pub outline_buffers: Option<OutlineBuffers>,
    pub glass_buffers: Option<Box<GlassBuffers>>,
    format: SceneFormat,
    depth_format: Format,
    depth_copy: Option<Framebuffer>,
    occlusion: Option<Framebuffer>,
    host_depths: Option<(Format, Framebuffer)>,
}

impl SceneTarget {
    /// The most layers that peeling puts in order. Those behind them are blended as they come.
    pub(crate) const MAX_PEELS: usize = 12;

    pub(super) fn new(device: &Arc<Device>, format: SceneFormat) -> Result<Self, GlError> {
        let SceneFormat { size, samples, has_stencil } = format;
        let depth_format = if has_stencil { Format::DEPTH_STENCIL } else { Format::DEPTH };
        let attachment = |format, is_sampled| match is_sampled {
            true => Attachment::Texture(format),
            false => Attachment::Renderbuffer(format),
        };
        let color = Attachment::Texture(Format::SRGB);
        let (multisampled, resolved) = if samples == 0 {
            let depth = Attachment::Renderbuffer(depth_format);
            (None, Framebuffer::new(device, size, 0, &[color, depth])?)
        } else {
            let attachments = [
                attachment(Format::SRGB, device.driver.resolves_in_shader),
                attachment(depth_format, device.max_storage_bytes.is_some()),
            ];
            let multisampled = Framebuffer::new(device, size, samples, &attachments)?;
            (Some(multisampled), Framebuffer::new(device, size, 0, &[color])?)
        };
        Ok(Self {
            multisampled,
            resolved,
            fragment_lists: None,
            peel_buffers: None,
            outline_buffers: None,
            glass_buffers: None,
            format,
            depth_format,
            depth_copy: None,
            occlusion: None,
            host_depths: None,
        })
    }

    pub(crate) fn can_have_fragment_lists(&self, device: &Device) -> bool {
        FragmentLists::fit(device, self.drawn())
    }

    pub(crate) fn take_fragment_lists(
        &mut self,
        device: &Arc<Device>,
    ) -> Result<FragmentLists, GlError> {
        self.fragment_lists
            .take()
            .map_or_else(|| FragmentLists::new(device, self.resolved.size), Ok)
    }

    pub(crate) fn take_peel_buffers(
        &mut self,
        device: &Arc<Device>,
    ) -> Result<PeelBuffers, GlError> {
        let new = || PeelBuffers::new(device, self.resolved.size, self.depth_format);
        self.peel_buffers.take().map_or_else(new, Ok)
    }

    pub(crate) fn take_glass_buffers(
        &mut self,
        device: &Arc<Device>,
    ) -> Result<Box<GlassBuffers>, GlError> {
        let new = || GlassBuffers::new(device, self.format).map(Box::new);
        self.glass_buffers.take().map_or_else(new, Ok)
    }

    /// The framebuffer that surfaces are drawn in.
    pub(crate) fn drawn(&self) -> &Framebuffer {
        self.multisampled.as_ref().unwrap_or(&self.resolved)
    }

    /// Binds a framebuffer that a host's depths can be copied to, and gives its texture.
    pub(crate) fn bind_host_depths(
        &mut self,
        device: &Arc<Device>,
        size: UVec2,
        format: Format,
    ) -> Result<Option<glow::Texture>, GlError> {
        let fits =
            |(own, copy): &(Format, Framebuffer)| *own == format && copy.size.cmpge(size).all();
        let copy = match self.host_depths.take().filter(fits) {
            Some((_, copy)) => copy,
            None => Framebuffer::new(device, size, 0, &[Attachment::Texture(format)])?,
        };
        copy.bind(device);
        Ok(self.host_depths.insert((format, copy)).1.texture())
    }

    /// Binds the framebuffer that ambient occlusion is drawn in, and gives its texture.
    pub(crate) fn bind_occlusion(
        &mut self,
        device: &Arc<Device>,
    ) -> Result<Option<glow::Texture>, GlError> {
        let attachment = Attachment::Texture(Format::ONE_BYTE);
        let target = match self.occlusion.take() {
            Some(target) => target,
            None => Framebuffer::new(device, self.resolved.size, 0, &[attachment])?,
        };
        target.bind(device);
        Ok(self.occlusion.insert(target).texture())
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
