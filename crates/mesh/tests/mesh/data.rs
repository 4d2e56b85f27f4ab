//! Meshes of measurements: gaps, dynamic meshes, height fields and tubes.

use std::f32::consts::TAU;

use pleach_math::{Aabb, Axis, Vec3};
use pleach_mesh::{HeightField, MeshBuilder, Tube};

use crate::{area, corners, make, refusal};

#[test]
fn a_point_with_no_position_is_skipped_and_the_rest_keep_their_numbers() {
    let points = [Vec3::NAN, Vec3::ONE, Vec3::INFINITY, Vec3::splat(2.0)];
    let normals = [Vec3::NAN, Vec3::X, Vec3::NAN, Vec3::Y];
    let cloud = make(MeshBuilder::points(points).normals(normals).scalar("heat", [9.0; 4]));
    assert_eq!(cloud.indices(), [1, 3]);
    assert_eq!(cloud.bounds(), Aabb::from_iter([points[1], points[3]]));
    let has_value = cloud.scalar("heat").unwrap().iter().map(|heat| heat.is_finite());
    assert!(has_value.eq([false, true, false, true]));

    let blind = make(MeshBuilder::points([Vec3::NAN; 3]));
    assert!(blind.indices().is_empty() && blind.bounds().is_empty());
}

#[test]
fn a_dynamic_mesh_skips_what_touches_a_gap_and_equals_only_its_clones() {
    let track = || MeshBuilder::line_strip([Vec3::X, Vec3::Y, Vec3::NAN, Vec3::Z, Vec3::ONE]);
    assert_eq!(refusal(track()), "positions[2] is not finite");
    let mesh = make(track().dynamic());
    assert_eq!(mesh.indices(), [0, 1, 3, 4]);
    assert!(mesh == mesh.clone() && mesh != make(track().dynamic()));
}

#[test]
fn a_height_field_has_the_normals_of_its_function() {
    for (axis, up) in [(Axis::Z, Vec3::Z), (Axis::Y, Vec3::Y)] {
        let slope = HeightField::from_fn([4, 3], 0.0..=6.0, -1.0..=1.0, |x, y| 0.5 * x - 2.0 * y);
        let mesh = make(slope.axis(axis));
        assert_eq!(mesh.triangle_count(), 12);
        let heights = mesh.positions().iter().map(|at| at.dot(up));
        assert!(heights.eq(mesh.scalar(HeightField::HEIGHT).unwrap().iter().copied()));
        for (triangle, corners) in mesh.triangles().zip(corners(&mesh)) {
            let normal = area(triangle).normalize();
            assert!(normal.dot(up) > 0.0);
            assert!(corners.iter().all(|&own| mesh.normals()[own].abs_diff_eq(normal, 1e-6)));
        }
    }
}

#[test]
fn a_height_field_has_a_hole_where_it_has_no_height() {
    let ramp = |x: f32, y: f32| if [x, y] == [2.0, 2.0] { f32::NAN } else { x };
    let mesh = make(HeightField::from_fn([5, 5], 0.0..=4.0, 0.0..=4.0, ramp));
    assert_eq!(mesh.triangle_count(), 32 - 6);
    let normal = Vec3::new(-1.0, 0.0, 1.0).normalize();
    let mut used = mesh.indices().iter().map(|&vertex| mesh.normals()[vertex as usize]);
    assert!(used.all(|own| own.abs_diff_eq(normal, 1e-6)));
}

#[test]
fn a_tube_is_a_solid_of_one_width_round_a_bend() {
    let elbow = [Vec3::ZERO, Vec3::X * 3.0, Vec3::X * 3.0, Vec3::new(3.0, 4.0, 0.0)];
    let mesh = make(Tube::new(elbow, 0.5).slices(4).scalar("time", [0.0, 1.0, 9.0, 2.0]));
    assert!(mesh.is_closed());
    // Its section is a square of area 1/2, and its length is 7.
    assert!((mesh.signed_volume() - 3.5).abs() < 1e-5);
    for (at, &time) in mesh.positions().iter().zip(mesh.scalar("time").unwrap()) {
        assert!(at.distance(elbow[[0, 1, 3][time as usize]]) < 0.71);
    }
}

#[test]
fn a_looped_tube_closes_with_no_twist_at_the_join() {
    let knot = (0..=200).map(|step| (step % 200) as f32 * TAU / 200.0).map(|t| {
        [t.sin() + 2.0 * (2.0 * t).sin(), t.cos() - 2.0 * (2.0 * t).cos(), -(3.0 * t).sin()]
    });
    let mesh = make(Tube::new(knot, 0.2).looped());
    assert!(mesh.is_closed() && mesh.signed_volume() > 0.0);
    let next_ring = &mesh.normals()[17..];
    assert!(mesh.normals().iter().zip(next_ring).all(|(a, b)| a.dot(*b) > 0.98));
}

#[test]
fn bad_grids_and_curves_are_named() {
    let flat = |size, x| HeightField::from_fn(size, 0.0..=x, 0.0..=1.0, |_, _| 0.0);
    let messages = [
        refusal(flat([1, 5], 1.0)),
        refusal(flat([2, 2], -1.0)),
        refusal(flat([1 << 20, 1 << 10], 1.0)),
        refusal(HeightField::new([2, 2], 0.0..=1.0, 0.0..=1.0, [0.0; 3])),
        refusal(flat([2, 2], 1.0).scalar("heat", [0.0])),
        refusal(Tube::new([Vec3::X; 5], 1.0)),
        refusal(Tube::new([Vec3::X, Vec3::NAN], 1.0)),
        refusal(Tube::new(Vec3::AXES, 1.0).scalar("time", [0.0])),
    ];
    let expected = [
        "the height field's columns must be at least 2, not 1",
        "the height field's extent in x must be finite and above 0, not -1",
        "the mesh would have 1073741824 vertices, and the limit is 16777216",
        "there are 3 heights for 4 vertices",
        "the attribute \"heat\" does not have one value for each vertex",
        "the tube's number of distinct points must be at least 2, not 1",
        "points[1] is not finite",
        "there are 1 values of \"time\" for 3 vertices",
    ];
    assert_eq!(messages, expected);
}
