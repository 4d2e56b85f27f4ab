//! A very deep chain, on a stack too small for anything to recurse on it.

use pleach_graph::{Billboard, Flow, Keep, Node, Occurrence, Result, Scene, Separator};
use pleach_math::{Camera, Color, DVec3, Lens, Vec3, deg};

use crate::{Outcome, cube, scene_of, seen_from};

const DEPTH: usize = 100_000;

fn step() -> Node {
    Node::new().translate(Vec3::Z)
}

fn on_a_small_stack(test: impl FnOnce() -> Outcome + Send + 'static) -> Outcome {
    std::thread::Builder::new().stack_size(256 << 10).spawn(test).unwrap().join().unwrap()
}

/// Visits a chain that `build` makes, and drops it.
fn check(build: fn() -> Result<Scene>) -> Outcome {
    on_a_small_stack(move || {
        let mut scene = build()?;
        let mut end = DVec3::ZERO;
        let view = scene.update();
        view.visit(view.root(), &mut |at: Occurrence| {
            end = at.world().translation;
            Flow::Descend
        })?;
        assert_eq!(end, DVec3::Z * DEPTH as f64);
        Ok(())
    })
}

fn builder() -> Node {
    (1..DEPTH).fold(step().child(cube().name("end")), |below, _| step().child(below))
}

#[test]
fn built_by_one_builder() -> Outcome {
    check(|| Ok(scene_of(builder())))
}

#[test]
fn built_by_a_clone() -> Outcome {
    check(|| Ok(scene_of(builder().clone())))
}

#[test]
fn built_by_a_separator() -> Outcome {
    check(|| {
        Ok(scene_of((0..DEPTH).fold(Separator::new(), |list, _| list.translate(Vec3::Z)).into()))
    })
}

#[test]
fn built_from_the_top_down() -> Outcome {
    check(|| {
        let mut scene = Scene::new();
        (0..DEPTH).try_fold(scene.root(), |parent, _| {
            let hook = scene.insert(step())?;
            scene.add(parent, hook)
        })?;
        Ok(scene)
    })
}

#[test]
fn built_from_the_bottom_up() -> Outcome {
    check(|| {
        let mut scene = Scene::new();
        let top = (1..DEPTH).try_fold(scene.insert(step())?, |below, _| {
            let parent = scene.insert(step())?;
            scene.add(&parent, below).map(|_| parent)
        })?;
        scene.add(scene.root(), top)?;
        Ok(scene)
    })
}

#[test]
fn built_by_wrapping_in_place() -> Outcome {
    check(|| {
        let mut scene = Scene::new();
        (1..DEPTH).try_fold(scene.add(scene.root(), step())?, |below, _| {
            let parent = scene.add(scene.root(), step())?;
            scene.move_to(below, parent, Keep::Local).map(|()| parent)
        })?;
        Ok(scene)
    })
}

#[test]
fn outlined_copied_drawn_undone_and_dropped() -> Outcome {
    on_a_small_stack(|| {
        drop(builder());
        let mut scene = Scene::new();
        assert!(
            scene
                .add(scene.root(), Node::new().child(cube().opacity(2.0)).child(builder()))
                .is_err()
        );
        let top = scene.add(scene.root(), builder())?;
        assert_eq!(scene.outline().to_string().lines().count(), DEPTH + 2);
        assert!(scene.graphviz().to_string().lines().count() > 2 * DEPTH);

        let copy = scene.duplicate(top)?.hook;
        let copy = scene.add(scene.root(), copy)?;
        scene.edit(copy)?.set_color(Color::RED)?.translate_by(Vec3::X)?;
        assert_eq!(scene.world(scene.find(copy, "end")?)?.translation, DVec3::new(1.0, 0.0, 1e5));
        scene.record("remove", |scene| scene.remove(top))?;
        scene.undo()?;
        assert_eq!(scene.update().draw_list(&mut seen_from(1e5 + 10.0))?.instances.len(), 2);

        scene.clear_history();
        scene.remove(top)?;
        scene.remove(copy)?;
        assert_eq!(scene.update().counts().nodes, 1);
        Ok(())
    })
}

#[test]
fn nested_levels_each_go_by_their_own_size() -> Outcome {
    on_a_small_stack(|| {
        // Each level is a row of cubes one shorter than the last, and a unit is 11 pixels.
        let level = |below| Node::lod([1000.0]).child(cube().translate(Vec3::X).child(below));
        let nest = (0..DEPTH).fold(Node::new(), |below, _| level(below));
        let mut scene = scene_of(nest.name("nest"));
        let mut state = seen_from(1.0);
        let lens = Lens::orthographic(400.0 / 11.0);
        state.set_camera(Camera {
            position: DVec3::new(1e5 - 90.0, 0.0, 9.0),
            lens,
            ..*state.camera()
        });
        for (shift, expected) in [(0.0, 19), (5.0, 24)] {
            let nest = scene.find(scene.root(), "nest")?;
            scene.edit(nest)?.set_translation(DVec3::X * shift)?;
            let view = scene.update();
            assert_eq!(view.cull(&mut state)?.len(), expected);
            let last = view.occurrence(nest)?.subtree().last().unwrap();
            assert_eq!(state.as_drawn(last), None);
        }
        Ok(())
    })
}

#[test]
fn all_of_a_chain_turns_with_its_billboard() -> Outcome {
    on_a_small_stack(|| {
        let chain =
            (0..DEPTH).fold(Node::new(), |below, _| cube().translate(Vec3::NEG_Z).child(below));
        let sign = Node::billboard(Billboard::Screen).rotate(deg(90.0), Vec3::Y).child(chain);
        let mut scene = scene_of(sign);
        let mut state = seen_from(1.0);
        let list = scene.update().draw_list(&mut state)?;
        let mut places: Vec<f32> = list.instances.iter().map(|own| -own.rows[2].w).collect();
        places.sort_by(f32::total_cmp);
        assert_eq!(places.len(), DEPTH);
        assert!(places.iter().zip(2..).all(|(place, depth)| (place - depth as f32).abs() < 0.1));
        Ok(())
    })
}
