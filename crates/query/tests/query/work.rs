//! How much work queries do, and what they keep.

use pleach_graph::{Billboard, Control, Node, NodeId, Scene};
use pleach_math::DVec3;
use pleach_mesh::{Cube, IntoMesh, MeshBuilder, Plane, Sphere};
use pleach_query::{Pick, Queries};

use crate::pixels::looking_from;
use crate::{Outcome, cube, down, scene_of};

const SIDE: usize = 100;

/// A square of cubes in the XY plane, with gaps between them.
fn grid(corner: DVec3) -> (Scene, Vec<NodeId>) {
    let mut scene = Scene::new();
    let mesh = Cube::new(1.0).into_mesh().unwrap();
    let place = |i: usize| corner + DVec3::new((i % SIDE) as f64, (i / SIDE) as f64, 0.0) * 2.0;
    let add = |i| scene.add(scene.root(), Node::mesh(&mesh).translate(place(i))).unwrap();
    let nodes = (0..SIDE * SIDE).map(add).collect();
    (scene, nodes)
}

#[test]
fn hovering_over_a_moving_scene_builds_no_tree() -> Outcome {
    let (mut scene, _) = grid(DVec3::ZERO);
    let mut queries = Queries::new();
    for frame in 0..1000 {
        scene.edit(scene.root())?.set_translation([0.0, 0.0, -f64::from(frame)])?;
        let hit = queries.pick(scene.update(), down([100.0, 100.0, 1.0])).unwrap();
        assert_eq!(hit.distance, f64::from(frame) + 0.5);
    }
    let stats = queries.stats();
    assert_eq!((stats.paths_indexed, stats.parts_searched, stats.meshes), (0, 1000, 1));
    assert!(stats.paths_scanned <= 1000 * 3 * 64, "{stats:?}");
    Ok(())
}

#[test]
fn a_scene_at_rest_is_indexed_once_and_an_edit_spoils_one_block() -> Outcome {
    let (mut scene, nodes) = grid(DVec3::ZERO);
    let mut queries = Queries::new();
    for _ in 0..2000 {
        queries.pick(scene.update(), down([100.0, 100.0, 1.0]));
    }
    let before = queries.stats();
    scene.edit(nodes[7])?.set_translation([100.0, 100.0, 5.0])?;
    assert_eq!(queries.pick_all(scene.update(), down([100.0, 100.0, 9.0])).len(), 2);
    assert_eq!(queries.stats().paths_indexed, SIDE * SIDE);
    assert!(queries.stats().paths_scanned - before.paths_scanned <= 64);
    Ok(())
}

#[test]
fn only_neighbours_are_tested_for_touching_however_far_out() -> Outcome {
    let (mut scene, nodes) = grid(DVec3::splat(1e13));
    scene.edit(nodes[0])?.set_translation(DVec3::ZERO)?;
    scene.edit(nodes[1])?.set_translation(DVec3::splat(1e13) + DVec3::X * 4.5)?;
    let mut candidates = 0;
    let pairs = Queries::new().touching_pairs(scene.update(), |_, _| {
        candidates += 1;
        true
    });
    assert_eq!((pairs.len(), candidates), (1, 1));
    Ok(())
}

#[test]
fn a_mesh_is_prepared_when_first_met_and_forgotten_when_it_goes() -> Outcome {
    let ball = |z: f64| Node::mesh(Sphere::default().slices(128)).translate([0.0, 0.0, z]);
    let (mut scene, [first, second, _]) = scene_of([ball(-2.0), ball(-4.0), cube([9.0, 0.0, 0.0])]);
    let mut queries = Queries::new();
    for (left, node) in [(2, Some(first)), (1, Some(second)), (0, None)] {
        assert_eq!(queries.pick_all(scene.update(), down([0.1, 0.1, 0.0])).len(), left);
        assert_eq!(queries.stats().meshes, left.min(1));
        node.map(|node| scene.remove(node)).transpose()?;
    }
    Ok(())
}

#[test]
fn two_nodes_of_many_parts_look_at_each_part_once() -> Outcome {
    let comb = |y: f32| {
        let tooth = |x: f32| MeshBuilder::lines([[x, y, 0.0], [x, y + 1.0 + x / 100.0, 0.0]]);
        Node::parts((0..100u8).map(|x| tooth(x.into()).into_mesh().unwrap()))
    };
    let (mut scene, [a, b]) = scene_of([comb(0.0), comb(3.0)]);
    let mut queries = Queries::new();
    let gap = queries.separation(scene.update(), a, b)?.unwrap();
    assert!((gap.distance - 1.01).abs() < 1e-6 && gap.points[0].x == 99.0, "{gap:?}");
    assert_eq!(queries.stats().parts_searched, 200);
    scene.edit(b)?.set_translation([0.0, -1.015, 0.0])?;
    assert!(queries.touches(scene.update(), a, b)?);
    Ok(())
}

#[test]
fn a_solid_touches_the_one_piece_of_many_that_is_inside_it() -> Outcome {
    // A dot in the ball's box and outside the ball, many dots far off, and a thread of many lines
    // that makes the box the worse place to look.
    let far = (2..50u8).map(|x| [[x.into(), 0.0, 0.0]; 2]);
    let thread = (0..200u8).map(|z| [z, z + 1].map(|z| [-0.45, -0.45, f32::from(z) / 1e3]));
    for thread_length in [1, 200] {
        for (last, is_inside) in [(0.2, true), (0.45, false)] {
            let lines =
                far.clone().chain(thread.clone().take(thread_length)).chain([[[last; 3]; 2]]);
            let dots = Node::mesh(MeshBuilder::lines(lines.flatten()));
            let (mut scene, [ball, dots]) = scene_of([Node::mesh(Sphere::default()), dots]);
            assert_eq!(Queries::new().touches(scene.update(), ball, dots)?, is_inside);
        }
    }
    Ok(())
}

#[test]
fn a_pick_among_levels_of_detail_that_end_in_billboards_scans_nothing() -> Outcome {
    let mut scene = Scene::new();
    let far = Node::mesh(Plane::default()).control(Control::Billboard(Billboard::Upright));
    let tree = scene.insert(Node::lod([20.0]).children([Node::mesh(Cube::new(1.0)), far]))?;
    let place = |nth: i32| Node::translation([nth % 50 * 2, nth / 50 * 2, 0]).child(&tree);
    scene.add_all(scene.root(), (0..2500).map(place))?;
    let state = looking_from([50.0, 50.0, 60.0]);
    let mut queries = Queries::new();
    let mut scanned_by_pick = || {
        let before = queries.stats().paths_scanned;
        let hit = queries.pick(scene.update(), Pick::pixel(&state, [100.0; 2])).unwrap();
        assert!((hit.distance - 60.0).abs() < 1e-6);
        queries.stats().paths_scanned - before
    };
    let scanned = Vec::from_iter((0..30).map(|_| scanned_by_pick()));
    assert!(scanned[0] >= 2500 && scanned[29] == 0, "{scanned:?}");
    Ok(())
}
