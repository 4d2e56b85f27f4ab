//! Any sequence of the inspector's edits can be undone and done again.

use pleach_graph::{Control, Local};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::inspector::edit::Edit;
use crate::inspector::editor::Editor;

/// Every path in order, with its ids and all that an edit can change.
fn describe(scene: &mut Scene) -> String {
    let view = scene.update();
    let lines = view.occurrence(view.root()).unwrap().subtree().map(|at| {
        let node = at.node();
        let ids = (at.id(), at.edge().map(|edge| edge.id), node.id(), node.name());
        let light =
            matches!(node.content(), pleach_graph::Content::Light(_)).then(|| node.content());
        let own =
            (node.kind(), node.local(), light, node.control(), node.appearance(), at.settings());
        format!("{ids:?} {own:?} {:?}\n", (at.is_visible(), at.surface().opacity))
    });
    lines.collect()
}

fn edit(kind: u8, other: PathId, amount: f32) -> Edit {
    match kind {
        0 => Edit::Rename(amount.to_string()),
        1 => Edit::Place(Local::Translation(DVec3::splat(amount.into()))),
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
        let (mut scene, mut editor) = (cart(), Editor::default());
        let mut states = vec![describe(&mut scene)];
        for (kind, picks, amount, only_here) in edits {
            let paths: Vec<_> = scene.paths().map(|path| path.id()).collect();
            let ([path, other], mark) = (picks.map(|pick| *pick.get(&paths)), scene.history_mark());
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
