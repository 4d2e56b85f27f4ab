//! Draws a list's overlays over its picture, each by passes of its own.

use glow::HasContext;
use pleach_draw::{Overlay, OverlayKind};

use super::{Frame, Pass, blended, glass, opaque, outline, solid};
use crate::GlError;
use crate::draw::{Caps, Projection, UploadedList};
use crate::resources::ListBuffers;

pub(super) const PASS: Pass = Pass {
    name: "the overlays",
    is_needed: |frame| !frame.uploaded.list().overlays.is_empty(),
    run,
};

/// The passes of an overlay of surfaces, in order.
const SURFACES: &[Pass] = &[OPAQUE, solid::PASS, glass::PASS, blended::PASS];

const OPAQUE: Pass = Pass { run: clear_depth_and_draw, ..opaque::PASS };

fn run(frame: &mut Frame) -> Result<(), GlError> {
    let mut buffers = match frame.gpu.overlay_buffers.take() {
        Some(buffers) => buffers,
        None => ListBuffers::new(&frame.gpu.device)?,
    };
    let mut outcome = Ok(());
    for overlay in &frame.uploaded.list().overlays {
        outcome = outcome.and(draw(frame, overlay, &mut buffers));
    }
    frame.gpu.overlay_buffers = Some(buffers);
    outcome
}

fn draw(frame: &mut Frame, overlay: &Overlay, buffers: &mut ListBuffers) -> Result<(), GlError> {
    let Frame { gpu, shadow_maps, scene, target, .. } = frame;
    let projection = Projection::new(&overlay.list, gpu.device.has_clip_control());
    let caps = &mut Caps::default();
    let uploaded = UploadedList::new(gpu, &overlay.list, &projection, buffers, Some(caps))?;
    let mut frame = Frame::new(gpu, uploaded, shadow_maps, scene, target, false);
    match overlay.kind {
        OverlayKind::Outline { color, width } => outline::draw(&mut frame, color, width),
        _ => frame.run_passes(SURFACES),
    }
}

fn clear_depth_and_draw(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    // SAFETY: see `Device`.
    unsafe { frame.gpu.device.clear(glow::DEPTH_BUFFER_BIT) };
    opaque::draw(frame)
}
