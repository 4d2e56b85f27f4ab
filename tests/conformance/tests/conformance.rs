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

    let folder = tempfile::tempdir()?;
    let mut models = Map::from_iter([("right.glb".into(), right.clone())]);
    for (index, (pointer, value, _)) in mistakes.iter().enumerate() {
        let answers = models.entry(format!("{index}.glb")).or_insert(right.clone());
        *answers.pointer_mut(pointer).unwrap() = value.clone();
    }
    for name in models.keys() {
        scene.save(folder.path().join(name))?;
    }
    fs::write(folder.path().join("expected.json"), Value::from(models).to_string())?;

    let mut checker = Command::new(env!("CARGO_BIN_EXE_pleach-conformance"));
    let output = checker.args([".", "--out", "out"]).current_dir(&folder).output()?;
    let printed = String::from_utf8(output.stdout)?;
    for (index, (.., fault)) in mistakes.iter().enumerate() {
        assert!(printed.contains(&format!("FAILED  {index}.glb: {fault}")), "{printed}");
    }
    assert!(printed.ends_with("ok      right.glb\n1 passed, 5 failed\n"), "{printed}");
    assert_eq!(output.status.code(), Some(1));
    Ok(())
}
