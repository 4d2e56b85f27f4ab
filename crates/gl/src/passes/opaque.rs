//! Clears the scene target, and draws the surfaces that write depth, but for glass.

use glow::HasContext;
use pleach_math::{Color, Vec3};

use super::{Frame, Pass, host_depth};
use crate::GlError;
use crate::device::Device;
use crate::draw::{BatchRenderer, PassSetup};

pub(super) const PASS: Pass = Pass { name: "the opaque pass", is_needed: |_| true, run };

fn run(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    clear(&frame.gpu.device, frame.target.background);
    host_depth::lay_in(frame)?;
    draw(frame)
}

/// Draws them in the bound framebuffer.
pub(super) fn draw(Frame { gpu, uploaded, has_glass, .. }: &mut Frame) -> Result<(), GlError> {
    let encodes_srgb = gpu.device.driver.encodes_in_shaders;
    let setup = PassSetup { encodes_srgb, ..PassSetup::new(uploaded) };
    let list = uploaded.list();
    let is_glass = |&index: &usize| *has_glass && list.batches[index].material.is_glass();
    BatchRenderer::new(gpu, *uploaded, setup).draw(list.opaque().filter(|index| !is_glass(index)))
}

/// Old desktop drivers disagree on whether a clear encodes its colour as sRGB. So it is encoded here,
/// with GL's encoding off. GLES cannot turn that off, and promises to apply it.
fn clear(device: &Device, background: Color) {
    let alpha = background.a.clamp(0.0, 1.0);
    let mut color = background.rgb() * alpha;
    if !device.is_es {
        device.switch(glow::FRAMEBUFFER_SRGB, false);
        let [r, g, b, _] = Color::from(color.extend(1.0)).to_srgb8();
        color = Vec3::from([r, g, b].map(f32::from)) / 255.0;
    }
    // SAFETY: see `Device`.
    unsafe {
        device.clear_color(color.x, color.y, color.z, alpha);
        device.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    }
    // Where shaders encode, it is about to be turned off again, and each change costs a flush.
    if !device.is_es && !device.driver.encodes_in_shaders {
        device.switch(glow::FRAMEBUFFER_SRGB, true);
    }
}
