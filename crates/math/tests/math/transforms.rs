//! The algebra of transforms, checked against `f64` matrices.

use pleach_math::{DMat4, DVec3, Mat3, Transform, Trs, Vec3, deg};
use proptest::array::uniform3;
use proptest::prelude::*;

use crate::{affine, assert_near, point, rotation, seeded, trs};

fn turn_about_z(degrees: f64) -> Transform {
    Transform::from_rotation(deg(degrees).about(Vec3::Z).unwrap())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn composition_is_associative(a in affine(), b in affine(), c in affine()) {
        prop_assert!(((a * b) * c).abs_diff_eq(&(a * (b * c)), 1e-5));
    }

    #[test]
    fn the_identity_changes_nothing(a in affine()) {
        prop_assert_eq!([a * Transform::IDENTITY, Transform::IDENTITY * a], [a, a]);
    }

    #[test]
    fn an_inverse_undoes_from_either_side(a in affine()) {
        let inverse = a.inverse().unwrap();
        prop_assert!((a * inverse).abs_diff_eq(&Transform::IDENTITY, 1e-5));
        prop_assert!((inverse * a).abs_diff_eq(&Transform::IDENTITY, 1e-5));
    }

    #[test]
    fn everything_agrees_with_f64_matrices(a in affine(), b in affine(), p in point()) {
        let m = a.to_matrix();
        let n = b.to_matrix();
        prop_assert_eq!(Transform::from_matrix(m), a);
        prop_assert!((a * b).to_matrix().abs_diff_eq(m * n, 1e-5));
        prop_assert!(a.relative(&b).unwrap().to_matrix().abs_diff_eq(m.inverse() * n, 1e-5));
        prop_assert!((a.determinant() - m.determinant()).abs() < 1e-12);
        assert_near(a.point(p), m.transform_point3(p));
        assert_near(a.vector(p), m.transform_vector3(p));
        assert_near(a.normal(p), m.inverse().transpose().transform_vector3(p).normalize());
    }

    #[test]
    fn scale_comes_first_and_translation_last(trs in trs()) {
        let expected = DMat4::from_translation(trs.translation)
            * DMat4::from_quat(trs.rotation.as_dquat())
            * DMat4::from_scale(trs.scale.as_dvec3());
        prop_assert!(Transform::from(trs).to_matrix().abs_diff_eq(expected, 1e-5));
    }

    #[test]
    fn a_transform_without_shear_splits_at_any_scale(
        trs in trs(),
        factors in uniform3(prop::sample::select(&[0.0, 1e-20, 1e-3, 1.0, 1e3, 1e20][..])),
    ) {
        let scale = trs.scale * Vec3::from(factors);
        let transform = Transform::from(Trs { scale, ..trs });
        let split = transform.to_trs().unwrap();
        prop_assert!(split.rotation.is_normalized());
        prop_assert_eq!(split.translation, trs.translation);
        for i in 0..3 {
            let found = Transform::from(split).linear.col(i);
            let expected = transform.linear.col(i);
            prop_assert!(found.abs_diff_eq(expected, 1e-5 * scale[i].abs()));
        }
    }

    #[test]
    fn decomposing_shear_keeps_the_volume_and_a_unit_rotation(a in affine()) {
        let split = a.decompose();
        prop_assert!(split.rotation.is_normalized());
        prop_assert!((Transform::from(split).determinant() - a.determinant()).abs() < 1e-5);
    }

    #[test]
    fn a_flattened_frame_has_no_inverse(
        before in rotation(),
        after in rotation(),
        axis in 0..3_usize,
    ) {
        let flatten = Transform::from_scale(Vec3::ONE - Vec3::AXES[axis]);
        let flat = Transform::from_rotation(after) * flatten * Transform::from_rotation(before);
        prop_assert_eq!(flat.inverse(), None);
        prop_assert!(flat.decompose().rotation.is_normalized());
    }

    #[test]
    fn parallel_axes_decompose_along_their_line(line in point(), y in 0..2_u8) {
        let line = line.as_vec3();
        let linear = Mat3::from_cols(line, f32::from(y) * line, -2.0 * line);
        let squashed = Transform { linear, ..Transform::IDENTITY };
        assert_near(Transform::from(squashed.decompose()).vector(DVec3::X), line);
        prop_assert_eq!((squashed.to_trs(), squashed.inverse()), (None, None));
    }

    #[test]
    fn a_small_offset_survives_far_from_the_origin(frame in affine(), offset in point()) {
        let far = Transform::from_translation([4.5e9, -1e9, 2e9]) * frame;
        let child = far * Transform::from_translation(offset);
        assert_near(far.relative(&child).unwrap().translation, offset);
    }
}

#[test]
fn zero_scale_decomposes_and_has_no_inverse() {
    let collapsed =
        Transform::from_translation([1.0, 2.0, 3.0]) * Transform::from_scale(Vec3::ZERO);
    let Trs { translation, rotation, scale } = collapsed.decompose();
    assert!(rotation.is_finite() && rotation.is_normalized());
    assert_eq!((translation, scale), (DVec3::new(1.0, 2.0, 3.0), Vec3::ZERO));
    assert_eq!(collapsed.inverse(), None);
    assert_eq!(collapsed.normal(DVec3::X), DVec3::ZERO);
}

#[test]
fn shear_bends_normals_and_is_not_rounded_away() {
    let sheared = Transform::from_scale([2.0, 1.0, 1.0]) * turn_about_z(45.0);
    assert_near(sheared.normal(DVec3::X), [0.447_214, 0.894_427, 0.0]);
    assert_eq!(sheared.to_trs(), None);
}

#[test]
fn two_mirrors_cancel() {
    let mirror = Transform::from_scale([-1.0, 1.0, 1.0]);
    assert!(mirror.is_mirrored() && !(mirror * turn_about_z(30.0) * mirror).is_mirrored());
    assert_near(mirror.normal(DVec3::X), DVec3::NEG_X);
}

#[test]
fn a_rotation_needs_an_axis_and_a_finite_angle() {
    assert_eq!(deg(90.0).about(DVec3::ZERO), None);
    assert_eq!(deg(90.0).about(DVec3::NAN), None);
    assert_eq!(deg(f64::INFINITY).about(DVec3::Z), None);
    assert_near(deg(450.0).about([0.0, 0.0, 5.0]).unwrap() * DVec3::X, DVec3::Y);
}
