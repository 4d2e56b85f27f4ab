//! Random sessions of edits, with and without the history.

use std::cell::Cell;

use fastrand::Rng;
use pleach_graph::{Node, Scene};
use pleach_math::{Vec3, deg};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rayon::ThreadPoolBuilder;

use super::Model;
use super::compare::assert_near;
use super::random::Dice;
use crate::{seeded, seen_from};

/// Seeds shrink no further: a failure is made small by leaving edits out.
fn edits(most: usize) -> impl Strategy<Value = Vec<u64>> {
    vec(any::<u64>().no_shrink(), 1..most)
}

/// Three layers of `width` nodes, each of which holds the whole layer below.
fn layered(width: usize, budget: usize) -> (Scene, Model) {
    let mut scene = Scene::new();
    let mut dice = Dice(Rng::with_seed(width as u64));
    scene.set_path_budget(budget);
    let mut below = scene.insert(Node::mesh(pleach_mesh::Cube::new(0.5))).unwrap();
    for _ in 0..3 {
        let place = |_| Node::new().local(dice.local()).content(dice.content()).child(&below);
        below = scene.insert(Node::new().children((0..width).map(place))).unwrap();
    }
    scene.add(scene.root(), below).unwrap();
    let model = Model { presets: Some(Default::default()), ..Model::of(&scene, Vec::new()) };
    (scene, model)
}

/// Which of the engine's ways of working some sessions have been through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Reached {
    sparse: bool,
    dense: bool,
    threaded: bool,
    reused_slot: bool,
    child_before_parent: bool,
}

fn run_sessions(cases: u32, length: usize, start: impl Fn() -> (Scene, Model)) -> Reached {
    let reached = Cell::new(Reached::default());
    let outcome = TestRunner::new(seeded(cases)).run(&edits(length), |seeds| {
        let (mut scene, mut model) = start();
        let mut state = seen_from(9.0);
        for (index, &seed) in seeds.iter().enumerate() {
            model.edit(&mut scene, seed);
            let route = model.any_route(&mut Dice(Rng::with_seed(seed)));
            assert_near(scene.world(model.paths[&route].id)?.to_matrix(), model.world(&route));
            if seed % 4 != 0 && index + 1 < seeds.len() {
                continue;
            }
            model.compare(&mut scene, &mut state);
            model.compare_counts(&scene);

            let moved = state.stats().update.moved;
            let mut now = reached.get();
            now.sparse |= 0 < moved && moved < model.paths.len();
            now.dense |= moved == model.paths.len() && moved > 16;
            now.threaded |= moved == model.paths.len() && moved >= 16_384;
            let cut: Vec<usize> = model.cut.iter().map(|id| id.index()).collect();
            for path in scene.paths() {
                let row = path.id().index();
                now.reused_slot |= cut.binary_search(&row).is_ok();
                now.child_before_parent |= path.parent().is_some_and(|up| up.id().index() > row);
            }
            reached.set(now);
        }
        Ok(())
    });
    outcome.unwrap();
    reached.get()
}

const EVERYTHING: Reached = Reached {
    sparse: true,
    dense: true,
    threaded: true,
    reused_slot: true,
    child_before_parent: true,
};

#[test]
fn small_scenes_agree_with_the_model() {
    let reached = run_sessions(200, 150, || layered(1, 150));
    assert_eq!(reached, Reached { threaded: false, ..EVERYTHING });
}

#[test]
fn scenes_of_many_blocks_agree_with_the_model() {
    let reached = run_sessions(16, 120, || layered(6, 1_500));
    assert_eq!(reached, Reached { threaded: false, ..EVERYTHING });
}

#[test]
fn threaded_scenes_agree_with_the_model() {
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let reached = pool.install(|| run_sessions(2, 50, || layered(21, 30_000)));
    assert_eq!(reached, EVERYTHING);
}

