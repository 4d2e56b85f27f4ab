//! Cost grows with the change, not with the scene: counts of rows and of allocations.

use pleach_graph::{Node, NodeId, Particle, Result, Scene, UpdateStats};
use pleach_math::{Color, Vec3, deg};

use crate::{Outcome, cube, seen_from};

/// Siblings under the root, each a hinge or a plain node that holds one shared arm of two paths.
fn crowd(count: usize) -> Result<(Scene, Vec<NodeId>)> {
    let mut scene = Scene::new();
    let arm = scene.insert(cube().child(cube().translate(Vec3::Y).opacity(0.5)))?;
    let member = |index: usize| {
        let node = if index.is_multiple_of(2) { Node::new() } else { Node::hinge(Vec3::Y) };
        node.translate([(index % 100) as f64, 0.0, -((index / 100) as f64)]).child(&arm)
    };
    let members = scene.add_all(scene.root(), (0..count).map(member))?;
    scene.update();
    Ok((scene, members))
}

fn pose(scene: &mut Scene, members: &[NodeId], frame: usize) -> Outcome {
    let angle = deg(frame as f64 + 1.0);
    members.iter().enumerate().try_for_each(|(index, &member)| match index % 2 {
        0 => scene.edit(member)?.set_rotation(angle, Vec3::Y).map(drop),
        _ => scene.edit(member)?.set_angle(angle).map(drop),
    })
}

/// The rows that were moved, restyled and restructured.
fn rows(scene: &mut Scene) -> [usize; 3] {
    let UpdateStats { moved, restyled, restructured, .. } = scene.update().stats();
    [moved, restyled, restructured]
}

#[test]
fn an_edit_touches_the_same_rows_in_a_large_scene_as_in_a_small_one() -> Outcome {
    for count in [2_000, 100_000] {
        let (mut scene, members) = crowd(count)?;
        let middle = members[count / 2];
        pose(&mut scene, &members[500..600], 0)?;
        assert_eq!(rows(&mut scene), [300, 0, 0]);
        scene.edit(middle)?.set_color(Color::RED)?;
        assert_eq!(rows(&mut scene), [0, 3, 0]);
        let arm = scene.path(middle)?.children().next().unwrap().id();
        scene.edit_path(arm)?.set_visible(false)?;
        assert_eq!(rows(&mut scene), [0, 2, 0]);
        scene.remove(middle)?;
        assert_eq!(rows(&mut scene), [0, 0, 3]);
    }
    Ok(())
}

#[test]
fn nothing_is_done_again_until_something_changes() -> Outcome {
    let (mut scene, members) = crowd(100)?;
    let mut state = seen_from(20.0);
    pose(&mut scene, &members, 0)?;
    let first = scene.update().draw_list(&mut state)?.revision;
    pose(&mut scene, &members, 0)?;
    state.set_camera(*state.camera());
    assert_eq!(scene.update().stats(), UpdateStats::default());
    assert_eq!(scene.update().draw_list(&mut state)?.revision, first);

    state.set_size([300, 200]);
    let resized = scene.update().draw_list(&mut state)?.revision;
    pose(&mut scene, &members, 1)?;
    let moved = scene.update().draw_list(&mut state)?.revision;
    assert!(first != resized && resized != moved);
    Ok(())
}

#[test]
fn a_steady_frame_allocates_nothing() -> Outcome {
    for (posed, moved, threaded) in [(20, 60, false), (6_000, 18_001, false), (6_000, 18_001, true)]
    {
        let (mut scene, members) = crowd(6_000)?;
        let mut state = seen_from(500.0);
        scene.set_threaded(threaded);
        let mut draw = |frame| -> Outcome {
            pose(&mut scene, &members[..posed], frame)?;
            assert_eq!(scene.update().draw_list(&mut state)?.instances.len(), 12_000);
            assert_eq!(state.stats().update.moved, moved);
            Ok(())
        };
        let counted = |frame| allocation_counter::measure(|| draw(frame).unwrap()).count_total;
        let counts: Vec<u64> = (0..12).map(counted).collect();
        // Helper threads are started in the first frame that finds them free of other tests.
        let allocating = counts[4..].iter().filter(|&&count| count > 0).count();
        assert!(counts[0] > 0 && allocating <= usize::from(threaded), "{counts:?}");
    }
    Ok(())
}

#[test]
fn replacing_shared_particles_allocates_nothing() -> Outcome {
    let mut scene = Scene::new();
    let smoke = scene.insert(Node::new())?;
    scene.add_all(scene.root(), [&smoke; 100])?;
    let puffs = [Particle { position: Vec3::ZERO, size: 1.0, color: Color::RED }; 10];
    let mut replace = || assert!(scene.edit(&smoke).unwrap().set_particles(&puffs).is_ok());
    replace();
    assert_eq!(allocation_counter::measure(replace).count_total, 0);
    Ok(())
}

#[test]
fn a_heat_map_is_recoloured_without_resolving_a_look() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(20.0);
    let heat =
        |cell: usize, frame: usize| Color::linear(cell as f32 / 500.0, frame as f32 / 8.0, 0.0);
    let cells = scene.add_all(scene.root(), (0..500).map(|cell| cube().color(heat(cell, 0))))?;
    // The first cell's child inherits from it.
    scene.add(cells[0], cube())?;
    scene.update();
    for frame in 1..4 {
        for (cell, &node) in cells.iter().enumerate() {
            scene.edit(node)?.set_color(heat(cell, frame))?;
        }
        let list = scene.update().draw_list(&mut state)?;
        let drawn: Vec<Color> = list.instances.iter().map(|instance| instance.color).collect();
        assert_eq!(drawn, Vec::from_iter((0..500).chain([0]).map(|cell| heat(cell, frame))));
        assert_eq!((state.stats().batches, state.stats().update.restyled), (1, 2));
    }
    Ok(())
}

#[test]
fn colours_on_the_paths_of_a_shared_node_are_changed_without_resolving_a_look() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(20.0);
    let heat = |cell: usize, frame: u8| Color::linear(cell as f32 / 500.0, frame.into(), 0.0);
    let shared = scene.insert(cube())?;
    scene.add_all(scene.root(), (0..500).map(|_| &shared))?;
    scene.add(scene.root(), Node::new().child(cube()))?;
    let paths = Vec::from_iter(scene.path(scene.root())?.children().map(|path| path.id()));
    for frame in 0..3 {
        for (cell, &path) in paths.iter().enumerate() {
            scene.edit_path(path)?.set_color(heat(cell, frame))?;
        }
        let list = scene.update().draw_list(&mut state)?;
        let drawn = Vec::from_iter(list.instances.iter().map(|instance| instance.color));
        assert_eq!(drawn, Vec::from_iter((0..=500).map(|cell| heat(cell, frame))));
        assert!(frame == 0 || (state.stats().batches, state.stats().update.restyled) == (1, 2));
    }
    Ok(())
}
