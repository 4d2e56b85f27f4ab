//! Tests of the mesh crate through its public API.

mod builder;
mod data;
#[cfg(feature = "levels")]
mod levels;
mod normals;
mod polygons;
mod primitives;
mod shapes;

use pleach_math::Vec3;
use pleach_mesh::{IntoMesh, Mesh};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn make(description: impl IntoMesh) -> Mesh {
    description.into_mesh().unwrap()
}

/// The message that a description is refused with.
#[track_caller]
fn refusal(description: impl IntoMesh) -> String {
    description.into_mesh().unwrap_err().to_string()
}

/// The vertex numbers of each triangle.
fn corners(mesh: &Mesh) -> impl Iterator<Item = [usize; 3]> {
    mesh.indices().as_chunks().0.iter().map(|triangle| triangle.map(|i| i as usize))
}

/// A triangle's normal, as long as its area.
fn area([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}

/// Checks that the vertices at `point` have these normals between them, and no others.
#[track_caller]
fn assert_normals_at(mesh: &Mesh, point: Vec3, expected: &[Vec3]) {
    let near = |a: &Vec3, b: &Vec3| a.abs_diff_eq(*b, 1e-5);
    let vertices = mesh.positions().iter().zip(mesh.normals());
    let found: Vec<Vec3> = vertices.filter(|(at, _)| near(at, &point)).map(|(_, n)| *n).collect();
    let covers = |all: &[Vec3], some: &[Vec3]| some.iter().all(|a| all.iter().any(|b| near(a, b)));
    assert!(covers(&found, expected) && covers(expected, &found), "{found:?} at {point}");
}
