//! The inspector's tools in a real window.

use std::process::Command;

use image::RgbImage;
use pleach_desktop::{Desktop, Running, XServer, program};

const WINDOW: [u32; 2] = [1280, 720];
const PANEL: [u8; 3] = [0x1b, 0x1e, 0x25];
const BACKGROUND: [u8; 3] = [0x2a, 0x30, 0x3c];
/// The middles of the three blocks' fronts, clear of the gizmo.
const BLOCKS: [[f64; 2]; 3] = [[-3.5, -3.5], [-0.5, -3.5], [2.5, -3.5]];

fn probe(title: &str) -> Command {
    let mut command = program(env!("CARGO_BIN_EXE_tools-probe"));
    command.arg(title);
    command
}

/// The pixel of a point of the world, in the view that the probe starts with.
fn pixel([x, y]: [f64; 2]) -> (u32, u32) {
    const PIXELS_PER_UNIT: f64 = 52.17;
    ((630.0 + x * PIXELS_PER_UNIT) as u32, (359.0 - y * PIXELS_PER_UNIT) as u32)
}

fn go_to(point: [f64; 2]) -> String {
    let (x, y) = pixel(point);
    format!("mousemove {x} {y}")
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Seen {
    Nothing,
    Ghost,
    Blue,
    Green,
    Red,
    White,
    Amber,
}

fn seen(picture: &RgbImage, point: [f64; 2]) -> Seen {
    match picture[pixel(point)].0 {
        color if color.iter().zip(BACKGROUND).all(|(own, it)| own.abs_diff(it) <= 1) => {
            Seen::Nothing
        }
        [150..=255, 150..=255, 150..=255] => Seen::White,
        [150..=255, 110..=255, _] => Seen::Amber,
        [150..=255, _, _] => Seen::Red,
        [_, 150..=255, _] => Seen::Green,
        [_, _, 150..=255] => Seen::Blue,
        _ => Seen::Ghost,
    }
}

fn open() -> Desktop {
    let desktop = Desktop::open(&mut probe("Tools"), "Tools");
    wait_for_blocks(&desktop, [Seen::Blue; 3]);
    desktop
}

#[track_caller]
fn wait_for_blocks(desktop: &Desktop, wanted: [Seen; 3]) {
    desktop.wait_for_picture(WINDOW, |picture| BLOCKS.map(|at| seen(picture, at)) == wanted);
}

/// Opens a tool, and waits for the cross that closes it.
#[track_caller]
fn open_tool(desktop: &Desktop, keys: &str) {
    desktop.xdotool(&format!("key {keys}"));
    desktop.wait_for_picture(WINDOW, |picture| picture[(1260, 48)].0 != PANEL);
}

#[test]
fn parts_are_selected_by_clicks_and_a_box_and_isolated_ghosted_hidden_and_shown() {
    use Seen::{Blue, Ghost, Nothing, White};
    let desktop = open();
    desktop.xdotool(&format!("{} click 1", go_to(BLOCKS[0])));
    desktop.xdotool(&format!("{} keydown ctrl click 1 keyup ctrl", go_to(BLOCKS[2])));
    wait_for_blocks(&desktop, [White, Blue, White]);
    desktop.xdotool("key ctrl+shift+i");
    wait_for_blocks(&desktop, [White, Nothing, White]);
    desktop.xdotool("key ctrl+shift+g");
    wait_for_blocks(&desktop, [White, Ghost, White]);
    // Command acts as Control.
    desktop.xdotool("key super+shift+h");
    wait_for_blocks(&desktop, [Nothing, Ghost, Nothing]);
    desktop.xdotool("key ctrl+shift+a key Escape");
    wait_for_blocks(&desktop, [Blue; 3]);

    let plain = desktop.wait_for_picture(WINDOW, |_| true);
    desktop.xdotool("key ctrl+b");
    // The hint comes up.
    desktop.wait_for_picture(WINDOW, |picture| {
        (600..640).any(|y| picture[(600, y)] != plain[(600, y)])
    });
    desktop.xdotool(&format!(
        "{} mousedown 1 {} mouseup 1",
        go_to([0.0, -1.5]),
        go_to([-5.0, -2.5])
    ));
    wait_for_blocks(&desktop, [White, White, Blue]);
}

#[test]
fn a_section_plane_is_dragged_by_its_arrow() {
    use Seen::{Blue, Nothing};
    let desktop = open();
    open_tool(&desktop, "ctrl+k");
    desktop.xdotool("mousemove 1085 98 click 1");
    wait_for_blocks(&desktop, [Nothing, Nothing, Blue]);
    desktop.xdotool(&format!("{} sleep 0.3 mousedown 1 sleep 0.3", go_to([-1.2, 1.0])));
    desktop.xdotool(&go_to([-3.0, 1.0]));
    wait_for_blocks(&desktop, [Nothing, Blue, Blue]);
}

#[test]
fn a_measurement_runs_between_the_corners_that_are_near_the_clicks() {
    let desktop = open();
    open_tool(&desktop, "ctrl+m");
    desktop.xdotool(&format!("{} click 1 {} click 1", go_to([-4.1, -1.9]), go_to([3.9, -1.9])));
    desktop.wait_for_picture(WINDOW, |picture| {
        [-1.99, -2.01].iter().any(|&y| seen(picture, [-1.5, y]) == Seen::Amber)
    });
}

#[test]
fn the_slider_explodes_the_blocks_and_the_cube_turns_the_view() {
    let desktop = open();
    open_tool(&desktop, "ctrl+e");
    desktop.xdotool("mousemove 1200 73 mousedown 1");
    wait_for_blocks(&desktop, [Seen::Nothing; 3]);
    desktop.xdotool("mouseup 1 key ctrl+e");
    wait_for_blocks(&desktop, [Seen::Blue; 3]);
    desktop.xdotool("mousemove 964 642 click 1");
    desktop.program.wait_for("forward=[-0.71, 0.00, -0.71]");
}

#[test]
fn the_sliders_fold_an_arm_until_its_links_turn_red() {
    let desktop = open();
    open_tool(&desktop, "ctrl+j");
    desktop.xdotool("mousemove 1205 73 mousedown 1");
    desktop.wait_for_picture(WINDOW, |picture| {
        [[0.0, 0.2], [0.0, 3.0]].map(|at| seen(picture, at)) == [Seen::Green, Seen::Nothing]
    });
    desktop.xdotool("mouseup 1");
    desktop.program.wait_for_sleep();
    desktop.xdotool("mousemove 1205 98 mousedown 1");
    desktop.wait_for_picture(WINDOW, |picture| seen(picture, [0.0, 1.0]) == Seen::Red);
}

#[test]
fn a_node_goes_through_the_systems_clipboard_to_another_program() {
    let server = XServer::start();
    let start = |title| {
        let running = Running::start(server.serve(&mut probe(title)));
        running.wait_for("paths=14");
        server.focus(title);
        running
    };
    let first = start("First");
    server.xdotool(&format!("{} click 1", go_to(BLOCKS[0])));
    first.wait_for("selected=1");
    // The window prints when it has cut, and then hands the text over.
    server.xdotool("key ctrl+x");
    first.wait_for("paths=13");
    first.wait_for_sleep();
    let second = start("Second");
    server.xdotool("key ctrl+v");
    second.wait_for("paths=15 selected=1");
}
