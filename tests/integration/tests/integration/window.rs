//! The viewer in a real window.

use pleach_desktop::{Desktop, XServer, program};

use crate::{probe, shows_cube};

#[test]
fn it_pauses_orbits_resizes_sleeps_and_wakes() {
    let mut desktop = Desktop::open(probe().arg("--no-inspector"), "Probe");
    let first = desktop.wait_for_picture([400, 300], |picture| shows_cube(picture, 0));
    desktop.wait_for_picture([400, 300], |picture| *picture != first);

    desktop.xdotool("key space");
    desktop.xdotool("search --sync --name paused");
    desktop.program.wait_for_sleep();
    let paused = desktop.wait_for_picture([400, 300], |_| true);

    desktop.xdotool("mousemove 150 150 mousedown 1 mousemove 180 150 mousemove 220 150 mouseup 1");
    assert!(desktop.program.wait_for("side=left").contains("clicks=0"));
    desktop.wait_for_picture([400, 300], |picture| *picture != paused);
    desktop.xdotool("click 1");
    desktop.program.wait_for("clicks=1");

    desktop.xdotool("windowsize --sync WINDOW 640 480");
    desktop.program.wait_for("size=640x480");
    desktop.wait_for_picture([640, 480], |picture| shows_cube(picture, 0));

    // The clock runs again, but nothing reads it.
    desktop.xdotool("key x key space");
    desktop.program.wait_for_sleep();
    desktop.program.send_line();
    desktop.wait_for_picture([640, 480], |picture| shows_cube(picture, 1));
    desktop.program.wait_for_sleep();

    // Input that changes nothing is seen by the update, and draws nothing.
    let pictures = [320, 480].map(|x| {
        desktop.xdotool(&format!("mousemove --window WINDOW {x} 240"));
        let line =
            desktop.program.wait_for(&format!("cursor=[{:.2}, ", f64::from(x) / 320.0 - 1.0));
        line.split(' ').next().unwrap().to_owned()
    });
    assert_eq!(pictures[0], pictures[1]);

    desktop.xdotool("key Escape");
    assert!(desktop.program.ends_well());
}

#[test]
fn sizes_and_the_cursor_are_logical_at_a_scale_factor_of_two() {
    let mut probe = probe();
    let desktop = Desktop::open(
        probe.args(["--no-inspector", "--size", "800x600"]).env("WINIT_X11_SCALE_FACTOR", "2"),
        "Probe",
    );
    desktop.xdotool("key space mousemove 1200 300");
    assert!(desktop.program.wait_for("cursor=[0.50, 0.50]").contains("size=1600x1200"));
}

#[test]
fn a_window_and_a_headless_context_share_a_thread_whichever_comes_first() {
    for first in ["window", "headless"] {
        let mut command = program(env!("CARGO_BIN_EXE_two-contexts"));
        let mut desktop =
            Desktop::open(command.arg("--no-inspector").env("FIRST", first), "Contexts");
        desktop.wait_for_picture([400, 300], |picture| shows_cube(picture, 0));
        desktop.xdotool("mousemove 10 10");
        desktop.program.wait_for("middle=[255, 0, 0, 255]");
        desktop.xdotool("key Escape");
        desktop.program.wait_for("a process can open a window only once");
        assert!(desktop.program.ends_well());
    }
}

#[test]
fn a_device_that_cannot_be_had_is_an_error_and_one_from_the_environment_a_warning() {
    let server = XServer::start();
    let folder = tempfile::tempdir().unwrap();
    for (mode, words) in
        [("--no-inspector", "only with --headless"), ("--headless", "The devices are")]
    {
        let mut probe = probe();
        probe.args([mode, "--device", "abacus"]).current_dir(&folder);
        let output = server.serve(&mut probe).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            !output.status.success() && said.contains("abacus") && said.contains(words),
            "{said}"
        );
    }
    let mut first = probe();
    first.args(["--headless", "--device", "0"]).current_dir(&folder);
    assert!(server.serve(&mut first).output().unwrap().status.success());

    let log = folder.path().join("log");
    let mut probe = probe();
    probe.env("PLEACH_DEVICE", "abacus").stderr(std::fs::File::create(&log).unwrap());
    let _desktop = Desktop::open(&mut probe, "Probe");
    assert!(std::fs::read_to_string(log).unwrap().contains("warning: PLEACH_DEVICE"));
}
