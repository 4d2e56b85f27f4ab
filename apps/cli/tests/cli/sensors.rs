//! A calibrated camera, with its depths and ids.

use serde_json::{Value, json};

use crate::Folder;

/// A wall 2 m ahead of an optical frame, and a tile that is 1 m ahead, 0.3 m right and 0.1 m down.
const CELL: &str = r#"<robot name="cell">
  <link name="optical"/>
  <link name="wall"><visual><origin xyz="0 0 2.5"/><geometry><box size="2 1 1"/></geometry></visual></link>
  <link name="tile"><visual><origin xyz="0.3 0.1 1.0005"/><geometry><box size="0.015 0.015 0.001"/></geometry></visual></link>
  <joint name="a" type="fixed"><parent link="optical"/><child link="wall"/></joint>
  <joint name="b" type="fixed"><parent link="optical"/><child link="tile"/></joint>
</robot>"#;

const CAMERA: &str = "cell.urdf --camera optical --intrinsics 100,80,40,30";

#[test]
fn each_pixel_has_the_depth_and_the_id_that_the_pinhole_model_gives() {
    let folder = Folder::new();
    folder.write("cell.urdf", CELL);
    folder.picture(&format!("{CAMERA} --depth z.png --segmentation ids.png"));
    let depths = image::open(folder.path("z.png")).unwrap().into_luma16();
    let near = depths.enumerate_pixels().filter(|(.., depth)| (1..2000).contains(&depth[0]));
    assert_eq!(Vec::from_iter(near.map(|(x, y, depth)| (x, y, depth[0]))), [(70, 38, 1000)]);
    assert_eq!([depths[(40, 30)][0], depths[(95, 0)][0]], [2000, 0]);

    let table: Value =
        serde_json::from_slice(&std::fs::read(folder.path("ids.json")).unwrap()).unwrap();
    let ids = folder.open("ids.png");
    let names = [(70, 38), (40, 30), (95, 0)].map(|at| {
        let [red, green, blue, _] = ids[at].0;
        let names = table[u32::from_le_bytes([red, green, blue, 0]).to_string()].as_str();
        names.and_then(|names| names.rsplit('/').next())
    });
    assert_eq!(json!(names), json!(["tile", "wall", null]));
}

#[test]
fn an_exr_holds_the_depths_that_a_png_cannot() {
    let folder = Folder::new();
    folder.write("cell.urdf", CELL);
    let far = format!("render {CAMERA} -o out.png --size 96x64 --unit 100 --depth");
    assert!(folder.run(&format!("{far} z.png")).1.contains("are written as 0"));
    assert!(!folder.run(&format!("{far} z.exr")).1.contains("warning"));
    let image = exr::prelude::read_first_flat_layer_from_file(folder.path("z.exr")).unwrap();
    let channel = &image.layer_data.channel_data.list[0];
    let depths = Vec::from_iter(channel.sample_data.values_as_f32());
    assert!(channel.name == *"Z" && (depths[30 * 96 + 40] - 200.0).abs() < 0.01);
    assert_eq!(depths[95], f32::INFINITY);
}

#[test]
fn a_sequence_numbers_every_file_and_a_bad_name_writes_none() {
    let folder = Folder::new();
    for depth in ["z.tiff", "c.png", "nowhere/z.png"] {
        let said = folder.refusal(&format!("render flag.obj -o c.png --depth {depth}"));
        assert!(said.starts_with(&format!("error: cannot write {depth}")), "{said}");
    }
    folder.run("render flag.gltf -o c.png --size 8x8 --frames 2 --depth z.exr");
    let written =
        Vec::from_iter(folder.names().into_iter().filter(|name| !name.starts_with("flag")));
    assert_eq!(written, ["c-0000.png", "c-0001.png", "z-0000.exr", "z-0001.exr"]);
}
