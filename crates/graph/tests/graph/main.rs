//! Tests of the scene graph, through its public API.

mod appearance;
mod cameras;
mod copies;
mod data;
mod depth;
mod drawing;
mod errors;
mod export;
mod history;
mod inspection;
mod layers;
mod lifetime;
mod limits;
mod model;
mod poses;
mod shadows;
mod skins;
mod sparse;
mod structure;
mod transforms;
mod work;

use pleach_graph::{Node, PathId, Scene, ViewState};
use pleach_math::{Camera, DVec3, Vec3};
use pleach_mesh::Cube;
use proptest::test_runner::{Config, RngSeed};

type Outcome = pleach_graph::Result<()>;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A view down -Z at the origin.
fn seen_from(distance: f64) -> ViewState {
    ViewState::new(Camera::looking_at([0.0, 0.0, distance], Vec3::ZERO, Vec3::Y), [400, 400])
}

fn cube() -> Node {
    Node::mesh(Cube::new(1.0))
}

fn named(name: &str) -> Node {
    Node::new().name(name)
}

fn scene_of(top: Node) -> Scene {
    let mut scene = Scene::new();
    scene.add(scene.root(), top).unwrap();
    scene
}

#[track_caller]
fn path(scene: &Scene, names: &str) -> PathId {
    scene.find_path(scene.root(), names).unwrap()
}

#[track_caller]
fn assert_at(point: DVec3, expected: [f64; 3]) {
    assert!(point.abs_diff_eq(expected.into(), 1e-5), "{point} should be {expected:?}");
}

/// One leaf above and below, in a group that is on the left and on the right.
fn four_leaves() -> Scene {
    let mut scene = Scene::new();
    let leaf = scene.insert(cube().name("leaf")).unwrap();
    let rows = [("up", 1.0), ("down", -1.0)]
        .map(|(name, y)| named(name).translate([0.0, y, 0.0]).child(&leaf));
    let group = scene.insert(named("group").children(rows)).unwrap();
    let sides = [("left", -3.0), ("right", 3.0)]
        .map(|(name, x)| named(name).translate([x, 0.0, 0.0]).child(&group));
    scene.add_all(scene.root(), sides).unwrap();
    scene
}
