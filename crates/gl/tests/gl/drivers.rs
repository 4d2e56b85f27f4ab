//! The other tests again, on each kind of driver that Mesa can be or pose as.
//!
//! llvmpipe takes paths of its own through the renderer, so without these no test would run what a
//! GPU runs. Mesa reads its settings once, so each run takes a process of its own.

use std::process::Command;
use std::{env, fs};

use pleach_desktop::{XServer, hide_libraries, program};
use pleach_gl::glow::{self, HasContext};
use pleach_gl::{DeviceInfo, Headless};

use crate::{is_compatibility, on_each_gl};

/// Holds words that must all be in [`description`], so that a setting cannot be ignored in silence.
const EXPECTED: &str = "PLEACH_EXPECTED_DRIVER";

const POSE_AS_A_GPU: (&str, &str) = ("force_gl_renderer", "GeForce");

/// Each one that the renderer or its tests use where they can.
const EXTENSIONS: [&str; 5] = [
    "GL_ARB_base_instance",
    "GL_ARB_clip_control",
    "GL_EXT_clip_control",
    "GL_EXT_texture_filter_anisotropic",
    "GL_KHR_debug",
];

fn other_tests(expected: &str) -> Command {
    let mut tests = program(env::current_exe().unwrap());
    tests.args(["--skip", "drivers::again"]).env(EXPECTED, expected);
    tests.env_remove(DeviceInfo::VARIABLE).env("LIBGL_ALWAYS_SOFTWARE", "1");
    tests
}

/// Runs those tests that have one of these in their names, or with none all.
#[track_caller]
fn assert_passes(tests: &mut Command, filters: &[&str]) {
    const CHECK: &str = "the_driver_is_the_one_asked_for";
    let output = tests.args(filters).args(filters.first().map(|_| CHECK)).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let errors = String::from_utf8_lossy(&output.stderr);
    let ran_all = filters.iter().chain([&CHECK]).all(|name| report.contains(name));
    assert!(output.status.success() && ran_all, "{report}{errors}");
}

fn without(extensions: &[&str]) -> (&'static str, String) {
    let words: Vec<_> = extensions.iter().map(|name| format!("-{name}")).collect();
    ("MESA_EXTENSION_OVERRIDE", words.join(" "))
}

#[test]
fn again_on_gl_3_3_and_gles_3_0_exactly() {
    let lacking = without(&EXTENSIONS[..4]);
    let mut tests = other_tests(&format!("3.3 ES-3.0 {}", lacking.1));
    tests.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
    tests.env("MESA_GLES_VERSION_OVERRIDE", "3.0").envs([lacking]);
    assert_passes(tests.args(["--skip", "anisotropy"]), &[]);
}

#[test]
fn again_on_the_path_that_a_gpu_takes() {
    assert_passes(other_tests("GeForce").envs([POSE_AS_A_GPU]), &[]);
}

#[test]
fn again_like_a_mac() {
    let lacking = without(&["GL_ARB_base_instance", "GL_ARB_clip_control", "GL_KHR_debug"]);
    let mut tests = other_tests(&format!("GeForce 4.1 {}", lacking.1));
    tests.env("MESA_GL_VERSION_OVERRIDE", "4.1FC").env("MESA_GLSL_VERSION_OVERRIDE", "410");
    assert_passes(tests.envs([POSE_AS_A_GPU]).envs([lacking]), &[]);
}

#[test]
fn again_on_zink() {
    assert_passes(other_tests("zink").env("MESA_LOADER_DRIVER_OVERRIDE", "zink"), &[]);
}

#[test]
fn again_in_a_compatibility_context() {
    let mut tests = other_tests("compatibility");
    tests.env("MESA_GL_VERSION_OVERRIDE", "3.3COMPAT");
    assert_passes(&mut tests, &["strokes::", "embedding::"]);
}

#[test]
fn again_through_glx() {
    let server = XServer::start();
    let folder = tempfile::tempdir().unwrap();
    let mut tests = other_tests("");
    hide_libraries(&mut tests, folder.path(), &["libEGL"]);
    assert!(!tests.arg("pictures::").output().unwrap().status.success(), "there is EGL after all");
    assert_passes(server.serve(&mut tests), &["contexts::", "embedding::"]);
}

#[test]
fn again_on_an_egl_that_cannot_list_devices() {
    let _loads_egl = Headless::new().unwrap();
    let loaded = fs::read_to_string("/proc/self/maps").unwrap();
    let real = loaded.split_whitespace().find(|path| path.contains("/libEGL.so")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "tests/stand-ins/egl_without_devices.rs"]);
    rustc.arg("-o").arg(folder.path().join("libEGL.so.1")).env("REAL_EGL", real);
    assert!(rustc.status().unwrap().success());

    // Mesa's default display is X's, unless it is told otherwise.
    let mut tests = other_tests("");
    tests.env("LD_LIBRARY_PATH", folder.path()).env_remove("EGL_PLATFORM").arg("pictures::");
    assert!(!tests.output().unwrap().status.success(), "it lists devices after all");
    assert_passes(tests.env("EGL_PLATFORM", "surfaceless"), &["contexts::"]);
}

#[test]
fn again_with_a_device_chosen_by_the_environment() {
    let name = Headless::devices().unwrap().pop().unwrap().name;
    let mut tests = other_tests(&name);
    assert_passes(tests.env(DeviceInfo::VARIABLE, &name), &["top_row_first"]);
    let report = tests.env(DeviceInfo::VARIABLE, "abacus").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&report).contains("NoDevice"));
}

/// The device's name, the version, the profile, and `-` before each extension that is lacking.
fn description(headless: &Headless) -> String {
    let gl = headless.gl().unwrap();
    let glow::Version { major, minor, is_embedded, .. } = *gl.version();
    let mut words = vec![headless.device().name.clone()];
    words.push(format!("{}{major}.{minor}", if is_embedded { "ES-" } else { "" }));
    if is_compatibility(gl) {
        words.push("compatibility".into());
    }
    let lacking = EXTENSIONS.iter().filter(|&&name| !gl.supported_extensions().contains(name));
    words.extend(lacking.map(|name| format!("-{name}")));
    words.join(" ")
}

#[test]
fn the_driver_is_the_one_asked_for() {
    let mut found = String::new();
    on_each_gl(|headless| found += &format!("{} ", description(headless)));
    let expected = env::var(EXPECTED).unwrap_or("ES-".into());
    assert!(expected.split(' ').all(|word| found.contains(word)), "{found} lacks {expected}");
}
