//! Flat, smooth and creased normals.

use std::f32::consts::FRAC_PI_2;

use pleach_math::{Color, Vec2, Vec3, deg};
use pleach_mesh::{Cone, Cube, Cylinder, Mesh, MeshBuilder, MorphTarget, Sphere};
use proptest::prelude::*;

use crate::{area, assert_normals_at, corners, make, seeded};

/// A mesh's triangles with nothing shared, as an STL file has them.
fn soup(mesh: &Mesh) -> MeshBuilder {
    MeshBuilder::triangles(mesh.triangles().flatten())
}

#[test]
fn the_corner_of_a_cube_is_sharp_or_round_as_asked() {
    let cube = soup(&make(Cube::default()));
    for sharp in [cube.clone(), cube.clone().flat(), cube.clone().crease(deg(89.0))] {
        assert_normals_at(&make(sharp), Vec3::ONE, &Vec3::AXES);
    }
    for round in [cube.clone().smooth(), cube.clone().crease(deg(90.0)), cube.crease(deg(360.0))] {
        let mesh = make(round);
        for &corner in mesh.positions() {
            assert_normals_at(&mesh, corner, &[corner.normalize()]);
        }
    }
}

#[test]
fn a_crease_finds_the_rims_of_a_cylinder_at_any_scale() {
    for size in [1e-25, 1.0, 1e25] {
        let cylinder = make(Cylinder::new(size, size).slices(16));
        let creased = make(soup(&cylinder).crease(deg(30.0)));
        for (&exact, &computed) in cylinder.indices().iter().zip(creased.indices()) {
            let normal = creased.normals()[computed as usize];
            assert!(normal.abs_diff_eq(cylinder.normals()[exact as usize], 1e-5));
        }
    }
}

#[test]
fn a_flat_face_stays_flat_beside_a_smooth_fillet() {
    for (radius, steps) in [(0.1, 4), (0.5, 4), (0.3, 16)] {
        // A profile that runs up a wall, round a fillet and along the top, swept along Z.
        let turned = |step: u32| Vec2::from_angle(FRAC_PI_2 * step as f32 / steps as f32);
        let fillet = (0..=steps).map(|step| radius * turned(step));
        let profile = [Vec2::new(radius, -1.0)].into_iter().chain(fillet);
        let profile = Vec::from_iter(profile.chain([Vec2::new(-2.0, radius)]));
        let strips = profile.array_windows().flat_map(|&[a, b]| {
            [(a, 1.0), (a, 0.0), (b, 0.0), (a, 1.0), (b, 0.0), (b, 1.0)].map(|(at, z)| at.extend(z))
        });
        // A square end makes the vertices at Z = 1 sharp, so that both ways to a normal are taken.
        let end = profile.array_windows().flat_map(|&[a, b]| [Vec2::NEG_ONE, a, b]);
        let corners = strips.chain(end.map(|at| at.extend(1.0)));
        let mesh = make(MeshBuilder::triangle_soup(corners).crease(deg(30.0)));
        for step in 0..=steps {
            let (at, normal) = (radius * turned(step), turned(step).extend(0.0));
            assert_normals_at(&mesh, at.extend(0.0), &[normal]);
            assert_normals_at(&mesh, at.extend(1.0), &[normal, Vec3::Z]);
        }
    }
}

#[test]
fn smoothing_crosses_a_seam_and_adds_no_vertex() {
    let sphere = make(Sphere::new(1.0));
    let (positions, indices) = (sphere.positions().to_vec(), sphere.indices().to_vec());
    let smooth = make(MeshBuilder::triangles(positions).indices(indices).smooth());
    assert_eq!(smooth.indices(), sphere.indices());
    assert_normals_at(&smooth, Vec3::X, &[Vec3::X]);
    assert_normals_at(&smooth, Vec3::Z, &[Vec3::Z]);
}

