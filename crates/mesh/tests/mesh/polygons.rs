//! Polygons and their triangulation.

use std::f32::consts::TAU;

use pleach_math::glam::EulerRot;
use pleach_math::{Quat, Vec2, Vec3};
use pleach_mesh::{MeshBuilder, Polygon, triangulate};
use proptest::prelude::*;

use crate::{area, make, refusal, seeded};

fn outline(points: &[[f32; 2]]) -> Polygon {
    Polygon::new(points.iter().map(|&[x, y]| [x, y, 0.0]))
}

#[test]
fn a_concave_polygon_leaves_its_notch_open() {
    let mesh = make(outline(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 1.0], [0.0, 4.0]]));
    assert_eq!(mesh.triangle_count(), 3);
    assert_eq!(mesh.triangles().map(|triangle| area(triangle).length()).sum::<f32>(), 10.0);
    let covers = |p: Vec3| {
        let holds = |[a, b, c]: [Vec3; 3]| [[a, b, p], [b, c, p], [c, a, p]].map(area);
        mesh.triangles().any(|triangle| holds(triangle).iter().all(|part| part.z >= 0.0))
    };
    assert!(!covers(Vec3::new(2.0, 1.5, 0.0)));
    assert!(covers(Vec3::new(2.0, 0.5, 0.0)));
}

#[test]
fn a_dart_is_cut_at_its_notch_wherever_the_outline_starts() {
    let mut dart = [[0.0, 0.0], [2.0, 1.0], [4.0, 0.0], [2.0, 3.0]];
    for _ in 0..4 {
        let areas: Vec<_> = make(outline(&dart)).triangles().map(area).collect();
        assert_eq!(areas, [2.0 * Vec3::Z; 2]);
        dart.rotate_left(1);
    }
}

#[test]
fn the_faces_of_a_tetrahedron_get_outward_normals() {
    let [a, b, c, d] = [[0.0, 0.0, 2.5], [2.5, 0.0, -2.5], [-2.5, 0.0, -2.5], [0.0, 4.0, 0.0]];
    let faces = [
        ([c, b, a], [0.0, -1.0, 0.0]),
        ([d, a, b], [0.861_411, 0.269_191, 0.430_706]),
        ([d, b, c], [0.0, 0.529_999, -0.847_998]),
        ([d, c, a], [-0.861_411, 0.269_191, 0.430_706]),
    ];
    for (points, normal) in faces {
        crate::assert_normals_at(&make(Polygon::new(points)), points[0].into(), &[normal.into()]);
    }
}

#[test]
fn given_normals_choose_the_front() {
    let mesh = make(Polygon::default().normal([0.0, 0.0, -2.0]));
    assert_eq!(mesh.normals(), [Vec3::NEG_Z; 3]);
    assert!(mesh.triangles().all(|triangle| area(triangle).z < 0.0));
}

#[test]
fn a_bad_polygon_is_refused_with_the_reason() {
    assert_eq!(refusal(outline(&[[0.0; 2]; 2])), "a polygon needs at least 3 points, not 2");
    assert_eq!(
        refusal(outline(&[[0.0; 2], [1.0; 2], [2.0; 2]])),
        "the polygon's points enclose no area"
    );
    assert_eq!(refusal(outline(&[[0.0; 2], [f32::NAN; 2], [2.0; 2]])), "points[1] is not finite");
    assert_eq!(refusal(Polygon::default().uvs([Vec2::ZERO])), "there are 1 uvs for 3 vertices");
}

#[test]
fn a_twisted_quad_and_one_with_no_area_give_two_triangles() {
    let twisted = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [1.0, 2.0, 0.5], [2.0, 2.0, 0.0]];
    let straight = [0.0, 1.0, 2.0, 3.0].map(|x| [x, 0.0, 0.0]);
    for quad in [twisted, straight] {
        let mut indices = Vec::new();
        triangulate(&quad.map(Vec3::from), &mut indices).unwrap();
        assert_eq!(indices.len(), 6);
    }
}

proptest! {
    #![proptest_config(seeded())]

    /// Points on a coarse grid repeat, lie in lines, and make sides that touch and cross. Earcut
    /// changes its method at 80 points.
    #[test]
    fn any_outline_gives_two_triangles_fewer_than_its_corners_and_closes_a_pyramid(
        grid in prop_oneof![3..12_usize, 70..110_usize]
            .prop_flat_map(|count| prop::collection::vec(prop::array::uniform3(0..4_u8), count)),
        depth in prop::sample::select(&[0.0, 0.1, 1.0][..]),
    ) {
        let scale = Vec3::new(1.0, 1.0, depth);
        let points = Vec::from_iter(grid.iter().map(|at| Vec3::from(at.map(f32::from)) * scale));
        let sides = points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| a != b);
        let corners = sides.clone().count();

        let mut indices = Vec::new();
        triangulate(&points, &mut indices)?;
        prop_assert_eq!(indices.len(), 3 * corners.saturating_sub(2));
        let base = indices.iter().map(|&at| points[at as usize]);
        let walls = sides.flat_map(|(&a, &b)| [b, a, Vec3::splat(-9.0)]);
        let pyramid = make(MeshBuilder::triangles(base.chain(walls)));
        prop_assert!(corners == 0 || pyramid.is_closed());
    }

    /// Bars side by side have corners in line with their neighbours, which earcut drops.
    #[test]
    fn corners_in_a_line_are_kept_without_covering_anything_twice(
        heights in prop::collection::vec(1..4_u8, 1..12),
    ) {
        let floor = (0..=heights.len()).map(|x| [x as f32, 0.0]);
        let tops = heights.iter().enumerate().rev();
        let tops = tops.flat_map(|(x, &y)| [x + 1, x].map(|x| [x as f32, f32::from(y)]));
        let mut points = Vec::from_iter(floor.chain(tops));
        points.dedup();

        let mesh = make(outline(&points));
        prop_assert_eq!(mesh.triangle_count(), points.len() - 2);
        let covered: f32 = mesh.triangles().map(|triangle| area(triangle).length()).sum();
        prop_assert_eq!(covered, f32::from(heights.iter().sum::<u8>()));
    }

    #[test]
    fn a_star_in_any_plane_is_filled_once_and_keeps_its_winding(
        radii in prop::collection::vec(0.2..2.0_f32, 3..40),
        [a, b, c] in prop::array::uniform3(0.0..TAU),
    ) {
        let turn = Quat::from_euler(EulerRot::XYZ, a, b, c);
        let spoke = |i: usize| Vec2::from_angle(TAU * i as f32 / radii.len() as f32) * radii[i];
        let points: Vec<Vec3> = (0..radii.len()).map(|i| turn * spoke(i).extend(0.0)).collect();
        let wedges = (0..radii.len()).map(|i| spoke(i).perp_dot(spoke((i + 1) % radii.len())));

        let mut indices = Vec::new();
        triangulate(&points, &mut indices)?;
        let triangles = indices.as_chunks().0.iter().map(|t| t.map(|i| points[i as usize]));
        let areas: Vec<f32> = triangles.map(|t| area(t).dot(turn * Vec3::Z)).collect();
        prop_assert!(areas.iter().all(|&area| area > -1e-6));
        prop_assert!((areas.iter().sum::<f32>() - wedges.sum::<f32>() / 2.0).abs() < 1e-4);
    }
}
