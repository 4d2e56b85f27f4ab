//! Particular stories of poses and the rest beneath them. The model's tests tell random ones.

use pleach_graph::{Field, Keep, Local, Node, NodeId, Scene};
use pleach_math::{Color, DVec3, Transform, Trs, Vec3, deg};

use crate::{Outcome, assert_at};

/// A node that rests at x = 1, posed at x = 5 and in blue.
fn posed() -> pleach_graph::Result<(Scene, NodeId)> {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::new().translate(Vec3::X))?;
    scene.animate(node, Field::Translation)?.set_translation([5, 0, 0])?;
    scene.animate(node, Field::Color)?.set_color(Color::BLUE)?;
    Ok((scene, node))
}

fn rest_at(scene: &Scene, node: impl Into<NodeId>) -> DVec3 {
    scene.node(node).unwrap().rest_local().to_transform().translation
}

#[test]
fn an_increment_is_from_the_rest_and_not_from_the_pose() -> Outcome {
    let (mut scene, node) = posed()?;
    scene.edit(node)?.translate_by(Vec3::Y)?;
    assert_at(scene.world(node)?.translation, [5.0, 1.0, 0.0]);
    assert_at(rest_at(&scene, node), [1.0, 1.0, 0.0]);
    Ok(())
}

#[test]
fn what_is_read_and_given_back_unchanged_keeps_its_rest() -> Outcome {
    let (mut scene, node) = posed()?;
    let Local::Trs(shown) = scene.node(node)?.local() else { unreachable!() };
    let mut appearance = scene.node(node)?.appearance().clone();
    appearance.opacity = Some(0.5);
    scene.edit(node)?.set_local(Local::Trs(Trs { scale: Vec3::ZERO, ..shown }))?;
    scene.edit(node)?.set_appearance(appearance)?;
    let rest = Trs { translation: DVec3::X, scale: Vec3::ZERO, ..shown };
    assert_eq!(scene.node(node)?.rest_local(), Local::Trs(rest));
    assert_eq!(
        (scene.node(node)?.rest_color(), scene.node(node)?.rest_opacity()),
        (None, Some(0.5))
    );

    scene.edit(node)?.set_translation(shown.translation)?.set_color(Color::BLUE)?;
    assert_at(rest_at(&scene, node), [5.0, 0.0, 0.0]);
    assert_eq!(scene.node(node)?.rest_color(), Some(Color::BLUE));
    Ok(())
}

#[test]
fn undoing_an_edit_shows_the_pose_that_it_covered() -> Outcome {
    let (mut scene, node) = posed()?;
    scene.record("move", |scene| scene.edit(node)?.set_translation(Vec3::Z).map(drop))?;
    scene.undo()?;
    assert_at(scene.world(node)?.translation, [5.0, 0.0, 0.0]);
    assert_at(rest_at(&scene, node), [1.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn neither_a_duplicate_nor_a_move_takes_the_pose_for_the_rest() -> Outcome {
    let (mut scene, node) = posed()?;
    let copy = scene.duplicate(node)?.hook;
    assert_at(scene.node(&copy)?.transform().translation, [1.0, 0.0, 0.0]);
    let shelf = scene.add(scene.root(), Node::translation([0, 2, 0]))?;
    scene.move_to(node, shelf, Keep::World)?;
    assert_at(scene.world(node)?.translation, [5.0, 0.0, 0.0]);
    assert_at(rest_at(&scene, node), [1.0, -2.0, 0.0]);
    Ok(())
}

#[test]
fn a_matrix_that_was_posed_is_the_same_matrix_again() -> Outcome {
    let mut scene = Scene::new();
    let matrix = Transform::from_rotation(deg(33.0).about(Vec3::ONE).unwrap());
    let node = scene.add(scene.root(), Node::new().matrix(matrix))?;
    scene.animate(node, Field::Rotation)?.set_rotation(deg(5.0), Vec3::X)?;
    scene.return_to_rest(node, Field::Rotation)?;
    assert_eq!(scene.node(node)?.local(), Local::Matrix(matrix));
    Ok(())
}