#[test]
fn a_soup_is_welded_and_shaded_as_its_loose_triangles_are() {
    let cylinder = make(Cylinder::default().stacks(3));
    // A zero may have either sign.
    let corners = cylinder.triangles().flatten().zip([0.0, -0.0].into_iter().cycle());
    let corners = corners.map(|(at, zero)| at.map(|own| if own == 0.0 { zero } else { own }));
    let welded = MeshBuilder::triangle_soup(corners);
    assert_eq!(make(welded.clone().smooth()).positions().len(), 4 * 48 + 2);

    let [welded, loose] = [welded, soup(&cylinder)].map(|mesh| make(mesh.crease(deg(30.0))));
    assert_eq!(welded.positions().len(), 6 * 48 + 2);
    assert!(welded.triangles().eq(cylinder.triangles()));
    for (&own, &other) in welded.indices().iter().zip(loose.indices()) {
        assert_eq!(welded.normals()[own as usize], loose.normals()[other as usize]);
    }
}

#[test]
fn a_vertex_may_have_a_hundred_thousand_faces() {
    let cone = make(Cone::new(3.0, 4.0).slices(100_000).stacks(1));
    let creased = make(soup(&cone).crease(deg(30.0)));
    assert_normals_at(&creased, 2.0 * Vec3::NEG_Z, &[Vec3::NEG_Z]);
    assert_normals_at(&creased, 2.0 * Vec3::Z, &[Vec3::Z]);
}

#[test]
fn given_normals_are_brought_to_unit_length() {
    let triangle = MeshBuilder::triangles([Vec3::ZERO, Vec3::Y, Vec3::Z]);
    let mesh = make(triangle.normals([1e30 * Vec3::Y, 1e-30 * Vec3::Z, Vec3::ZERO]));
    assert_eq!(mesh.normals(), [Vec3::Y, Vec3::Z, Vec3::X]);
}

proptest! {
    #![proptest_config(seeded())]

    /// Points on a coarse grid give repeated positions, faces with no area, faces back to back and
    /// edges with many faces.
    #[test]
    fn any_triangles_get_unit_normals_and_keep_their_attributes(
        grid in prop::array::uniform8(prop::array::uniform3(0..3_u8)),
        triangles in prop::collection::vec(prop::array::uniform3(0..8_u32), 0..30),
        crease in 0.0..180.0,
    ) {
        let points = grid.map(|point| Vec3::from(point.map(f32::from)));
        let vec4s = points.map(|point| point.extend(1.0));
        let [positions, normals, tangents] = [(); 3].map(|()| points.to_vec());
        let builder = MeshBuilder::triangles(points)
            .indices(triangles.concat())
            .uvs(points.map(Vec3::truncate))
            .second_uvs(points.map(Vec3::truncate))
            .colors(vec4s)
            .tangents(vec4s)
            .joints((0..8).map(|vertex| [vertex; 4]))
            .weights(vec4s)
            .morph_targets([MorphTarget { positions, normals, tangents }]);
        let flat = make(builder.clone().flat());
        for (triangle, vertices) in flat.triangles().zip(corners(&flat)) {
            if let Some(normal) = area(triangle).try_normalize() {
                prop_assert!(vertices.iter().all(|&i| flat.normals()[i].abs_diff_eq(normal, 1e-6)));
            }
        }
        for mesh in [flat, make(builder.clone().smooth()), make(builder.crease(deg(crease)))] {
            for (&i, original) in mesh.indices().iter().zip(triangles.concat()) {
                prop_assert_eq!(u32::from(mesh.joints()[i as usize][0]), original);
            }
            let MorphTarget { positions, normals, tangents } = &mesh.morph_targets()[0];
            prop_assert_eq!([positions, normals, tangents], [mesh.positions(); 3]);
            for (i, &at) in mesh.positions().iter().enumerate() {
                prop_assert!(mesh.normals()[i].is_normalized());
                prop_assert_eq!(at, points[usize::from(mesh.joints()[i][0])]);
                prop_assert_eq!([mesh.uvs()[i], mesh.second_uvs()[i]], [at.truncate(); 2]);
                prop_assert_eq!([mesh.tangents()[i], mesh.weights()[i]], [at.extend(1.0); 2]);
                prop_assert_eq!(mesh.colors()[i], Color::linear(at.x, at.y, at.z));
            }
        }
    }
}
