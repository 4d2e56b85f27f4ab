//! `--variant` and `--environment`.

use serde_json::json;

use crate::{Folder, gltf};

#[test]
fn a_variant_is_listed_drawn_and_converted() {
    let mut file = gltf();
    let mut blue = file["materials"][0].clone();
    blue["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 0, 1, 1]);
    file["materials"].as_array_mut().unwrap().push(blue);
    file["extensions"] = json!({"KHR_materials_variants": {"variants": [{"name": "navy"}]}});
    file["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}});
    let folder = Folder::new();
    folder.write("flags.gltf", file.to_string());

    assert_eq!(folder.json("flags.gltf")["variants"], json!(["navy"]));
    assert!(folder.run("info flags.gltf").0.contains("variant     \"navy\""));
    folder.run("convert flags.gltf navy.glb --variant navy");
    let middle =
        |arguments: &str| folder.picture(&format!("{arguments} --camera close"))[(48, 32)].0;
    assert_eq!(middle("flags.gltf"), [255, 0, 0, 255]);
    assert_eq!(middle("flags.gltf --variant navy"), [0, 0, 255, 255]);
    assert_eq!(middle("navy.glb"), [0, 0, 255, 255]);
}

#[test]
fn an_environment_lights_a_model_and_is_shown_if_that_is_asked_for() {
    let folder = Folder::new();
    let pixels = [0, 128, 0, 128].repeat(8);
    folder.write(
        "green.hdr",
        [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"[..], &pixels].concat(),
    );
    let green =
        |picture: image::RgbaImage| picture.pixels().filter(|it| it[1] > 100 && it[0] == 0).count();
    assert!((300..3000).contains(&green(folder.picture("flag.obj --environment green.hdr"))));
    assert_eq!(
        green(folder.picture("flag.obj --environment green.hdr --show-environment")),
        96 * 64
    );

    let refused =
        folder.pleach("render flag.obj -o a.png --environment flag.obj").output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("not Radiance, OpenEXR"));
}
