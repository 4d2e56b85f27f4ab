//! Draws the panorama wherever no surface has been drawn.

use pleach_math::{DMat3, DVec2, Lens};

use super::{Frame, Pass};
use crate::GlError;
use crate::draw::environment_rows;
use crate::shaders::{FullscreenShader, glsl};

pub(super) const PASS: Pass = Pass {
    name: "the background",
    is_needed: |frame| frame.uploaded.list().panorama.as_ref().is_some_and(|it| it.is_background),
    run,
};

const SHADER: FullscreenShader =
    FullscreenShader::new("PANORAMA", glsl!("panorama", "tone_map", "background.fragment"));

fn run(frame: &mut Frame) -> Result<(), GlError> {
    frame.bind_scene();
    let Frame { gpu, uploaded, .. } = frame;
    let list = uploaded.list();
    gpu.bind_panorama(list)?;

    // Parallel rays would all see one point of it.
    let lens = Some(list.camera.lens).filter(Lens::has_perspective).unwrap_or_default();
    let aspect = f64::from(list.size.x) / f64::from(list.size.y);
    let [right, top, middle] =
        [DVec2::X, DVec2::Y, DVec2::ZERO].map(|ndc| lens.point_at(ndc, 1.0, aspect));
    let to_camera = DMat3::from_cols(right - middle, top - middle, middle);
    let to_world = (DMat3::from_quat(list.camera.rotation) * to_camera).as_mat3();
    gpu.fullscreen.draw(&gpu.device, &SHADER, 1, &environment_rows(list, to_world))
}
