//! Lays the blended surfaces over the opaque ones, each pixel's in their own order.

mod lists;
mod order;
mod peeling;

use super::{Frame, Pass};
use crate::GlError;
use crate::draw::BatchRenderer;
use crate::resources::Unit;
use crate::shaders::Features;

pub(super) use order::is_back_to_front;

pub(super) const PASS: Pass = Pass {
    name: "the blended pass",
    is_needed: |frame| !frame.uploaded.list().blended().is_empty(),
    run,
};

fn run(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    Unit::OpaqueDepth.bind(&frame.gpu.device, frame.opaque_depth);
    if is_back_to_front(frame.uploaded.list()) {
        draw(frame, Features::empty())
    } else if lists::are_possible(frame) {
        lists::run(frame)
    } else {
        peeling::run(frame)
    }
}

/// Draws the blended batches in the bound framebuffer, with these shader bits.
fn draw(frame: &mut Frame, features: Features) -> Result<(), GlError> {
    let mut setup = frame.setup();
    setup.features |= features;
    setup.blends = !features.contains(Features::PEELS);
    BatchRenderer::new(frame.gpu, frame.uploaded, setup).draw(frame.uploaded.list().blended())
}
