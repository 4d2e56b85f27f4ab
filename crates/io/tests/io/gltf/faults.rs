use serde_json::{Value, json};

use super::{F32, Gltf, U8, geometry, materials, motion, scenes};
use crate::refusal;

/// Checks that each change, made alone, has the file refused with a message.
#[track_caller]
fn check<const N: usize>(file: &Gltf, changes: [(&str, Value, &str); N]) {
    for (pointer, value, message) in changes {
        let error = refusal("a.glb", file.clone().set(pointer, value).glb());
        assert!(error.contains(message), "{pointer}: {error}");
    }
}

#[test]
fn nodes_must_form_trees() {
    check(
        &scenes::furnished(),
        [
            ("/nodes/2/children", json!([0]), "node 0 is in or below a cycle"),
            ("/nodes/2/children", json!([1]), "node 1 is a child twice over"),
            ("/nodes/2/children", json!([7]), "node 2: there is no node 7, only 3"),
            (
                "/scenes/0/nodes",
                json!([0, 1]),
                "scene 0 lists node 1, which is another node's child",
            ),
            ("/scene", json!(1), "there is no scene 1, only 1"),
            ("/nodes/2/rotation", json!([0, 0, 0, 0]), "zero quaternion"),
            ("/nodes/2/scale", json!([1e300, 1, 1]), "number out of range"),
            ("/nodes/2/scale", json!(["1", 1, 1]), "string \"1\", expected a number at line 1"),
            ("/nodes/2/mesh", json!(-1), "expected a whole number from 0 at line 1"),
            ("/cameras/0/perspective/znear", json!(0), "the lens encloses no volume"),
        ],
    );
}

#[test]
fn data_must_lie_within_its_buffer_and_be_finite() {
    let mut file = Gltf::triangle();
    let (wild, nan) =
        (file.accessor(U8, "SCALAR", &[0_u8, 1, 3]), file.floats("VEC3", &[[f32::NAN; 3]; 3]));
    check(
        &file,
        [
            (
                "/meshes/0/primitives/0/indices",
                json!(wild),
                "mesh 0: an index is 3, but there are 3 vertices",
            ),
            (
                "/meshes/0/primitives/0/indices",
                json!(0),
                "accessor 0 should hold unsigned integers",
            ),
            (
                "/meshes/0/primitives/0/attributes/POSITION",
                json!(nan),
                "positions[0] is not finite",
            ),
            ("/meshes/0/primitives/0/mode", json!(7), "7 is not a primitive's mode"),
            (
                "/accessors/0/count",
                json!(4),
                "accessor 0: its 4 elements run past the end of buffer view 0",
            ),
            ("/accessors/0/count", json!(1_u64 << 62), "run past the end"),
            ("/accessors/0/type", json!("VEC2"), "accessor 0 has 2 numbers an element, not 3"),
            ("/bufferViews/0/byteStride", json!(4), "longer than the stride"),
            (
                "/bufferViews/0/byteOffset",
                json!(1000),
                "buffer view 0: it runs past the end of buffer 0",
            ),
            ("/buffers/0/byteLength", json!(1000), "should have 1000"),
        ],
    );
    check(&geometry::sparse(), [("/accessors/0/count", json!(2), "sparse indices must rise")]);
}

#[test]
fn a_small_file_cannot_claim_gigabytes() {
    let (billion, limit) = (json!(999_999_999), "decoded bytes, and the limit is");
    check(&geometry::sparse(), [("/accessors/0/count", billion.clone(), limit)]);
    check(
        &geometry::meshopt(),
        [("/bufferViews/1/extensions/EXT_meshopt_compression/count", billion.clone(), limit)],
    );
    let zeros = json!({"componentType": F32, "type": "VEC3", "count": billion});
    check(&scenes::furnished(), [("/accessors/2", zeros, limit)]);
}

#[test]
fn a_late_fault_leaves_the_scene_as_it_was() {
    let mut file = motion::skinned();
    let backwards = file.floats("SCALAR", &[[2.0], [1.0]]);
    check(
        &file,
        [
            ("/skins/0/joints", json!([1]), "mesh 0 uses 2 joints, but skin 0 has 1"),
            ("/scenes/0/nodes", json!([0]), "its joint, node 1, is not in its mesh's scene"),
            (
                "/animations/0/samplers/0/input",
                json!(backwards),
                "key 1 is earlier than the key before it",
            ),
            ("/animations/0/channels/0/sampler", json!(1), "animation 0: there is no sampler 1"),
        ],
    );
    check(&motion::morphed(), [("/nodes/0/weights", json!([0, 1]), "2 weights for 1 targets")]);
    check(&materials::textured(), [("/textures/0/source", json!(9), "there is no image 9")]);
}
