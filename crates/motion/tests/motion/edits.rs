//! Motion through undo, duplicates and `make_unique`.

use pleach_graph::{Attachment, Node, NodeId, Scene, Switch};
use pleach_math::{Vec3, deg};
use pleach_motion::{
    Behaviour, Clip, Emitter, Follow, NodeMotion, Orbit, Result, Rig, Route, SceneClips,
    SceneMotion, Spin, SwitchRule,
};

use crate::rest::{doll, out, x};
use crate::{Stage, slide};

fn attach(scene: &mut Scene, node: NodeId, value: impl Attachment) -> Result<()> {
    scene.edit(node)?.attach(value);
    Ok(())
}

#[test]
fn undoing_what_set_a_node_moving_puts_it_back_at_once() -> Result<()> {
    let starts: [fn(&mut Scene, NodeId) -> Result<()>; 8] = [
        |scene, node| scene.add_clip(node, out(Route::ROOT)).and(scene.play(node, 0).map(drop)),
        |scene, node| scene.add_clip(node, out(Route::ROOT)).and(scene.pose(node, 0, 0.5)),
        |scene, node| scene.behave(node, Spin::new(Vec3::Y, deg(90.0))),
        |scene, node| scene.behave(node, Orbit::new(3.0, 7.0)),
        |scene, node| scene.behave(node, Follow::new(Vec3::Y.as_dvec3()).lag(1.0)),
        |scene, node| scene.fade_switch(node, 1, 1.0),
        |scene, node| attach(scene, node, SwitchRule::new(|_, _| Ok(None))),
        |scene, node| attach(scene, node, Emitter::new(10.0, 1.0)),
    ];
    for start in starts {
        let mut stage = Stage::default();
        let switch = Node::switch(Switch::Child(0)).children([Node::new(), Node::new()]);
        let node = stage.add(switch.translate(Vec3::X));
        let before = stage.scene.outline().to_string();
        stage.scene.record("start", |scene| start(scene, node))?;
        let moving = stage.at(0.5).outline().to_string();
        assert_ne!(moving, before);
        stage.scene.undo()?;
        assert_eq!(stage.scene.outline().to_string(), before);
        assert_eq!(stage.at(0.5).outline().to_string(), before);
        assert_eq!(stage.scene.node(node)?.attachment_types().count(), 0);
        stage.scene.redo()?;
        assert_eq!(stage.at(0.5).outline().to_string(), moving);
    }
    Ok(())
}

#[test]
fn a_failed_step_takes_back_the_pose_that_it_showed() -> Result<()> {
    let (mut stage, rig, hand) = doll()?;
    stage.scene.pose(rig, 0, 0.2)?;
    let fails = |scene: &mut Scene| scene.pose(rig, 0, 0.9).and(scene.pose(rig, "none", 0.0));
    assert!(stage.scene.record("fails", fails).is_err());
    assert_eq!(x(&stage.scene, hand), 2.0);
    Ok(())
}

#[test]
fn undo_keeps_the_clips_that_were_added_since() -> Result<()> {
    let clip = |name: &str| Clip::new(name, [slide("hand", &[(0.0, 21.0)])]).unwrap();
    let names =
        |scene: &Scene| scene.rigs()[0].1.clips().map(Clip::name).collect::<Vec<_>>().join(" ");
    let (mut stage, rig, hand) = doll()?;
    stage
        .scene
        .record("rename", |scene| scene.edit(rig).map(|mut node| _ = node.set_name("doll")))?;
    stage.scene.record("play", |scene| scene.play(rig, "out").map(drop))?;
    stage.scene.record("add", |scene| scene.add_clip(rig, clip("recorded")))?;
    stage.scene.add_clip(rig, clip("later"))?;
    stage.scene.play(rig, "later")?;
    while stage.scene.undo()? {
        assert_eq!(names(&stage.scene), "out later");
        stage.assert_xs(hand, &[(0.5, 21.0)]);
    }
    while stage.scene.redo()? {}
    assert_eq!(names(&stage.scene), "out recorded later");
    stage.assert_xs(hand, &[(0.5, 21.0)]);
    Ok(())
}

#[test]
fn a_duplicate_of_a_limb_is_at_rest_and_one_of_its_rig_is_posed() -> Result<()> {
    let (mut stage, rig, hand) = doll()?;
    stage.scene.pose(rig, 0, 0.5)?;
    let limb = stage.scene.duplicate(hand)?;
    let whole = stage.scene.duplicate(rig)?;
    assert_eq!((x(&stage.scene, &limb.hook), x(&stage.scene, whole.map.node(hand))), (1.0, 5.0));
    assert_eq!(stage.scene.at_rest(|scene| x(scene, whole.map.node(hand))), 1.0);
    Ok(())
}

/// A rig with one arm on the left and on the right. The arm's hand rests at x = 1.
fn two_arms() -> Result<(Stage, NodeId)> {
    let mut stage = Stage::default();
    let hand = Node::translation([1, 0, 0]).name("hand");
    let arm = stage.scene.insert(Node::new().name("arm").child(hand))?;
    let side = |(name, y): (&str, i32)| Node::translation([0, y, 0]).name(name).child(&arm);
    let rig = stage.add(Node::new().children([("left", 1), ("right", -1)].map(side)));
    Ok((stage, rig))
}

#[test]
fn after_make_unique_a_clip_drives_the_occurrences_that_it_names() -> Result<()> {
    let routes =
        [("left/arm/hand", [true, false]), ("right/hand", [false, true]), ("hand", [true; 2])];
    for ((route, driven), unique) in
        routes.into_iter().flat_map(|it| [(it, "left/arm"), (it, "right/hand")])
    {
        let (mut stage, rig) = two_arms()?;
        let hands =
            ["left/hand", "right/hand"].map(|names| stage.scene.find_path(rig, names).unwrap());
        let xs = |scene: &Scene| hands.map(|hand| scene.world(hand).unwrap().translation.x);
        stage.scene.add_clip(rig, out(route))?;
        stage.scene.play(rig, 0)?;
        stage.at(0.5);
        stage.scene.record("unique", |scene| scene.make_unique(scene.find_path(rig, unique)?))?;
        assert_eq!(
            xs(&stage.scene),
            driven.map(|is| if is { 5.0 } else { 1.0 }),
            "{route} {unique}"
        );
        assert_eq!(xs(stage.at(0.75)), driven.map(|is| if is { 7.5 } else { 1.0 }));
        assert_eq!(stage.scene.at_rest(|scene| xs(scene)), [1.0; 2]);
        stage.scene.undo()?;
        assert_eq!(xs(stage.at(0.25)), [2.5; 2]);
        assert_eq!(stage.scene.node(rig)?.attachment::<Rig>().unwrap().clip(0), Some(&out(route)));
    }
    Ok(())
}

#[test]
fn after_make_unique_a_follower_stays_with_its_occurrence() -> Result<()> {
    for unique in ["left/arm", "right/arm"] {
        let (mut stage, rig) = two_arms()?;
        let hand = stage.scene.find(rig, "hand")?;
        let follower = stage.add(Node::new().behave(Behaviour::from(Follow::new(hand))));
        let before = stage.position(follower, 0.0);
        stage.scene.record("unique", |scene| scene.make_unique(scene.find_path(rig, unique)?))?;
        assert_eq!(stage.position(follower, 1.0), before);
        stage.scene.undo()?;
        assert_eq!(stage.position(follower, 2.0), before);
    }
    Ok(())
}
