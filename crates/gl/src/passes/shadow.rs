//! Draws the shadow maps, which a view keeps for as long as its list does not change.

use super::{Frame, Pass};
use crate::GlError;
use crate::draw::{BatchRenderer, PassSetup, Projection, UploadedList};

pub(super) const PASS: Pass = Pass {
    name: "the shadow pass",
    is_needed: |frame| frame.uploaded.is_new || !frame.shadow_maps.are_current,
    run,
};

fn run(frame: &mut Frame) -> Result<(), GlError> {
    let Frame { gpu, uploaded, shadow_maps, .. } = frame;
    let list = uploaded.list();
    shadow_maps.are_current = false;
    if uploaded.lights.has_shadows {
        let are_soft = list.lighting.has_soft_shadows();
        shadow_maps.reserve(&gpu.device, list.shadow_map_size, list.shadows.len(), are_soft)?;
    } else {
        shadow_maps.empty(&gpu.device);
    }
    let mut outcome = Ok(());
    for (map, shadow) in list.shadows.iter().enumerate() {
        let buffers = shadow_maps.begin(&gpu.device, map);
        let projection = Projection::for_shadow(shadow, gpu.device.has_clip_control());
        let casters = UploadedList::new(gpu, &shadow.casters, &projection, buffers, None)?;
        let renderer = BatchRenderer::new(gpu, casters, PassSetup::new(&casters));
        outcome = outcome.and(renderer.draw_casters());
    }
    shadow_maps.are_current = outcome.is_ok();
    outcome
}
