//! One mesh at many places, and meshes that change.

use pleach_graph::{Instances, Node, ViewState};
use pleach_math::{Aabb, Camera, DVec3, Vec3};
use pleach_mesh::{Cube, HeightField};
use pleach_query::{Pick, Queries};

use crate::{Outcome, assert_at, assert_near, cube, down, scene_of};

fn cubes(positions: impl IntoIterator<Item = Vec3>) -> Instances {
    Instances::new(Cube::new(1.0), positions).unwrap()
}

#[test]
fn a_pick_finds_the_nearest_instance_and_follows_new_ones() -> Outcome {
    let positions = [Vec3::ZERO, Vec3::NAN, Vec3::Z * 4.0, Vec3::Z * 2.0, Vec3::X * 3.0];
    let field = cubes(positions).sizes([1.0, 1.0, 2.0, 1.0, 1.0]);
    let (mut scene, [node, _]) =
        scene_of([Node::instances(field).translate(Vec3::Y), cube([9.0; 3])]);
    let mut queries = Queries::new();
    let hit = queries.pick(scene.update(), down([0.1, 1.2, 20.0])).unwrap();
    assert_eq!((hit.path, hit.instance), (scene.path(node)?.id(), Some(2)));
    assert_at(hit.point, [0.1, 1.2, 5.0]);
    assert_at(hit.normal, DVec3::Z);
    assert!(queries.pick(scene.update(), down([2.0, 1.0, 20.0])).is_none());
    assert_eq!(queries.pick(scene.update(), down([9.0, 9.0, 20.0])).unwrap().instance, None);

    let state =
        ViewState::new(Camera::looking_at([3.0, 1.0, 9.0], [3.0, 1.0, 0.0], Vec3::Y), [64, 64]);
    let mut middle =
        |view: pleach_graph::View<'_>| queries.pick(view, Pick::pixel(&state, [32.0; 2]));
    assert_eq!(middle(scene.update()).unwrap().instance, Some(4));
    scene.edit(node)?.set_instances(cubes([Vec3::X * 3.0]))?;
    assert_eq!(middle(scene.update()).unwrap().instance, Some(0));
    Ok(())
}

#[test]
fn collisions_are_with_the_instances_and_not_the_gaps_between_them() -> Outcome {
    let posts = Node::instances(cubes([Vec3::X * -3.0, Vec3::X * 3.0, Vec3::X * 3.5]));
    let (mut scene, [posts, probe]) = scene_of([posts, cube(DVec3::ZERO)]);
    let mut queries = Queries::new();
    assert_near(queries.separation(scene.update(), posts, probe)?.unwrap().distance, 2.0);
    assert!(queries.touching_pairs(scene.update(), |_, _| true).is_empty());
    scene.edit(probe)?.set_translation([3.2, 0.5, 0.0])?;
    assert!(queries.touches(scene.update(), posts, probe)?);
    assert_eq!(queries.touching_pairs(scene.update(), |_, _| true).len(), 1);
    let region = Aabb::from_iter([[3.1, -0.6, 0.0], [3.4, -0.4, 0.1]].map(DVec3::from));
    assert_eq!(queries.touching_box(scene.update(), region), [scene.path(posts)?.id()]);
    Ok(())
}

#[test]
fn picks_follow_a_dynamic_mesh_and_fall_through_its_holes() -> Outcome {
    let (mut scene, [node]) = scene_of([Node::new()]);
    let mut queries = Queries::new();
    for height in [1.0, 5.0, -2.0] {
        let heights = |x: f32, _| if x < -0.9 { f32::NAN } else { height };
        let field = HeightField::from_fn([5, 5], -1.0..=1.0, -1.0..=1.0, heights);
        scene.edit(node)?.set_mesh(field.dynamic())?;
        let mut drop_at = |x: f64| queries.pick(scene.update(), down([x, 0.1, 9.0]));
        assert_near(drop_at(0.3).unwrap().point.z, height.into());
        assert!(drop_at(-0.7).is_none());
    }
    Ok(())
}
