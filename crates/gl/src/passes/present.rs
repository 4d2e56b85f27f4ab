//! Lays the finished picture over its rectangle of the host's framebuffer, within its scissor.
//! It is the last pass, so it puts no state back.

use glow::HasContext;

use super::{Frame, Pass, host_depth};
use crate::device::Device;
use crate::shaders::{FullscreenShader, glsl};
use crate::{GlError, Target};

pub(super) const PASS: Pass =
    Pass { name: "presenting the picture", is_needed: |frame| frame.presents, run };

const SHADER: FullscreenShader =
    FullscreenShader::new("TARGET_ENCODES", glsl!("srgb", "present.fragment"));

fn run(frame: &mut Frame) -> Result<(), GlError> {
    copy_color(frame).and_then(|()| host_depth::give_back(frame))
}

fn copy_color(Frame { gpu, scene, target, .. }: &mut Frame) -> Result<(), GlError> {
    let device = &gpu.device;
    let picture = &scene.resolved;
    let [x, y] = target.origin;
    // SAFETY: see `Device`.
    unsafe {
        device.bind_framebuffer(glow::DRAW_FRAMEBUFFER, target.framebuffer);
        // On macOS a window has no framebuffer until it is on the screen, which is no fault.
        let status = || device.check_framebuffer_status(glow::DRAW_FRAMEBUFFER);
        if target.framebuffer.is_none() && status() == glow::FRAMEBUFFER_UNDEFINED {
            return Ok(());
        }
        let encodes = keeps_encoding(device, target);
        device.switch(glow::SCISSOR_TEST, gpu.host.scissors);
        if is_plain_copy(device, target) && device.get_parameter_i32(glow::SAMPLE_BUFFERS) == 0 {
            picture.blit(device, glow::COLOR_BUFFER_BIT, target.origin);
            return Ok(());
        }
        device.viewport(x, y, picture.size.x as i32, picture.size.y as i32);
        device.disable(glow::DEPTH_TEST);
        device.switch(glow::BLEND, !is_opaque(target));
        device.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        device.bind_texture(glow::TEXTURE_2D, picture.texture());
        gpu.fullscreen.draw(device, &SHADER, encodes.into(), &[])
    }
}

/// Whether the resolved picture's bytes may be taken as they are.
pub(crate) fn is_plain_copy(device: &Device, target: &Target) -> bool {
    device.driver.presents_by_blit && is_opaque(target)
}

fn is_opaque(target: &Target) -> bool {
    target.background.a >= 1.0 && target.depth.is_none()
}

/// Turns the bound target's sRGB encoding off, and says if it stays on, as it may in GLES.
fn keeps_encoding(device: &Device, target: &Target) -> bool {
    if !device.is_es {
        device.switch(glow::FRAMEBUFFER_SRGB, false);
        return false;
    }
    let attachment = target.framebuffer.map_or(glow::BACK, |_| glow::COLOR_ATTACHMENT0);
    let parameter = glow::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING;
    // SAFETY: the parameter is one number.
    let encoding = unsafe {
        device.get_framebuffer_attachment_parameter_i32(
            glow::DRAW_FRAMEBUFFER,
            attachment,
            parameter,
        )
    };
    encoding as u32 == glow::SRGB
}
