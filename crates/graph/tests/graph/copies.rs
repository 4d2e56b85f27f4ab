//! What a duplicate takes with it of the settings on paths.

use pleach_graph::{Node, NodeId, Scene};
use pleach_math::Color;

use crate::{Outcome, four_leaves, path};

/// The colours set on the paths to the upper and the lower leaf, in each occurrence of `top`.
fn leaf_colors(scene: &Scene, top: impl Into<NodeId>) -> Vec<[Option<Color>; 2]> {
    let color =
        |top, names| scene.path(scene.find_path(top, names).unwrap()).unwrap().settings()?.color;
    let tops = scene.node(top).unwrap().paths();
    tops.map(|top| ["up/leaf", "down/leaf"].map(|names| color(top, names))).collect()
}

/// Both upper leaves are red, and the lower one on the left is blue.
fn painted() -> pleach_graph::Result<Scene> {
    let mut scene = four_leaves();
    scene.edit_path(path(&scene, "left/up/leaf"))?.set_color(Color::RED)?;
    scene.edit_path(path(&scene, "right/up/leaf"))?.set_color(Color::RED)?;
    scene.edit_path(path(&scene, "left/down/leaf"))?.set_color(Color::BLUE)?;
    Ok(scene)
}

const LEFT: [Option<Color>; 2] = [Some(Color::RED), Some(Color::BLUE)];

#[test]
fn a_duplicate_keeps_the_settings_inside_it_however_it_is_attached() -> Outcome {
    let mut scene = painted()?;
    let first = scene.duplicate(scene.find(scene.root(), "left")?)?;
    let second = scene.duplicate(&first.hook)?;
    scene.add(scene.root(), &first.hook)?;
    scene.add_all(scene.root(), [0, 1].map(|_| Node::new().child(&second.hook)))?;
    assert_eq!(leaf_colors(&scene, &first.hook), [LEFT]);
    assert_eq!(leaf_colors(&scene, &second.hook), [LEFT, LEFT]);
    let leaf = scene.find_path(&first.hook, "down/leaf")?;
    assert_eq!(scene.update().occurrence(leaf)?.surface().color, Color::BLUE);
    Ok(())
}

#[test]
fn a_shared_node_gives_what_its_occurrences_agree_on_and_a_path_gives_its_own() -> Outcome {
    let mut scene = painted()?;
    let of_node = scene.duplicate(scene.find(scene.root(), "group")?)?.hook;
    let of_path = scene.duplicate_occurrence(path(&scene, "left/group"))?.hook;
    scene.add_all(scene.root(), [&of_node, &of_path])?;
    assert_eq!(leaf_colors(&scene, &of_node), [[Some(Color::RED), None]]);
    assert_eq!(leaf_colors(&scene, &of_path), [LEFT]);
    Ok(())
}

#[test]
fn the_settings_outlast_a_failed_step_and_undo() -> Outcome {
    let mut scene = painted()?;
    let root = scene.root();
    let copy = scene.duplicate(scene.find(root, "left")?)?.hook;
    assert!(scene.record("fails", |scene| scene.add(root, &copy).and(scene.remove(root))).is_err());
    scene.record("add", |scene| scene.add(root, &copy))?;
    assert_eq!(leaf_colors(&scene, &copy), [LEFT]);
    scene.undo()?;
    scene.redo()?;
    assert_eq!(leaf_colors(&scene, &copy), [LEFT]);
    Ok(())
}
