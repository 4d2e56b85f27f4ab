//! Known values for particular primitives, and the options that they refuse.

use pleach_math::{Aabb, Axis, DVec3, Vec2, Vec3};
use pleach_mesh::*;

use crate::{assert_normals_at, corners, make, refusal};

#[test]
fn defaults_have_their_names_and_sizes() {
    let defaults = [
        (make(Cube::default()), "cube", [1.0, 1.0, 1.0]),
        (make(Sphere::default()), "sphere", [0.5, 0.5, 0.5]),
        (make(Cylinder::default()), "cylinder", [0.5, 0.5, 0.5]),
        (make(Cone::default()), "cone", [0.5, 0.5, 0.5]),
        (make(Torus::default()), "torus", [0.5, 0.5, 1.0 / 6.0]),
        (make(Pipe::default()), "pipe", [0.5, 0.5, 0.5]),
        (make(Capsule::default()), "capsule", [0.5, 0.5, 1.0]),
        (make(Plane::default()), "plane", [0.5, 0.5, 0.0]),
        (make(Disc::default()), "disc", [0.5, 0.5, 0.0]),
        (make(Polygon::default()), "polygon", [0.5, 0.5, 0.0]),
    ];
    for (mesh, name, reach) in defaults {
        let Aabb { min, max } = mesh.bounds();
        assert_eq!(mesh.name(), Some(name));
        assert!(min == -max && max.abs_diff_eq(DVec3::from(reach), 1e-6), "{name}: {min} {max}");
        assert_eq!(mesh.is_two_sided(), reach[2] == 0.0, "{name}");
    }
    assert_normals_at(&make(Torus::default()), Vec3::X / 6.0, &[Vec3::NEG_X]);
    assert_normals_at(&make(Pipe::default()), Vec3::new(0.25, 0.0, 0.5), &[Vec3::NEG_X, Vec3::Z]);
}

#[test]
fn a_cone_has_the_normal_of_its_slope_right_up_to_the_apex() {
    let cone = make(Cone::new(3.0, 4.0));
    assert_normals_at(&cone, Vec3::new(3.0, 0.0, -2.0), &[Vec3::new(0.8, 0.0, 0.6), Vec3::NEG_Z]);
    let tips: Vec<_> = corners(&cone).filter(|&[a, ..]| cone.positions()[a].z == 2.0).collect();
    assert_eq!(tips.len(), 48);
    for [apex, left, right] in tips.into_iter().map(|tip| tip.map(|i| cone.normals()[i])) {
        assert!((apex.z - 0.6).abs() < 1e-5);
        assert!(apex.dot((left + right).normalize()) > 0.9999);
    }
}

#[test]
fn a_torus_faces_into_its_hole_and_tends_to_its_volume() {
    let torus = Torus::new(2.5, 1.5);
    assert_normals_at(&make(torus), Vec3::new(1.5, 0.0, 0.0), &[Vec3::NEG_X]);
    let volumes = [8, 64, 512].map(|n| make(torus.slices(n).stacks(n)).signed_volume());
    assert!(volumes[0] > 0.0 && volumes.is_sorted(), "{volumes:?}");
    assert!((volumes[2] - std::f64::consts::PI.powi(2)).abs() < 1e-3, "{volumes:?}");
}

#[test]
fn a_cylinder_has_two_normals_at_each_rim_point() {
    let cylinder = make(Cylinder::new(1.0, 2.0).slices(8));
    for side in 0..8_u8 {
        let radial = Vec2::from_angle(f32::from(side) * 45_f32.to_radians()).extend(0.0);
        for axial in [Vec3::Z, Vec3::NEG_Z] {
            assert_normals_at(&cylinder, radial + axial, &[radial, axial]);
        }
    }
    assert!((cylinder.signed_volume() - 5.656_854).abs() < 1e-5);
}

