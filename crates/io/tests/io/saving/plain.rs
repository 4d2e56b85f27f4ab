//! What other programs are shown.

use pleach_graph::{Node, Scene};
use pleach_math::{Axis, Color, DVec3, Mat3, Transform, Vec3, deg};
use pleach_motion::{Channel, Clip, Route, SceneClips};
use serde_json::json;

use super::showcase::showcase;
use super::*;

fn count(json: &Value, list: &str) -> usize {
    json[list].as_array().map_or(0, Vec::len)
}

fn pose(scene: &mut Scene, seconds: f64) -> &mut Scene {
    scene.pose(scene.rigs()[0].0, 0, seconds).unwrap();
    scene
}

#[test]
fn the_showcase_looks_and_moves_the_same() {
    let mut scene = showcase();
    scene.set_up(Axis::Y);
    let doll = scene.rigs()[0].0;
    scene.stop(doll).unwrap();
    let mut plain = stripped(advance(&mut scene, 0.0));
    assert_same_picture(&mut plain, &mut scene, 1e-6);
    for seconds in [0.0, 0.33, 1.0, 1.61, 2.0] {
        assert_same_picture(pose(&mut plain, seconds), pose(&mut scene, seconds), 1e-3);
    }
}

#[test]
fn sharing_is_expanded_and_data_is_not() {
    let mut scene = Scene::new();
    let shape = scene.insert(Node::mesh(triangle())).unwrap();
    let colors = [Color::RED, Color::BLUE, Color::RED];
    scene.add_all(scene.root(), colors.map(|it| Node::new().color(it).child(&shape))).unwrap();
    let json = json(&mut scene);
    let counts = ["nodes", "meshes", "materials", "accessors"].map(|list| count(&json, list));
    assert_eq!(counts, [6, 2, 2, 3]);
    assert_eq!(count(&super::json(&mut showcase()), "images"), 1);
}

#[test]
fn up_is_turned_to_y() {
    for up in [Axis::X, Axis::Y, Axis::Z] {
        let mut scene = Scene::new();
        scene.set_up(up);
        let tip = MeshBuilder::points([Vec3::from(up)]);
        scene.add(scene.root(), Node::mesh(tip)).unwrap();
        assert!(vertices(&mut stripped(&mut scene))[0].0.abs_diff_eq(DVec3::Y, 1e-6));
    }
}

#[test]
fn shear_is_kept_even_if_it_mirrors_or_flattens() {
    let slant = Vec3::new(1.0, 1.0, 0.0);
    let columns = [
        [Vec3::X, slant, Vec3::Z],
        [Vec3::NEG_X, slant, Vec3::ONE],
        [Vec3::X, slant, Vec3::Y],
        [slant, slant, slant],
        [Vec3::ZERO, slant, Vec3::X],
    ];
    for [x, y, z] in columns {
        let mut scene = Scene::new();
        let matrix = Transform { linear: Mat3::from_cols(x, y, z), translation: DVec3::Z };
        scene.add(scene.root(), Node::mesh(triangle()).matrix(matrix)).unwrap();
        assert_same_picture(&mut stripped(&mut scene), &mut scene, 1e-6);
        assert_eq!(json(&mut scene)["nodes"][0].get("matrix"), None);
    }
}

#[test]
fn whole_turns_and_jumps_are_sampled() {
    let mut scene = Scene::new();
    let fan = Node::rotation(deg(0.0), Vec3::Y).child(Node::mesh(triangle()));
    let fan = scene.add(scene.root(), fan).unwrap();
    let keys =
        [(0.0, 0.0), (1.0, 1000.0), (1.0, 10.0), (2.0, -350.0)].map(|(at, angle)| (at, deg(angle)));
    scene.add_clip(fan, Clip::new("whirl", [Channel::angle(Route::ROOT, keys)]).unwrap()).unwrap();
    let mut plain = stripped(&mut scene);
    for seconds in [0.1, 0.5, 0.999, 1.001, 1.5, 2.0] {
        assert_same_picture(pose(&mut plain, seconds), pose(&mut scene, seconds), 1e-4);
    }
}

#[test]
fn lights_and_cameras_keep_to_the_rules_of_gltf() {
    let json = json(&mut showcase());
    let lights = &json["extensions"]["KHR_lights_punctual"]["lights"];
    assert_eq!(lights.as_array().unwrap().len(), 3);
    assert_eq!((&lights[1]["color"], &lights[1]["range"]), (&json!([1.0, 0.5, 0.0]), &json!(9.0)));
    let cone = |angle| lights[2]["spot"][angle].as_f64().unwrap();
    assert!(cone("innerConeAngle") < cone("outerConeAngle"));
    assert_eq!(json["cameras"][0]["perspective"].get("zfar"), None);
    assert_eq!(json["cameras"][1]["orthographic"]["znear"], 0.0);
}
