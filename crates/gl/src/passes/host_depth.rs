//! Shares depth with the host. Its depths are laid in the scene target before any surface, so that what
//! it has drawn takes its place even among blended layers. Ours are given back with the picture.

use glow::HasContext;
use pleach_math::Vec4;
use pleach_math::glam::IVec2;

use super::{Frame, Pass};
use crate::draw::Projection;
use crate::host::bind_depths;
use crate::resources::Unit;
use crate::shaders::{FullscreenShader, glsl};
use crate::{GlError, HostDepth};

pub(super) const PASS: Pass = Pass {
    name: "copying the host's depths",
    is_needed: |frame| frame.presents && frame.target.depth.is_some(),
    run,
};

const SHADER: FullscreenShader = FullscreenShader::new("TO_HOST", glsl!("host_depth.fragment"));

/// A copy of the host's depths, and the shader's uniforms.
#[derive(Clone, Copy)]
pub(super) struct HostDepths {
    texture: Option<glow::Texture>,
    uniforms: [Vec4; 2],
}

fn run(frame: &mut Frame) -> Result<(), GlError> {
    let Some(host) = frame.target.depth else { return Ok(()) };
    let uniforms = uniforms(frame, &host)?;
    let Frame { gpu, scene, target, .. } = frame;
    let device = &gpu.device;
    let format = bind_depths(device, target.framebuffer)?;
    // GLES resolves samples only to the same place, so the copy has room for what is left of and below it.
    let origin = IVec2::from(target.origin);
    let start = origin.max(IVec2::ZERO);
    let end = origin.saturating_add_unsigned(scene.resolved.size).max(IVec2::ONE);
    let texture = scene.bind_host_depths(device, end.as_uvec2(), format)?;
    let [[left, bottom], [right, top]] = [start, end].map(<[i32; 2]>::from);
    // SAFETY: see `Device`.
    unsafe {
        device.bind_framebuffer(glow::READ_FRAMEBUFFER, target.framebuffer);
        let mask = glow::DEPTH_BUFFER_BIT;
        device.blit_framebuffer(
            left,
            bottom,
            right,
            top,
            left,
            bottom,
            right,
            top,
            mask,
            glow::NEAREST,
        );
    }
    frame.host_depths = Some(HostDepths { texture, uniforms });
    Ok(())
}

fn uniforms(
    Frame { gpu, uploaded, target, .. }: &Frame,
    host: &HostDepth,
) -> Result<[Vec4; 2], GlError> {
    let list = uploaded.list();
    let theirs = host.terms(&list.camera.lens)?;
    let ours = Projection::new(list, gpu.device.has_clip_control()).depth;
    let scale = (f64::from(ours.x) / theirs.x) as f32;
    let origin = IVec2::from(target.origin).as_vec2();
    Ok([Vec4::new(scale, theirs.y as f32, ours.y, host.cleared()), origin.extend(0.0).extend(0.0)])
}

/// Writes the host's depths in the bound framebuffer, and clears its colour where the host has drawn.
pub(super) fn lay_in(frame: &mut Frame) -> Result<(), GlError> {
    draw(frame, false)
}

/// Writes the scene's depths in the host's framebuffer, where they are nearer than its own. It puts no
/// state back.
pub(super) fn give_back(frame: &mut Frame) -> Result<(), GlError> {
    let Frame { gpu, scene, target, opaque_depth, host_depths: Some(_), .. } = frame else {
        return Ok(());
    };
    let device = &gpu.device;
    device.switch(glow::SCISSOR_TEST, false);
    let depths = if opaque_depth.is_some() { *opaque_depth } else { scene.copy_depth(device)? };
    Unit::OpaqueDepth.bind(device, depths);
    device.switch(glow::SCISSOR_TEST, gpu.host.scissors);
    let [x, y] = target.origin;
    let size = scene.resolved.size.as_ivec2();
    // SAFETY: see `Device`.
    unsafe {
        device.bind_framebuffer(glow::DRAW_FRAMEBUFFER, target.framebuffer);
        device.viewport(x, y, size.x, size.y);
        device.enable(glow::DEPTH_TEST);
        device.depth_func(glow::ALWAYS);
        device.color_mask(false, false, false, false);
    }
    draw(frame, true)
}

fn draw(Frame { gpu, host_depths, .. }: &mut Frame, to_host: bool) -> Result<(), GlError> {
    let Some(HostDepths { texture, uniforms }) = host_depths else { return Ok(()) };
    // SAFETY: see `Device`.
    unsafe { gpu.device.bind_texture(glow::TEXTURE_2D, *texture) };
    gpu.fullscreen.draw(&gpu.device, &SHADER, to_host.into(), uniforms)
}