#[test]
fn a_sphere_has_a_seam_that_no_triangle_crosses_and_no_gap() {
    let sphere = make(Sphere::default().slices(8));
    for us in corners(&sphere).map(|triangle| Vec3::from(triangle.map(|i| sphere.uvs()[i].x))) {
        assert!(us.max_element() - us.min_element() <= 0.125);
    }
    let side = |u: f32| -> Vec<_> {
        let vertices = sphere.positions().iter().zip(sphere.uvs());
        vertices
            .filter(|(_, uv)| uv.x == u)
            .map(|(at, _)| at.to_array().map(f32::to_bits))
            .collect()
    };
    assert_eq!(side(0.0).len(), 23);
    assert_eq!(side(0.0), side(1.0));
}

#[test]
fn flat_shapes_show_the_top_of_an_image_at_their_top() {
    for (axis, top) in [(Axis::X, Vec3::Y), (Axis::Y, Vec3::NEG_Z), (Axis::Z, Vec3::Y)] {
        let right = top.cross(axis.into());
        for mesh in [make(Plane::default().axis(axis)), make(Disc::default().axis(axis))] {
            for (at, uv) in mesh.positions().iter().zip(mesh.uvs()) {
                assert!(uv.abs_diff_eq(0.5 + Vec2::new(at.dot(right), -at.dot(top)), 1e-6));
            }
        }
    }
}

#[test]
fn the_coarsest_shapes_are_still_closed() {
    assert_eq!(make(Cube::default()).triangle_count(), 12);
    assert!(make(Sphere::default().slices(3).stacks(2)).is_closed());
    assert!(make(Cone::default().slices(3).stacks(1)).is_closed());
    assert!(make(Capsule::new(1.0, 0.0).slices(3).stacks(1)).is_closed());
}

#[test]
fn a_bad_option_is_named() {
    let messages = [
        refusal(Sphere::new(-1.0)),
        refusal(Cube::sized([1.0, f32::NAN, 1.0])),
        refusal(Cone::new(1.0, f32::INFINITY)),
        refusal(Capsule::new(1.0, -0.1)),
        refusal(Torus::new(1.0, 1.0)),
        refusal(Pipe::new(1.0, 0.0, 1.0)),
        refusal(Disc::default().hole_radius(-0.5)),
        refusal(Cylinder::default().slices(2)),
        refusal(Plane::default().rows(0)),
    ];
    let expected = [
        "the sphere's radius must be finite and above 0, not -1",
        "the cube's height must be finite and above 0, not NaN",
        "the cone's height must be finite and above 0, not inf",
        "the capsule's length must be finite and 0 or more, not -0.1",
        "the torus's hole_radius must be above 0 and below the radius, 1, not 1",
        "the pipe's hole_radius must be above 0 and below the radius, 1, not 0",
        "the disc's hole_radius must be above 0 and below the radius, 0.5, not -0.5",
        "the cylinder's slices must be at least 3, not 2",
        "the plane's rows must be at least 1, not 0",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn a_primitive_past_the_limit_is_refused() {
    let results = [
        Sphere::default().slices(4096).stacks(4096).into_mesh(),
        Pipe::default().slices(u32::MAX).stacks(u32::MAX).into_mesh(),
        Cube::default().divisions(u32::MAX).into_mesh(),
        Plane::default().columns(u32::MAX).into_mesh(),
    ];
    for result in results {
        assert!(matches!(result, Err(MeshError::TooLarge { limit: MAX_PRIMITIVE_VERTICES, .. })));
    }
}

#[test]
fn an_arrow_is_a_solid_from_the_origin_to_its_tip() {
    let arrow = Arrow::new(2.0).slices(4).axis(Axis::X);
    let mesh = make(arrow);
    assert!(mesh.is_closed());
    assert_eq!([mesh.bounds().min.x, mesh.bounds().max.x], [0.0, 2.0]);
    // A square of radius r has the area 2r².
    let volume = 2.0 * (0.06_f64.powi(2) * 1.5 + 0.16_f64.powi(2) * 0.5 / 3.0);
    assert!((mesh.signed_volume() - volume).abs() < 1e-7);
    assert_eq!(
        refusal(arrow.head_length(2.0)),
        "the arrow's head_length must be above 0 and below the length, 2, not 2"
    );
}
