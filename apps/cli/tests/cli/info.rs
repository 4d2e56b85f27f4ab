//! `pleach info`, and the options for reading that every command has.

use serde_json::{Value, json};

use crate::{Folder, OBJ, gltf};

#[test]
fn the_text_is_an_outline_and_then_totals() {
    let (text, said) = Folder::new().run("info flag.gltf");
    let (outline, totals) = text.split_once("\n\n").unwrap();
    assert!(
        outline.starts_with("root\n  \"flag\"") && outline.contains("\n    \"cloth\": mesh 1"),
        "{text}"
    );
    let expected = "\
nodes       5
paths       5
triangles   1
bounds      (0, 0, 0) to (1, 2, 0)
size        (1, 2, 0)
centroid    (0.33333, 0.66667, 0)
animations  1
  0 \"slide\", 2.000 s
cameras     2
  0 \"close\"
  1 \"away\"
";
    assert_eq!((totals, &*said), (expected, ""));
}

#[test]
fn the_json_has_the_totals() {
    let expected = json!({
        "nodes": 5, "paths": 5, "triangles": 1, "animations": 1,
        "bounds": { "min": [0.0, 0.0, 0.0], "max": [1.0, 2.0, 0.0] },
        "centroid": [1.0 / 3.0, 2.0 / 3.0, 0.0],
        "clips": [{ "name": "slide", "duration": 2.0 }],
        "cameras": ["close", "away"],
        "scalars": [],
        "variants": [],
    });
    assert_eq!(Folder::new().json("flag.gltf"), expected);
}

#[test]
fn what_is_not_there_is_null() {
    let folder = Folder::new();
    folder.write("nothing.gltf", r#"{ "asset": { "version": "2.0" } }"#);
    let totals = folder.json("nothing.gltf");
    assert_eq!([&totals["bounds"], &totals["centroid"]], [&Value::Null; 2]);
}

#[test]
fn a_clip_is_chosen_by_index_or_name_and_holds_its_ends() {
    let folder = Folder::new();
    for (options, left) in [
        ("--animation slide --time 0.5", 2.0),
        ("--animation 0 --time 1", 4.0),
        ("--animation 0 --time 2", 8.0),
        ("--animation 0 --time 99", 8.0),
        ("--animation 0 --time -1", 0.0),
        ("--time 1.5", 6.0),
    ] {
        let totals = folder.json(&format!("flag.gltf {options}"));
        assert_eq!(totals["bounds"]["min"][0], left, "{options}");
    }
}

#[test]
fn lengths_are_in_metres_along_the_files_own_axes() {
    let folder = Folder::new();
    let bounds = &folder.json("flag.obj --up Z --unit 0.5")["bounds"];
    assert_eq!(bounds, &json!({ "min": [0.0, 0.0, 0.0], "max": [0.5, 1.0, 0.0] }));
    assert!(folder.run("info flag.obj --up z").0.contains("\nup          Z\n"));
    let height = folder.json("flag.obj --unit mm")["bounds"]["max"][1].as_f64().unwrap();
    assert!((height - 0.002).abs() < 1e-9);
}

#[test]
fn the_report_goes_to_standard_error_and_a_root_widens_the_reach() {
    let folder = Folder::new();
    folder.write("red.mtl", "newmtl red\nKd 1 0 0\n");
    folder.write("parts/flag.obj", format!("mtllib ../red.mtl\nusemtl red\n{OBJ}"));
    let (answer, said) = folder.run("info parts/flag.obj --json");
    assert!(said.starts_with("warning: parts/flag.obj: ") && said.contains("red.mtl"), "{said}");
    assert!(serde_json::from_str::<Value>(&answer).is_ok());
    assert_eq!(folder.run("info parts/flag.obj --root .").1, "");
}

#[test]
fn names_stay_text() {
    let name = "a\"b\\\n\u{1b}[2J\u{9b}\u{202e}\u{2028}é😀";
    let (folder, mut file) = (Folder::new(), gltf());
    for pointer in ["/nodes/0/name", "/nodes/1/name", "/animations/0/name", "/extensionsUsed/0"] {
        *file.pointer_mut(pointer).unwrap() = name.into();
    }
    folder.write("flag.gltf", file.to_string());
    let ((text, said), (json, _)) =
        (folder.run("info flag.gltf"), folder.run("info flag.gltf --json"));
    for output in [&text, &said, &json] {
        let is_plain = |c: char| c.is_ascii_graphic() || " \n°é😀".contains(c);
        assert!(output.chars().all(is_plain), "{output:?}");
    }
    assert_eq!([&text, &said, &json].map(|output| output.lines().count()), [17, 1, 1]);
    let totals = folder.json("flag.gltf");
    assert_eq!([&totals["clips"][0]["name"], &totals["cameras"][0]], [name; 2]);
}

#[test]
fn a_long_report_is_cut_short() {
    let folder = Folder::new();
    folder.write("a.obj", String::from_iter((0..1000).map(|line| format!("x{line}\n"))) + OBJ);
    let (_, said) = folder.run("info a.obj");
    assert_eq!(said.lines().skip(50).collect::<Vec<_>>(), ["warning: a.obj: and 950 more"]);
}
