//! Framebuffers, with the attachments that they own.

use std::sync::Arc;

use glow::HasContext;
use pleach_math::UVec2;

use super::Owned;
use crate::GlError;
use crate::device::Device;

/// What one attachment stores, and where it is attached.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Format {
    point: u32,
    internal: u32,
    /// A layout and a type that GL accepts with `internal`, although no pixels are passed.
    transfer: [u32; 2],
}

impl Format {
    pub(crate) const SRGB: Self = Self {
        point: glow::COLOR_ATTACHMENT0,
        internal: glow::SRGB8_ALPHA8,
        transfer: [glow::RGBA, glow::UNSIGNED_BYTE],
    };
    pub(crate) const BYTES: Self = Self { internal: glow::RGBA8, ..Self::SRGB };
    pub(crate) const ONE_BYTE: Self =
        Self { internal: glow::R8, transfer: [glow::RED, glow::UNSIGNED_BYTE], ..Self::SRGB };
    pub(crate) const TWO_INTEGERS: Self = Self {
        point: glow::COLOR_ATTACHMENT0,
        internal: glow::RG32UI,
        transfer: [glow::RG_INTEGER, glow::UNSIGNED_INT],
    };
    pub(crate) const FOUR_INTEGERS: Self = Self {
        point: glow::COLOR_ATTACHMENT0,
        internal: glow::RGBA32UI,
        transfer: [glow::RGBA_INTEGER, glow::UNSIGNED_INT],
    };
    pub(crate) const DEPTH: Self = Self::depth(glow::DEPTH_COMPONENT32F, glow::FLOAT);
    pub(crate) const DEPTH_STENCIL: Self =
        Self::depth_stencil(glow::DEPTH32F_STENCIL8, glow::FLOAT_32_UNSIGNED_INT_24_8_REV);

    pub(crate) const fn depth(internal: u32, kind: u32) -> Self {
        Self { point: glow::DEPTH_ATTACHMENT, internal, transfer: [glow::DEPTH_COMPONENT, kind] }
    }

    pub(crate) const fn depth_stencil(internal: u32, kind: u32) -> Self {
        Self {
            point: glow::DEPTH_STENCIL_ATTACHMENT,
            internal,
            transfer: [glow::DEPTH_STENCIL, kind],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Attachment {
    Renderbuffer(Format),
    /// One that shaders can sample. GLES 3.0 has none with multisampling.
    Texture(Format),
}

pub(crate) struct Framebuffer {
    framebuffer: Owned<glow::Framebuffer>,
    pub size: UVec2,
    /// How many GL gave it, which may be more than were asked for. Zero for no multisampling.
    pub samples: u32,
    textures: Vec<Owned<glow::Texture>>,
    renderbuffers: Vec<Owned<glow::Renderbuffer>>,
}

impl Framebuffer {
    /// Makes one, and leaves it bound. Its textures go through unit 0.
    pub(crate) fn new(
        device: &Arc<Device>,
        size: UVec2,
        samples: u32,
        attachments: &[Attachment],
    ) -> Result<Self, GlError> {
        device.check_size(size)?;
        let mut new = Self {
            framebuffer: Owned::new(device)?,
            size,
            samples,
            textures: Vec::new(),
            renderbuffers: Vec::new(),
        };
        new.bind(device);
        let mut has_color = false;
        for &attachment in attachments {
            let (Attachment::Renderbuffer(format) | Attachment::Texture(format)) = attachment;
            has_color |= format.point == glow::COLOR_ATTACHMENT0;
            match attachment {
                Attachment::Renderbuffer(_) => new.attach_renderbuffer(device, format)?,
                Attachment::Texture(_) => new.attach_texture(device, format)?,
            }
        }
        finish_framebuffer(device, has_color)?;
        if samples > 0 {
            // SAFETY: the parameter is one number.
            new.samples = unsafe { device.get_parameter_i32(glow::SAMPLES) } as u32;
        }
        Ok(new)
    }

    pub(crate) fn name(&self) -> glow::Framebuffer {
        self.framebuffer.name()
    }

    /// The first of its attachments that is a texture.
    pub(crate) fn texture(&self) -> Option<glow::Texture> {
        self.textures.first().map(Owned::name)
    }

    /// The last of them.
    pub(crate) fn depth_texture(&self) -> Option<glow::Texture> {
        self.textures.last().map(Owned::name)
    }

    /// Binds it, with a viewport that covers it.
    pub(crate) fn bind(&self, device: &Device) {
        // SAFETY: see `Device`.
        unsafe {
            device.bind_framebuffer(glow::FRAMEBUFFER, Some(self.name()));
            device.viewport(0, 0, self.size.x as i32, self.size.y as i32);
        }
    }

    /// Copies the buffers in `mask` to a place in the framebuffer that is bound for drawing.
    pub(crate) fn blit(&self, device: &Device, mask: u32, [x, y]: [i32; 2]) {
        // GL discards draws and clears, but not blits.
        if device.is_discarding() {
            return;
        }
        let [width, height] = self.size.as_ivec2().to_array();
        let right = x.saturating_add(width);
        let top = y.saturating_add(height);
        // SAFETY: see `Device`.
        unsafe {
            device.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.name()));
            device.blit_framebuffer(0, 0, width, height, x, y, right, top, mask, glow::NEAREST);
        }
    }

    fn attach_renderbuffer(&mut self, device: &Arc<Device>, format: Format) -> Result<(), GlError> {
        let name = Some(self.renderbuffers.push_mut(Owned::new(device)?).name());
        let target = glow::RENDERBUFFER;
        let samples = self.samples as i32;
        let [width, height] = self.size.as_ivec2().to_array();
        // SAFETY: see `Device`.
        unsafe {
            device.bind_renderbuffer(target, name);
            device.renderbuffer_storage_multisample(
                target,
                samples,
                format.internal,
                width,
                height,
            );
            device.framebuffer_renderbuffer(glow::FRAMEBUFFER, format.point, target, name);
        }
        Ok(())
    }

    fn attach_texture(&mut self, device: &Arc<Device>, format: Format) -> Result<(), GlError> {
        let name = Some(self.textures.push_mut(Owned::new(device)?).name());
        let samples = self.samples as i32;
        let target = if samples > 0 { glow::TEXTURE_2D_MULTISAMPLE } else { glow::TEXTURE_2D };
        let internal = format.internal as i32;
        let [layout, kind] = format.transfer;
        let [width, height] = self.size.as_ivec2().to_array();
        // SAFETY: there are no pixels to read, and no unpack buffer is bound.
        unsafe {
            device.bind_texture(target, name);
            if samples > 0 {
                device.tex_image_2d_multisample(target, samples, internal, width, height, true);
            } else {
                let pixels = glow::PixelUnpackData::Slice(None);
                device.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
                device.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
                device.tex_image_2d(target, 0, internal, width, height, 0, layout, kind, pixels);
            }
            device.framebuffer_texture_2d(glow::FRAMEBUFFER, format.point, target, name, 0);
        }
        Ok(())
    }
}

/// Checks the bound framebuffer, now that it has its attachments.
pub(super) fn finish_framebuffer(device: &Device, has_color: bool) -> Result<(), GlError> {
    // SAFETY: GL reads the slice within its length.
    let status = unsafe {
        if !has_color {
            device.draw_buffers(&[glow::NONE]);
            device.read_buffer(glow::NONE);
        }
        device.check_framebuffer_status(glow::FRAMEBUFFER)
    };
    device.check_errors("making a framebuffer")?;
    match status {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(GlError::Driver(format!(
            "a framebuffer is incomplete ({status:#x}), perhaps for want of memory"
        ))),
    }
}
