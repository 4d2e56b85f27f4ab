//! Picking with rays.

use pleach_graph::{Node, Occurrence, Skin, Switch};
use pleach_math::{DVec3, HalfSpace, Ray, Transform, Vec2, Vec3, Vec4, deg};
use pleach_mesh::{Cube, IntoMesh, MeshBuilder, MorphTarget, Pipe, Plane, Polygon, Sphere};
use pleach_query::{Element, Pick, Queries};

use crate::{Outcome, assert_at, assert_near, cube, down, ray, scene_of};

#[test]
fn distances_are_in_world_units_whatever_the_scale() -> Outcome {
    let (mut scene, [large, small]) =
        scene_of([cube([0.0, 0.0, -10.0]).scale(10.0), cube([0.0, 0.0, -2.0]).scale(0.1)]);
    let view = scene.update();
    let mut queries = Queries::new();
    let hits = queries.pick_all(view, down(DVec3::ZERO));
    let paths: Vec<_> = hits.iter().map(|hit| hit.path).collect();
    assert_eq!(paths, [view.path(small)?.id(), view.path(large)?.id()]);
    assert_near(hits[0].distance, 1.95);
    assert_near(hits[1].distance, 5.0);
    assert_eq!(queries.pick(view, down(DVec3::ZERO)), Some(hits[0]));

    assert_eq!(queries.pick_all(view, Pick::ray(down(DVec3::ZERO)).within(4.0)), hits[..1]);
    let not_small = |at: Occurrence<'_>| at.node().id() != small;
    assert_eq!(queries.pick(view, Pick::ray(down(DVec3::ZERO)).filter(&not_small)), Some(hits[1]));
    Ok(())
}

#[test]
fn a_hit_names_its_part_triangle_and_texture_coordinates() -> Outcome {
    let corners = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 2.0, 0.0], [0.0, 2.0, 0.0]];
    let square = MeshBuilder::triangles(corners).indices([0, 1, 2, 0, 2, 3]).uvs([
        [0.0, 1.0],
        [1.0, 1.0],
        [1.0, 0.0],
        [0.0, 0.0],
    ]);
    let (mut scene, _) =
        scene_of([Node::parts([Cube::new(0.1).into_mesh()?, square.into_mesh()?])]);
    let hit = Queries::new().pick(scene.update(), down([0.5, 1.5, 4.0])).unwrap();
    assert_eq!((hit.part, hit.element), (1, Element::Triangle(1)));
    assert_eq!(hit.uv, Some(Vec2::splat(0.25)));
    assert_at(hit.point, [0.5, 1.5, 0.0]);
    assert_at(hit.normal, DVec3::Z);
    Ok(())
}

#[test]
fn normals_point_outward_under_shear_and_mirrors() {
    for stretch in [2.0, -2.0] {
        let turned = cube(DVec3::ZERO).rotate(deg(45.0), Vec3::Z);
        let (mut scene, _) = scene_of([Node::scaling([stretch, 1.0, 1.0]).child(turned)]);
        let hit = Queries::new().pick(scene.update(), ray([0.5, 5.0, 0.0], DVec3::NEG_Y));
        assert_at(hit.unwrap().normal, [0.447214, 0.894427, 0.0]);
    }
}

#[test]
fn a_flattened_mesh_is_hit_and_a_collapsed_one_is_not() {
    let flat = cube([0.0, 0.0, -3.0]).scale([1.0, 1.0, 0.0]);
    let (mut scene, _) = scene_of([flat, cube([0.1, 0.2, -1.0]).scale(0.0)]);
    let hits = Queries::new().pick_all(scene.update(), down([0.1, 0.2, 0.0]));
    assert_eq!((hits.len(), hits[0].distance, hits[0].normal.abs()), (1, 3.0, DVec3::Z));
}

