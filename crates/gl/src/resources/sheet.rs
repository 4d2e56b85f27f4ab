//! The framebuffer that a survey is drawn on.

use std::sync::Arc;

use glow::HasContext;
use pleach_math::UVec2;

use super::canvas::{attach, bind_new_framebuffer, check_complete};
use super::{CanvasFormat, Owned};
use crate::GlError;
use crate::device::Device;
use crate::host::read_pixels;

/// Two integers for each pixel, since GLES 3.0 cannot draw floats or read depth.
pub(crate) struct Sheet {
    size: UVec2,
    framebuffer: Owned<glow::Framebuffer>,
    _attachments: [Owned<glow::Renderbuffer>; 2],
}

impl Sheet {
    /// Makes a sheet of zeros, and binds it.
    pub(crate) fn begin(device: &Arc<Device>, size: UVec2) -> Result<Self, GlError> {
        let format = CanvasFormat { size, samples: 0, stencil: true };
        let framebuffer = bind_new_framebuffer(device)?;
        let _attachments = [
            attach(device, format, glow::COLOR_ATTACHMENT0, glow::RG32UI)?,
            attach(device, format, glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH32F_STENCIL8)?,
        ];
        check_complete(device)?;
        // SAFETY: GL reads the four numbers of a colour.
        unsafe {
            device.viewport(0, 0, size.x as i32, size.y as i32);
            device.clear_buffer_u32_slice(glow::COLOR, 0, &[0; 4]);
            device.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
        Ok(Self { size, framebuffer, _attachments })
    }

    /// For each pixel, one more than its instance or zero, and then the bits of its depth.
    pub(crate) fn read(&self, device: &Device) -> Result<Vec<[u32; 4]>, GlError> {
        read_pixels(device, Some(self.framebuffer.name()), [0, 0], self.size)
    }
}
