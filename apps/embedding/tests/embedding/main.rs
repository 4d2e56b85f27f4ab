//! The examples, run as their users run them.
#![cfg(target_os = "linux")]

use image::RgbImage;
use pleach_desktop::{Desktop, program};

fn is_close(picture: &RgbImage, at: (u32, u32), color: [u8; 3]) -> bool {
    picture[at].0.iter().zip(color).all(|(seen, wanted)| seen.abs_diff(wanted) <= 1)
}

/// The pixels in which one channel is well above the others.
fn mostly(picture: &RgbImage, channel: usize) -> Vec<(u32, u32)> {
    let leads = |pixel: [u8; 3]| {
        (0..3).all(|other| other == channel || pixel[other].saturating_add(40) < pixel[channel])
    };
    picture
        .enumerate_pixels()
        .filter(|(.., pixel)| leads(pixel.0))
        .map(|(x, y, _)| (x, y))
        .collect()
}

#[test]
fn the_winit_host_draws_under_and_over_a_moving_scene_at_any_size() {
    let desktop = Desktop::open(&mut program(env!("CARGO_BIN_EXE_winit-host")), "Gyroscope");
    let is_whole = |picture: &RgbImage| {
        let (width, height) = picture.dimensions();
        is_close(picture, (width - 1, 0), [26, 51, 102])
            && is_close(picture, (width - 1, height - 1), [255, 204, 0])
            && picture[(width / 2, height / 2)] != picture[(0, 0)]
            && mostly(picture, 0).iter().filter(|(_, y)| *y < height / 2).count() > 1000
    };
    let first = desktop.wait_for_picture([800, 500], is_whole);
    desktop.wait_for_picture([800, 500], |picture| is_whole(picture) && *picture != first);
    desktop.xdotool("windowsize --sync WINDOW 400 600");
    desktop.wait_for_picture([400, 600], is_whole);
}

const PANEL: [u8; 3] = [0x27, 0x32, 0x4a];

/// The egui application, and its first picture.
fn workshop() -> (Desktop, RgbImage) {
    let desktop = Desktop::open(&mut program(env!("CARGO_BIN_EXE_egui-panel")), "Workshop");
    let shut = desktop.wait_for_picture([800, 500], |picture| is_close(picture, (780, 480), PANEL));
    (desktop, shut)
}

fn top_of_lid(picture: &RgbImage) -> u32 {
    mostly(picture, 0).first().map_or(picture.height(), |&(_, y)| y)
}

#[test]
fn the_egui_panel_keeps_to_its_rectangle_and_follows_a_slider() {
    let (desktop, shut) = workshop();
    assert!(is_close(&shut, (220, 20), PANEL) && (180..220).contains(&top_of_lid(&shut)));
    assert!([(100, 300), (797, 497)].iter().all(|&egui| !is_close(&shut, egui, PANEL)));
    desktop.xdotool("mousemove 90 11 mousedown 1");
    desktop.wait_for_picture([800, 500], |picture| top_of_lid(picture) < 100);
}

#[test]
fn a_drag_in_the_egui_panel_goes_round_the_scene() {
    let (desktop, shut) = workshop();
    let area = mostly(&shut, 0).len();
    desktop.xdotool("mousemove 600 100 mousedown 1");
    // From above, the whole lid is seen.
    desktop.wait_for_picture([800, 500], |picture| {
        desktop.xdotool("mousemove_relative 0 20");
        mostly(picture, 0).len() > area * 3 / 2
    });
}

