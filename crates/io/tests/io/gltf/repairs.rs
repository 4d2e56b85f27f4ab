//! Faults that do not stop a load.

use pleach_math::{Color, Vec2, Vec3};
use serde_json::json;

use super::{Gltf, materials};
use crate::Loaded;

#[test]
fn numbers_that_are_not_finite_are_mended_and_reported() {
    let mut file = Gltf::triangle();
    let attributes = json!({
        "POSITION": 0,
        "NORMAL": file.floats("VEC3", &[[f32::NAN; 3]; 3]),
        "TANGENT": file.floats("VEC4", &[[f32::NAN; 4]; 3]),
        "TEXCOORD_0": file.floats("VEC2", &[[0.5; 2], [f32::INFINITY; 2], [1.0; 2]]),
        "COLOR_0": file.floats("VEC3", &[[f32::NAN; 3]; 3]),
    });
    let loaded = file.primitive("attributes", attributes).load();
    let mesh = &loaded.parts()[0].mesh;
    assert_eq!(mesh.normals(), [Vec3::Z; 3]);
    assert_eq!(mesh.uvs(), [Vec2::splat(0.5), Vec2::ZERO, Vec2::ONE]);
    assert_eq!(mesh.colors(), [Color::WHITE; 3]);
    assert_eq!(loaded.report().len(), 4, "{:?}", loaded.report());
}

#[test]
fn an_attribute_that_cannot_be_read_is_left_out() {
    let mut file = Gltf::triangle();
    let short = file.floats("VEC3", &[[1.0; 3]; 2]);
    let matrices = file.floats("MAT4", &[[1.0; 16]; 3]);
    let sound = file.part().mesh;
    for name in ["NORMAL", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0", "_HEAT"] {
        for accessor in [short, matrices, 99] {
            let loaded = file.clone().primitive(&format!("attributes/{name}"), accessor).load();
            assert_eq!(loaded.parts()[0].mesh, sound);
            assert!(loaded.report()[0].starts_with(&format!("{name} of mesh 0 is left out: ")));
        }
    }
}

#[test]
fn a_textured_primitive_with_no_uvs_is_reported() {
    let loaded = materials::textured().primitive("attributes", json!({ "POSITION": 0 })).load();
    assert_eq!(loaded.parts().len(), 1);
    assert!(loaded.report().iter().any(|line| line.contains("lacks the UVs")));
}

#[test]
fn a_bad_colour_becomes_the_nearest_good_one() {
    let cases = [
        (json!([1, 0, 0]), Color::RED),
        (json!([255, 0, -1, 1]), Color::RED),
        (json!([null, 0, 0, 1]), Color::RED),
        (json!("red"), Color::WHITE),
    ];
    for (given, expected) in cases {
        let material = json!({ "pbrMetallicRoughness": { "baseColorFactor": given } });
        let mut file = Gltf::triangle();
        let loaded = file.set("/materials", json!([material])).primitive("material", 0).load();
        assert_eq!(loaded.parts()[0].material.as_ref().unwrap().diffuse, expected);
        assert!(loaded.report()[0].contains("baseColorFactor is not valid"));
    }
}

#[test]
fn of_a_member_that_is_given_twice_the_later_wins() {
    let json = r#"{"asset": {"version": "2.0"}, "nodes": [{"name": "first", "name": "second"}]}"#;
    let loaded = Loaded::bytes("a.gltf", json);
    assert_eq!(loaded.node(0).name(), Some("second"));
    assert!(loaded.report()[0].contains("duplicate field `name`"));
}
