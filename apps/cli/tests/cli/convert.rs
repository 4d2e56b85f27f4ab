//! `pleach convert`.

use serde_json::json;

use crate::{Folder, gltf};

#[test]
fn a_converted_model_moves_and_looks_as_it_did() {
    let folder = Folder::new();
    for out in ["copy.glb", "copy.GLTF"] {
        assert_eq!(folder.run(&format!("convert flag.gltf {out}")), Default::default());
        let moments = ["flag.gltf", out].map(|file| format!("{file} --animation slide --time 0.5"));
        let [old, new] = moments.each_ref().map(|moment| folder.json(moment));
        for field in ["nodes", "triangles", "bounds", "centroid", "clips", "cameras"] {
            assert_eq!(old[field], new[field], "{field}");
        }
        assert!(folder.picture(&moments[0]) == folder.picture(&moments[1]));
    }
}

#[test]
fn the_unit_and_the_up_axis_are_written() {
    let folder = Folder::new();
    folder.run("convert flag.obj flag.glb --up z --unit 2");
    let bounds = &folder.json("flag.glb")["bounds"];
    for (found, expected) in [(&bounds["max"][0], 2.0), (&bounds["min"][2], -4.0)] {
        assert!((found.as_f64().unwrap() - expected).abs() < 1e-5, "{bounds}");
    }
}

#[test]
fn scenes_that_are_left_out_are_reported() {
    let (folder, mut file) = (Folder::new(), gltf());
    file["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1, 2] }]);
    folder.write("flag.gltf", file.to_string());
    let (_, said) = folder.run("convert flag.gltf flag.glb");
    assert_eq!(said, "warning: flag.gltf: each scene but the default one is ignored\n");
}

#[test]
fn a_file_is_not_converted_in_place_at_a_loss_unless_that_is_forced() {
    let (folder, mut file) = (Folder::new(), gltf());
    file["extensionsUsed"] = json!(["ACME_threads"]);
    folder.write("flag.gltf", file.to_string());
    let refused = folder.pleach("convert flag.gltf ./flag.gltf").output().unwrap();
    let said = String::from_utf8(refused.stderr).unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(said.lines().count() == 1 && said.contains("ACME_threads") && said.contains("--force"));
    assert_eq!(std::fs::read_to_string(folder.path("flag.gltf")).unwrap(), file.to_string());

    let (_, said) = folder.run("convert flag.gltf flag.gltf --force");
    assert_eq!(said, "warning: flag.gltf: the extension ACME_threads is ignored\n");
    assert_eq!(folder.run("convert flag.gltf flag.gltf"), Default::default());
}
