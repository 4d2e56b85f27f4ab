//! `pleach render`, and `pleach view` when it writes a picture.

use image::RgbaImage;

use crate::Folder;

const RED: [u8; 4] = [255, 0, 0, 255];

/// The left, top, right and bottom of what differs from the corner.
fn extent(picture: &RgbaImage) -> [u32; 4] {
    let drawn = picture.enumerate_pixels().filter(|&(.., pixel)| *pixel != picture[(0, 0)]);
    let boxes = drawn.map(|(x, y, _)| [x, y, x, y]);
    let join =
        |a: [u32; 4], b: [u32; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    boxes.reduce(join).expect("something is drawn")
}

#[test]
fn a_model_of_any_size_fills_the_picture() {
    let folder = Folder::new();
    for unit in ["1e-6", "m", "1e6"] {
        let picture = folder.picture(&format!("flag.obj --unit {unit}"));
        let [left, top, right, bottom] = extent(&picture);
        assert_eq!(picture.dimensions(), (96, 64));
        assert!((3..10).contains(&top) && (54..61).contains(&bottom), "{unit}: {top} {bottom}");
        assert!((left + right).abs_diff(95) < 12, "{unit}: {left} {right}");
    }
    folder.run("render flag.obj -o large.png");
    assert_eq!(folder.open("large.png").dimensions(), (1280, 720));
}

#[test]
fn the_background_is_exact_or_transparent() {
    let folder = Folder::new();
    assert_eq!(folder.picture("flag.gltf --background #10a0fF")[(0, 0)].0, [16, 160, 255, 255]);
    let cut_out = folder.picture("flag.gltf --background transparent");
    assert!(cut_out[(0, 0)][3] == 0 && cut_out.pixels().any(|pixel| pixel.0 == RED));
}

#[test]
fn a_camera_is_chosen_by_index_or_name() {
    let folder = Folder::new();
    assert!(folder.picture("flag.gltf --camera close").pixels().all(|pixel| pixel.0 == RED));
    assert!(folder.picture("flag.gltf --camera 1").pixels().all(|pixel| pixel.0 != RED));
}

#[test]
fn a_device_is_chosen_and_a_wrong_one_lists_them() {
    let folder = Folder::new();
    assert!(folder.picture("flag.gltf --device 0").pixels().any(|pixel| pixel.0 == RED));
    let output = folder.pleach("render flag.gltf -o no.png --device abacus").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("abacus") && said.contains("The devices are 0"), "{said}");
    assert!(!output.status.success() && !folder.path("no.png").exists());
}

#[test]
fn a_sequence_keeps_the_whole_clip_in_view_and_matches_single_pictures() {
    let folder = Folder::new();
    folder.run("render flag.gltf -o film.png --size 96x64 --frames 3 --fps 1");
    let film = [0, 1, 2].map(|index| folder.open(&format!("film-000{index}.png")));
    let ([left, ..], [_, _, right, _]) = (extent(&film[0]), extent(&film[2]));
    assert!((4..20).contains(&left) && (76..92).contains(&right), "{left} {right}");
    assert!(film[1] == folder.picture("flag.gltf --animation slide --time 1"));
}

#[test]
fn view_shows_its_files_together() {
    let folder = Folder::new();
    folder.write("far.obj", "v 3 0 0\nv 4 0 0\nv 3 2 0\nf 1 2 3\n");
    folder.run("view flag.gltf far.obj --out both.png --size 96x64");
    let picture = folder.open("both.png");
    let [left, _, right, _] = extent(&picture);
    assert!(right - left > 50 && picture.pixels().any(|pixel| pixel.0 == RED));
}

#[cfg(unix)]
#[test]
fn a_picture_keeps_the_permissions_and_links_of_the_file_that_it_replaces() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    folder.write("real.png", "old");
    std::fs::set_permissions(folder.path("real.png"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("real.png", folder.path("out.png")).unwrap();
    assert!(folder.picture("flag.obj") == folder.open("real.png"));
    assert_eq!(folder.path("real.png").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_tolerance_draws_a_fine_mesh_more_coarsely() {
    let folder = Folder::new();
    let corner = |step: u32| (f64::from(step) * std::f64::consts::TAU / 200.0).sin_cos();
    let corners = (0..200).map(corner).map(|(y, x)| format!("v {x} {y} 0\n"));
    let faces = (1..=200).map(|step| format!("f {step} {} 201\n", step % 200 + 1));
    folder.write("disc.obj", String::from_iter(corners.chain(["v 0 0 0\n".into()]).chain(faces)));
    let exact = folder.picture("disc.obj");
    assert!(folder.picture("disc.obj --tolerance 0") == exact);
    assert!(folder.picture("disc.obj --tolerance 4") != exact);
}

#[test]
fn physical_lamps_are_exposed_unless_the_stops_are_given() {
    let mut lit = crate::gltf();
    lit["materials"][0] = serde_json::json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0.8, 0.05, 0.05, 1], "metallicFactor": 0 },
    });
    let sun = serde_json::json!({ "lights": [{ "type": "directional", "intensity": 683 }] });
    lit["extensions"]["KHR_lights_punctual"] = sun;
    lit["nodes"][0]["extensions"]["KHR_lights_punctual"]["light"] = 0.into();
    let folder = Folder::new();
    folder.write("lit.gltf", lit.to_string());
    let red_lead = |options: &str| {
        let picture = folder.picture(&format!("lit.gltf {options}"));
        picture.pixels().map(|pixel| pixel[0].saturating_sub(pixel[1])).max().unwrap()
    };
    assert!(red_lead("") > 100 && red_lead("--exposure -8") > 100);
    assert!(red_lead("--exposure 0") < 40);
}
