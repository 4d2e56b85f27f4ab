//! A target rests at its latest edit, and never at a pose.

use pleach_graph::{Node, NodeId, Scene};
use pleach_math::{DVec3, Vec3, deg};
use pleach_motion::{
    Channel, Clip, Follow, LookAt, NodeMotion, Orbit, Result, Rig, Route, SceneClips, SceneMotion,
    Spin,
};

use crate::{Stage, slide};

/// A rig whose hand rests at x = 1, and which "out" takes from 0 to 10 in a second.
pub(crate) fn doll() -> Result<(Stage, NodeId, NodeId)> {
    let mut stage = Stage::default();
    let rig = stage.add(Node::new());
    let hand = stage.scene.add(rig, Node::translation([1, 0, 0]).name("hand"))?;
    stage.scene.add_clip(rig, out("hand"))?;
    Ok((stage, rig, hand))
}

pub(crate) fn out(route: impl Into<Route>) -> Clip {
    Clip::new("out", [slide(route, &[(0.0, 0.0), (1.0, 10.0)])]).unwrap()
}

pub(crate) fn x(scene: &Scene, node: impl Into<NodeId>) -> f64 {
    scene.node(node).unwrap().transform().translation.x
}

#[test]
fn an_edit_straight_after_stop_holds() -> Result<()> {
    let swing = Channel::angle(Route::ROOT, [(0.0, deg(0.0)), (1.0, deg(90.0))]);
    let (mut stage, hinge) = Stage::playing(Node::hinge(Vec3::Z), swing);
    stage.at(0.5);
    stage.scene.stop(hinge)?;
    stage.scene.edit(hinge)?.set_angle(deg(20.0))?;
    assert_eq!(stage.at(0.6).node(hinge)?.angle(), Some(deg(20.0)));
    Ok(())
}

#[test]
fn an_edit_is_the_rest_whether_its_clip_is_playing_paused_or_stopped() -> Result<()> {
    for (speed, weight, shown) in
        [(1.0, 1.0, 7.5), (0.0, 1.0, 3.0), (1.0, 0.0, 3.0), (1.0, 0.5, 5.25)]
    {
        let (mut stage, rig, hand) = doll()?;
        stage.scene.play(rig, 0)?.set_speed(speed)?.set_weight(weight)?;
        stage.at(0.5);
        stage.scene.edit(hand)?.set_translation([3, 0, 0])?;
        stage.assert_xs(hand, &[(0.75, shown)]);
        let (_, rest) = stage.scene.rigs()[0].1.to_parts(&stage.scene);
        assert_eq!(rest[0].value, [3.0, 0.0, 0.0]);
        assert_eq!(stage.scene.at_rest(|scene| x(scene, hand)), 3.0);
        stage.scene.stop(rig)?;
        stage.assert_xs(hand, &[(0.8, 3.0)]);
    }
    Ok(())
}

#[test]
fn a_rig_inside_a_playing_one_has_the_same_rest() -> Result<()> {
    let (mut stage, rig, hand) = doll()?;
    stage.scene.play(rig, 0)?;
    stage.at(0.5);
    stage.scene.player(rig, 0)?.set_speed(0.0)?;
    stage.scene.add_clip(hand, Clip::new("far", [slide(Route::ROOT, &[(0.0, 21.0)])])?)?;
    stage.scene.play(hand, 0)?.set_weight(0.5)?;
    stage.assert_xs(hand, &[(1.0, 11.0)]);
    stage.scene.stop(hand)?;
    stage.assert_xs(hand, &[(1.0, 5.0)]);
    stage.scene.stop(rig)?;
    stage.assert_xs(hand, &[(1.0, 1.0)]);
    Ok(())
}

#[test]
fn a_pose_can_be_kept_as_the_rest_and_that_can_be_undone() -> Result<()> {
    let (mut stage, rig, hand) = doll()?;
    stage.scene.pose(rig, 0, 0.5)?;
    stage.scene.record("keep", |scene| scene.keep_as_rest(rig))?;
    stage.scene.stop(rig)?;
    stage.assert_xs(hand, &[(0.0, 5.0)]);
    stage.scene.undo()?;
    stage.assert_xs(hand, &[(0.0, 1.0)]);
    Ok(())
}

#[test]
fn a_rig_from_parts_gives_a_posed_node_its_rest_back() -> Result<()> {
    let (mut stage, rig, hand) = doll()?;
    stage.scene.pose(rig, 0, 0.5)?;
    let (clips, rest) = stage.scene.rigs()[0].1.to_parts(&stage.scene);
    stage.scene.edit(rig)?.remove_attachment::<Rig>();
    assert_eq!(x(&stage.scene, hand), 1.0);

    stage.scene.edit(hand)?.set_translation([5, 0, 0])?;
    stage.scene.edit(rig)?.attach(Rig::from_parts(clips, rest)?);
    assert_eq!((x(&stage.scene, hand), stage.scene.at_rest(|scene| x(scene, hand))), (5.0, 1.0));
    Ok(())
}

#[test]
fn at_rest_the_scene_is_the_same_at_any_time_and_nothing_is_disturbed() -> Result<()> {
    let (mut stage, rig, hand) = doll()?;
    stage.add(Node::new().behave(Spin::new(Vec3::Y, deg(50.0))));
    stage.add(Node::new().behave(Orbit::new(2.0, 3.0)));
    stage.add(Node::new().translate(DVec3::Z).behave(LookAt::new(hand)));
    stage.add(Node::new().behave(Follow::new(hand)));
    stage.add(Node::new().behave(Follow::new(hand).lag(0.5)));
    let locals = |scene: &mut Scene| Vec::from_iter(scene.nodes().map(|node| node.local()));
    let unplayed = stage.scene.at_rest(locals);
    stage.scene.play(rig, 0)?;
    stage.at(0.7);
    let posed = locals(&mut stage.scene);
    assert_eq!(
        stage.scene.record("save", |scene| Result::<_>::Ok(scene.at_rest(locals)))?,
        unplayed
    );
    assert_eq!((locals(&mut stage.scene), stage.scene.undo_label()), (posed, None));
    assert!(!stage.motion.is_behind(&stage.scene));
    Ok(())
}

#[test]
fn a_replay_takes_no_pose_for_the_rest_and_spares_a_paused_one() -> Result<()> {
    let mut stage = Stage::default();
    let node = stage.add(Node::new());
    stage
        .scene
        .add_clip(node, Clip::new("", [Channel::scale(Route::ROOT, [(0.0, 2.0), (1.0, 4.0)])])?)?;
    stage.scene.pose(node, 0, 0.0)?;
    stage.scene.behave(node, Follow::new(DVec3::Y).lag(1.0))?;
    stage.at(0.5);
    stage.scene.pose(node, 0, 1.0)?;
    stage.at(0.6);
    let scale = |scene: &Scene| scene.node(node).unwrap().transform().linear.x_axis.x;
    assert_eq!(scale(stage.at(0.25)), 4.0);
    stage.scene.stop(node)?;
    assert_eq!(scale(stage.at(0.25)), 1.0);
    Ok(())
}