#[test]
fn the_inspector_selects_edits_undoes_and_takes_screenshots_in_a_hosts_egui() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = program(env!("CARGO_BIN_EXE_egui-inspector"));
    let mut desktop = Desktop::open(studio.current_dir(&folder), "Studio");
    desktop.xdotool("windowsize --sync WINDOW 1200 700");
    let reds = |picture: &RgbImage| mostly(picture, 0).len();
    let host_keeps_light_theme = |picture: &RgbImage| picture[(900, 10)][0] > 200;
    let is_laid_out = |picture: &RgbImage| {
        host_keeps_light_theme(picture) && is_close(picture, (1195, 690), [0x1b, 0x1e, 0x25])
    };
    let first = desktop.wait_for_picture([1200, 700], |it| is_laid_out(it) && reds(it) > 40_000);

    desktop.xdotool("mousemove 560 500 click 1");
    desktop.wait_for_picture([1200, 700], |it| reds(it) < 2000 && it[(560, 500)][1] > 150);
    desktop.xdotool("key Delete");
    desktop.wait_for_picture([1200, 700], |it| is_close(it, (560, 500), [0x2a, 0x30, 0x3c]));
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_picture([1200, 700], |picture| reds(picture) == reds(&first));

    desktop.xdotool("key F12");
    let read = || image::open(folder.path().join("screenshot-1.png")).ok();
    let screenshot = pleach_desktop::wait_until(read, Option::is_some).unwrap().into_rgb8();
    assert_eq!(screenshot.dimensions(), (640, 612));
    assert_eq!(reds(&screenshot), reds(&first));
    desktop.xdotool("key ctrl+q");
    assert!(desktop.program.ends_well());
}

#[test]
fn the_thumbnailer_finds_what_can_be_seen_and_how_far_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let square = |name, [half, z]: [f32; 2]| {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let corners = corners.map(|[x, y]| format!("v {} {} {z}\n", x * half, y * half));
        format!("o {name}\n{}f -4 -3 -2 -1\n", corners.concat())
    };
    let model = [("wall", [4.0, 0.0]), ("sign", [1.0, 1.0]), ("hidden", [0.5, -0.5])];
    let model = model.map(|(name, shape)| square(name, shape)).concat();
    std::fs::write(folder.path().join("yard.obj"), model).unwrap();

    let mut thumbnailer = program(env!("CARGO_BIN_EXE_thumbnailer"));
    let output = thumbnailer.arg("yard.obj").current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let listing = String::from_utf8(output.stdout).unwrap();
    let pixels = |name: &str| -> Option<usize> {
        listing.split_once(&format!("/{name}: "))?.1.split(' ').next()?.parse().ok()
    };
    let wall = pixels("wall").unwrap();
    let sign = pixels("sign").unwrap();
    assert!((10..20).contains(&(wall / sign)) && pixels("hidden").is_none(), "{listing}");

    let open = |name| image::open(folder.path().join(name)).unwrap().into_rgba8();
    let [thumbnail, depths, paths] = ["thumbnail.png", "depths.png", "paths.png"].map(open);
    let covered = thumbnail.pixels().filter(|pixel| pixel[3] > 127).count();
    assert!(covered.abs_diff(wall + sign) < covered / 50, "{covered} pixels, and {listing}");
    for picture in [&depths, &paths] {
        assert_eq!(picture.pixels().filter(|pixel| pixel[0] > 0).count(), wall + sign);
    }
    assert_eq!(depths.pixels().map(|pixel| pixel[0]).max(), Some(255));
}

#[test]
fn the_robot_arms_move_and_a_click_highlights_one_link() {
    let mut robots = program(env!("CARGO_BIN_EXE_robot-arms"));
    let desktop = Desktop::open(robots.arg("--no-inspector"), "Robots");
    let links = |picture: &RgbImage| mostly(picture, 0);
    let first = desktop.wait_for_picture([960, 540], |picture| links(picture).len() > 3000);
    let second = desktop.wait_for_picture([960, 540], |picture| {
        links(picture).iter().filter(|&&at| picture[at] != first[at]).count() > 2000
    });
    assert_eq!(mostly(&second, 1), []);

    // This is on the nearest turret, which turns on the spot. A link that it carries may pass by.
    let (x, y) = (712, 404);
    desktop.xdotool(&format!("mousemove {x} {y} click 1"));
    desktop.program.wait_for("arm 4/base/turret");
    let clicked = desktop.wait_for_picture([960, 540], |picture| mostly(picture, 1).len() > 20);
    let is_near = |&(u, v): &(u32, u32)| u.abs_diff(x) < 120 && v.abs_diff(y) < 160;
    assert!(mostly(&clicked, 1).iter().all(is_near));

    desktop.xdotool("mousemove 780 480 click 1");
    desktop.program.wait_for("floor");
    desktop.wait_for_picture([960, 540], |picture| mostly(picture, 1).is_empty());
}
