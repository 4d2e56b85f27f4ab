//! Lays the blended surfaces over the opaque ones, from back to front.

use super::{Frame, Pass};
use crate::GlError;
use crate::draw::{BatchRenderer, PassSetup};
use crate::resources::Unit;

pub(super) const PASS: Pass = Pass {
    name: "the blended pass",
    is_needed: |frame| !frame.uploaded.list().blended().is_empty(),
    run,
};

fn run(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    let Frame { gpu, uploaded, opaque_depth, .. } = frame;
    Unit::OpaqueDepth.bind(&gpu.device, *opaque_depth);
    let setup = PassSetup { has_opaque_depth: opaque_depth.is_some(), ..PassSetup::new(uploaded) };
    BatchRenderer::new(gpu, *uploaded, setup).draw(uploaded.list().blended())
}
