//! Draws the parts of blended surfaces whose alpha is 1 as opaque ones, so that they write depth, and
//! what they hide is never sorted.

use pleach_draw::{AlphaMode, Batch, DrawList, Shading};

use super::{Frame, Pass, blended, depth_copy};
use crate::GlError;
use crate::draw::{BatchRenderer, PassSetup};
use crate::shaders::{Features, SOLID_ALPHA};

pub(super) const PASS: Pass = Pass { name: "the solid pass", is_needed, run };

fn is_needed(frame: &Frame) -> bool {
    let list = frame.uploaded.list();
    let gains = frame.host_depths.is_some() || !blended::is_back_to_front(list);
    gains && batches(list).next().is_some()
}

fn run(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    draw(frame)
}

/// Draws them in the bound framebuffer.
pub(super) fn draw(Frame { gpu, uploaded, .. }: &mut Frame) -> Result<(), GlError> {
    let mut setup = PassSetup { blends: false, ..PassSetup::new(uploaded) };
    setup.features |= Features::SOLID_PARTS;
    BatchRenderer::new(gpu, *uploaded, setup).draw(batches(uploaded.list()))
}

fn batches(list: &DrawList) -> impl Iterator<Item = usize> {
    list.blended().filter(|&index| may_be_solid(&list.batches[index], list))
}

fn may_be_solid(batch: &Batch, list: &DrawList) -> bool {
    let instances = &list.instances[batch.instances.clone()];
    match batch.material.shading {
        _ if batch.material.alpha == AlphaMode::Add || batch.material.is_glass() => false,
        Shading::Custom(_) => !depth_copy::samples_depth(batch),
        _ => instances.iter().any(|instance| instance.color.a >= SOLID_ALPHA),
    }
}
