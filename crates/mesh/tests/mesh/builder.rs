//! Meshes from the caller's vertices: what is kept, what is refused, and which are equal.

use std::hash::{BuildHasher, RandomState};

use pleach_math::{Color, Vec2, Vec3, Vec4, deg};
use pleach_mesh::{Cube, CustomAttribute, Mesh, MeshBuilder, MorphTarget, Topology};

use crate::{make, refusal};

fn triangle() -> MeshBuilder {
    MeshBuilder::triangles(Vec3::AXES)
}

#[test]
fn lines_and_points_get_indices_and_no_normals() {
    let cases: [(_, _, &[u32]); 7] = [
        (MeshBuilder::points(Vec3::AXES), Topology::Points, &[0, 1, 2]),
        (MeshBuilder::lines(Vec3::AXES).indices([2, 0]), Topology::Lines, &[2, 0]),
        (MeshBuilder::line_strip(Vec3::AXES), Topology::Lines, &[0, 1, 1, 2]),
        (MeshBuilder::line_strip([Vec3::X]), Topology::Lines, &[]),
        (MeshBuilder::line_loop(Vec3::AXES).smooth(), Topology::Lines, &[0, 1, 1, 2, 2, 0]),
        (
            MeshBuilder::line_loop(Vec3::AXES).indices([2, 1, 0]),
            Topology::Lines,
            &[2, 1, 1, 0, 0, 2],
        ),
        (MeshBuilder::line_loop([Vec3::X, Vec3::Y]), Topology::Lines, &[0, 1]),
    ];
    for (builder, topology, indices) in cases {
        let mesh = make(builder);
        assert_eq!((mesh.topology(), mesh.indices()), (topology, indices));
        assert!(mesh.normals().is_empty() && mesh.triangle_count() == 0 && !mesh.is_closed());
    }
}

#[test]
fn a_mesh_may_be_empty() {
    let mesh = make(MeshBuilder::triangles([Vec3::ZERO; 0]).crease(deg(30.0)));
    assert!(mesh.bounds().is_empty() && !mesh.is_closed());
    assert_eq!(mesh.signed_volume(), 0.0);
}

#[test]
fn vectors_are_moved_into_the_mesh() {
    let (positions, normals, indices) = (Vec3::AXES.repeat(11), vec![[1.0; 3]; 33], vec![0, 1, 2]);
    let given = [positions.as_ptr().addr(), normals.as_ptr().addr(), indices.as_ptr().addr()];
    let mesh = make(MeshBuilder::triangles(positions).normals(normals).indices(indices));
    let (positions, normals, indices) = (mesh.positions(), mesh.normals(), mesh.indices());
    assert_eq!(
        [positions.as_ptr().addr(), normals.as_ptr().addr(), indices.as_ptr().addr()],
        given
    );
}

