//! The other tests again, on the least GL that Pleach asks for and on a system with no EGL.
//!
//! Mesa reads its settings once, so each run takes a process of its own.

use std::env;
use std::process::Command;

use pleach_desktop::{XServer, hide_libraries, program};
use pleach_gl::glow::HasContext;

use crate::on_each_gl;

/// Each one that the renderer uses where it can.
const EXTENSIONS: [&str; 4] = [
    "GL_ARB_base_instance",
    "GL_ARB_clip_control",
    "GL_EXT_clip_control",
    "GL_EXT_texture_filter_anisotropic",
];

fn other_tests() -> Command {
    let mut tests = program(env::current_exe().unwrap());
    tests.args(["--skip", "drivers::again"]);
    tests
}

#[track_caller]
fn assert_passes(tests: &mut Command, among_them: &str) {
    let output = tests.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && report.contains(among_them), "{report}{errors}");
}

#[test]
fn again_on_gl_3_3_and_gles_3_0_exactly() {
    let mut tests = other_tests();
    tests.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
    tests.env("MESA_GLES_VERSION_OVERRIDE", "3.0");
    tests.env("MESA_EXTENSION_OVERRIDE", EXTENSIONS.map(|name| format!("-{name}")).join(" "));
    tests.args(["--skip", "anisotropy"]);
    assert_passes(&mut tests, "the_version_is_the_one_asked_for");
}

#[test]
fn again_through_glx() {
    let (server, folder, mut tests) =
        (XServer::start(), tempfile::tempdir().unwrap(), other_tests());
    hide_libraries(&mut tests, folder.path(), &["libEGL"]);
    tests.args(["contexts::", "pictures::", "embedding::"]);
    assert!(!tests.output().unwrap().status.success(), "there is EGL after all");
    assert_passes(server.serve(&mut tests), "contexts_on_two_threads");
}

#[test]
fn the_version_is_the_one_asked_for() {
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap();
        let least = if gl.version().is_embedded { (3, 0) } else { (3, 3) };
        let version = (gl.version().major, gl.version().minor);
        assert!(version >= least);
        if env::var_os("MESA_GL_VERSION_OVERRIDE").is_some() {
            assert_eq!(version, least);
            assert!(EXTENSIONS.iter().all(|&name| !gl.supported_extensions().contains(name)));
        }
    });
}
