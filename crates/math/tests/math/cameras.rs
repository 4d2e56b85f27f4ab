//! Cameras, and the rays and frusta that they make.

use pleach_math::{Aabb, Camera, DVec2, DVec3, Lens, Ray, Transform, deg, pixel_to_ndc};
use proptest::prelude::*;

use crate::{affine, assert_near, point, rotation, seeded};

fn camera() -> impl Strategy<Value = Camera> {
    let lens = prop_oneof![
        (20.0..160.0).prop_map(|fov| Lens::perspective(deg(fov))),
        (20.0..160.0).prop_map(|fov| Lens::perspective(deg(fov)).with_range(2.0, 12.0)),
        (200.0..900.0, -100.0..700.0).prop_map(|(fx, cx)| Lens::from_intrinsics(
            [fx, 500.0, cx, 100.0],
            [640, 480]
        )
        .with_range(2.0, 12.0)),
        (5.0..30.0).prop_map(|height| Lens::orthographic(height).with_range(-3.0, 12.0)),
    ];
    (point(), rotation(), lens).prop_map(|(position, rotation, lens)| Camera {
        position,
        rotation,
        lens,
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ray_starts_on_the_near_plane_and_stays_on_its_pixel(
        camera in camera(),
        ndc in prop::array::uniform2(-1.0..1.0).prop_map(DVec2::from),
        aspect in 0.3..3.0,
        distance in 0.01..100.0,
    ) {
        let ray = camera.ray(ndc, aspect);
        let depth = (ray.origin - camera.position).dot(camera.forward());
        prop_assert!(ray.direction.is_normalized() && (depth - camera.lens.range().0).abs() < 1e-9);
        prop_assert!(camera.project(ray.at(distance), aspect).unwrap().abs_diff_eq(ndc, 1e-9));
        prop_assert_eq!(camera.project(ray.at(-distance), aspect), None);
    }

    #[test]
    fn a_frustum_holds_what_lands_in_the_picture(
        camera in camera(),
        aspect in 0.3..3.0,
        points in prop::array::uniform16(point()),
    ) {
        let frustum = camera.frustum(aspect);
        for p in points {
            let ndc = camera.project(p, aspect);
            let on_screen = ndc.is_some_and(|ndc| ndc.abs().max_element() <= 1.0);
            let in_range = (p - camera.position).dot(camera.forward()) <= camera.lens.range().1;
            let touches = frustum.touches(&Aabb::from_iter([p]), &Transform::IDENTITY);
            prop_assert_eq!(touches, on_screen && in_range);
        }
    }

    #[test]
    fn a_camera_faces_its_target_and_stays_level(eye in point(), target in point()) {
        let camera = Camera::looking_at(eye, target, DVec3::Y);
        assert_near(camera.forward(), (target - eye).normalize());
        prop_assert!((camera.rotation * DVec3::X).y.abs() < 1e-9);
        prop_assert!((camera.rotation * DVec3::Y).y > 0.0);
    }

    #[test]
    fn a_camera_may_look_along_up(eye in point(), up in point(), distance in -9.0..9.0_f64) {
        for up in DVec3::AXES.into_iter().chain([up]) {
            let camera = Camera::looking_at(eye, eye + up * distance, up);
            prop_assert!(camera.rotation.is_normalized());
            assert_near(camera.forward(), (up * distance).normalize());
        }
    }

    #[test]
    fn a_carried_camera_is_not_distorted(carrier in affine()) {
        let camera = Camera::carried_by(&carrier, Lens::default());
        prop_assert!(camera.rotation.is_normalized());
        assert_near(camera.position, carrier.translation);
        assert_near(camera.forward(), carrier.vector(DVec3::NEG_Z).normalize());
    }
}

#[test]
fn a_cursor_is_at_the_same_place_at_any_scale_factor() {
    let cursor = DVec2::new(600.0, 150.0);
    let window = DVec2::new(800.0, 600.0);
    for scale_factor in [1.0, 2.0] {
        assert_eq!(pixel_to_ndc(cursor * scale_factor, window * scale_factor), DVec2::splat(0.5));
    }
}

#[test]
fn a_frustum_touches_a_box_that_crosses_it() {
    let frustum = Camera::default().with_lens(Lens::perspective(deg(90.0))).frustum(2.0);
    let touches = |half_size: f64, center: [f64; 3]| {
        let bounds = Aabb::around(DVec3::ZERO, DVec3::splat(half_size));
        frustum.touches(&bounds, &Transform::from_translation(center))
    };
    assert!(touches(1.0, [22.9, 0.0, -10.0]) && !touches(1.0, [23.1, 0.0, -10.0]));
    assert!(touches(1.0, [0.0, 11.9, -10.0]) && !touches(1.0, [0.0, 12.1, -10.0]));
    assert!(touches(100.0, [0.0; 3]) && touches(1.0, [0.0, 0.0, -1e30]));
    assert!(!touches(1.0, [0.0, 0.0, 5.0]));
    assert!(!frustum.touches(&Aabb::EMPTY, &Transform::IDENTITY));
}

#[test]
fn a_lens_must_enclose_a_volume() {
    assert!(Lens::default().is_valid() && Lens::orthographic(2.0).with_range(-1.0, 1.0).is_valid());
    let bad = [
        Lens::perspective(deg(0.0)),
        Lens::perspective(deg(180.0)),
        Lens::perspective(deg(f64::NAN)),
        Lens::default().with_range(0.0, 1.0),
        Lens::default().with_range(2.0, 1.0),
        Lens::orthographic(0.0),
        Lens::orthographic(1.0).with_range(0.0, f64::INFINITY),
    ];
    assert_eq!(bad.iter().find(|lens| lens.is_valid()), None);
}

#[test]
fn a_ray_needs_a_finite_origin_and_a_direction() {
    assert_eq!(Ray::new(DVec3::ZERO, DVec3::ZERO), None);
    assert_eq!(Ray::new(DVec3::NAN, DVec3::X), None);
    assert_near(Ray::new(DVec3::Y, 5.0 * DVec3::X).unwrap().at(2.0), [2.0, 1.0, 0.0]);
}
