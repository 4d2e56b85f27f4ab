//! Playing, blending and copying rigs.

use pleach_graph::{Node, NodeId};
use pleach_math::{DVec3, Vec3, deg};
use pleach_motion::{Channel, Clip, Route, SceneClips};

use crate::{Stage, assert_near, slide};

/// A rig whose hand rests at x = 1. "out" takes it from 0 to 10 in a second, "far" holds it at 21,
/// and "nod" leaves it alone.
fn doll() -> (Stage, NodeId, NodeId) {
    let mut stage = Stage::default();
    let hand = Node::translation([1.0, 0.0, 0.0]).name("hand");
    let rig = stage.add(Node::new().name("doll").child(hand).child(Node::new().name("head")));
    let clips = [
        Clip::new("out", [slide("hand", &[(0.0, 0.0), (1.0, 10.0)])]),
        Clip::new("far", [slide("hand", &[(0.0, 21.0)])]),
        Clip::new("nod", [Channel::rotation("head", Vec3::Z, [(0.0, deg(120.0))])]),
    ];
    stage.scene.add_clips(rig, clips.map(Result::unwrap)).unwrap();
    let hand = stage.scene.find(rig, "hand").unwrap();
    (stage, rig, hand)
}

#[test]
fn clips_loop_and_ping_pong() {
    let (mut stage, rig, hand) = doll();
    stage.scene.play(rig, "out").unwrap();
    stage.assert_xs(hand, &[(0.25, 2.5), (1.25, 2.5), (1e6 + 0.5, 5.0), (0.0, 0.0)]);
    stage.scene.play(rig, "out").unwrap().ping_pong();
    stage.assert_xs(hand, &[(1.0, 10.0), (1.25, 7.5), (2.25, 2.5)]);
}

#[test]
fn speed_and_seeking_act_from_now() {
    let (mut stage, rig, hand) = doll();
    stage.at(5.0);
    stage.scene.play(rig, "out").unwrap().once();
    stage.assert_xs(hand, &[(5.25, 2.5)]);
    stage.scene.player(rig, "out").unwrap().set_speed(2.0).unwrap();
    stage.assert_xs(hand, &[(5.25, 2.5), (5.5, 7.5), (9.0, 10.0)]);
    assert!(!stage.motion.is_moving());
    stage.scene.player(rig, "out").unwrap().set_speed(-1.0).unwrap();
    stage.assert_xs(hand, &[(9.25, 7.5)]);
    assert!(stage.motion.is_moving());
    stage.scene.player(rig, "out").unwrap().seek(0.5).unwrap();
    stage.assert_xs(hand, &[(9.5, 2.5), (11.0, 0.0)]);
}

#[test]
fn weights_under_one_blend_with_rest_and_over_one_are_ratios() {
    let (mut stage, rig, hand) = doll();
    stage.scene.play(rig, "far").unwrap().set_weight(0.25).unwrap();
    stage.assert_xs(hand, &[(0.0, 6.0)]);
    stage.scene.player(rig, "out").unwrap().set_weight(0.25).unwrap();
    stage.assert_xs(hand, &[(0.5, 7.0)]);
    stage.scene.player(rig, "out").unwrap().set_weight(0.75 * 4.0).unwrap();
    stage.scene.player(rig, "far").unwrap().set_weight(0.25 * 4.0).unwrap();
    stage.scene.player(rig, "nod").unwrap().set_weight(0.75).unwrap();
    stage.assert_xs(hand, &[(0.5, 9.0)]);
    let head = stage.scene.find(rig, "head").unwrap();
    assert_near(stage.scene.world(head).unwrap().vector(DVec3::X), DVec3::Y);
}

#[test]
fn a_cross_fade_can_be_repeated_interrupted_and_scrubbed() {
    let (mut stage, rig, hand) = doll();
    stage.scene.play(rig, "far").unwrap();
    stage.at(1.0);
    for (seconds, x) in [(1.5, 16.0), (2.0, 11.0)] {
        stage.scene.cross_fade(rig, "nod", 2.0).unwrap();
        stage.assert_xs(hand, &[(seconds, x)]);
    }
    stage.assert_xs(hand, &[(3.5, 1.0), (0.5, 21.0), (2.0, 11.0)]);
    stage.scene.cross_fade(rig, "far", 1.0).unwrap();
    stage.assert_xs(hand, &[(2.0, 11.0), (2.5, 16.0), (3.0, 21.0)]);
    assert!(!stage.motion.is_moving());
}

