//! An A-buffer: one pass links each pixel's fragments into a list, and a second sorts and blends them
//! for each sample. The geometry is drawn once, however many layers there are.

use glow::HasContext;

use crate::GlError;
use crate::draw::Gpu;
use crate::host::StorageBindings;
use crate::passes::Frame;
use crate::shaders::{Blend, Dialect, Features, FullscreenShader, glsl};

const SORT: FullscreenShader = FullscreenShader {
    dialect: Dialect::Gl45,
    ..FullscreenShader::new("SORTED_SAMPLES", glsl!("fragment_lists", "sort.fragment"))
};

/// A depth that a shader writes is not tested until after the fragment has been stored.
pub(super) fn are_possible(frame: &Frame) -> bool {
    frame.scene.can_have_fragment_lists(&frame.gpu.device) && !frame.uploaded.writes_depth
}

pub(super) fn run(frame: &mut Frame) -> Result<(), GlError> {
    let _host_bindings = StorageBindings::save(&frame.gpu.device);
    let size = frame.scene.drawn().size;
    let mut lists = frame.scene.take_fragment_lists(&frame.gpu.device)?;
    let mut outcome = Ok(());
    // If GL's largest buffer cannot hold all the fragments, the picture is made in bands.
    let mut band = size.y;
    let mut row = 0;
    while row < size.y {
        let rows = row..size.y.min(row + band);
        frame.bind_scene();
        lists.begin(&frame.gpu.device, rows.clone());
        outcome = outcome.and(super::draw(frame, Features::FRAGMENT_LISTS));
        let Gpu { device, slice, .. } = &mut *frame.gpu;
        // The band to try again with, or 0 if this one's fragments fit.
        let retry = slice.decide(|| {
            let excess = lists.end(device);
            Ok(match excess > 1.0 {
                true if lists.grow(device, excess)? => band,
                true if rows.len() > 1 => ((rows.len() as f64 * 0.8 / excess) as u32).max(1),
                _ => 0,
            })
        })?;
        let Some(retry) = retry else { break };
        if retry > 0 {
            band = retry;
            continue;
        }
        for [x, y, width, height] in lists.used_areas().map(|area| area.map(|it| it as i32)) {
            // SAFETY: see `Device`.
            unsafe { frame.gpu.device.viewport(x, y, width, height) };
            outcome = outcome.and(sort(frame));
        }
        row = rows.end;
    }
    frame.scene.fragment_lists = Some(lists);
    outcome
}

fn sort(Frame { gpu, scene, .. }: &mut Frame) -> Result<(), GlError> {
    let device = &gpu.device;
    let depths = scene.multisampled.as_ref().and_then(|target| target.depth_texture());
    // SAFETY: see `Device`.
    unsafe { device.bind_texture(glow::TEXTURE_2D_MULTISAMPLE, depths) };
    gpu.fullscreen.blend(device, &SORT, scene.drawn().samples, &[], Blend::Over)
}
