//! Tests of the math crate through its public API.

mod boxes;
mod cameras;
mod transforms;

use std::f64::consts::TAU;

use pleach_math::glam::EulerRot;
use pleach_math::{DQuat, DVec3, Transform, Trs, Vec3};
use proptest::array::uniform3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn point() -> impl Strategy<Value = DVec3> {
    uniform3(-10.0..10.0).prop_map(DVec3::from)
}

fn rotation() -> impl Strategy<Value = DQuat> {
    uniform3(0.0..TAU).prop_map(|[a, b, c]| DQuat::from_euler(EulerRot::XYZ, a, b, c))
}

/// Uneven scales and mirrors, but no shear.
fn trs() -> impl Strategy<Value = Trs> {
    let scale = uniform3(prop_oneof![0.5..2.0_f32, -2.0..-0.5_f32]).prop_map(Vec3::from);
    (point(), rotation(), scale).prop_map(|(translation, rotation, scale)| Trs {
        translation,
        rotation: rotation.as_quat(),
        scale,
    })
}

/// Any invertible transform, shear included.
fn affine() -> impl Strategy<Value = Transform> {
    (trs(), rotation())
        .prop_map(|(trs, turn)| Transform::from(trs) * Transform::from_rotation(turn))
}

#[track_caller]
fn assert_near(found: DVec3, expected: impl Into<DVec3>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 1e-5), "{found} is not {expected}");
}