#[test]
fn a_pose_is_clamped_shows_at_once_and_can_be_stopped() {
    let (mut stage, rig, hand) = doll();
    stage.at(0.0);
    for (clip, seconds, x) in
        [(0, 0.5, 5.0), (0, 1.0, 10.0), (2, 0.0, 1.0), (0, -1.0, 0.0), (0, 7.0, 10.0)]
    {
        stage.scene.pose(rig, clip, seconds).unwrap();
        assert_eq!(stage.scene.world(hand).unwrap().translation.x, x);
    }
    stage.scene.stop(rig).unwrap();
    stage.assert_xs(hand, &[(0.0, 1.0)]);
}

#[test]
fn the_rest_pose_can_be_changed() {
    let (mut stage, rig, hand) = doll();
    stage.scene.edit(hand).unwrap().set_translation([11.0, 0.0, 0.0]).unwrap();
    stage.scene.keep_as_rest(rig).unwrap();
    stage.scene.play(rig, "far").unwrap().set_weight(0.5).unwrap();
    stage.assert_xs(hand, &[(0.0, 16.0)]);
}

#[test]
fn a_duplicate_plays_by_itself_and_remembers_the_rest_pose() {
    let (mut stage, rig, hand) = doll();
    stage.scene.play(rig, "out").unwrap();
    stage.at(0.5);
    let copy = stage.scene.duplicate(rig).unwrap();
    stage.scene.add(stage.scene.root(), &copy.hook).unwrap();
    stage.scene.stop(&copy.hook).unwrap();
    stage.assert_xs(copy.map.node(hand), &[(0.75, 1.0)]);
    stage.assert_xs(hand, &[(0.75, 7.5)]);
    let rigs = stage.scene.rigs();
    let clips: Vec<_> = rigs[1].1.clips().map(|clip| (clip.name(), clip.duration())).collect();
    assert_eq!(clips, [("out", 1.0), ("far", 0.0), ("nod", 0.0)]);
    assert_eq!(rigs[1].1.targets("out"), Some(&[copy.map.node(hand)][..]));
}

#[test]
fn deleted_targets_are_skipped_and_undo_brings_motion_back() {
    let (mut stage, rig, hand) = doll();
    stage.scene.record("play", |scene| scene.play(rig, "out").map(drop)).unwrap();
    stage.scene.record("delete", |scene| scene.remove(rig)).unwrap();
    stage.at(0.25);
    assert!(!stage.motion.is_moving() && stage.scene.rigs().is_empty());
    stage.scene.undo().unwrap();
    stage.assert_xs(hand, &[(0.5, 5.0)]);
    stage.scene.undo().unwrap();
    stage.assert_xs(hand, &[(0.75, 1.0)]);

    stage.scene.clear_history();
    stage.scene.remove(hand).unwrap();
    stage.scene.update();
    let stranger = stage.add(Node::new());
    stage.scene.play(rig, "far").unwrap();
    stage.assert_xs(stranger, &[(1.0, 0.0)]);
}

#[test]
fn positions_reach_unnamed_nodes_and_a_shared_rig_has_one_pose() {
    let mut stage = Stage::default();
    let rig = stage.scene.insert(Node::new().children([Node::new(), Node::new()])).unwrap();
    let (last, route) = Route::all(stage.scene.node(&rig).unwrap()).last().unwrap();
    stage.scene.add_clip(&rig, Clip::new("", [slide(route, &[(0.0, 3.0)])]).unwrap()).unwrap();
    stage.scene.play(&rig, 0).unwrap();
    stage.scene.reorder(last, 0).unwrap();
    for x in [10.0, 20.0] {
        stage.add(Node::translation([x, 0.0, 0.0]).child(&rig));
    }
    let paths = stage.at(0.0).node(last).unwrap().paths();
    assert_eq!(paths.map(|path| path.world().translation.x).product::<f64>(), 13.0 * 23.0);
}

#[test]
fn bad_commands_say_what_is_wrong() {
    let (mut stage, rig, _) = doll();
    assert_eq!(
        stage.scene.play(rig, "run").unwrap_err().to_string(),
        r#"node "doll" has no clip named "run": its clips are ["out", "far", "nod"]"#
    );
    assert!(stage.scene.play(rig, 3).is_err() && stage.scene.cross_fade(rig, 0, f64::NAN).is_err());
    let refusal = stage.scene.play(rig, 0).unwrap().set_weight(-1.0).unwrap_err();
    assert_eq!(refusal.to_string(), "the weight is -1, and must be finite and not negative");
    assert_eq!(stage.error_at(f64::NAN), "the time is NaN, and must be finite");
}
