use std::f64::consts::FRAC_PI_4;

use pleach_graph::{Content, Light};
use pleach_io::{Container, Loader, Save};
use pleach_math::{Axis, Color, DVec3, Lens, rad};
use serde_json::json;

use super::Gltf;
use crate::Loaded;

/// A node with a mesh, a camera and a light, and one with instances.
pub(super) fn furnished() -> Gltf {
    let mut file = Gltf::triangle();
    let instances = json!({"attributes": {
        "TRANSLATION": file.floats("VEC3", &[[0.0, 0.0, 1.0], [0.0, 0.0, 2.0]]),
        "SCALE": file.floats("VEC3", &[[1.0; 3], [3.0; 3]]),
    }});
    let sheared = [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    let nodes = json!([
        {"mesh": 0, "camera": 0, "children": [1, 2], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"mesh": 0, "matrix": sheared, "extensions": {"EXT_mesh_gpu_instancing": instances}},
        {"camera": 1},
    ]);
    let cameras = json!([
        {"name": "eye", "type": "perspective", "perspective": {"yfov": 0.5, "znear": 2}},
        {"name": "plan", "type": "orthographic", "orthographic": {"xmag": 9, "ymag": 3, "znear": 0, "zfar": 7}},
    ]);
    let lamp = json!({"name": "lamp", "type": "spot", "color": [1, 0, 0], "intensity": 40, "range": 6, "spot": {}});
    file.set("/nodes", nodes).set("/cameras", cameras);
    file.set("/extensions/KHR_lights_punctual/lights", json!([lamp]));
    file
}

#[test]
fn cameras_and_lights_become_named_nodes() {
    let Loaded { scene, model } = furnished().load();
    let content =
        |name| scene.node(scene.find(&model.hook, name).unwrap()).unwrap().content().clone();
    assert_eq!(content("eye"), Lens::perspective(rad(0.5)).with_range(2.0, f64::INFINITY).into());
    assert_eq!(content("plan"), Lens::orthographic(6.0).with_range(0.0, 7.0).into());
    let lamp = Light::spot(rad(0.0), rad(FRAC_PI_4)).color(Color::RED).photometric(40.0).range(6.0);
    assert_eq!(content("lamp"), Content::Light(lamp.shadows()));
}

#[test]
fn instances_lie_under_their_nodes_matrix() {
    let mut loaded = furnished().load();
    let measures = loaded.measures();
    assert_eq!((measures.triangles, measures.bounds.max), (3, DVec3::new(6.0, 3.0, 2.0)));
    assert_eq!((loaded.node(1).children().count(), loaded.scene.counts().meshes), (2, 1));
}

#[test]
fn every_scene_is_read_and_the_default_has_the_hook() {
    let mut file = Gltf::triangle();
    file.set("/nodes", json!([{"mesh": 0}, {"name": "prop"}, {"name": "spare"}])).set("/scene", 1);
    let loaded =
        file.set("/scenes", json!([{"name": "store", "nodes": [1, 0]}, {"nodes": [0]}, {}])).load();
    let tops = loaded.model.scenes.iter().map(|hook| loaded.scene.node(hook).unwrap());
    let summary: Vec<_> = tops.map(|top| (top.name().unwrap(), top.children().count())).collect();
    assert_eq!(summary, [("store", 2), ("a", 1), ("a", 0)]);
    assert_eq!(loaded.model.hook.id(), loaded.model.scenes[1].id());
    assert_eq!((loaded.node(0).path_count(), loaded.node(1).name()), (1, Some("prop")));
    assert_eq!(loaded.model.nodes[2], None);
    assert_eq!(Gltf::triangle().set("/scenes", json!([])).load().parts().len(), 1);
}

#[test]
fn a_model_is_turned_to_the_scenes_up_axis() {
    let mut loaded = Loaded::with(|scene| {
        scene.set_up(Axis::Z);
        Loader::new().load_bytes(scene, "a.glb", &Gltf::triangle().glb())
    });
    assert_eq!(loaded.measures().bounds.max, DVec3::new(1.0, 0.0, 1.0));
    assert_eq!(loaded.node(0).content().parts().len(), 1);
}

#[test]
fn depth_costs_no_stack() {
    let chain = (1..50_000).map(|next| json!({"children": [next], "translation": [1, 0, 0]}));
    let nodes: Vec<_> = chain.chain([json!({"mesh": 0})]).collect();
    assert_eq!(Gltf::triangle().set("/nodes", nodes).load().measures().bounds.max.x, 50_000.0);
}

#[test]
fn a_unit_scales_lenses_and_lights_with_the_model() {
    let saved = furnished().load().scene.save_bytes(Container::Glb).unwrap().0;
    for bytes in [furnished().glb(), saved] {
        let Loaded { scene, model } =
            Loaded::with(|scene| Loader::new().unit(0.5).load_bytes(scene, "a.glb", &bytes));
        let node = |name| scene.node(scene.find(&model.hook, name).unwrap()).unwrap();
        assert_eq!(node("plan").aspect(), Some(3.0));
        assert_eq!(*node("plan").content(), Lens::orthographic(3.0).with_range(0.0, 3.5).into());
        let eye = Lens::perspective(rad(0.5)).with_range(1.0, f64::INFINITY);
        assert_eq!(*node("eye").content(), eye.into());
        let Content::Light(lamp) = node("lamp").content() else { panic!() };
        assert_eq!(lamp.range, Some(3.0));
        assert!((lamp.to_photometric() - 10.0).abs() < 1e-5);
    }
}
