//! Random edits of all that is below one node.

use pleach::graph::Error;
use pleach::motion::Rig;
use pleach::prelude::*;

use crate::dice::Dice;
use crate::{files, props};

/// Past this many paths, every edit removes something.
const CROWD: usize = 40;

/// Makes one edit, in the history or outside it, or takes one back. Says whether the scene allowed
/// it: a random edit may well ask for a cycle, or for a rotation of a node that has none.
pub(crate) fn edit(scene: &mut Scene, top: NodeId, dice: &mut Dice) -> pleach::Result<bool> {
    let outcome = match dice.below(16) {
        0 | 1 => scene.undo().map(drop).map_err(Into::into),
        2 => scene.redo().map(drop).map_err(Into::into),
        3 | 4 => change(scene, top, dice),
        5 => scene.continue_recording("edit", |scene| change(scene, top, dice)),
        _ => scene.record("edit", |scene| change(scene, top, dice)),
    };
    match outcome {
        Err(failure) if failure.downcast_ref::<Error>().is_none() => Err(failure),
        outcome => Ok(outcome.is_ok()),
    }
}

fn change(scene: &mut Scene, top: NodeId, dice: &mut Dice) -> pleach::Result<()> {
    let paths = Vec::from_iter(scene.path(top)?.subtree().map(|path| path.id()));
    let [path, other] = [(); 2].map(|()| paths[dice.below(paths.len())]);
    let group = scene.path(other)?.ancestry().find(|at| at.node().content().parts().is_empty());
    let parent = group.filter(|_| dice.one_in(2)).map_or(top, |group| group.node().id());
    match dice.below(16) {
        _ if path == paths[0] => grow(scene, parent, dice),
        _ if paths.len() > CROWD => Ok(scene.remove(last_edge(scene, path)?)?),
        0..4 => grow(scene, parent, dice),
        4..8 => rewire(scene, path, parent, dice),
        8..11 => place(scene, scene.path(path)?.node().id(), dice),
        11..15 => restyle(scene, path, dice),
        _ => conduct(scene, dice),
    }
}

fn last_edge(scene: &Scene, path: PathId) -> pleach::Result<EdgeId> {
    Ok(scene.path(path)?.edge().ok_or_else(|| pleach::Error::new("the root was chosen"))?.id)
}

fn grow(scene: &mut Scene, parent: NodeId, dice: &mut Dice) -> pleach::Result<()> {
    if dice.one_in(8) {
        return files::load(scene, parent, dice);
    }
    let prop = props::prop(scene, dice)?;
    Ok(scene.add(parent, prop).map(drop)?)
}

fn rewire(scene: &mut Scene, path: PathId, parent: NodeId, dice: &mut Dice) -> pleach::Result<()> {
    let (edge, node) = (last_edge(scene, path)?, scene.path(path)?.node());
    // Keeping its place may turn a node into a matrix, which a behaviour cannot turn.
    let is_free = node.attachment::<Behaviour>().is_none();
    let node = node.id();
    match dice.below(7) {
        0 => scene.remove(edge)?,
        1 => scene.reorder(edge, 0)?,
        2 => _ = scene.link(parent, node)?,
        3 => _ = scene.make_unique(path)?,
        4 if is_free => scene.move_to(edge, parent, Keep::World)?,
        4 | 5 => scene.move_to(edge, parent, Keep::Local)?,
        _ => {
            let copy = scene.duplicate(node)?;
            scene.add(parent, copy.hook)?;
        }
    }
    Ok(())
}

fn place(scene: &mut Scene, node: NodeId, dice: &mut Dice) -> pleach::Result<()> {
    let mut node = scene.edit(node)?;
    match dice.below(3) {
        0 => node.set_translation(dice.point(2.0)),
        1 => node.set_rotation(dice.angle(), dice.point(1.0)),
        _ => node.set_scale([1.0, dice.choose([0.0, -1.0, 0.5, 1.0, 1.5]), 1.0]),
    }?;
    Ok(())
}

fn restyle(scene: &mut Scene, path: PathId, dice: &mut Dice) -> pleach::Result<()> {
    let node = scene.path(path)?.node();
    let image = node.appearance().texture.as_ref().map(|texture| texture.image.clone());
    let (node, is_plain) = (node.id(), node.tag() == Some(props::PLAIN));
    match (dice.below(9), image) {
        (0 | 1, Some(image)) => scene.replace_image(&image, props::pixels(dice)?),
        (0 | 1, None) if is_plain => _ = scene.edit(node)?.set_texture(props::pixels(dice)?)?,
        (2 | 3, _) if is_plain => _ = scene.edit(node)?.set_mesh(props::mesh(dice)?)?,
        (4, _) if is_plain => _ = scene.edit(node)?.set_opacity(dice.choose([0.6, 1.0]))?,
        (0..5, _) => _ = scene.edit(node)?.set_color(dice.color())?,
        (5, _) => _ = scene.edit(node)?.set_visible(!dice.one_in(3))?,
        (6, _) => _ = scene.edit_path(path)?.set_color(dice.color())?,
        (7, _) => _ = scene.edit_path(path)?.set_visible(dice.one_in(2))?,
        _ => _ = scene.edit_path(path)?.clear()?,
    }
    Ok(())
}

/// Gives a command to one of the rigs.
fn conduct(scene: &mut Scene, dice: &mut Dice) -> pleach::Result<()> {
    let rigs: Vec<(NodeId, &Rig)> = scene.rigs();
    let Some(&(node, rig)) = rigs.get(dice.below(rigs.len().max(1))) else { return Ok(()) };
    let clip = dice.below(rig.clips().len());
    match dice.below(4) {
        0 => scene.stop(node)?,
        1 => _ = scene.play(node, clip)?.ping_pong(),
        _ => _ = scene.cross_fade(node, clip, 0.5)?,
    }
    Ok(())
}
