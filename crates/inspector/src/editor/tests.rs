//! Any sequence of the inspector's edits can be undone and done again.

use pleach_graph::{Content, Control, Light, Local, Node, PathId, Scene, Switch};
use pleach_math::{Color, DVec3};
use pleach_mesh::{Cube, Sphere};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::Editor;
use crate::editor::edit::Edit;

/// A red cart with one wheel on two hubs and a jointed arm, beside a lamp and a switch.
fn cart() -> Scene {
    let mut scene = Scene::new();
    let wheel = scene.insert(Node::mesh(Sphere::default())).unwrap();
    let hubs = [-3.0, 3.0].map(|x| Node::translation([x, 0.0, 0.0]).child(&wheel));
    let arm = Node::hinge(DVec3::Z).child(Node::mesh(Cube::new(0.5)).translate([0.0, 3.0, 0.0]));
    let cart = Node::new().name("cart").color(Color::RED).children(hubs).child(arm);
    let switch = Node::switch(Switch::Child(0)).children([Node::new(), Node::new()]);
    scene.add_all(scene.root(), [cart, Node::light(Light::point()), switch]).unwrap();
    scene
}

/// Every path in order, with its ids and all that an edit can change.
fn describe(scene: &mut Scene) -> String {
    let view = scene.update();
    let lines = view.occurrence(view.root()).unwrap().subtree().map(|at| {
        let node = at.node();
        let ids = (at.id(), at.edge().map(|edge| edge.id), node.id(), node.name());
        let light = matches!(node.content(), Content::Light(_)).then(|| node.content());
        let own =
            (node.kind(), node.local(), light, node.control(), node.appearance(), at.settings());
        format!("{ids:?} {own:?} {:?}\n", (at.is_visible(), at.surface().opacity))
    });
    lines.collect()
}

fn edit(kind: u8, other: PathId, amount: f32) -> Edit {
    match kind {
        0 => Edit::Rename(amount.to_string()),
        1 => Edit::SetTransform(Local::Translation(DVec3::splat(amount.into()))),
        2 => Edit::SetContent(Light::ambient(amount).into()),
        3 => Edit::SetControl(Control::Switch(Switch::Weights(vec![amount]))),
        4 => Edit::restyle(move |own| own.opacity = Some(amount)),
        5 => Edit::Show(amount > 0.5),
        6 => Edit::add(Node::mesh(Cube::default())),
        7 => Edit::Delete,
        8 => Edit::Duplicate,
        9 => Edit::Link,
        10 => Edit::LinkUnder(other),
        11 => Edit::Move { parent: other, before: None },
        _ => Edit::MakeUnique,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_are_undone_and_redone_step_by_step(
        edits in prop::collection::vec((0..13u8, any::<[Index; 2]>(), -0.2..1.2f32, any::<bool>()), 1..20),
    ) {
        let mut scene = cart();
        let mut editor = Editor::default();
        let mut states = vec![describe(&mut scene)];
        for (kind, picks, amount, only_here) in edits {
            let paths: Vec<_> = scene.paths().map(|path| path.id()).collect();
            let [path, other] = picks.map(|pick| *pick.get(&paths));
            let mark = scene.history_mark();
            editor.only_here = only_here;
            let outcome = editor.make(&mut scene, path, edit(kind, other, amount), true);
            editor.end_gesture();
            if outcome.is_ok() && scene.history_mark() != mark {
                states.push(describe(&mut scene));
            }
            prop_assert_eq!(&describe(&mut scene), states.last().unwrap());
        }
        for state in states.iter().rev().skip(1) {
            prop_assert!(scene.undo()?);
            prop_assert_eq!(&describe(&mut scene), state);
        }
        for state in &states[1..] {
            prop_assert!(scene.redo()?);
            prop_assert_eq!(&describe(&mut scene), state);
        }
    }
}
