//! Drawing a model, and judging its pictures.

use pleach::Result;
use pleach::prelude::*;
use pleach::viewer::CameraControls;

use crate::ensure;

const SIZE: [u32; 2] = [256, 256];
/// A framed model covers more pixels than this, even if it is only a few lines or points.
const LEAST_DRAWN: usize = 3;
/// Two pictures of one model may differ by this much in a channel,
const ROUNDING: u8 = 8;
/// and by more in this share of what is drawn, as at edges.
const STRAY_SHARE: f64 = 0.01;

/// A three-quarter view of all that is in a scene.
pub(crate) fn camera_for(scene: &mut Scene) -> Camera {
    CameraControls::default().frame_all(scene.update()).camera()
}

/// Draws a scene on a transparent background. A blank picture is a failure.
pub(crate) fn draw(gl: &mut Headless, scene: &mut Scene, camera: Camera) -> Result<Picture> {
    let mut state = ViewState::new(camera, SIZE);
    gl.set_background(Color::BLACK.with_alpha(0.0));
    let picture = gl.render(scene.update().draw_list(&mut state)?)?;
    ensure(drawn(&picture) >= LEAST_DRAWN, || "the picture is blank".into())?;
    Ok(picture)
}

pub(crate) fn check_alike(original: &Picture, copy: &Picture) -> Result<()> {
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|at| a[at].abs_diff(b[at]) > ROUNDING);
    let strays = original.pixels().iter().zip(copy.pixels()).filter(differ).count();
    let drawn = drawn(original);
    ensure(strays as f64 <= STRAY_SHARE * drawn as f64, || {
        format!("{strays} pixels differ from the original's picture, which has {drawn}")
    })
}

fn drawn(picture: &Picture) -> usize {
    picture.pixels().iter().filter(|[.., alpha]| *alpha > 0).count()
}
