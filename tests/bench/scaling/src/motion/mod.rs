//! The cases of `pleach-motion`.

mod behaviours;
mod clips;

use anyhow::Result;
use pleach_graph::{Node, Scene};
use pleach_motion::{Motion, STEP_SECONDS};

use crate::harness::{Growth, Suite};

pub(crate) fn cases(suite: &mut Suite) {
    clips::cases(suite);
    behaviours::cases(suite);
}

/// Times the third frame of a scene, which comes after `edit`.
fn frame(
    suite: &mut Suite,
    (name, usual, growth): (&str, usize, Growth),
    build: impl Fn(usize) -> Result<Scene>,
    edit: fn(&mut Scene) -> Result<()>,
) {
    suite.case(&format!("motion/{name}"), usual, growth, |n| {
        let mut scene = build(n)?;
        let mut motion = Motion::new();
        for seconds in [0.5, 0.5 + STEP_SECONDS] {
            motion.advance_to(&mut scene, seconds)?;
            scene.update();
        }
        Ok(move || {
            edit(&mut scene)?;
            Ok(motion.advance_to(&mut scene, 0.5 + 2.0 * STEP_SECONDS)?)
        })
    });
}

fn nothing(_: &mut Scene) -> Result<()> {
    Ok(())
}

fn add_a_node(scene: &mut Scene) -> Result<()> {
    Ok(scene.add(scene.root(), Node::new()).map(drop)?)
}

fn scene_of(nodes: impl IntoIterator<Item = Node>) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.add_all(scene.root(), nodes)?;
    Ok(scene)
}

/// The nodes, each under the one before.
fn chain(nodes: impl DoubleEndedIterator<Item = Node>) -> Option<Node> {
    nodes.rev().reduce(|below, own| own.child(below))
}