#[test]
fn results_do_not_depend_on_threads() {
    let frames = |threaded: bool| {
        let (mut scene, model) = layered(22, 40_000);
        let mut state = seen_from(9.0);
        let mut dice = Dice(Rng::with_seed(7));
        let nodes = Vec::from_iter(model.nodes.into_keys());
        scene.set_threaded(threaded);
        [(); 4].map(|()| {
            for _ in 0..3 {
                let parent = dice.pick(&nodes);
                let edges = scene.node(parent).into_iter().flat_map(|node| node.children());
                if let [_, edge, ..] = edges.map(|edge| edge.id).collect::<Vec<_>>()[..] {
                    scene.remove(edge).unwrap();
                }
                let root = scene.root();
                let top = scene.node(root).unwrap().children().next().unwrap().id;
                let wrapper = scene.add(root, Node::new().translate(dice.point() / 4.0)).unwrap();
                scene.move_to(top, wrapper, pleach_graph::Keep::Local).unwrap();
            }
            scene.edit(scene.root()).unwrap().rotate_by(deg(10.0), Vec3::ONE).unwrap();
            let view = scene.update();
            assert!(view.stats().moved >= 16_384);
            let worlds = view.paths().flat_map(|path| path.world().to_matrix().to_cols_array());
            let instances = &view.draw_list(&mut state).unwrap().instances;
            (worlds.map(f64::to_bits).collect::<Vec<_>>(), instances.clone())
        })
    };
    let expected = frames(false);
    for threads in [1, 2, 3, 8] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert!(pool.install(|| frames(true)) == expected, "{threads} threads");
    }
}

/// Empties a scene, then checks that no node is left and that every slot can be used again.
fn assert_nothing_leaks(mut scene: Scene) {
    let root = scene.root();
    scene.clear_history();
    let edges: Vec<_> = scene.node(root).unwrap().children().map(|edge| edge.id).collect();
    edges.into_iter().for_each(|edge| scene.remove(edge).unwrap());
    let counts = scene.update().counts();
    assert_eq!((counts.nodes, counts.edges, counts.paths), (1, 0, 1));
    scene.set_path_budget(Scene::DEFAULT_PATH_BUDGET);
    scene.add_all(root, (0..2_000).map(|_| Node::new())).unwrap();
    let mut nodes = Vec::new();
    let mut edges = Vec::new();
    for (index, path) in scene.path(root).unwrap().children().enumerate() {
        assert_eq!((path.id().index(), path.settings()), (index + 1, None));
        nodes.push(path.node().id().index());
        edges.push(path.edge().unwrap().id.index());
    }
    nodes.sort_unstable();
    edges.sort_unstable();
    assert!(nodes.into_iter().eq(1..=2_000) && edges.into_iter().eq(0..2_000));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn undo_and_redo_bring_back_each_state(steps in vec(edits(12), 1..14)) {
        let (mut scene, mut model) = layered(2, 200);
        let mut state = seen_from(9.0);
        // The state before and after each step of the history.
        let mut states: Vec<[Model; 2]> = Vec::new();
        for (index, seeds) in steps.iter().enumerate() {
            let before = model.clone();
            let fails = seeds[0] % 5 == 0;
            let continues = seeds[0] % 3 == 0 && !states.is_empty();
            let label = if continues { scene.undo_label().unwrap().into() } else { index.to_string() };
            let outcome = scene.continue_recording(&label, |scene| {
                scene.edit(scene.root()).unwrap().set_name(index.to_string());
                seeds.iter().for_each(|&seed| model.edit(scene, seed));
                if fails { Err(()) } else { Ok(()) }
            });
            match (outcome, states.last_mut()) {
                (Err(()), _) => model = before,
                (Ok(()), Some([_, after])) if continues => *after = model.clone(),
                (Ok(()), _) => states.push([before, model.clone()]),
            }
            model.compare(&mut scene, &mut state);
        }
        for stride in [1, 3] {
            for (index, [before, _]) in states.iter().enumerate().rev() {
                prop_assert!(scene.undo()?);
                if index % stride == 0 {
                    before.compare(&mut scene, &mut state);
                }
            }
            prop_assert!(!scene.undo()?);
            for [_, after] in &states {
                prop_assert!(scene.redo()?);
                after.compare(&mut scene, &mut state);
            }
            prop_assert!(!scene.redo()?);
        }
        drop((states, model));
        assert_nothing_leaks(scene);
    }

    #[test]
    fn unrecorded_edits_never_corrupt_the_scene(seeds in edits(200)) {
        let (mut scene, mut model) = layered(2, 200);
        let mut state = seen_from(9.0);
        scene.set_history_limit(6);
        for seed in seeds {
            match seed % 8 {
                0 | 1 => model.edit(&mut scene, seed),
                2..=4 => scene.record("edit", |scene| {
                    (0..3).for_each(|more| model.edit(scene, seed ^ more));
                    Ok::<_, pleach_graph::Error>(())
                })?,
                turn => {
                    if (if turn == 5 { scene.redo() } else { scene.undo() }) == Ok(true) {
                        model = Model::of(&scene, model.hooks);
                    }
                    model.compare(&mut scene, &mut state);
                }
            }
        }
        drop(model);
        assert_nothing_leaks(scene);
    }
}
