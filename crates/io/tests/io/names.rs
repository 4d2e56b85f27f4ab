//! Names stay text, in saved files and in messages.

use pleach_graph::{Material, Node, Part, Scene};
use pleach_io::{Container, Loader, Save};
use pleach_math::{Color, Vec3};
use pleach_mesh::{IntoMesh, MeshBuilder};
use pleach_motion::{Channel, Clip, Rig, Route, SceneClips};
use serde_json::{Value, json};

use crate::refusal;

const NAME: &str = "a\",\"b\":{\\u0041\r\n\0\u{1b}[2J\u{7f}\u{9b}\u{2028}\u{202e}é😀";

#[track_caller]
fn assert_is_plain(message: &str) {
    let is_plain = |c: char| c == ' ' || c.is_ascii_graphic() || "é😀".contains(c);
    assert!(message.contains("[2J") && message.chars().all(is_plain), "{message:?}");
}

#[test]
fn a_saved_name_comes_back_as_it_was() {
    let mesh = MeshBuilder::triangles(Vec3::AXES).name(NAME).into_mesh().unwrap();
    let part = Part::new(mesh, Material::lambert(Color::RED).name(NAME));
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::parts([part]).name(NAME)).unwrap();
    let slide = Channel::translation(Route::ROOT, [(0.0, Vec3::X), (1.0, Vec3::Y)]);
    scene.add_clips(node, [Clip::new(NAME, [slide]).unwrap()]).unwrap();

    let (text, _) = scene.save_bytes(Container::Gltf).unwrap();
    let json: Value = serde_json::from_slice(&text).unwrap();
    for list in ["nodes", "meshes", "materials", "animations"] {
        assert_eq!(json[list][0]["name"], NAME, "{list}");
    }
    let (binary, _) = scene.save_bytes(Container::Glb).unwrap();
    for (mut loader, file) in [(Loader::new(), binary), (Loader::new().plain(), text)] {
        let scene = loader.open_bytes("a.glb", &file).unwrap().scene;
        let node = scene.nodes().find(|node| !node.content().parts().is_empty()).unwrap();
        let Part { mesh, material } = &node.content().parts()[0];
        let clip = scene.attachments::<Rig>().next().unwrap().1.clips().next().unwrap();
        let material = material.as_ref().unwrap().name.as_deref();
        assert_eq!([node.name(), mesh.name(), material, Some(clip.name())], [Some(NAME); 4]);
    }
}

#[test]
fn a_very_long_name_is_saved_in_full_only_once() {
    let (mut scene, name) = (Scene::new(), "é".repeat(50_000));
    let node = scene.insert(Node::new().name(&*name)).unwrap();
    scene.add_all(scene.root(), [&node; 20]).unwrap();
    let (file, _) = scene.save_bytes(Container::Glb).unwrap();
    assert!(file.len() < 2 * name.len());
    let scene = Loader::new().open_bytes("a.glb", &file).unwrap().scene;
    assert!(scene.nodes().any(|node| node.name() == Some(&name)));
}

#[test]
fn a_name_in_a_message_is_escaped() {
    let file = |member: &str, value: Value| json!({ "asset": { "version": "2.0" }, member: value });
    let mut buffer = file("buffers", json!([{ "uri": NAME, "byteLength": 1 }]));
    buffer["bufferViews"] = json!([{ "buffer": 0, "byteLength": 1 }]);
    for file in [
        file("extensionsRequired", json!([NAME])),
        file("asset", json!({ "version": NAME })),
        file("materials", json!([{ "alphaMode": NAME }])),
        file("nodes", json!([{ "name": NAME, "rotation": [0, 0, 0, 0] }])),
        buffer,
    ] {
        let error = Loader::new().open_bytes("a.gltf", file.to_string().as_bytes()).unwrap_err();
        [error.to_string(), error.cause.to_string()].iter().for_each(|it| assert_is_plain(it));
    }
    assert_is_plain(&refusal(&format!("{NAME}.obj"), "?"));
    let used = file("extensionsUsed", json!([NAME])).to_string();
    let report = Loader::new().open_bytes("a.gltf", used.as_bytes()).unwrap().report;
    assert_is_plain(&report[0].to_string());
}
