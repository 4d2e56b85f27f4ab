//! The multisample resolve: averages each pixel's samples, in linear light.

use glow::HasContext;

use super::{Frame, Pass};
use crate::GlError;
use crate::shaders::{FullscreenShader, glsl};

pub(super) const PASS: Pass =
    Pass { name: "the resolve", is_needed: |frame| frame.scene.multisampled.is_some(), run };

const SHADER: FullscreenShader = FullscreenShader::new("SAMPLES", glsl!("resolve.fragment"));

fn run(Frame { gpu, scene, .. }: &mut Frame) -> Result<(), GlError> {
    let device = &gpu.device;
    let source = scene.drawn();
    scene.resolved.bind(device);
    if !device.driver.resolves_in_shader {
        source.blit(device, glow::COLOR_BUFFER_BIT, [0, 0]);
        return Ok(());
    }
    // SAFETY: see `Device`.
    unsafe { device.bind_texture(glow::TEXTURE_2D_MULTISAMPLE, source.texture()) };
    gpu.fullscreen.draw(device, &SHADER, source.samples, &[])
}
