//! What Pleach has no use for still survives a load, edits and a save.

use pleach_graph::{Node, Scene};
use pleach_io::{Container, Extras, Loader, Save};
use pleach_math::Vec3;
use pleach_mesh::{CustomAttribute, MeshBuilder};
use serde_json::{Value, json};

use super::{Gltf, U16, data_uri};
use crate::Loaded;
use crate::images::flag;

const COPYRIGHT: &str = "© Acme \"Bolts\", CC BY 4.0";

/// Objects that have a name and extras. A save keeps their order, so these hold for it too.
const NAMED: [&str; 10] = [
    "/scenes/0",
    "/meshes/0",
    "/materials/0",
    "/textures/0",
    "/samplers/0",
    "/images/0",
    "/cameras/0",
    "/skins/0",
    "/animations/0",
    "/extensions/KHR_lights_punctual/lights/0",
];
const NAMELESS: [&str; 3] = ["", "/asset", "/meshes/0/primitives/0"];

/// Nulls and empty lists are data too.
fn extras_of(pointer: &str) -> Value {
    json!({ "of": pointer, "targetNames": ["open"], "supplier": null, "notes": [] })
}

/// A file with one of everything, and a name and extras on each.
pub(super) fn annotated() -> Gltf {
    let mut file = Gltf::triangle();
    let attributes = json!({
        "POSITION": 0,
        "TEXCOORD_0": file.floats("VEC2", &[[0.0; 2]; 3]),
        "TEXCOORD_1": file.floats("VEC2", &[[0.125; 2]; 3]),
        "TEXCOORD_2": file.floats("VEC2", &[[0.25; 2]; 3]),
        "COLOR_0": file.floats("VEC3", &[[1.0; 3]; 3]),
        "COLOR_1": file.floats("VEC3", &[[0.5; 3]; 3]),
        "JOINTS_0": file.accessor(U16, "VEC4", &[[0_u16; 4]; 3]),
        "WEIGHTS_0": file.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 3]),
        "_PART_ID": file.accessor(U16, "SCALAR", &[7_u16, 8, 65_535]),
    });
    let keys = json!({ "input": file.floats("SCALAR", &[[0.0]]), "output": file.floats("VEC3", &[[1.0; 3]]) });
    let channel = json!({ "sampler": 0, "target": { "node": 1, "path": "translation" } });
    let nodes = json!([
        { "name": "bolt", "mesh": 0, "skin": 0, "extras": { "partNo": "M6-20" } },
        { "name": "eye", "camera": 0 },
        { "name": "lamp", "extensions": { "KHR_lights_punctual": { "light": 0 } } },
    ]);
    let lens = json!({ "yfov": 0.7, "znear": 0.1, "aspectRatio": 2.39 });
    file.primitive("attributes", attributes)
        .primitive("targets", json!([{ "POSITION": 0 }]))
        .primitive("material", 0)
        .set("/materials", json!([{ "emissiveTexture": { "index": 0 } }]))
        .set("/textures", json!([{ "source": 0, "sampler": 0 }]))
        .set("/samplers", json!([{}]))
        .set("/images", json!([{ "uri": data_uri(&flag(image::ImageFormat::Png)) }]))
        .set("/cameras", json!([{ "type": "perspective", "perspective": lens }]))
        .set("/extensions/KHR_lights_punctual/lights", json!([{ "type": "point" }]))
        .set("/skins", json!([{ "joints": [1] }]))
        .set("/animations", json!([{ "channels": [channel], "samplers": [keys] }]))
        .set("/nodes", nodes)
        .set("/scenes/0/nodes", json!([0, 1, 2]))
        .set("/asset/copyright", COPYRIGHT);
    for pointer in NAMED {
        file.set(&format!("{pointer}/name"), pointer);
    }
    for pointer in NAMED.iter().chain(&NAMELESS) {
        file.set(&format!("{pointer}/extras"), extras_of(pointer));
    }
    file
}

fn saved(scene: &mut Scene) -> Vec<u8> {
    let (bytes, report) = scene.save_bytes(Container::Gltf).unwrap();
    assert_eq!(report, []);
    bytes
}

fn saved_json(scene: &mut Scene) -> Value {
    serde_json::from_slice(&saved(scene)).unwrap()
}

fn open(mut loader: Loader, bytes: &[u8]) -> Scene {
    let opened = loader.open_bytes("a.gltf", bytes).unwrap();
    assert_eq!(opened.report, []);
    opened.scene
}

#[track_caller]
fn assert_is_annotated(scene: &mut Scene) {
    let json = saved_json(scene);
    for pointer in NAMED {
        assert_eq!(json.pointer(pointer).unwrap()["name"], pointer);
    }
    for pointer in NAMED.iter().chain(&NAMELESS) {
        assert_eq!(json.pointer(pointer).unwrap()["extras"], extras_of(pointer));
    }
    assert_eq!(json["asset"]["copyright"], COPYRIGHT);
    assert_eq!(json["cameras"][0]["perspective"]["aspectRatio"], 2.39);
    let bolt = json["nodes"].as_array().unwrap().iter().find(|node| node["name"] == "bolt");
    assert_eq!(bolt.unwrap()["extras"], json!({ "partNo": "M6-20" }));

    let plain = open(Loader::new().plain(), json.to_string().as_bytes());
    let part = plain.nodes().find_map(|node| node.content().parts().first()).unwrap();
    let custom = part.mesh.custom_attributes().iter().map(|it| (&*it.name, &it.values[..]));
    let expected: [(_, &[f32]); 3] =
        [("COLOR_1", &[0.5; 9]), ("_PART_ID", &[7.0, 8.0, 65_535.0]), ("TEXCOORD_2", &[0.25; 6])];
    assert_eq!(Vec::from_iter(custom), expected);
}