#[test]
fn no_ray_slips_through_the_edges_or_corners_of_a_sphere() -> Outcome {
    let sphere = Sphere::new(1.0).into_mesh()?;
    let squashed = Node::new().rotate(deg(33.0), [1.0, 2.0, 3.0]).scale([3.0, -0.5, 1.0]);
    for place in [Node::new(), squashed.translate([1e6, 2.0, 3.0])] {
        let (mut scene, [ball]) = scene_of([place.content(sphere.clone())]);
        let view = scene.update();
        let mut queries = Queries::new();
        let world = view.world(ball)?;
        for triangle in sphere.triangles() {
            let [a, b, c] = triangle.map(|corner| corner.as_dvec3());
            for target in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                for origin in [DVec3::ZERO, target * 3.0] {
                    let origin = world.point(origin);
                    let target = world.point(target);
                    let hit = queries.pick(view, ray(origin, target - origin));
                    assert_at(hit.expect("the ray slipped through").point, target);
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_ray_passes_through_the_notch_of_a_concave_polygon() {
    let outline = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 1.0], [0.0, 4.0]];
    let (mut scene, _) = scene_of([Node::mesh(Polygon::new(outline.map(|[x, y]| [x, y, 0.0])))]);
    let view = scene.update();
    let mut queries = Queries::new();
    assert!(queries.pick(view, down([2.0, 1.5, 1.0])).is_none());
    assert!(queries.pick(view, down([2.0, 0.5, 1.0])).is_some());
    assert!(queries.pick(view, down([4.0, 4.0, 1.0])).is_some());
}

#[test]
fn a_small_cube_at_neptune_is_hit_exactly() {
    let far = DVec3::new(4.5e12, -1e12, 3e11);
    let (mut scene, _) = scene_of([cube(far), cube(DVec3::ZERO).scale(1e9)]);
    let view = scene.update();
    let mut queries = Queries::new();
    let from = |x: f64| down(far + DVec3::new(x, 0.0, 10.0));
    for _ in 0..1000 {
        assert_eq!(queries.pick(view, from(0.49)).unwrap().distance, 9.5);
        assert!(queries.pick(view, from(0.51)).is_none());
    }
    assert!(queries.stats().paths_indexed > 0);
}

#[test]
fn rays_skip_what_is_hidden_inactive_or_coarse() -> Outcome {
    let at = |z: f64| cube([0.0, 0.0, -z]);
    let (mut scene, [_, switch, _]) = scene_of([
        Node::new().hidden().child(at(2.0)),
        Node::switch(Switch::Child(1)).children([at(4.0), at(6.0)]),
        Node::lod([10.0]).children([at(10.0), at(8.0)]),
    ]);
    let mut queries = Queries::new();
    let mut distances = |scene: &mut pleach_graph::Scene| -> Vec<f64> {
        queries.pick_all(scene.update(), down(DVec3::ZERO)).iter().map(|hit| hit.distance).collect()
    };
    assert_eq!(distances(&mut scene), [5.5, 9.5]);
    scene.edit(switch)?.set_switch(Switch::Child(0))?;
    assert_eq!(distances(&mut scene), [3.5, 9.5]);
    Ok(())
}

#[test]
fn rays_follow_a_skin() -> Outcome {
    let shape = Cube::new(1.0).into_mesh()?;
    let count = shape.positions().len();
    let skinned = MeshBuilder::triangles(shape.positions().to_vec())
        .indices(shape.indices().to_vec())
        .joints(vec![[0; 4]; count])
        .weights(vec![Vec4::X; count]);
    let (mut scene, [joint, body]) = scene_of([Node::new(), Node::mesh(skinned)]);
    let skin = Skin::new(&scene, scene.root(), [(joint, Transform::IDENTITY)])?;
    scene.edit(body)?.set_skin(skin)?;
    let mut queries = Queries::new();
    assert!(queries.pick(scene.update(), down([0.0, 0.0, 5.0])).is_some());

    scene.edit(joint)?.set_translation([3.0, 0.0, 0.0])?;
    for own_scale in [1.0, 0.0, -2.0] {
        scene.edit(body)?.set_scale(own_scale)?;
        let view = scene.update();
        let hit = queries.pick(view, down([3.0, 0.0, 5.0])).unwrap();
        assert_near(hit.distance, 4.5);
        assert_at(hit.normal, DVec3::Z);
        assert!(queries.pick(view, down([0.0, 0.0, 5.0])).is_none());
        assert_eq!(queries.touching_sphere(view, [3.0, 0.0, 0.0], 0.1).len(), 1);
        let state = crate::pixels::looking_from([3.0, 0.0, 5.0]);
        assert_near(queries.pick(view, Pick::pixel(&state, [100.0; 2])).unwrap().distance, 4.5);
    }
    Ok(())
}

#[test]
fn rays_follow_morph_weights() -> Outcome {
    let lift = MorphTarget { positions: vec![Vec3::Z; 3], ..MorphTarget::default() };
    let sail = MeshBuilder::triangles([-Vec3::X, Vec3::X, Vec3::Y]).morph_targets([lift]);
    let (mut scene, [sail]) = scene_of([Node::mesh(sail)]);
    let mut queries = Queries::new();
    for weight in [0.0, 2.0, 0.5] {
        scene.edit(sail)?.set_morph_weights(&[weight])?;
        let hit = queries.pick(scene.update(), down([0.0, 0.5, 5.0])).unwrap();
        assert_near(hit.point.z, weight.into());
    }
    Ok(())
}

#[test]
fn a_cut_solid_is_hit_on_its_cap() {
    let cut = |node: Node| node.sections(&[HalfSpace::new([0.0, 0.0, 0.25], DVec3::NEG_Z)]);
    let (mut scene, _) = scene_of([
        cut(cube(DVec3::ZERO)),
        cut(Node::mesh(Pipe::default()).translate([5.0, 0.0, 0.0])),
        cut(Node::new().child(Node::mesh(Plane::default()).translate([10.0, 0.0, 1.0]))),
    ]);
    let view = scene.update();
    let mut queries = Queries::new();
    for x in [0.0, 0.1, 5.4] {
        let hit = queries.pick(view, down([x, 0.0, 2.0])).unwrap();
        assert_eq!((hit.element, hit.distance, hit.normal), (Element::Cap, 1.75, DVec3::Z));
    }
    for x in [5.0, 10.0] {
        assert_eq!(queries.pick(view, down([x, 0.0, 2.0])), None);
    }
    assert_eq!(queries.pick(view, ray([-2.0, 0.0, 0.4], DVec3::X)), None);
    assert_eq!(queries.pick(view, ray([-2.0, 0.0, 0.2], DVec3::X)).unwrap().distance, 1.5);
    assert_eq!(queries.pick(view, ray(DVec3::ZERO, DVec3::Z)).unwrap().distance, 0.25);
}

#[test]
fn a_ray_hits_a_line_within_its_tolerance() {
    let (mut scene, _) = scene_of([Node::mesh(MeshBuilder::lines([-Vec3::X, Vec3::X]))]);
    let view = scene.update();
    let mut queries = Queries::new();
    let beside = Pick::ray(down([0.5, 0.1, 2.0]));
    assert_eq!(queries.pick(view, beside.tolerance(0.09)), None);
    assert_at(queries.pick(view, beside.tolerance(0.11)).unwrap().point, [0.5, 0.0, 0.0]);
}

#[test]
fn numbers_that_are_not_finite_hit_nothing_and_hide_nothing() {
    let overflowing = Node::scaling(1e30).child(cube([0.0, 1.0, 0.0]).scale(1e30));
    let (mut scene, _) = scene_of([overflowing, cube([0.0, 0.0, -2.0])]);
    let view = scene.update();
    let mut queries = Queries::new();
    assert_eq!(queries.pick(view, Ray { origin: DVec3::NAN, direction: DVec3::Z }), None);
    assert_eq!(queries.pick(view, Ray { origin: DVec3::ZERO, direction: DVec3::ZERO }), None);
    assert_eq!(queries.pick(view, Pick::ray(down(DVec3::ZERO)).within(f64::NAN)), None);
    assert_eq!(queries.pick(view, down(DVec3::ZERO)).unwrap().distance, 1.5);
    assert!(queries.touching_pairs(view, |_, _| true).is_empty());
}

#[test]
fn a_solid_of_several_parts_is_hit_on_its_cap() -> Outcome {
    let keep = [HalfSpace::new(Vec3::Z * 0.25, Vec3::NEG_Z)];
    let (mut scene, _) = scene_of([crate::cube_of_parts(6)?.sections(&keep)]);
    let hit = Queries::new().pick(scene.update(), down([0.1, 0.2, 2.0])).unwrap();
    assert_eq!((hit.element, hit.distance, hit.part), (Element::Cap, 1.75, 0));
    Ok(())
}

#[test]
fn a_plane_that_lies_on_a_face_leaves_it_to_be_hit_unless_its_solid_is_cut_away() {
    for pose in 0..20 {
        let turned = Node::rotation(deg(f64::from(pose) * 17.0), [1.0, 2.0, 3.0]);
        let stack = [cube([0.0, 0.0, -0.2]), cube([0.0, 0.0, 0.8])];
        let keep = [HalfSpace::new([0.0, 0.0, 0.3], Vec3::NEG_Z)];
        let (mut scene, [top]) = scene_of([turned.sections(&keep).children(stack)]);
        let view = scene.update();
        let top = view.occurrence(top).unwrap();
        let world = top.world();
        let eye = world.point(DVec3::new(0.1, 0.2, 2.0));
        let aim = world.point(DVec3::new(0.1, 0.2, 0.0));
        let hit = Queries::new().pick(view, ray(eye, aim - eye)).unwrap();
        assert!(matches!(hit.element, Element::Triangle(_)), "{hit:?}");
        assert_eq!(hit.path, top.children().next().unwrap().id());
        assert_near(hit.distance, 1.7);
    }
}
