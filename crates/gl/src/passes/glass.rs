//! Draws glass: the surfaces that show what is behind them bent, blurred and tinted.
//!
//! Their shaders sample a *backdrop*, which starts as a copy of the opaque picture. The blended surfaces
//! that are behind the nearest glass are laid over that, and then the next layer of glass. Glass that
//! is further back still is not seen, and hides nothing.

use glow::HasContext;
use pleach_draw::{Batch, DrawList, LightLimits};

use super::{Frame, Pass, blended, resolve};
use crate::GlError;
use crate::draw::{BatchRenderer, PassSetup};
use crate::resources::{GlassBuffers, Unit};
use crate::shaders::Features;

pub(super) const PASS: Pass =
    Pass { name: "the glass pass", is_needed: |frame| frame.has_glass, run };

fn run(frame: &mut Frame) -> Result<(), GlError> {
    let mut buffers = frame.scene.take_glass_buffers(&frame.gpu.device)?;
    frame.has_backdrop = true;
    let outcome = copy_picture(frame, &buffers)
        .and(find_nearest(frame, &buffers))
        .and(draw_behind(frame, &mut buffers));
    frame.scene.glass_buffers = Some(buffers);
    // Glass that is also blended waits for the blended pass.
    outcome.and(draw_unblended(frame))
}

fn copy_picture(
    Frame { gpu, scene, .. }: &mut Frame,
    buffers: &GlassBuffers,
) -> Result<(), GlError> {
    let outcome = resolve::copy(gpu, scene.drawn(), &buffers.backdrop);
    buffers.behind.resolved.bind(&gpu.device);
    buffers.backdrop.blit(&gpu.device, glow::COLOR_BUFFER_BIT, [0, 0]);
    scene.drawn().blit(&gpu.device, glow::DEPTH_BUFFER_BIT, [0, 0]);
    // SAFETY: see `Device`.
    unsafe { gpu.device.clear(glow::STENCIL_BUFFER_BIT) };
    outcome
}

fn find_nearest(frame: &mut Frame, buffers: &GlassBuffers) -> Result<(), GlError> {
    let Frame { gpu, uploaded, .. } = frame;
    buffers.nearest.bind(&gpu.device);
    // SAFETY: see `Device`.
    unsafe { gpu.device.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT) };
    let lights = LightLimits::default();
    let mut setup = PassSetup { blends: false, lights, ..PassSetup::new(uploaded) };
    setup.features |= Features::DEPTH_ONLY;
    let list = uploaded.list();
    BatchRenderer::new(gpu, *uploaded, setup).draw(glass_among(list, 0..list.batches.len()))
}

/// Adds to the backdrop what is neither opaque nor the nearest glass, and leaves it bound.
fn draw_behind(frame: &mut Frame, buffers: &mut GlassBuffers) -> Result<(), GlError> {
    let list = frame.uploaded.list();
    let device = frame.gpu.device.clone();
    let is_rough = list.batches.iter().any(is_rough_glass);
    Unit::GlassDepths.bind(&device, buffers.nearest.texture());
    buffers.bind_backdrop(&device, is_rough);

    let steps: [(bool, Step); 2] = [
        (!list.blended().is_empty(), blended::PASS.run),
        (glass_among(list, list.opaque()).next().is_some(), draw_unblended),
    ];
    let mut outcome = Ok(());
    for (_, draw) in steps.into_iter().filter(|&(is_needed, _)| is_needed) {
        outcome = outcome.and(draw(&mut frame.behind_glass(&mut buffers.behind)));
        buffers.update_backdrop(&device);
        buffers.bind_backdrop(&device, is_rough);
    }
    outcome
}

type Step = fn(&mut Frame) -> Result<(), GlError>;

fn draw_unblended(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    let setup = frame.setup();
    let list = frame.uploaded.list();
    BatchRenderer::new(frame.gpu, frame.uploaded, setup).draw(glass_among(list, list.opaque()))
}

fn glass_among(list: &DrawList, batches: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    batches.filter(|&index| list.batches[index].material.is_glass())
}

fn is_rough_glass(batch: &Batch) -> bool {
    batch.material.as_physical().is_some_and(|own| own.has_transmission() && own.roughness > 0.0)
}
