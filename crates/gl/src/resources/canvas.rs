//! The renderer's own framebuffers.
//!
//! A host's framebuffer may lack sRGB encoding, float depth, stencil or samples, so every picture
//! is drawn on a canvas that has what it needs.

use std::sync::Arc;

use glow::HasContext;
use pleach_math::{Color, UVec2, Vec3};

use super::Owned;
use crate::GlError;
use crate::device::Device;

/// All that tells one canvas from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CanvasFormat {
    pub size: UVec2,
    /// Zero for no multisampling.
    pub samples: u32,
    pub stencil: bool,
}

/// sRGB colour, premultiplied by alpha in linear light, and float depth.
pub(crate) struct Canvas {
    size: UVec2,
    color: Owned<glow::Texture>,
    resolved: Owned<glow::Framebuffer>,
    multisampled: Option<Owned<glow::Framebuffer>>,
    /// The multisampled colour and its number of samples, where a shader is to average them.
    samples: Option<(Owned<glow::Texture>, u32)>,
    _attachments: Vec<Owned<glow::Renderbuffer>>,
}

impl Canvas {
    pub(crate) fn new(device: &Arc<Device>, format: CanvasFormat) -> Result<Self, GlError> {
        let CanvasFormat { size, samples, stencil } = format;
        let (resolved, color) = color_target(device, size, glow::SRGB8_ALPHA8)?;
        let mut attachments = Vec::new();
        let (mut multisampled, mut readable) = (None, None);
        if samples > 0 {
            multisampled = Some(bind_new_framebuffer(device)?);
            // llvmpipe keeps our shaders between processes, but compiles its own for a blit in each.
            if device.is_llvmpipe && !device.is_es {
                readable = Some(attach_readable(device, format)?);
            } else {
                attachments.push(attach(
                    device,
                    format,
                    glow::COLOR_ATTACHMENT0,
                    glow::SRGB8_ALPHA8,
                )?);
            }
        }
        attachments.push(match stencil {
            true => attach(device, format, glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH32F_STENCIL8),
            false => attach(device, format, glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F),
        }?);
        check_complete(device)?;
        Ok(Self {
            size,
            color,
            resolved,
            multisampled,
            samples: readable,
            _attachments: attachments,
        })
    }

    /// Binds the canvas and clears it. Where shaders encode, GL's encoding is left off: turning it
    /// off later would cost a flush.
    pub(crate) fn begin(&self, device: &Device, background: Color) {
        let framebuffer = self.multisampled.as_ref().unwrap_or(&self.resolved);
        let alpha = background.a.clamp(0.0, 1.0);
        let mut color = background.rgb() * alpha;
        if device.encodes_in_shaders() {
            device.switch(glow::FRAMEBUFFER_SRGB, false);
            let [r, g, b, _] = Color::from(color.extend(1.0)).to_srgb8();
            color = Vec3::from([r, g, b].map(f32::from)) / 255.0;
        }
        // SAFETY: see `Device`.
        unsafe {
            device.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.name()));
            device.viewport(0, 0, self.size.x as i32, self.size.y as i32);
            device.clear_color(color.x, color.y, color.z, alpha);
            device
                .clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    /// Averages the samples, and gives the picture. `average` may be asked to cover the viewport with
    /// the mean of so many samples of the bound texture.
    pub(crate) fn resolve(
        &self,
        device: &Device,
        average: impl FnOnce(u32) -> Result<(), GlError>,
    ) -> Result<Painting, GlError> {
        let (size, framebuffer) = (self.size, self.resolved.name());
        if let Some(multisampled) = &self.multisampled {
            // SAFETY: see `Device`.
            unsafe { device.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(framebuffer)) };
            match &self.samples {
                Some((texture, count)) => with_samples(device, texture, || average(*count))?,
                None => blit(device, multisampled.name(), size, [0, 0]),
            }
        }
        Ok(Painting { size, framebuffer, texture: self.color.name() })
    }
}

/// A finished picture, which lasts until its canvas is drawn on again.
#[derive(Clone, Copy)]
pub(crate) struct Painting {
    pub size: UVec2,
    pub framebuffer: glow::Framebuffer,
    pub texture: glow::Texture,
}

