//! The host's depth buffer: what its values mean, and how they are stored.

use glow::HasContext;
use pleach_math::{DVec2, Lens};

use crate::GlError;
use crate::device::Device;
use crate::resources::Format;

/// How a host's depth buffer holds distances, so that its drawing and the scene can hide each other.
///
/// The host must draw from the same camera, with the same kind of lens. Its near and far planes may differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostDepth {
    near: f64,
    far: f64,
    is_reversed: bool,
}

impl HostDepth {
    /// Depth is 0 at the distance `near` and 1 at `far`, as the usual projections have it. In
    /// perspective, `far` may be infinite.
    pub const fn new(near: f64, far: f64) -> Self {
        Self { near, far, is_reversed: false }
    }

    /// Depth is 1 at `near` and 0 at `far` instead.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    /// The depth where the host has drawn nothing.
    pub(crate) fn cleared(&self) -> f32 {
        if self.is_reversed { 0.0 } else { 1.0 }
    }

    /// Depth is `x / distance + y` for a perspective lens, and `x * distance + y` otherwise.
    pub(crate) fn terms(&self, lens: &Lens) -> Result<DVec2, GlError> {
        let Self { near, far, is_reversed } = *self;
        let (terms, is_valid) = match lens.has_perspective() {
            true => (DVec2::new(-near, 1.0) / (1.0 - near / far), near > 0.0),
            false => (DVec2::new(1.0, -near) / (far - near), far.is_finite()),
        };
        if !(is_valid && near.is_finite() && near < far) {
            return Err(GlError::HostDepth("its near and far planes enclose no volume"));
        }
        Ok(if is_reversed { DVec2::Y - terms } else { terms })
    }
}

/// Binds a framebuffer for reading, and gives the one format that its depths can be copied to.
pub(crate) fn bind_depths(
    device: &Device,
    framebuffer: Option<glow::Framebuffer>,
) -> Result<Format, GlError> {
    let [depth, stencil] = match framebuffer {
        Some(_) => [glow::DEPTH_ATTACHMENT; 2],
        None => [glow::DEPTH, glow::STENCIL],
    };
    // SAFETY: see `Device`.
    unsafe { device.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer) };
    // SAFETY: each parameter is one number.
    let ask = |attachment, name| unsafe {
        device.get_framebuffer_attachment_parameter_i32(glow::READ_FRAMEBUFFER, attachment, name)
    } as u32;
    let bits = |attachment, name| match ask(attachment, glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) {
        glow::NONE => 0,
        _ => ask(attachment, name),
    };
    let has_stencil = bits(stencil, glow::FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    let is_float = || ask(depth, glow::FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == glow::FLOAT;
    match bits(depth, glow::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) {
        0 => Err(GlError::HostDepth("the framebuffer has none")),
        16 => Ok(Format::depth(glow::DEPTH_COMPONENT16, glow::UNSIGNED_SHORT)),
        24 if has_stencil => {
            Ok(Format::depth_stencil(glow::DEPTH24_STENCIL8, glow::UNSIGNED_INT_24_8))
        }
        24 => Ok(Format::depth(glow::DEPTH_COMPONENT24, glow::UNSIGNED_INT)),
        _ if has_stencil => Ok(Format::DEPTH_STENCIL),
        _ if is_float() => Ok(Format::DEPTH),
        _ => Ok(Format::depth(glow::DEPTH_COMPONENT32, glow::UNSIGNED_INT)),
    }
}