#[test]
fn bad_data_is_named() {
    let short = MorphTarget { normals: vec![Vec3::X; 2], ..MorphTarget::default() };
    let messages = [
        refusal(triangle().indices([0, 1, 3])),
        refusal(triangle().indices([0, 1])),
        refusal(MeshBuilder::lines(Vec3::AXES)),
        refusal(MeshBuilder::lines([Vec3::X, Vec3::INFINITY])),
        refusal(triangle().uvs([Vec2::X, Vec2::Y, Vec2::NAN])),
        refusal(triangle().colors([Vec4::ONE; 4])),
        refusal(triangle().joints([[0; 4]; 3])),
        refusal(triangle().morph_targets([MorphTarget::default(), short])),
        refusal(triangle().crease(deg(f64::NAN))),
    ];
    let expected = [
        "indices[2] is 3, but there are 3 vertices",
        "the number of indices must be a multiple of 3, not 2",
        "the number of positions must be a multiple of 2, not 3",
        "positions[1] is not finite",
        "uvs[2] is not finite",
        "there are 4 colors for 3 vertices",
        "there are 0 weights for 3 vertices",
        "there are 2 morph_targets[1].normals for 3 vertices",
        "the mesh's crease must be 0 degrees or more, not NaN",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn meshes_are_equal_when_their_content_is() {
    let variants = || {
        [
            triangle(),
            triangle().name("sail"),
            triangle().two_sided(true),
            triangle().indices([1, 2, 0]),
            triangle().uvs([Vec2::X; 3]),
            triangle().second_uvs([Vec2::X; 3]),
            triangle().morph_targets([MorphTarget::default()]),
            MeshBuilder::points(Vec3::AXES),
        ]
        .map(make)
    };
    let hasher = RandomState::new();
    for (i, a) in variants().iter().enumerate() {
        for (j, b) in variants().iter().enumerate() {
            assert_eq!(a == b, i == j);
            assert_eq!(hasher.hash_one(a) == hasher.hash_one(b), i == j);
        }
    }
}

#[test]
fn a_clone_shares_its_data_across_threads() {
    let mesh = make(triangle());
    let clone: Mesh = std::thread::scope(|scope| scope.spawn(|| make(&mesh)).join().unwrap());
    assert!(std::ptr::eq(mesh.positions(), clone.positions()));
}

#[test]
fn a_missing_or_flipped_triangle_opens_a_solid() {
    let far_away = 1e6 * Vec3::ONE;
    let cube: Vec<_> =
        make(Cube::default()).triangles().flatten().map(|at| at + far_away).collect();
    let edited = |edit: fn(&mut Vec<Vec3>)| {
        let mut corners = cube.clone();
        edit(&mut corners);
        make(MeshBuilder::triangles(corners))
    };
    assert!(!edited(|corners| corners.truncate(33)).is_closed());
    assert!(!edited(|corners| corners.swap(0, 1)).is_closed());
    let inside_out = edited(|corners| corners.reverse());
    assert!(inside_out.is_closed());
    assert_eq!(inside_out.signed_volume(), -8.0);
}

/// The zeros are never touched, so they take no memory.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
#[test]
fn too_many_indices_are_refused_unread() {
    let points = MeshBuilder::points([Vec3::ZERO]).indices(vec![0; (1 << 30) + 1]);
    assert!(refusal(points).ends_with("and the limit is 1073741824"));
}

fn heat(values: &[f32]) -> CustomAttribute {
    CustomAttribute { name: "heat".into(), width: 1, values: values.into() }
}

#[test]
fn custom_attributes_stay_with_vertices_that_are_split() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let hinge = MeshBuilder::triangles(corners).indices([0, 1, 2, 0, 3, 1]);
    let mesh = make(hinge.custom_attributes([heat(&[0.0, 1.0, 2.0, 3.0])]));
    let expected = mesh.positions().iter().map(|at| at.dot(Vec3::new(1.0, 2.0, 3.0)));
    assert_eq!(mesh.positions().len(), 6);
    assert_eq!(mesh.custom_attributes(), [heat(&Vec::from_iter(expected))]);
}

#[test]
fn custom_attributes_must_fit_and_tell_meshes_apart() {
    let with = |all: &[CustomAttribute]| triangle().custom_attributes(all.to_vec());
    assert!(refusal(with(&[heat(&[0.0; 2])])).contains("one value for each vertex"));
    assert!(refusal(with(&[heat(&[0.0; 3]), heat(&[1.0; 3])])).contains("given twice"));
    assert!(refusal(with(&[CustomAttribute { width: 0, ..heat(&[]) }])).contains("from 1 to 4"));
    assert_ne!(make(with(&[heat(&[f32::NAN; 3])])), make(with(&[heat(&[0.0; 3])])));
    assert_ne!(make(triangle().metadata("{}")), make(triangle()));
}

#[test]
fn a_repair_mends_all_but_positions() {
    let normal = Vec3::ONE.normalize();
    let mut damaged = (triangle().normals([Vec3::NAN, normal, Vec3::INFINITY]))
        .uvs([Vec2::ONE, Vec2::NAN, Vec2::ONE])
        .colors([Vec4::NAN; 3])
        .tangents([Vec4::ONE, Vec4::ONE, Vec4::NAN]);
    let repairs = damaged.repair();
    assert_eq!([repairs.normals, repairs.uvs, repairs.colors, repairs.tangents], [2, 1, 3, 1]);
    let mesh = make(damaged);
    assert!(mesh.normals().iter().all(|it| it.abs_diff_eq(normal, 1e-6)));
    assert_eq!(mesh.uvs(), [Vec2::ONE, Vec2::ZERO, Vec2::ONE]);
    assert_eq!(mesh.colors(), [Color::WHITE; 3]);
    assert!(mesh.tangents().is_empty());

    let mut lost = MeshBuilder::lines([Vec3::NAN; 2]);
    lost.repair();
    assert_eq!(refusal(lost), "positions[0] is not finite");
}
