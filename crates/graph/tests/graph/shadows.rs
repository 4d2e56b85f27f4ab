//! The shadow passes of a draw list.

use pleach_graph::{DrawList, Light, MAX_SHADOW_LIGHTS, MAX_SHADOW_PASSES, Material, Node, Scene};
use pleach_math::{Camera, Color, DVec2, DVec3, Vec3, deg};
use pleach_mesh::{Cube, Plane};

use crate::seen_from;

/// A wall through the origin, and a light that shines at it from (30, 0, 30).
fn wall(side: f32, light: Light) -> Scene {
    let mut scene = Scene::new();
    let light = Node::light(light.shadows()).translate([30.0, 0.0, 30.0]);
    // A lone plane would need no maps.
    let ridge = Node::mesh(Cube::sized([side, side, 0.01])).rotate(deg(0.01), Vec3::X);
    let nodes =
        [Node::mesh(Plane::new(side, side)).child(ridge), light.facing([-1.0, 0.0, -1.0], Vec3::Y)];
    scene.add_all(scene.root(), nodes).unwrap();
    scene
}

/// Where a point of the world is in the first map, in texels from its middle.
fn texel_of(list: &DrawList, point: DVec3) -> DVec2 {
    let clip = list.shadows[0].matrix.project_point3((point - list.camera.position).as_vec3());
    clip.truncate().as_dvec2() * f64::from(list.shadow_map_size) / 2.0
}

#[test]
fn what_is_out_of_sight_casts_if_it_is_lit_and_in_the_way() {
    for light in [Light::directional(), Light::spot(deg(40.0), deg(60.0))] {
        let mut scene = wall(4.0, light);
        let cube = |at: [f64; 3]| Node::mesh(Cube::default()).translate(at);
        let lamp = cube([25.0, 0.0, 25.0]).material(Material::unlit(Color::WHITE));
        let others = [[20.0, 0.0, 20.0], [20.0, 30.0, 20.0], [-40.0, 0.0, -40.0]].map(cube);
        scene.add_all(scene.root(), others.into_iter().chain([lamp])).unwrap();
        let mut state = seen_from(10.0);
        let list = scene.update().draw_list(&mut state).unwrap();
        assert_eq!((list.instances.len(), list.shadows.len()), (2, 1));
        let casters = list.shadows[0].casters.batches.iter().map(|batch| batch.instances.len());
        assert_eq!(casters.sum::<usize>(), 3);
        let height = texel_of(list, DVec3::Y * 2.0).distance(texel_of(list, DVec3::Y * -2.0));
        assert!((0.75..1.0).contains(&(height / f64::from(list.shadow_map_size))), "{height}");
    }
}

#[test]
fn texels_keep_their_place_in_the_world_as_the_camera_moves() {
    let mut scene = wall(500.0, Light::directional());
    let mut state = seen_from(10.0);
    let places = [0.0, 0.013, 0.37, 2.9].map(|x| {
        state.set_camera(Camera { position: DVec3::new(x, x, 10.0), ..*state.camera() });
        texel_of(scene.update().draw_list(&mut state).unwrap(), DVec3::ZERO)
    });
    assert!(places[0].distance(places[3]) > 10.0);
    for shift in places.map(|place| place - places[0]) {
        assert!(shift.abs_diff_eq(shift.round(), 1e-3), "{shift}");
    }
}

#[test]
fn a_deep_view_gets_finer_maps_near_the_camera_within_the_limits() {
    let mut scene = wall(400.0, Light::directional());
    let mut state = seen_from(1.0);
    state.set_camera(Camera::looking_at([0.0, -5.0, 1.0], Vec3::ZERO, Vec3::Z));
    let list = scene.update().draw_list(&mut state).unwrap();
    assert!((4..=5).contains(&list.shadows.len()), "{}", list.shadows.len());
    assert!(list.shadows.is_sorted_by(|fine, coarse| fine.texel < coarse.texel / 2.0));
    scene.add_all(scene.root(), [Light::point().shadows(); 9].map(Node::light)).unwrap();
    let list = scene.update().draw_list(&mut state).unwrap();
    assert!(list.shadows.len() <= MAX_SHADOW_PASSES);
    assert_eq!(list.shadows.chunk_by(|a, b| a.light == b.light).count(), MAX_SHADOW_LIGHTS);
    assert_eq!(state.light_warnings(), [pleach_graph::LightWarning::TooManyShadows(10)]);
}
