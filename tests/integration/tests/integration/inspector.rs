//! The inspector in a real window.

use image::RgbImage;
use pleach_desktop::{Desktop, program};

const WINDOW: [u32; 2] = [1280, 720];

/// The pixels that differ in the 3D view, clear of the panels and the figures.
fn changes(before: &RgbImage, after: &RgbImage) -> Vec<(u32, u32)> {
    let pixels = (34..620).flat_map(|y| (274..986).map(move |x| (x, y)));
    pixels.filter(|&pixel| before[pixel] != after[pixel]).collect()
}

fn is_teal([red, green, _]: [u8; 3]) -> bool {
    green > red.saturating_add(30)
}

/// The lights are a little tinted, and the far side is in shade.
fn is_white([red, green, blue]: [u8; 3]) -> bool {
    red.abs_diff(green) < 30 && green.abs_diff(blue) < 45 && red > 90
}

#[test]
fn a_click_on_a_forearms_row_turns_just_that_forearm_white() {
    let mut puppet = program(env!("CARGO_BIN_EXE_puppet-probe"));
    // A busy machine would otherwise show coarser pictures on the way to the exact one.
    let desktop = Desktop::start(puppet.args(["--tolerance", "0"])).focus("Puppet");
    // At rest at the start of time, with no gizmo.
    desktop.xdotool("mousemove 600 60 key space Home g g g ctrl+f");
    desktop.xdotool("search --sync --name paused");
    desktop.wait_for_picture(WINDOW, |picture| picture[(1100, 8)].0 == [0x2c, 0x4f, 0x80]);
    desktop.xdotool("type forearm");
    let is_listed = |picture: &RgbImage| (8..250).all(|x| picture[(x, 160)] == picture[(4, 160)]);
    let plain = desktop.wait_for_picture(WINDOW, is_listed);

    let mut last = plain.clone();
    let [left, right] = [102, 123].map(|row| {
        desktop.xdotool(&format!("mousemove 80 {row} click 1"));
        let whitened = |before: &RgbImage, after: &RgbImage| {
            let changed = changes(before, after).into_iter();
            changed.filter(|&at| is_teal(before[at].0) && is_white(after[at].0)).count()
        };
        last = desktop.wait_for_picture(WINDOW, |picture| whitened(&last, picture) > 100);
        let changed = changes(&plain, &last);
        assert!(whitened(&plain, &last) > changed.len() / 2, "{changed:?}");
        let (x, y) = changed[0];
        assert!(changed.iter().all(|at| at.0.abs_diff(x) < 60 && at.1.abs_diff(y) < 60));
        changed
    });
    assert!(left.iter().all(|pixel| !right.contains(pixel)));
}

#[test]
fn escape_stays_and_command_q_quits_through_the_question_about_unsaved_edits() {
    let mut desktop = Desktop::open(crate::probe().args(["--size", "1280x720"]), "Probe");
    desktop.xdotool("mousemove 600 60 key Escape Escape space");
    desktop.xdotool("search --sync --name paused");
    desktop.xdotool("mousemove 630 360 click 1");
    desktop.wait_for_picture(WINDOW, |picture| is_white(picture[(590, 400)].0));
    desktop.xdotool("key Delete");
    desktop.xdotool("search --sync --name edited");

    // The question dims the panels.
    let is_asking = |picture: &RgbImage| picture[(4, 600)].0 != [0x1b, 0x1e, 0x25];
    desktop.xdotool("key super+q");
    desktop.wait_for_picture(WINDOW, is_asking);
    desktop.xdotool("key Escape");
    desktop.wait_for_picture(WINDOW, |picture| !is_asking(picture));
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_picture(WINDOW, |picture| picture[(590, 400)][0] > 80);
    desktop.xdotool("key super+q");
    assert!(desktop.program.ends_well());
}

#[test]
fn a_click_counts_however_long_a_picture_takes_between_its_press_and_its_release() {
    let desktop = Desktop::open(crate::probe().args(["--size", "1280x720"]), "Probe");
    desktop.xdotool("key x");
    desktop.wait_for_picture(WINDOW, |picture| picture[(590, 400)][0] > 80);
    desktop.xdotool("mousemove 150 98 mousedown 1 sleep 1.5 mouseup 1");
    desktop.wait_for_picture(WINDOW, |picture| is_white(picture[(590, 400)].0));
}
