//! Systems that lack something: another route is taken, or one line says what is missing.

use std::process::Command;

use pleach_desktop::{Desktop, XServer, hide_libraries};

use crate::{probe, shows_cube};

const ONLY_GL_2: [(&str, &str); 2] =
    [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "2.0")];

/// Mesa prints warnings of its own, unless it is told not to.
#[track_caller]
fn assert_refuses(command: &mut Command, cause: &str) {
    let output = command.env("EGL_LOG_LEVEL", "fatal").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains(cause) && said.lines().count() == 1, "{said}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn with_no_egl_glx_draws_the_same_picture() {
    let server = XServer::start();
    let folder = tempfile::tempdir().unwrap();
    let [by_egl, by_glx] = [&[][..], &["libEGL"]].map(|hidden| {
        let mut probe = probe();
        hide_libraries(server.serve(&mut probe), folder.path(), hidden);
        let output = probe.args(["--out", "cube.png"]).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        image::open(folder.path().join("cube.png")).unwrap().into_rgb8()
    });
    assert!(shows_cube(&by_glx, 0) && by_glx == by_egl);
}

#[test]
fn with_no_glx_and_no_desktop_gl_the_window_uses_gles() {
    let folder = tempfile::tempdir().unwrap();
    let mut probe = probe();
    hide_libraries(&mut probe, folder.path(), &["libGL"]);
    let desktop = Desktop::open(probe.arg("--no-inspector").envs([ONLY_GL_2[0]]), "Probe");
    desktop.wait_for_picture([400, 300], |picture| shows_cube(picture, 0));
}

#[test]
fn no_display() {
    assert_refuses(&mut probe(), "is set): run with --headless");
    let folder = tempfile::tempdir().unwrap();
    let gone = folder.path().join("gone");
    assert_refuses(probe().env("WAYLAND_DISPLAY", gone), "no display can be opened");
}

#[test]
fn no_library() {
    let server = XServer::start();
    for (options, libraries, cause) in [
        ("--headless", &["libEGL", "libGL"][..], "no headless GL context (EGL: not found; GLX: "),
        ("--no-inspector", &["libEGL", "libGL"], "no window with GL can be opened (GLX: not found"),
        ("--no-inspector", &["libxkbcommon-x11"], "libxkbcommon-x11 cannot be loaded"),
        ("--no-inspector", &["libXcursor"], "no display can be opened"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut probe = probe();
        hide_libraries(server.serve(&mut probe), folder.path(), libraries);
        assert_refuses(probe.arg(options).current_dir(&folder), cause);
    }
}

#[test]
fn too_old_a_driver() {
    let server = XServer::start();
    let folder = tempfile::tempdir().unwrap();
    for options in ["--headless", "--no-inspector"] {
        let mut probe = probe();
        server.serve(&mut probe).arg(options).envs(ONLY_GL_2).current_dir(&folder);
        assert_refuses(&mut probe, "OpenGL 3.3 or OpenGL ES 3.0");
    }
}

#[test]
fn no_suitable_config() {
    assert_refuses(XServer::with_depth(8).serve(&mut probe()), "a display with 24-bit colour");
}