#[test]
fn it_all_survives_any_number_of_saves() {
    let mut scene = open(Loader::new(), &annotated().glb());
    assert_is_annotated(&mut scene);
    assert_is_annotated(&mut open(Loader::new(), &saved(&mut scene)));
    assert_is_annotated(&mut open(Loader::new().plain(), &saved(&mut scene)));
}

#[test]
fn a_file_of_version_2_opens_whole() {
    assert_is_annotated(&mut open(Loader::new(), include_bytes!("../saving/version-2.gltf")));
}

#[test]
fn it_all_survives_a_copy_and_an_undo() {
    let Loaded { mut scene, model } = annotated().load();
    let copy = scene.duplicate(&model.hook).unwrap().hook;
    scene.remove(&model.hook).unwrap();
    drop(model);
    let top = scene.add(scene.root(), &copy).unwrap();
    drop(copy);
    let bolt = scene.find(top, "bolt").unwrap();
    let vandalise = |scene: &mut Scene| {
        scene.edit(bolt)?.attach(Extras::default());
        scene.remove(top)
    };
    scene.record("Delete", vandalise).unwrap();
    scene.update();
    scene.undo().unwrap();
    assert_is_annotated(&mut scene);
}

#[test]
fn a_part_that_is_taken_from_its_model_keeps_its_copyright() {
    let mut scene = Scene::new();
    for holder in ["Ann", "Bo", "Ann"] {
        let file = Gltf::triangle().set("/asset/copyright", holder).glb();
        let model = Loader::new().load_bytes(&mut scene, "a.glb", &file).unwrap();
        let content = scene.node(model.nodes[0].unwrap()).unwrap().content().clone();
        scene.add(scene.root(), Node::new().content(content)).unwrap();
    }
    assert_eq!(saved_json(&mut scene)["asset"]["copyright"], "Ann\nBo");
}

#[test]
fn meshes_that_share_their_geometry_keep_their_own_names() {
    let mut file = Gltf::triangle();
    let twin = file.set("/meshes/0/name", "left").at("/meshes/0").clone();
    file.push("/meshes", twin);
    file.set("/meshes/1/name", "right").push("/nodes", json!({ "mesh": 1 }));
    let mut scene = file.set("/scenes/0/nodes", json!([0, 1])).load().scene;
    assert_eq!(scene.counts().meshes, 1);
    let json = saved_json(&mut scene);
    assert_eq!([&json["meshes"][0]["name"], &json["meshes"][1]["name"]], ["left", "right"]);
}

#[test]
fn extras_keep_their_order_and_every_digit() {
    let text = r#"{"z":123456789012345678901234567890,"a":0.10}"#;
    let extras = text.parse::<Extras>().unwrap().with("m", "new").unwrap();
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::new().name("bolt").attach(extras)).unwrap();
    for loader in [Loader::new(), Loader::new().plain()] {
        let scene = open(loader, &saved(&mut scene));
        let bolt = scene.node(scene.find(scene.root(), "bolt").unwrap()).unwrap();
        let extras = bolt.attachment::<Extras>().unwrap();
        assert_eq!(extras.as_str(), text.replace('}', r#","m":"new"}"#));
        assert_eq!(extras.get("m").unwrap(), "new");
    }
}

#[test]
fn extras_that_could_not_be_saved_are_refused_or_reported() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    for text in ["{", "1e999", &nested(101)] {
        assert!(text.parse::<Extras>().is_err(), "{text}");
    }
    let mut file = Gltf::triangle();
    let mut load = |depth| {
        let extras: Value = serde_json::from_str(&nested(depth)).unwrap();
        file.set("/meshes/0/primitives/0/extras", extras).load()
    };
    open(Loader::new(), &saved(&mut load(100).scene));
    assert!(load(101).report()[0].contains("101 levels of nesting"));
}

#[test]
fn large_extras_on_a_shared_node_are_not_repeated_without_end() {
    let mut scene = Scene::new();
    let extras = Extras::new(&"x".repeat(20 << 20)).unwrap();
    let part = scene.insert(Node::new().attach(extras)).unwrap();
    scene.add_all(scene.root(), [&part; 1000]).unwrap();
    // One for the first path, three repeats, and the extension's.
    assert_eq!(scene.save_bytes(Container::Glb).unwrap().0.len() >> 20, 5 * 20);
}

#[test]
fn any_custom_attribute_gets_a_name_that_gltf_allows() {
    let custom = [("heat", 1), ("_heat", 1), ("POSITION", 3), ("TEXCOORD_7", 2), ("COLOR_1", 3)];
    let custom = custom.map(|(name, width)| CustomAttribute {
        name: name.into(),
        width,
        values: vec![0.5; width],
    });
    let mut scene = Scene::new();
    let point = MeshBuilder::points([Vec3::X]).custom_attributes(custom);
    scene.add(scene.root(), Node::mesh(point)).unwrap();
    let json = saved_json(&mut scene);
    let names = json["meshes"][0]["primitives"][0]["attributes"].as_object().unwrap().keys();
    let expected = ["POSITION", "TEXCOORD_0", "_COLOR_1", "_POSITION", "__heat", "_heat"];
    assert_eq!(Vec::from_iter(names), expected);
}

#[test]
fn a_wide_orthographic_camera_stays_wide() {
    let mut scene = super::scenes::furnished().load().scene;
    let lens = &saved_json(&mut scene)["cameras"][1]["orthographic"];
    assert_eq!([&lens["xmag"], &lens["ymag"]], [9.0, 3.0]);
}
