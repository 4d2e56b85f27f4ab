//! What cannot be kept is reported, and its only copy is not destroyed.

use std::fs;

use pleach_graph::Scene;
use pleach_io::{Cause, Load, Loader, Save};
use serde_json::{Value, json};

use super::Gltf;
use crate::Folder;

/// Each is a change to a plain file, and what is then reported.
fn cases() -> [(&'static str, Value, &'static str); 7] {
    let numbered = json!([{ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "_ID": 0 } } } }]);
    [
        ("/extensionsUsed", json!(["ACME_threads"]), "the extension ACME_threads is ignored"),
        (
            "/nodes",
            json!([{ "mesh": 0 }, {}, {}]),
            "what Pleach finds no use for (node 1 and 1 more)",
        ),
        ("/materials", json!([{}]), "what Pleach finds no use for (material 0)"),
        ("/images", json!([{ "uri": "spare.png" }]), "what Pleach finds no use for (image 0)"),
        ("/accessors/0/extras", json!({ "unit": "mm" }), "what is in /accessors/extras"),
        ("/scenes", json!([{ "nodes": [0] }, {}]), "each scene but the default one"),
        ("/nodes", numbered, "the attribute _ID of instances"),
    ]
}

fn lossy() -> Vec<u8> {
    Gltf::triangle().set("/extensionsUsed", json!(["ACME_threads"])).glb()
}

#[test]
fn a_save_over_a_file_that_was_not_wholly_loaded_is_refused() {
    let folder = Folder::new();
    for (pointer, value, loss) in cases() {
        let bytes = Gltf::triangle().set(pointer, value).glb();
        let path = folder.write("part.glb", &bytes);
        let opened = Scene::open(&path).unwrap();
        assert!(opened.report[0].to_string().contains(loss), "{:?}", opened.report);
        let mut host = Scene::new();
        host.load(&path).unwrap();
        for mut scene in [opened.scene, host] {
            let error = scene.save(&path).unwrap_err();
            assert!(matches!(error.cause, Cause::WouldLose(_)));
            assert!(error.to_string().contains(loss), "{error}");
            assert_eq!(fs::read(&path).unwrap(), bytes);
            assert_eq!(scene.save(folder.path("other.glb")).unwrap(), []);
        }
    }
}

#[test]
fn a_file_that_loses_nothing_is_replaced() {
    let folder = Folder::new();
    let mut file = super::keeping::annotated();
    let path = folder.write("part.glb", file.set("/accessors/0/extras", json!({})).glb());
    Scene::open(&path).unwrap().scene.save(&path).unwrap();
    // The scene never came from this one, so to replace it is what was asked.
    Scene::new().save(folder.write("unrelated.glb", lossy())).unwrap();
}

#[test]
fn a_saved_graph_that_was_read_as_plain_gltf_is_not_flattened_in_place() {
    let folder = Folder::new();
    let path = folder.path("part.glb");
    Scene::new().save(&path).unwrap();
    let mut opened = Loader::new().plain().open(&path).unwrap();
    assert_eq!(opened.report, []);
    assert!(opened.scene.save(&path).unwrap_err().to_string().contains("Pleach's own extension"));
}

#[test]
fn the_file_is_known_by_its_bytes_and_by_its_path() {
    let folder = Folder::new();
    let path = folder.write("part.glb", lossy());
    let mut from_bytes = Loader::new().open_bytes("download.glb", &lossy()).unwrap().scene;
    assert!(from_bytes.save(&path).is_err());

    let mut scene = Scene::open(&path).unwrap().scene;
    assert!(scene.save(folder.write("renamed.glb", lossy())).is_err());
    folder.write("part.glb", Gltf::triangle().set("/extensionsUsed", json!(["ACME_bevels"])).glb());
    assert!(scene.save(&path).unwrap_err().to_string().contains("ACME_bevels"));
}

#[test]
fn a_prepared_save_writes_nothing_until_it_is_told_to() {
    let folder = Folder::new();
    let path = folder.write("part.glb", lossy());
    let mut opened = Scene::open(&path).unwrap();
    let save = opened.scene.prepare_save(&path).unwrap();
    assert_eq!(save.losses(), opened.report);
    assert_eq!(fs::read(&path).unwrap(), lossy());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);

    std::thread::spawn(|| save.overwrite()).join().unwrap().unwrap();
    assert_eq!(Scene::open(&path).unwrap().report, []);
    // What is gone cannot be lost again.
    opened.scene.save(&path).unwrap();
}
