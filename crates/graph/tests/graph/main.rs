//! Tests of the scene graph, through its public API.

mod model;
mod shadows;
mod skins;

use pleach_graph::ViewState;
use pleach_math::{Camera, Vec3};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A view down -Z at the origin.
fn seen_from(distance: f64) -> ViewState {
    ViewState::new(Camera::looking_at([0.0, 0.0, distance], Vec3::ZERO, Vec3::Y), [400, 400])
}
