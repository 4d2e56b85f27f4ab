//! Particular stories of undo and redo. The model's tests tell random ones.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pleach_graph::{Error, Node, Scene};
use pleach_math::{Color, Vec3};

use crate::{Outcome, assert_at, cube, four_leaves, named, path, scene_of};

#[test]
fn a_drag_is_one_step() -> Outcome {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), cube())?;
    let nudge = |scene: &mut Scene| scene.edit(node)?.translate_by(Vec3::X).map(drop);
    for _ in 0..2 {
        scene.record("drag", nudge)?;
        (0..4).try_for_each(|_| scene.continue_recording("drag", nudge))?;
    }
    for x in [5.0, 0.0] {
        assert!(scene.undo()?);
        assert_at(scene.world(node)?.translation, [x, 0.0, 0.0]);
    }
    scene.redo()?;
    assert_at(scene.world(node)?.translation, [5.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn a_failed_step_inside_another_is_taken_back() -> Outcome {
    let mut scene = four_leaves();
    let root = scene.root();
    let before = scene.outline().to_string();
    let [left, right] = ["left", "right"].map(|name| scene.find(root, name).unwrap());
    scene.record("outer", |scene| {
        let inner = scene.record("fails", |scene| {
            scene.edit(left)?.set_color(Color::RED)?;
            scene.remove(left)?;
            scene.remove(root)
        });
        assert!(inner.is_err());
        assert_eq!(scene.outline().to_string(), before);
        scene.record("works", |scene| scene.remove(right))
    })?;
    assert_eq!((scene.undo_label(), scene.counts().paths), (Some("outer"), 7));
    scene.undo()?;
    assert_eq!((scene.undo_label(), scene.outline().to_string()), (None, before));
    Ok(())
}

#[test]
fn undo_never_gives_a_paths_id_to_another_node() -> Outcome {
    let mut scene = scene_of(named("box").child(named("old")));
    let container = scene.find(scene.root(), "box")?;
    let old = path(&scene, "old");
    scene.edit_path(old)?.set_color(Color::RED)?;
    scene.record("remove", |scene| scene.remove(container))?;
    scene.remove(scene.find(container, "old")?)?;
    let new = scene.add(container, named("new"))?;
    scene.undo()?;
    assert_eq!(scene.path(old).err(), Some(Error::StalePath(old)));
    assert_eq!(scene.path(new)?.settings(), None);
    Ok(())
}

#[test]
fn redoing_make_unique_brings_back_the_paths_that_the_copy_gained() -> Outcome {
    let mut scene = four_leaves();
    let group = path(&scene, "left/group");
    scene.record("make unique", |scene| scene.make_unique(group))?;
    scene.add(scene.path(group)?.node().id(), named("extra"))?;
    let extra = path(&scene, "extra");
    scene.undo()?;
    assert_eq!(scene.path(extra).err(), Some(Error::StalePath(extra)));
    scene.redo()?;
    assert_eq!(path(&scene, "extra"), extra);
    Ok(())
}

#[test]
fn an_impossible_step_is_dropped_and_changes_nothing() -> Outcome {
    let mut scene = Scene::new();
    let root = scene.root();
    let first = scene.record("add", |scene| {
        let first = scene.add(root, named("first"));
        scene.add(root, named("second")).and(first)
    })?;
    scene.remove(first)?;
    let second = path(&scene, "second");
    assert!(matches!(scene.undo(), Err(Error::StaleEdge(_))));
    assert_eq!(
        (path(&scene, "second"), scene.undo_label(), scene.redo_label()),
        (second, None, None)
    );
    Ok(())
}

#[test]
fn the_history_is_a_bounded_owner() -> Outcome {
    let mut scene = Scene::new();
    scene.set_history_limit(3);
    for node in scene.add_all(scene.root(), (0..10).map(|_| Node::new()))? {
        scene.record("remove", |scene| scene.remove(node))?;
    }
    assert_eq!(scene.update().counts().nodes, 4);
    assert_eq!(std::iter::from_fn(|| scene.undo().unwrap().then_some(())).count(), 3);
    scene.set_history_limit(1);
    assert_eq!(std::iter::from_fn(|| scene.redo().unwrap().then_some(())).count(), 1);
    Ok(())
}

#[test]
fn marks_are_equal_only_at_one_place_in_the_history() -> Outcome {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), cube())?;
    let nudge = |scene: &mut Scene| scene.edit(node)?.translate_by(Vec3::X).map(drop);
    let start = scene.history_mark();
    scene.record("drag", nudge)?;
    let first = scene.history_mark();
    scene.continue_recording("drag", nudge)?;
    let second = scene.history_mark();
    assert!(start != first && first != second);
    scene.undo()?;
    assert_eq!(scene.history_mark(), start);
    scene.redo()?;
    scene.clear_history();
    assert_eq!(scene.history_mark(), second);

    let child = scene.record("add", |scene| scene.add(node, cube()))?;
    scene.remove(child)?;
    assert!(scene.undo().is_err());
    assert_ne!(scene.history_mark(), second);
    Ok(())
}

#[test]
fn edits_that_change_nothing_make_no_step_and_spare_redo() -> Outcome {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), cube().name("lid").color(Color::RED))?;
    let put =
        |x: f32| move |scene: &mut Scene| scene.edit(node)?.set_translation(Vec3::X * x).map(drop);
    scene.record("drag", put(1.0))?;
    scene.record("drag", put(2.0))?;
    scene.undo()?;
    let mark = scene.history_mark();
    scene.record("nothing", |scene| {
        scene.edit(node)?.set_name("lid").set_color(Color::BLUE)?.set_color(Color::RED)?;
        put(1.0)(scene)
    })?;
    assert_eq!((scene.history_mark(), scene.redo()?), (mark, true));

    // A drag that starts by standing still is no part of the drag before it.
    scene.record("drag", put(2.0))?;
    scene.continue_recording("drag", put(3.0))?;
    scene.undo()?;
    assert_at(scene.world(node)?.translation, [2.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn a_step_cannot_undo_another_and_one_that_panics_is_taken_back() -> Outcome {
    let mut scene = Scene::new();
    let node = scene.record("add", |scene| scene.add(scene.root(), cube()))?;
    assert_eq!(scene.record("undo", Scene::undo), Err(Error::Recording));
    assert_eq!(scene.record("redo", Scene::redo), Err(Error::Recording));
    let remove = |scene: &mut Scene| -> Outcome { panic!("after {:?}", scene.remove(node)) };
    assert!(catch_unwind(AssertUnwindSafe(|| scene.record("panics", remove))).is_err());
    assert_eq!((scene.counts().paths, scene.undo()?, scene.counts().paths), (2, true, 1));
    Ok(())
}

#[test]
fn undo_and_reordering_keep_the_first_path_of_a_shared_node() -> Outcome {
    let mut scene = four_leaves();
    let group = scene.find(scene.root(), "group")?;
    let first = |scene: &Scene| scene.node(group).unwrap().first_path().unwrap().id();
    let path = first(&scene);
    let edge = scene.path(path)?.edge().unwrap().id;
    scene.reorder(edge, 0)?;
    scene.record("remove", |scene| scene.remove(edge))?;
    scene.undo()?;
    scene.record("make unique", |scene| scene.make_unique(path))?;
    scene.undo()?;
    assert_eq!(first(&scene), path);
    Ok(())
}
