//! Recording, undoing and redoing.

use pleach_graph::{NodeId, Result, Scene};
use pleach_math::DVec3;

use super::shapes::Shape::{Fan, Wide};
use super::shapes::{Built, REPEATS, each, every_shape};
use crate::harness::Growth::{Constant, Linear};
use crate::harness::Suite;

pub(super) fn cases(suite: &mut Suite) {
    every_shape(suite, "remove all, undo, redo", |Built { scene, top, .. }| {
        scene.record("", |scene| scene.remove(*top))?;
        Ok((scene.undo()?, scene.redo()?))
    });
    every_shape(suite, "edit all, undo, redo", |Built { scene, nodes, .. }| {
        scene.record("", |scene| each(&*nodes, |&node| nudge(scene, node)))?;
        Ok((scene.undo()?, scene.redo()?))
    });
    Fan.case(suite, "make all unique, undo", Linear, |Built { scene, paths, .. }| {
        scene.record("", |scene| each(&*paths, |&path| scene.make_unique(path)))?;
        Ok(scene.undo()?)
    });
    Wide.case(suite, "one long drag", Linear, |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.continue_recording("", |scene| nudge(scene, node)))
    });
    Wide.case(suite, "a long history, undone, cut", Linear, |Built { scene, nodes, .. }| {
        scene.set_history_limit(usize::MAX);
        each(&*nodes, |&node| scene.record("", |scene| nudge(scene, node)))?;
        each(&*nodes, |_| scene.undo())?;
        scene.set_history_limit(1);
        Ok(())
    });
    Wide.case(suite, "record, undo, update", Constant, |Built { scene, nodes, .. }| {
        each(0..REPEATS, |_| {
            scene.record("", |scene| nudge(scene, nodes[0]))?;
            scene.undo().map(|_| scene.update().stats())
        })
    });
}

fn nudge(scene: &mut Scene, node: NodeId) -> Result<()> {
    scene.edit(node)?.translate_by(DVec3::X).map(drop)
}
