//! Tests of the renderer on real GL. Each runs on desktop GL and on GLES.

mod blending;
mod caps;
mod contexts;
mod data;
mod depth;
mod detail;
#[cfg(target_os = "linux")]
mod drivers;
mod edges;
mod edited_lists;
mod embedding;
mod filtering;
mod lighting;
mod limits;
mod mixed;
mod occlusion;
mod overlays;
mod physical;
mod pictures;
mod portability;
mod poses;
mod scenes;
mod sections;
mod shaders;
mod shadows;
mod slices;
mod spy;
mod stage;
mod strokes;
mod surveys;
mod textures;
mod work;

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{Api, Headless, Picture};
use pleach_math::Color;

/// macOS has no GLES, and on Windows only some drivers have.
const APIS: [Api; 2] =
    [Api::Desktop, if cfg!(target_os = "linux") { Api::Es } else { Api::Desktop }];

/// Runs `test` on each kind of GL, on black with no multisampling, and then checks that the driver
/// had nothing to say.
fn on_each_gl(mut test: impl FnMut(&mut Headless)) {
    for api in APIS {
        println!("on {api:?}");
        let mut headless = Headless::with_api(api).unwrap();
        headless.set_background(Color::BLACK).set_samples(0);
        listen(headless.gl().unwrap());
        test(&mut headless);
        let gl = headless.gl().unwrap();
        let messages = take_messages(gl);
        // SAFETY: `gl` has made the context current.
        assert_eq!(unsafe { gl.get_error() }, glow::NO_ERROR, "{messages:?}");
        assert!(messages.is_empty(), "{messages:?}");
    }
}

/// Has a current context log its faults, if it can: macOS has no `KHR_debug`. NVIDIA's remarks on
/// where it keeps buffers and when it recompiles are no faults.
fn listen(gl: &glow::Context) {
    const ANY: u32 = glow::DONT_CARE;
    if gl.supports_debug() {
        // SAFETY: the context is current.
        unsafe {
            gl.enable(glow::DEBUG_OUTPUT);
            gl.debug_message_control(ANY, ANY, glow::DEBUG_SEVERITY_NOTIFICATION, &[], false);
            gl.debug_message_control(ANY, glow::DEBUG_TYPE_PERFORMANCE, ANY, &[], false);
        }
    }
}

/// Empties the log of a current context.
fn take_messages(gl: &glow::Context) -> Vec<glow::DebugMessageLogEntry> {
    if !gl.supports_debug() {
        return Vec::new();
    }
    // SAFETY: the context is current.
    unsafe { gl.get_debug_message_log(gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) as u32) }
}

#[test]
fn the_tests_hear_a_drivers_faults_and_not_its_remarks() {
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap();
        // SAFETY: `gl` has made the context current, and a bad capability is only an error.
        unsafe {
            if gl.supports_debug() {
                let source = glow::DEBUG_SOURCE_THIRD_PARTY;
                let severity = glow::DEBUG_SEVERITY_NOTIFICATION;
                gl.debug_message_insert(source, glow::DEBUG_TYPE_OTHER, 1, severity, "A remark");
            }
            gl.enable(glow::TRIANGLES);
            assert_eq!(gl.get_error(), glow::INVALID_ENUM);
        }
        assert_eq!(take_messages(gl).len(), usize::from(gl.supports_debug()));
    });
}

/// Whether a current context has the compatibility profile.
fn is_compatibility(gl: &glow::Context) -> bool {
    // SAFETY: the context is current.
    let profile = || unsafe { gl.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) } as u32;
    !gl.version().is_embedded && profile() & glow::CONTEXT_COMPATIBILITY_PROFILE_BIT != 0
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
