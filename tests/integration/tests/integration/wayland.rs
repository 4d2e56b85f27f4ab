//! The viewer's window on Wayland. The probe has no X display to fall back on.

use pleach_desktop::{Compositor, Running, XServer, wait_until};

use crate::{probe, shows_cube};

#[test]
fn it_takes_the_compositors_scale_and_keeps_drawing() {
    let compositor = Compositor::headless([480, 400], 2);
    let probe =
        Running::start(compositor.serve(probe().args(["--no-inspector", "--size=200x100"])));
    let line = probe.wait_for("size=400x200");
    let pictures: u32 = line.split(['=', ' ']).nth(1).unwrap().parse().unwrap();
    // A picture is drawn only when the compositor has shown the last.
    assert!(probe.wait_for(&format!("pictures={} ", pictures + 5)).contains("size=400x200"));
}

#[test]
fn it_hears_keys_and_the_pointer_and_sleeps_and_wakes() {
    const SIZE: [u32; 2] = [640, 480];
    let server = XServer::start();
    let compositor = Compositor::within(&server, SIZE);
    let mut probe = Running::start(compositor.serve(probe().arg("--no-inspector")));
    wait_until(|| server.picture(SIZE), |picture| shows_cube(picture, 0));

    // A click gives the window the keyboard.
    server.focus("Weston");
    server.xdotool("mousemove 470 120 mousemove 480 120 click 1");
    assert!(probe.wait_for("clicks=1").contains("cursor=[0.50, 0.50]"));
    server.xdotool("mousemove 150 150 mousedown 1 mousemove 200 150 mousemove 300 150 mouseup 1");
    probe.wait_for("side=left");

    server.xdotool("key x");
    probe.wait_for_sleep();
    probe.send_line();
    wait_until(|| server.picture(SIZE), |picture| shows_cube(picture, 1));
    server.xdotool("key Escape");
    assert!(probe.ends_well());
}
