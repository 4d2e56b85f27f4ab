//! Depth peeling, for GL with no storage buffers.
//!
//! Each pass finds the next layer at the centre of each pixel, and adds it to that pixel's sum. GLES 3.0
//! cannot read samples, so the sum is not laid over the picture. The surfaces are blended as usual
//! instead, each with its own alpha and coverage but in the mean colour of its pixel. With one colour
//! their order does not matter, and outlines are still multisampled.

use glow::HasContext;
use pleach_draw::AlphaMode;

use crate::GlError;
use crate::device::Device;
use crate::draw::{BatchRenderer, PassSetup};
use crate::passes::{Frame, host_depth, solid};
use crate::resources::{Framebuffer, SceneTarget, Unit};
use crate::shaders::{Blend, Features, FullscreenShader, glsl};

const SURPLUS: FullscreenShader =
    FullscreenShader::new("PEEL_SURPLUS", glsl!("peeled", "surplus.fragment"));

pub(super) fn run(frame: &mut Frame) -> Result<(), GlError> {
    let mut buffers = frame.scene.take_peel_buffers(&frame.gpu.device)?;
    let mut outcome = draw_opaque_depths(frame, &buffers.opaque);
    let mut layers = 0;
    buffers.clear(&frame.gpu.device);
    while layers < SceneTarget::MAX_PEELS {
        buffers.begin_layer(&frame.gpu.device);
        let query = AnySamples::begin(&frame.gpu.device)?;
        outcome = outcome.and(super::draw(frame, Features::PEELS));
        buffers.has_fragments |= query.end(&frame.gpu.device);
        let has_fragments = || Ok(std::mem::take(&mut buffers.has_fragments).into());
        if frame.gpu.slice.decide(has_fragments)? != Some(1) {
            break;
        }
        layers += 1;
    }
    Unit::Peeled.bind(&frame.gpu.device, buffers.sums());
    outcome = outcome.and(lay_over(frame, layers == SceneTarget::MAX_PEELS));
    frame.scene.peel_buffers = Some(buffers);
    outcome
}

/// A copy of the scene's depths would be those of one sample, and not of the pixel's centre.
fn draw_opaque_depths(frame: &mut Frame, target: &Framebuffer) -> Result<(), GlError> {
    let Frame { gpu, scene, .. } = frame;
    target.bind(&gpu.device);
    if scene.multisampled.is_none() {
        scene.drawn().blit(&gpu.device, glow::DEPTH_BUFFER_BIT, [0, 0]);
        return Ok(());
    }
    // SAFETY: see `Device`.
    unsafe { gpu.device.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT) };
    host_depth::lay_in(frame)?;
    let Frame { gpu, uploaded, .. } = frame;
    let renderer = BatchRenderer::new(gpu, *uploaded, PassSetup::new(uploaded));
    renderer.draw(uploaded.list().opaque()).and(solid::draw(frame))
}

fn lay_over(frame: &mut Frame, has_more: bool) -> Result<(), GlError> {
    frame.bind_scene();
    let mut outcome = Ok(());
    if has_more {
        outcome = super::draw(frame, Features::BEHIND_PEELED);
    }
    outcome = outcome.and(super::draw(frame, Features::PEELED));
    let Frame { gpu, uploaded, .. } = frame;
    if uploaded.list().batches.iter().any(|batch| batch.material.alpha == AlphaMode::Add) {
        outcome = outcome.and(gpu.fullscreen.blend(&gpu.device, &SURPLUS, 1, &[], Blend::Add));
    }
    outcome
}

/// An occlusion query that is under way.
struct AnySamples(glow::Query);

impl AnySamples {
    fn begin(device: &Device) -> Result<Self, GlError> {
        // SAFETY: see `Device`.
        unsafe {
            let query = device.create_query().map_err(GlError::Driver)?;
            device.begin_query(glow::ANY_SAMPLES_PASSED, query);
            Ok(Self(query))
        }
    }

    /// Waits to learn whether anything was drawn. WebGL answers only in a later frame, so there every
    /// layer is peeled.
    fn end(self, device: &Device) -> bool {
        // SAFETY: the result is one number.
        unsafe {
            device.end_query(glow::ANY_SAMPLES_PASSED);
            let passed = cfg!(target_family = "wasm")
                || device.get_query_parameter_u32(self.0, glow::QUERY_RESULT) != 0;
            device.delete_query(self.0);
            passed
        }
    }
}
