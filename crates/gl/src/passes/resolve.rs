//! The multisample resolve: averages each pixel's samples, in linear light.

use glow::HasContext;

use super::{Frame, Pass};
use crate::GlError;
use crate::draw::Gpu;
use crate::resources::Framebuffer;
use crate::shaders::{FullscreenShader, glsl};

pub(super) const PASS: Pass =
    Pass { name: "the resolve", is_needed: |frame| frame.scene.multisampled.is_some(), run };

const SHADER: FullscreenShader = FullscreenShader::new("SAMPLES", glsl!("resolve.fragment"));

fn run(Frame { gpu, scene, .. }: &mut Frame) -> Result<(), GlError> {
    copy(gpu, scene.drawn(), &scene.resolved)
}

/// Copies colour to a target that has one sample for each pixel, and no depth.
pub(super) fn copy(
    gpu: &mut Gpu,
    source: &Framebuffer,
    target: &Framebuffer,
) -> Result<(), GlError> {
    let device = &gpu.device;
    target.bind(device);
    if !device.driver.resolves_in_shader || source.samples == 0 {
        source.blit(device, glow::COLOR_BUFFER_BIT, [0, 0]);
        return Ok(());
    }
    // SAFETY: see `Device`.
    unsafe { device.bind_texture(glow::TEXTURE_2D_MULTISAMPLE, source.texture()) };
    gpu.fullscreen.draw(device, &SHADER, source.samples, &[])
}
