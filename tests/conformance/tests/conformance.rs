//! The checker passes right answers and fails wrong ones.

use std::fs;
use std::process::Command;

use pleach::prelude::*;
use serde_json::{Map, Value, json};

#[test]
fn each_wrong_answer_fails_its_model() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let cube = scene.add(scene.root(), Node::mesh(Cube::default()))?;
    let rise = Channel::translation(Route::ROOT, [(0.0, [0.0; 3]), (2.0, [0.0, 6.0, 0.0])]);
    scene.add_clip(cube, Clip::new("rise", [rise])?)?;
    let right = json!({
        "triangles": 12, "animations": 1,
        "bounds": { "min": [-1, -1, -1], "max": [1, 1, 1] }, "centroid": [0, 0, 0],
        "poses": [{
            "animation": 0, "time": 1,
            "bounds": { "min": [-1, 2, -1], "max": [1, 4, 1] }, "centroid": [0, 3, 0],
        }],
    });
    let mistakes = [
        ("/triangles", json!(13), "12 triangles, not 13"),
        ("/animations", json!(0), "1 animations, not 0"),
        ("/bounds/max/0", json!(1.01), "at rest: the box's max"),
        ("/centroid", Value::Null, "at rest: the centroid"),
        ("/poses/0/centroid/1", json!(2.99), "clip 0 at 1 s: the centroid"),
    ];
    check("glb", &scene.save_bytes(pleach::io::Container::Glb)?.0, right, &mistakes)
}

#[test]
fn each_wrong_answer_fails_its_robot() -> pleach::Result<()> {
    let robot = r#"<robot><link name="base"/>
        <link name="car"><visual><geometry><box size="1 2 3"/></geometry></visual></link>
        <joint name="lift" type="prismatic"><parent link="base"/><child link="car"/><axis xyz="0 0 1"/></joint>
    </robot>"#;
    let right = json!({
        "joints": { "lift": 2 }, "links": { "car": [0, 0, 2] },
        "bounds": [[-0.5, -1, 0.5], [0.5, 1, 3.5]], "area": 22, "volume": 6, "solids": 1, "triangles": 12,
    });
    let mistakes = [
        ("/links/car/2", json!(2.0001), "the link car"),
        ("/bounds/1/1", json!(1.03), "the box's max"),
        ("/area", json!(22.3), "the area"),
        ("/volume", json!(6.1), "the volume"),
        ("/solids", json!(2), "1 solids, not 2"),
    ];
    check("urdf", robot.as_bytes(), right, &mistakes)
}

/// Each mistake is a place in the right answers, a wrong value for it, and the fault that gives.
fn check(
    kind: &str,
    file: &[u8],
    right: Value,
    mistakes: &[(&str, Value, &str); 5],
) -> pleach::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut models = Map::from_iter([(format!("right.{kind}"), right.clone())]);
    for (index, (pointer, value, _)) in mistakes.iter().enumerate() {
        let answers = models.entry(format!("{index}.{kind}")).or_insert(right.clone());
        *answers.pointer_mut(pointer).unwrap() = value.clone();
    }
    for name in models.keys() {
        fs::write(folder.path().join(name), file)?;
    }
    fs::write(folder.path().join("expected.json"), Value::from(models).to_string())?;

    let mut checker = Command::new(env!("CARGO_BIN_EXE_pleach-conformance"));
    let output = checker.args([".", "--out", "out"]).current_dir(&folder).output()?;
    let printed = String::from_utf8(output.stdout)?;
    for (index, (.., fault)) in mistakes.iter().enumerate() {
        assert!(printed.contains(&format!("FAILED  {index}.{kind}: {fault}")), "{printed}");
    }
    assert!(printed.ends_with(&format!("ok      right.{kind}\n1 passed, 5 failed\n")), "{printed}");
    assert_eq!(output.status.code(), Some(1));
    Ok(())
}
