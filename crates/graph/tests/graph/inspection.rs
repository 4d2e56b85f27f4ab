//! Isolation, exploded views and snapshots.

use pleach_graph::{Keep, Light, ScreenAnchor};
use pleach_math::deg;

use super::*;

/// The opacity of each instance that is drawn, by the names along its path.
fn drawn(scene: &mut Scene) -> Vec<(String, f32)> {
    let mut state = seen_from(100.0);
    let view = scene.update();
    let list = view.draw_list(&mut state).unwrap();
    let names = list.paths.iter().map(|&path| view.path(path).unwrap().to_string());
    let mut all = Vec::from_iter(names.zip(list.instances.iter().map(|own| own.color.a)));
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

fn opacities(scene: &mut Scene) -> Vec<f32> {
    drawn(scene).into_iter().map(|(_, opacity)| opacity).collect()
}

fn place(scene: &Scene, names: &str) -> DVec3 {
    scene.world(path(scene, names)).unwrap().translation
}

#[test]
fn one_occurrence_is_isolated_and_the_others_are_ghosted() -> Outcome {
    let mut scene = four_leaves();
    let leaf = path(&scene, "right/up/leaf");
    scene.isolate([leaf])?;
    assert_eq!(drawn(&mut scene), [("right/group/up/leaf".into(), 1.0)]);
    scene.extend_isolation(path(&scene, "left/down"))?;
    assert_eq!(drawn(&mut scene).len(), 2);

    scene.ghost_others([path(&scene, "left")], 0.25)?;
    assert_eq!(opacities(&mut scene), [1.0, 1.0, 0.25, 0.25]);
    assert!(scene.update().occurrence(leaf)?.is_ghost());
    assert!(scene.ghost_others([leaf], 2.0).is_err() && scene.has_isolation());
    assert_eq!(scene.without_poses(opacities), [1.0; 4]);
    assert_eq!(opacities(&mut scene), [1.0, 1.0, 0.25, 0.25]);
    Ok(())
}

#[test]
fn isolation_spares_lights_and_the_screen_but_not_an_ancestors_own_mesh() -> Outcome {
    let hand = cube().name("hand").opacity(0.5).child(cube().name("shape").hidden());
    let lamp = Node::light(Light::point()).name("lamp");
    let title = Node::on_screen(ScreenAnchor::TopLeft).child(cube().name("title"));
    let mut scene = scene_of(cube().name("arm").children([hand, lamp, title]));
    scene.isolate([path(&scene, "hand")])?;
    assert_eq!(drawn(&mut scene), [("arm/hand".into(), 0.5)]);
    for spared in ["lamp", "title"].map(|name| path(&scene, name)) {
        assert!(scene.update().occurrence(spared)?.is_visible());
    }
    Ok(())
}

#[test]
fn showing_all_ends_isolation_and_hiding_and_only_the_hiding_is_undone() -> Outcome {
    let mut scene = four_leaves();
    scene.hide([path(&scene, "left/up"), path(&scene, "right/up")])?;
    scene.isolate([path(&scene, "left")])?;
    assert_eq!(drawn(&mut scene).len(), 1);
    scene.record("Show all", Scene::show_all)?;
    assert_eq!(drawn(&mut scene).len(), 4);
    scene.undo()?;
    assert_eq!(drawn(&mut scene).len(), 2);
    Ok(())
}

#[test]
fn a_path_that_takes_a_gone_ones_place_is_neither_isolated_nor_exploded() -> Outcome {
    let mut scene = Scene::new();
    let parts = scene.add_all(scene.root(), [-1, 1].map(|x| cube().translate([x, 0, 0])))?;
    scene.explode(scene.root(), 1.0)?;
    scene.isolate([parts[1]])?;
    scene.remove(parts[1])?;
    let new = scene.add(scene.root(), cube())?;
    let at = scene.update().occurrence(new)?;
    assert!(!at.is_visible() && at.world().translation == DVec3::ZERO);
    Ok(())
}

#[test]
fn each_occurrence_of_a_shared_part_explodes_its_own_way_and_comes_back() -> Outcome {
    let mut scene = four_leaves();
    let outline = scene.outline().to_string();
    let leaves = ["left/up/leaf", "left/down/leaf", "right/up/leaf", "right/down/leaf"];
    let assembled = leaves.map(|leaf| place(&scene, leaf));
    for amount in [1.0, 0.5] {
        scene.explode(scene.root(), amount)?;
        // Before the update, and after it.
        for _ in 0..2 {
            assert_eq!(leaves.map(|it| place(&scene, it)), assembled.map(|at| at * (1.0 + amount)));
            scene.update();
        }
    }
    assert_eq!(scene.without_poses(|scene| place(scene, leaves[0])), assembled[0]);
    assert!(scene.explode(scene.root(), f64::NAN).is_err() && scene.is_exploded());
    scene.explode(scene.root(), 0.0)?;
    scene.update();
    assert_eq!(leaves.map(|leaf| place(&scene, leaf)), assembled);
    assert_eq!(scene.outline().to_string(), outline);
    Ok(())
}

#[test]
fn exploded_parts_are_culled_where_they_are_and_turn_with_their_parents() -> Outcome {
    let mut scene = four_leaves();
    scene.explode(scene.root(), 9.0)?;
    let camera = Camera::looking_at([30.0, 10.0, 5.0], [30.0, 10.0, 0.0], Vec3::Y);
    let leaf = path(&scene, "right/up/leaf");
    assert_eq!(scene.update().cull(&mut ViewState::new(camera, [9, 9]))?, [leaf]);

    let right = scene.find(scene.root(), "right")?;
    scene.edit(right)?.set_rotation(deg(90.0), Vec3::Z)?;
    scene.update();
    assert_at(place(&scene, "right/up/leaf"), [20.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn a_move_that_keeps_the_world_transform_keeps_the_assembled_one() -> Outcome {
    let mut scene = Scene::new();
    let parts = scene.add_all(scene.root(), [-1, 1].map(|x| cube().translate([x, 0, 0])))?;
    scene.explode(scene.root(), 3.0)?;
    scene.update();
    scene.move_to(parts[0], parts[1], Keep::World)?;
    scene.assemble();
    assert_at(scene.world(parts[0])?.translation, [-1.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn a_snapshot_and_its_scene_are_edited_apart() -> Outcome {
    let mut scene = four_leaves();
    scene.hide([path(&scene, "left/up")])?;
    let before = drawn(&mut scene);
    let mut snapshot = scene.snapshot();
    scene.remove(scene.find(scene.root(), "left")?)?;
    assert_eq!(drawn(&mut snapshot), before);
    snapshot.add(snapshot.find(snapshot.root(), "group")?, cube())?;
    assert_eq!((drawn(&mut snapshot).len(), drawn(&mut scene).len()), (5, 2));
    Ok(())
}
