//! Darkens the opaque surfaces by their depths alone: ambient occlusion, and eye-dome lighting.

use glow::HasContext;
use pleach_draw::DrawList;
use pleach_math::Vec4;

use super::{Frame, Pass};
use crate::GlError;
use crate::draw::Projection;
use crate::resources::Unit;
use crate::shaders::{Blend, FullscreenShader, glsl};

pub(super) const PASS: Pass =
    Pass { name: "shading by depth", is_needed: |frame| is_wanted(frame.uploaded.list()), run };

const OCCLUSION: FullscreenShader =
    FullscreenShader::new("OCCLUSION", glsl!("screen_depth", "occlusion.fragment"));
const OCCLUSION_BLUR: FullscreenShader =
    FullscreenShader::new("FAR_SIDE", glsl!("screen_depth", "occlusion_blur.fragment"));
const EYE_DOME: FullscreenShader =
    FullscreenShader::new("EYE_DOME", glsl!("screen_depth", "eye_dome.fragment"));

/// How far ambient occlusion reaches, as a share of the picture's height.
const OCCLUSION_RADIUS: f32 = 0.1;
/// How far away a pixel's neighbours are for eye-dome lighting, in logical pixels.
const EYE_DOME_RADIUS: f32 = 1.4;

pub(super) fn is_wanted(list: &DrawList) -> bool {
    list.lighting.ambient_occlusion > 0.0 || list.lighting.eye_dome > 0.0
}

fn run(Frame { gpu, uploaded, scene, opaque_depth, .. }: &mut Frame) -> Result<(), GlError> {
    let device = &gpu.device;
    let list = uploaded.list();
    let lens = list.camera.lens;
    let depth = Projection::new(list, device.has_clip_control()).depth;
    let pixel_side = lens.height_at(1.0) as f32 / list.size.y as f32;
    let space = Vec4::new(depth.x, depth.y, lens.has_perspective().into(), pixel_side);
    let uniforms = |strength, radius| [space, Vec4::new(strength, radius, 0.0, 0.0)];
    Unit::OpaqueDepth.bind(device, *opaque_depth);

    if list.lighting.ambient_occlusion > 0.0 {
        let radius = OCCLUSION_RADIUS * list.size.y as f32;
        let uniforms = uniforms(list.lighting.ambient_occlusion, radius);
        let noisy = scene.bind_occlusion(device)?;
        gpu.fullscreen.draw(device, &OCCLUSION, 1, &uniforms)?;
        scene.drawn().bind(device);
        // SAFETY: see `Device`.
        unsafe { device.bind_texture(glow::TEXTURE_2D, noisy) };
        for (far_side, test) in [(0, glow::LEQUAL), (1, glow::GREATER)] {
            gpu.fullscreen.blend(
                device,
                &OCCLUSION_BLUR,
                far_side,
                &uniforms,
                Blend::Multiply(test),
            )?;
        }
    }
    if list.lighting.eye_dome > 0.0 {
        let uniforms =
            uniforms(list.lighting.eye_dome, (EYE_DOME_RADIUS * list.pixel_scale).max(1.0));
        scene.drawn().bind(device);
        gpu.fullscreen.blend(device, &EYE_DOME, 1, &uniforms, Blend::Multiply(glow::ALWAYS))?;
    }
    Ok(())
}
