//! Files whose extension is stale, newer or wrong.

use pleach_graph::{Node, Scene};
use pleach_io::{Cause, Loader, Warning, limits};
use pleach_motion::{Emitter, NodeMotion};
use serde_json::json;

use super::showcase::showcase;
use super::*;
use crate::refusal;

#[test]
fn an_edit_by_another_program_wins() {
    let edits: [fn(&mut Value); 3] = [
        |json| json["nodes"][1]["name"] = json!("renamed"),
        |json| json["materials"][0]["doubleSided"] = json!(true),
        |json| {
            let uri = json["buffers"][0]["uri"].as_str().unwrap();
            json["buffers"][0]["uri"] = uri.replacen("base64,AA", "base64,AQ", 1).into();
        },
    ];
    for edit in edits {
        let mut json = json(&mut showcase());
        edit(&mut json);
        let opened = open_json(&json).unwrap();
        assert_eq!(opened.report, [Warning::Edited]);
        assert!(opened.scene.nodes().all(|node| !node.is_shared()));
    }
}

#[test]
fn reformatting_is_no_edit() {
    let text = serde_json::to_string_pretty(&json(&mut showcase())).unwrap();
    let text = text.replace(".0,\n", ",\n").replace('\n', "\r\n");
    let mut opened = Loader::new().open_bytes("pretty.gltf", text.as_bytes()).unwrap();
    assert_eq!(opened.report, []);
    assert_same_graph(&mut opened.scene, &mut showcase());
}

#[test]
fn a_newer_version_opens_as_plain_gltf() {
    let mut json = json(&mut showcase());
    json["extensions"][EXTENSION] = json!({ "version": 99, "unheard of": [] });
    let mut opened = open_json(&json).unwrap();
    assert_eq!(opened.report[0], Warning::Newer { version: 99, known: 2 });
    assert_same_graph(&mut opened.scene, &mut stripped(&mut showcase()));
}

#[test]
fn a_bad_graph_is_refused_with_its_cause() {
    let doubling = (1..80).map(|next| json!({ "children": [next, next] })).chain([json!({})]);
    let swarm = json!({ "emitter": {
        "rate": 1.6e7, "lifetime": 1, "velocity": [0, 1, 0], "spread": 0, "variation": 0, "radius": 0,
        "gravity": [0, 0, 0], "colors": [[1, 1, 1, 1]], "sizes": [1], "start": 0, "seed": "0",
    }});
    let cases = [
        (json!([]), "there is no node 0"),
        (json!([{ "children": [0] }]), "cycle"),
        (json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]), "cycle"),
        (json!([{}, {}]), "not all below the root"),
        (json!([{ "children": [7] }]), "node 0: there is no node 7"),
        (Value::from_iter(doubling), "paths, and the limit is"),
        (json!([{ "skin": 0 }]), "there is no skin 0"),
        (json!([{ "tag": "-1" }]), "its tag"),
        (json!([{ "local": { "scale": [1e39, 1, 1] } }]), "number out of range"),
        (json!([{ "local": { "trs": { "rotation": [0, 0, 0, 0] } } }]), "zero quaternion"),
        (json!([{ "content": { "parts": [{ "mesh": 3 }] } }]), "there is no mesh 3"),
        (json!([{ "appearance": { "opacity": 2 } }]), "opacity"),
        (json!([{ "wings": 2 }]), "unknown field `wings`"),
        (json!([{ "children": [1, 2, 3, 4, 5] }, swarm, swarm, swarm, swarm, swarm]), "particles"),
    ];
    let mut json = json(&mut showcase());
    for (nodes, cause) in cases {
        json["extensions"][EXTENSION]["graph"] = json!({ "up": "y", "nodes": nodes });
        let message = refusal("bad.gltf", json.to_string());
        assert!(message.contains(cause), "{message} should say {cause}");
    }
}

/// The JSON pointer of every number in a value.
fn numbers(value: &Value, at: String) -> Vec<String> {
    let below = |(key, value): (String, _)| numbers(value, format!("{at}/{key}"));
    match value {
        Value::Number(_) => vec![at],
        Value::Array(items) => {
            (0..).map(|index: usize| index.to_string()).zip(items).flat_map(below).collect()
        }
        Value::Object(members) => {
            members.iter().map(|(key, it)| (key.clone(), it)).flat_map(below).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn any_wrong_number_gives_a_working_scene_or_an_error() {
    let (mut json, mut rng) = (json(&mut showcase()), fastrand::Rng::with_seed(6));
    let wrong = [json!(0), json!(1), json!(-1), json!(9999), json!(u64::MAX), json!(1e300)];
    let (mut opened, mut refused) = (0, 0);
    for place in
        numbers(&json["extensions"][EXTENSION]["graph"], format!("/extensions/{EXTENSION}/graph"))
    {
        let old = std::mem::replace(
            json.pointer_mut(&place).unwrap(),
            rng.choice(&wrong).unwrap().clone(),
        );
        let mut scene = Scene::new();
        let (root, empty) = (scene.root(), scene.counts());
        if let Ok(model) =
            Loader::new().load_bytes(&mut scene, "odd.gltf", json.to_string().as_bytes())
        {
            model.add_to(&mut scene, root).unwrap();
            _ = Motion::new().advance_to(&mut scene, 0.1);
            vertices(&mut scene);
            opened += 1;
        } else {
            assert_eq!(scene.counts(), empty, "{place}");
            refused += 1;
        }
        *json.pointer_mut(&place).unwrap() = old;
    }
    assert!(opened > 100 && refused > 100);
}

#[test]
fn particles_are_saved_and_opened_up_to_the_limit() {
    let (mut scene, swarm) = (Scene::new(), Emitter::new(1.6e7, 1.0));
    let swarm = || Node::emitter(swarm.clone());
    scene.add_all(scene.root(), [(); 4].map(|()| swarm())).unwrap();
    assert_eq!(reopen(&mut scene).counts().nodes, 5);
    scene.add(scene.root(), swarm()).unwrap();
    let cause = scene.save_bytes(Container::Glb).unwrap_err().cause;
    assert!(matches!(cause, Cause::TooLarge { limit: limits::MAX_PARTICLES, .. }));
}
