//! Saving scenes and opening them again, as Pleach does and as other programs do.

mod data;
mod files;
mod graph;
mod plain;
mod random;
mod showcase;
mod untrusted;

use pleach_graph::{Occurrence, Scene};
use pleach_io::{Container, Loader, Opened, Save};
use pleach_math::{DVec3, Vec3};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder};
use pleach_motion::{Motion, SceneClips};
use serde_json::Value;

const EXTENSION: &str = "PLEACH_graph";

fn triangle() -> Mesh {
    MeshBuilder::triangles([Vec3::X, Vec3::Y, Vec3::Z]).into_mesh().unwrap()
}

fn glb(scene: &mut Scene) -> Vec<u8> {
    scene.save_bytes(Container::Glb).unwrap().0
}

fn json(scene: &mut Scene) -> Value {
    serde_json::from_slice(&scene.save_bytes(Container::Gltf).unwrap().0).unwrap()
}

fn open_json(json: &Value) -> pleach_io::Result<Opened> {
    Loader::new().open_bytes("saved.gltf", json.to_string().as_bytes())
}

fn reopen(scene: &mut Scene) -> Scene {
    let opened = Loader::new().open_bytes("saved.glb", &glb(scene)).unwrap();
    assert_eq!(opened.report, []);
    opened.scene
}

/// The scene as a program that does not know the extension has it.
fn stripped(scene: &mut Scene) -> Scene {
    let mut json = json(scene);
    json["extensions"].as_object_mut().unwrap().remove(EXTENSION).unwrap();
    open_json(&json).unwrap().scene
}

/// All that can be read of every path, in preorder, with no ids in it.
fn describe(scene: &mut Scene) -> Vec<String> {
    let view = scene.update();
    let describe = |at: Occurrence| {
        let node = at.node();
        let own = (node.name(), node.tag(), node.local(), node.content(), node.control());
        let looks = (node.appearance(), at.settings(), at.surface(), at.is_visible());
        let parts = at.parts().zip(0..).map(|((_, look), part)| (look, at.posed_positions(part)));
        let posed = (at.world(), Vec::from_iter(parts), node.morph_weights(), node.particles());
        let text = format!("{own:?} {looks:?} {posed:?}");
        // An image prints its id, between these two marks.
        let pieces = text.split("Image(").map(|it| it.split_once(".. } })").map_or(it, |it| it.1));
        pieces.collect::<String>().replace("-0.0,", "0.0,").replace("-0.0)", "0.0)")
    };
    view.occurrence(view.root()).unwrap().subtree().map(describe).collect()
}

#[track_caller]
fn assert_same_graph(found: &mut Scene, expected: &mut Scene) {
    found.at_rest(|found| expected.at_rest(|expected| assert_same_nodes(found, expected)));
}

#[track_caller]
fn assert_same_nodes(found: &mut Scene, expected: &mut Scene) {
    assert_eq!(found.outline().to_string(), expected.outline().to_string());
    assert_eq!(found.up(), expected.up());
    for (found, expected) in describe(found).into_iter().zip(describe(expected)) {
        assert_eq!(found, expected);
    }
    let meshes = |scene: &Scene| {
        let nodes = scene.node(scene.root()).unwrap().subgraph();
        Vec::from_iter(nodes.flat_map(|node| node.content().parts()).map(|part| part.mesh.clone()))
    };
    assert_eq!(meshes(found), meshes(expected));
}

/// Every vertex that is shown, in the world, with its colour and alpha.
fn vertices(scene: &mut Scene) -> Vec<(DVec3, [f32; 4])> {
    let (view, mut vertices) = (scene.update(), Vec::new());
    for at in view.occurrence(view.root()).unwrap().subtree().filter(|at| at.is_tangible()) {
        for (index, (part, surface)) in at.parts().enumerate() {
            let (positions, world) = (at.posed_positions(index), at.posed_world());
            let color = surface.color.rgb().extend(surface.alpha()).to_array();
            let corners = part.mesh.indices().iter().map(|&corner| positions[corner as usize]);
            vertices.extend(corners.map(|corner| (world.point(corner), color)));
        }
    }
    vertices
}

/// `tolerance` is a share of the scene's size.
#[track_caller]
fn assert_same_picture(found: &mut Scene, expected: &mut Scene, tolerance: f64) {
    let (found, expected) = (vertices(found), vertices(expected));
    assert_eq!(found.len(), expected.len());
    let size = expected.iter().map(|(point, _)| point.length()).fold(1.0, f64::max);
    for (found, expected) in found.iter().zip(&expected) {
        let is_near = found.0.abs_diff_eq(expected.0, tolerance * size);
        assert!(is_near && found.1 == expected.1, "{found:?} should be {expected:?}");
    }
}

fn advance(scene: &mut Scene, seconds: f64) -> &mut Scene {
    Motion::new().advance_to(scene, seconds).unwrap();
    scene
}
