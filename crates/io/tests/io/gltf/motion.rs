use pleach_graph::Node;
use pleach_math::{DVec3, Mat4, Vec3};
use pleach_motion::SceneClips;
use serde_json::json;

use super::{F32, Gltf, I16, U8};
use crate::Loaded;

impl Gltf {
    /// Adds a clip whose keys are at 0 and 2 seconds.
    pub(super) fn animate(&mut self, node: usize, path: &str, interpolation: &str, output: usize) {
        let input = self.floats("SCALAR", &[[0.0], [2.0]]);
        let clip = json!({
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
            "samplers": [{"input": input, "output": output, "interpolation": interpolation}],
        });
        self.push("/animations", clip);
    }
}

impl Loaded {
    fn far_corner_at(&mut self, seconds: f64) -> DVec3 {
        self.scene.pose(&self.model.hook, 0, seconds).unwrap();
        self.measures().bounds.max
    }
}

/// The triangle, whose +X corner follows a joint that starts at x = 1 and moves to x = 5.
pub(super) fn skinned() -> Gltf {
    let mut file = Gltf::triangle();
    let joints = file.accessor(U8, "VEC4", &[[0_u8, 9, 9, 9], [1, 0, 0, 0], [0; 4]]);
    let weights = file.normalized(U8, "VEC4", &[[255_u8, 0, 0, 0]; 3]);
    let binds = file.accessor(F32, "MAT4", &[Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_X)]);
    file.primitive("attributes/JOINTS_0", joints).primitive("attributes/WEIGHTS_0", weights);
    let body = json!({"mesh": 0, "skin": 0, "translation": [0, 0, 100]});
    file.set("/nodes", json!([body, {"children": [2]}, {"translation": [1, 0, 0]}]));
    file.set("/scenes/0/nodes", json!([0, 1]));
    file.set("/skins", json!([{"joints": [1, 2], "inverseBindMatrices": binds}]));
    let output = file.floats("VEC3", &[[1.0, 0.0, 0.0], [5.0, 0.0, 0.0]]);
    file.animate(2, "translation", "LINEAR", output);
    file
}

/// The triangle, whose +Y corner can lie down along +Z.
pub(super) fn morphed() -> Gltf {
    let mut file = Gltf::triangle();
    let shifts = file.accessor(F32, "VEC3", &[Vec3::ZERO, Vec3::ZERO, Vec3::Z - Vec3::Y]);
    file.primitive("targets", json!([{"POSITION": shifts}]))
        .set("/meshes/0/weights", json!([0.25]));
    let output = file.normalized(U8, "SCALAR", &[0_u8, 255]);
    file.animate(0, "weights", "LINEAR", output);
    file
}

#[test]
fn a_skin_follows_its_joints_wherever_the_model_is_attached() {
    let mut loaded = skinned().load();
    assert!(loaded.measures().bounds.max.abs_diff_eq(DVec3::new(1.0, 1.0, 0.0), 1e-4));
    assert!(loaded.far_corner_at(1.0).abs_diff_eq(DVec3::new(3.0, 1.0, 0.0), 1e-4));
    let Loaded { scene, model } = &mut loaded;
    let second =
        scene.add(scene.root(), Node::translation([10.0, 0.0, 0.0]).child(&model.hook)).unwrap();
    let bounds = pleach_io::Measures::of(scene.update().occurrence(second).unwrap()).bounds;
    assert!(bounds.max.abs_diff_eq(DVec3::new(13.0, 1.0, 0.0), 1e-4));
}

#[test]
fn a_vertex_keeps_its_four_strongest_joints() {
    let mut file = skinned();
    for (set, joint, weights) in [(0, 0, [0.3, 0.01, 0.2, 0.1]), (1, 1, [0.02, 0.37, 0.0, 0.0])] {
        let (joints, weights) =
            (file.accessor(U8, "VEC4", &[[joint as u8; 4]; 3]), file.floats("VEC4", &[weights; 3]));
        file.primitive(&format!("attributes/JOINTS_{set}"), joints)
            .primitive(&format!("attributes/WEIGHTS_{set}"), weights);
    }
    let mesh = file.part().mesh;
    assert_eq!(
        (mesh.joints()[0], mesh.weights()[0].to_array()),
        ([0, 1, 0, 0], [0.3, 0.37, 0.2, 0.1])
    );
    assert_eq!(file.load().report().len(), 1);
}

#[test]
fn morph_weights_come_from_the_mesh_the_node_or_a_clip() {
    let mut file = morphed();
    assert_eq!(file.load().measures().bounds.max.z, 0.25);
    assert_eq!(file.set("/nodes/0/weights", json!([0.75])).load().measures().bounds.max.z, 0.75);
    assert_eq!(file.load().far_corner_at(1.0).z, 0.5);
    let offsets = file.floats("VEC3", &[[0.0; 3], [0.0, 0.0, 10.0]]);
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", offsets);
    assert_eq!(file.load().far_corner_at(1.0).z, 10.5);
}

#[test]
fn flat_normals_turn_with_a_morph() {
    let mesh = morphed().part().mesh;
    assert_eq!(mesh.normals()[0] + mesh.morph_targets()[0].normals[0], Vec3::NEG_Y);
}

#[test]
fn each_interpolation_gives_its_own_value() {
    for (interpolation, xs, expected) in [
        ("STEP", &[0.0, 4.0][..], 0.0),
        ("LINEAR", &[0.0, 4.0], 2.0),
        ("CUBICSPLINE", &[9.0, 0.0, 2.0, 0.0, 4.0, 9.0], 2.5),
    ] {
        let mut file = Gltf::triangle();
        let output = file.floats("VEC3", &Vec::from_iter(xs.iter().map(|&x| [x, 0.0, 0.0])));
        file.animate(0, "translation", interpolation, output);
        assert_eq!(file.load().far_corner_at(1.0).x, 1.0 + expected);
    }
}

#[test]
fn quantised_rotations_are_read() {
    let mut file = Gltf::triangle();
    let output = file.normalized(I16, "VEC4", &[[0_i16, 0, 0, 32767], [23170, 0, 0, 23170]]);
    file.animate(0, "rotation", "LINEAR", output);
    assert!(file.load().far_corner_at(2.0).abs_diff_eq(DVec3::new(1.0, 0.0, 1.0), 1e-6));
}
