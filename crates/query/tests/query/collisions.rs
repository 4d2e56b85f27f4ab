//! Collisions with known answers.

use pleach_graph::Node;
use pleach_math::{Aabb, DVec3, Vec3, deg};
use pleach_mesh::{Cube, IntoMesh, MeshBuilder, Sphere, Torus};
use pleach_query::Queries;

use crate::{Outcome, assert_at, assert_near, cube, scene_of};

fn touch(a: Node, b: Node) -> bool {
    let (mut scene, [a, b]) = scene_of([a, b]);
    let view = scene.update();
    let mut queries = Queries::new();
    let touches = queries.touches(view, a, b).unwrap();
    assert_eq!(queries.touches(view, b, a).unwrap(), touches);
    assert_eq!(queries.touching_pairs(view, |_, _| true).len(), usize::from(touches));
    touches
}

#[test]
fn cubes_that_rest_on_each_other_touch_at_any_size_and_place() {
    for (size, place) in [(1.0, 0.0), (1e-12, 0.0), (1e12, 0.0), (1.0, 4.5e12)] {
        let at = |x: f64| cube([place + x * size, 0.0, 0.0]).scale(size as f32);
        assert!(touch(at(0.0), at(1.0)));
        assert!(touch(at(0.0), at(0.0)));
        assert!(!touch(at(0.0), at(1.01)));
    }
    let tilted = |x: f64| Node::rotation(deg(37.0), [1.0, 2.0, 3.0]).child(cube([x, 0.3, 0.0]));
    assert!(touch(tilted(0.0), tilted(1.0)));
    assert!(!touch(tilted(0.0), tilted(1.0001)));
}

#[test]
fn a_closed_mesh_is_solid_and_an_open_one_is_not() -> Outcome {
    let pebble = || cube(DVec3::ZERO).scale(0.1);
    assert!(touch(cube(DVec3::ZERO), pebble()));
    assert!(touch(Node::mesh(Sphere::default()).scale([1.0, -2.0, 1.0]), pebble()));
    assert!(!touch(Node::mesh(Torus::default()), pebble()));
    let lidless = Cube::new(1.0).into_mesh()?.triangles().skip(2).flatten().collect::<Vec<_>>();
    assert!(!touch(Node::mesh(MeshBuilder::triangles(lidless)), pebble()));

    let dots = |last: f32| Node::mesh(MeshBuilder::points([Vec3::X * -3.0, Vec3::X * last]));
    assert!(touch(cube(DVec3::ZERO), dots(0.0)));
    assert!(!touch(cube(DVec3::ZERO), dots(3.0)));
    Ok(())
}

#[test]
fn collapsed_meshes_are_the_points_lines_and_planes_that_they_look_like() {
    for scale in [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]] {
        let collapsed = |y: f64| cube([0.0, y, 0.0]).scale(scale);
        assert!(touch(cube(DVec3::ZERO), collapsed(0.25)));
        assert!(touch(collapsed(0.0), collapsed(0.0)));
        assert!(!touch(collapsed(0.0), collapsed(0.01)));
    }
}

#[test]
fn separation_names_the_closest_points_of_two_subtrees() -> Outcome {
    let diamond = cube([0.0, 0.0, 0.0]).rotate(deg(45.0), Vec3::Z).name("diamond");
    let arm = Node::scaling([-2.0, 1.0, 1.0]).children([cube([3.0, 0.0, 0.0]), diamond]);
    let dot = Node::mesh(MeshBuilder::points([[4.0, 0.0, 0.25]]));
    let nearer_but_hidden = cube([2.0, 0.0, 0.0]).hidden();
    let (mut scene, [arm, dot, empty]) = scene_of([arm, dot.child(nearer_but_hidden), Node::new()]);
    let view = scene.update();
    let mut queries = Queries::new();
    let gap = queries.separation(view, arm, dot)?.unwrap();
    assert_near(gap.distance, 4.0 - 2_f64.sqrt());
    assert_at(gap.points[0], [2_f64.sqrt(), 0.0, 0.25]);
    assert_at(gap.points[1], [4.0, 0.0, 0.25]);
    assert_eq!(view.path(gap.paths[0])?.node().name(), Some("diamond"));
    assert_eq!(queries.separation(view, arm, empty)?, None);

    scene.remove(dot)?;
    assert!(queries.touches(scene.update(), arm, dot).is_err());
    Ok(())
}

#[test]
fn boxes_and_spheres_touch_meshes_and_not_their_bounds() {
    let (mut scene, _) = scene_of([Node::mesh(Torus::new(3.0, 1.0))]);
    let view = scene.update();
    let mut queries = Queries::new();
    let in_the_tube = DVec3::X * 2.0;
    for (center, size, count) in [
        (DVec3::ZERO, 0.6, 0),
        (DVec3::ZERO, 1.1, 1),
        (in_the_tube, 0.0, 1),
        (in_the_tube, 0.1, 1),
        (in_the_tube, 1e300, 1),
        (in_the_tube, f64::INFINITY, 1),
        (in_the_tube, -1.0, 0),
        (in_the_tube, f64::NAN, 0),
        (DVec3::NAN, 1.0, 0),
    ] {
        assert_eq!(queries.touching_sphere(view, center, size).len(), count, "{center} {size}");
        let bounds = Aabb::around(center, DVec3::splat(size));
        assert_eq!(queries.touching_box(view, bounds).len(), count, "{center} {size}");
    }
}

#[test]
fn the_filter_chooses_among_touching_pairs() -> Outcome {
    let (mut scene, [a, b, c]) = scene_of([0.0, 0.8, 1.6].map(|x| cube([x, 0.0, 0.0])));
    let view = scene.update();
    let mut queries = Queries::new();
    let [a, b, c] = [view.path(a)?.id(), view.path(b)?.id(), view.path(c)?.id()];
    assert_eq!(queries.touching_pairs(view, |_, _| true), [[a, b], [b, c]]);
    assert_eq!(queries.touching_pairs(view, |first, _| first.id() != a), [[b, c]]);
    Ok(())
}

#[test]
fn parts_that_are_closed_only_together_are_solid() -> Outcome {
    let pebble = || cube(DVec3::ZERO).scale(0.1);
    assert!(touch(crate::cube_of_parts(6)?, pebble()));
    assert!(!touch(crate::cube_of_parts(5)?, pebble()));
    let (mut scene, _) = scene_of([crate::cube_of_parts(6)?]);
    assert_eq!(Queries::new().touching_sphere(scene.update(), DVec3::ZERO, 0.1).len(), 1);

    let inward =
        Cube::new(0.5).into_mesh()?.triangles().flat_map(|[a, b, c]| [a, c, b]).collect::<Vec<_>>();
    let walls = [Cube::new(2.0).into_mesh()?, MeshBuilder::triangles(inward).into_mesh()?];
    assert!(!touch(Node::parts(walls.clone()), pebble()));
    assert!(touch(Node::parts(walls), pebble().translate([0.6, 0.0, 0.0])));
    Ok(())
}
