//! Draws a line round all that a list covers, by a distance transform: along rows, and then columns.

use glow::HasContext;
use pleach_draw::MAX_OUTLINE_WIDTH;
use pleach_math::{Color, Vec4};

use super::{Frame, id_buffer};
use crate::GlError;
use crate::resources::OutlineBuffers;
use crate::shaders::{Blend, FullscreenShader, glsl};

const ROWS: FullscreenShader = FullscreenShader::new("ROW_REACH", glsl!("outline_rows.fragment"));
const COLUMNS: FullscreenShader =
    FullscreenShader::new("COLUMN_REACH", glsl!("outline_columns.fragment"));

pub(super) fn draw(frame: &mut Frame, color: Color, width: f32) -> Result<(), GlError> {
    let Frame { gpu, uploaded, scene, .. } = frame;
    let buffers = match scene.outline_buffers.take() {
        Some(buffers) => buffers,
        None => OutlineBuffers::new(&gpu.device, scene.resolved.size)?,
    };
    buffers.mask.bind(&gpu.device);
    let outcome = id_buffer::draw(gpu, *uploaded);

    let device = &gpu.device;
    let width = width.min(MAX_OUTLINE_WIDTH) * uploaded.list().pixel_scale;
    let reach = (width.ceil() as u32).min(scene.resolved.size.max_element());
    buffers.gaps.bind(device);
    // SAFETY: see `Device`.
    unsafe { device.bind_texture(glow::TEXTURE_2D, buffers.mask.texture()) };
    let outcome = outcome.and(gpu.fullscreen.draw(device, &ROWS, reach, &[]));

    scene.drawn().bind(device);
    // SAFETY: see `Device`.
    unsafe { device.bind_texture(glow::TEXTURE_2D, buffers.gaps.texture()) };
    let alpha = color.a.clamp(0.0, 1.0);
    let uniforms = [(color.rgb() * alpha).extend(alpha), Vec4::splat(width)];
    let blended = gpu.fullscreen.blend(device, &COLUMNS, reach, &uniforms, Blend::Over);
    scene.outline_buffers = Some(buffers);
    outcome.and(blended)
}
