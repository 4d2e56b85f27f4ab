//! Switches that fade and that follow rules.

use pleach_graph::{Control, Node, NodeId, Switch};
use pleach_motion::{Behaviour, NodeMotion, Route, SceneMotion, SwitchRule};

use crate::{Stage, slide};

#[track_caller]
fn assert_weights(stage: &mut Stage, node: NodeId, expected: &[(f64, [f32; 2])]) {
    for &(seconds, weights) in expected {
        let Some(Control::Switch(switch)) = stage.at(seconds).node(node).unwrap().control() else {
            panic!("not a switch")
        };
        let is_near = |child: usize| (switch.weight(child) - weights[child]).abs() < 1e-5;
        assert!(is_near(0) && is_near(1), "at {seconds} s: {switch:?}");
    }
}

#[test]
fn a_rule_reads_the_posed_scene_and_may_fade() {
    let (mut stage, ball) =
        Stage::playing(Node::new(), slide(Route::ROOT, &[(0.0, 0.0), (4.0, 4.0)]));
    let rule = SwitchRule::new(move |view, _| {
        Ok(Some(usize::from(view.world(ball)?.translation.x > 0.999)))
    });
    let [sharp, soft] = [rule.clone(), rule.fade(2.0)]
        .map(|rule| stage.add(Node::switch_by(rule).children([Node::new(), Node::new()])));
    assert_weights(&mut stage, sharp, &[(0.9, [1.0, 0.0]), (1.1, [0.0, 1.0])]);
    let fading =
        [(1.5, [0.75, 0.25]), (3.5, [0.0, 1.0]), (0.5, [1.0, 0.0]), (2.01, [0.495, 0.505])];
    assert_weights(&mut stage, soft, &fading);
}

#[test]
fn a_fade_by_hand_starts_from_what_shows_and_then_lets_go() {
    let mut stage = Stage::default();
    let switch = stage.add(Node::switch(Switch::Child(0)).children([Node::new(), Node::new()]));
    for (seconds, weights) in [(0.5, [0.75, 0.25]), (1.0, [0.5, 0.5])] {
        stage.scene.fade_switch(switch, 1, 2.0).unwrap();
        assert_weights(&mut stage, switch, &[(seconds, weights)]);
    }
    assert!(stage.motion.is_moving());
    stage.scene.fade_switch(switch, None, 1.0).unwrap();
    assert_weights(&mut stage, switch, &[(1.5, [0.25, 0.25]), (2.0, [0.0, 0.0])]);
    stage.scene.edit(switch).unwrap().set_switch(Switch::Child(1)).unwrap();
    assert_weights(&mut stage, switch, &[(3.0, [0.0, 1.0])]);
    assert!(!stage.motion.is_moving());
}

#[test]
fn a_stepped_closure_reads_a_switch_as_it_is_at_the_step_whatever_the_frames() {
    let (mut stage, ball) =
        Stage::playing(Node::new(), slide(Route::ROOT, &[(0.0, 0.0), (4.0, 4.0)]));
    let rule =
        SwitchRule::new(move |view, _| Ok((view.world(ball)?.translation.x > 0.505).then_some(0)));
    let lamp = stage.add(Node::switch_by(rule).child(Node::new()));
    let counter = stage.add(Node::new().behave(Behaviour::stepped(move |scene, tick| {
        if scene.node(lamp)?.control() == Some(&Control::Switch(Switch::Child(0))) {
            scene.edit(tick.node)?.translate_by([1.0, 0.0, 0.0])?;
        }
        Ok(())
    })));
    stage.assert_xs(counter, &[(1.0, 30.0), (0.2, 0.0), (0.51, 0.0), (1.0, 30.0)]);
}