/// Copies the colour of `source` to a place in the framebuffer that is bound for drawing.
pub(crate) fn blit(device: &Device, source: glow::Framebuffer, size: UVec2, [x, y]: [i32; 2]) {
    let [width, height] = size.as_ivec2().to_array();
    let (right, top) = (x.saturating_add(width), y.saturating_add(height));
    let (mask, filter) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
    // SAFETY: see `Device`.
    unsafe {
        device.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
        device.blit_framebuffer(0, 0, width, height, x, y, right, top, mask, filter);
    }
}

/// Makes and binds a framebuffer that has only colour, in a texture of four bytes a pixel.
pub(crate) fn color_target(
    device: &Arc<Device>,
    size: UVec2,
    format: u32,
) -> Result<(Owned<glow::Framebuffer>, Owned<glow::Texture>), GlError> {
    let (framebuffer, texture) = (bind_new_framebuffer(device)?, Owned::new(device)?);
    let (target, name) = (glow::TEXTURE_2D, Some(texture.name()));
    // SAFETY: see `Device`.
    unsafe {
        device.bind_texture(target, name);
        device.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
        device.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        super::textures::store(device, 0, size, format, None);
        device.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, target, name, 0);
    }
    check_complete(device)?;
    Ok((framebuffer, texture))
}

pub(super) fn bind_new_framebuffer(
    device: &Arc<Device>,
) -> Result<Owned<glow::Framebuffer>, GlError> {
    let framebuffer = Owned::new(device)?;
    // SAFETY: see `Device`.
    unsafe { device.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.name())) };
    Ok(framebuffer)
}

pub(super) fn attach(
    device: &Arc<Device>,
    format: CanvasFormat,
    attachment: u32,
    storage: u32,
) -> Result<Owned<glow::Renderbuffer>, GlError> {
    let buffer = Owned::new(device)?;
    let (target, samples) = (glow::RENDERBUFFER, format.samples as i32);
    let [width, height] = format.size.as_ivec2().to_array();
    // SAFETY: see `Device`.
    unsafe {
        device.bind_renderbuffer(target, Some(buffer.name()));
        device.renderbuffer_storage_multisample(target, samples, storage, width, height);
        device.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, target, Some(buffer.name()));
    }
    Ok(buffer)
}

/// Attaches multisampled colour that shaders can read, and says how many samples GL gave it.
fn attach_readable(
    device: &Arc<Device>,
    format: CanvasFormat,
) -> Result<(Owned<glow::Texture>, u32), GlError> {
    let (texture, target) = (Owned::new(device)?, glow::TEXTURE_2D_MULTISAMPLE);
    let ([width, height], name) = (format.size.as_ivec2().to_array(), Some(texture.name()));
    let (samples, storage) = (format.samples as i32, glow::SRGB8_ALPHA8 as i32);
    // SAFETY: see `Device`.
    let samples = with_samples(device, &texture, || unsafe {
        device.tex_image_2d_multisample(target, samples, storage, width, height, true);
        device.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, target, name, 0);
        device.get_parameter_i32(glow::SAMPLES)
    });
    Ok((texture, samples as u32))
}

/// Binds a multisampled texture while `work` runs, and then the host's again.
fn with_samples<T>(device: &Device, texture: &Owned<glow::Texture>, work: impl FnOnce() -> T) -> T {
    // SAFETY: see `Device`.
    unsafe {
        let host = device.get_parameter_texture(glow::TEXTURE_BINDING_2D_MULTISAMPLE);
        device.bind_texture(glow::TEXTURE_2D_MULTISAMPLE, Some(texture.name()));
        let result = work();
        device.bind_texture(glow::TEXTURE_2D_MULTISAMPLE, host);
        result
    }
}

pub(super) fn check_complete(device: &Device) -> Result<(), GlError> {
    // SAFETY: see `Device`.
    match unsafe { device.check_framebuffer_status(glow::FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(GlError::Driver(format!("a framebuffer is incomplete ({status:#x})"))),
    }
}
