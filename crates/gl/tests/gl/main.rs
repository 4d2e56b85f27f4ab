//! Tests of the renderer on real GL. Each runs on desktop GL and on GLES.

mod blending;
mod contexts;
mod depth;
#[cfg(target_os = "linux")]
mod drivers;
mod embedding;
mod lighting;
mod limits;
mod physical;
mod pictures;
mod poses;
mod scenes;
mod sections;
mod shaders;
mod shadows;
mod stage;
mod strokes;
mod surveys;
mod textures;
mod work;

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{Api, Headless, Picture};
use pleach_math::Color;

/// macOS has no GLES.
const APIS: [Api; 2] =
    [Api::Desktop, if cfg!(target_os = "macos") { Api::Desktop } else { Api::Es }];

/// Runs `test` on each kind of GL, on black with no multisampling, and then checks that the driver
/// had nothing to say.
fn on_each_gl(mut test: impl FnMut(&mut Headless)) {
    for api in APIS {
        println!("on {api:?}");
        let mut headless = Headless::with_api(api).unwrap();
        headless.set_background(Color::BLACK).set_samples(0);
        // SAFETY: `gl` makes the context current.
        unsafe { headless.gl().unwrap().enable(glow::DEBUG_OUTPUT) };
        test(&mut headless);
        let gl = headless.gl().unwrap();
        // SAFETY: likewise.
        let (error, messages) = unsafe { (gl.get_error(), gl.get_debug_message_log(16)) };
        assert_eq!(error, glow::NO_ERROR, "{messages:?}");
        assert!(messages.is_empty(), "{messages:?}");
    }
}

fn grey(light: f32) -> Color {
    Color::linear(light, light, light)
}

fn is_close(pixel: [u8; 4], color: Color) -> bool {
    pixel.iter().zip(color.to_srgb8()).all(|(found, wanted)| found.abs_diff(wanted) <= 1)
}

#[track_caller]
fn assert_pixel(picture: &Picture, [x, y]: [u32; 2], color: Color) {
    let pixel = picture.pixel(x, y);
    assert!(is_close(pixel, color), "({x}, {y}) is {pixel:?}, not {:?}", color.to_srgb8());
}

fn count(picture: &Picture, color: Color) -> usize {
    picture.pixels().iter().filter(|&&pixel| is_close(pixel, color)).count()
}
