//! The same time gives the same picture, and getting there costs no more than it must.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pleach_graph::{Node, Scene};
use pleach_math::{DVec3, Vec3, deg};
use pleach_motion::{
    Behaviour, Channel, Clip, Emitter, Follow, LookAt, Motion, NodeMotion, Orbit, SceneClips, Spin,
    SwitchRule,
};

use crate::{Stage, slide};

/// Something of everything, each depending on the others.
fn circus(with_closures: bool) -> Stage {
    let mut stage = Stage::default();
    let rig = stage
        .add(Node::new().behave(Spin::new(Vec3::Y, deg(50.0))).child(Node::new().name("ball")));
    let turn = Channel::rotation("ball", Vec3::X, [(0.0, deg(0.0)), (0.9, deg(100.0))]);
    let clips = [
        Clip::new("a", [slide("ball", &[(0.0, 0.0), (0.7, 5.0)]), turn]),
        Clip::new("b", [slide("ball", &[(0.0, 3.0), (1.1, -5.0)]).smooth()]),
    ];
    stage.scene.add_clips(rig, clips.map(Result::unwrap)).unwrap();
    stage.scene.play(rig, "a").unwrap().ping_pong();
    stage.scene.player(rig, "b").unwrap().set_weight(0.3).unwrap();
    let ball = stage.scene.find(rig, "ball").unwrap();
    let sparks = Emitter::new(170.0, 0.8).variation(0.5).radius(0.1).gravity(Vec3::NEG_Y);
    let nose = Node::emitter(sparks.clone().trail()).behave(LookAt::new(ball));
    let dog = stage.add(Node::new().behave(Follow::new(ball).lag(0.3).top_speed(4.0)).child(nose));
    stage.add(Node::emitter(sparks));
    if with_closures {
        let mut velocity = DVec3::ZERO;
        let spring = stage.add(Node::new().behave(Behaviour::stepped(move |scene, tick| {
            let pull = scene.world(dog)?.translation - scene.world(tick.node)?.translation;
            velocity += pull * 9.0 * tick.delta;
            scene.edit(tick.node)?.translate_by(velocity * tick.delta)?;
            scene.cross_fade(rig, usize::from(pull.x > 0.0), 0.4)?;
            Ok(())
        })));
        let rule = SwitchRule::new(move |view, _| {
            Ok(Some(usize::from(view.world(spring)?.translation.x > 0.0)))
        });
        stage.add(Node::switch_by(rule.fade(1.5)).children([Node::new(), Node::new()]));
    }
    stage
}

fn picture(scene: &Scene) -> Vec<String> {
    let describe = |node: pleach_graph::NodeRef| {
        format!("{:?} {:?} {:?}", node.local(), node.control(), node.particles())
    };
    scene.nodes().map(describe).collect()
}

#[test]
fn any_frame_rate_and_any_seeking_give_the_same_picture() {
    for (with_closures, end) in [(false, 3.0), (false, 3.21), (true, 3.0), (true, 3.21)] {
        let expected = picture(circus(with_closures).at(end));
        let at_rate =
            |rate: f64| (0..(end * rate) as u32).map(|frame| f64::from(frame) / rate).collect();
        let seeks = vec![5.0, 1.0, -2.0, 4.0, end - 0.3, end + 0.004];
        for times in [at_rate(7.0), at_rate(60.0), at_rate(144.0), seeks] {
            let mut stage = circus(with_closures);
            times.iter().for_each(|&seconds| _ = stage.at(seconds));
            assert!(picture(stage.at(end)) == expected, "{with_closures}, {end}, {}", times.len());
            stage.motion = Motion::new();
            assert!(picture(stage.at(end)) == expected, "with a new motion");
        }
    }
}

#[test]
fn a_late_trail_is_traced_only_as_far_back_as_it_shows() {
    let comet = |stage: &mut Stage| {
        stage.add(Node::emitter(Emitter::new(90.0, 1.0).trail()).behave(Orbit::new(5.0, 3.0)))
    };
    let mut walked = Stage::default();
    let mut jumped = Stage::default();
    assert_eq!(comet(&mut walked).index(), comet(&mut jumped).index());
    let poses = Arc::new(AtomicUsize::new(0));
    let counter = poses.clone();
    let count = Behaviour::new(move |_, _| {
        counter.fetch_add(1, Ordering::Relaxed);
        Ok(())
    });
    jumped.add(Node::new().behave(count));
    (0..100).for_each(|frame| _ = walked.at(1e6 - 3.0 + f64::from(frame) * 0.03));
    assert!(picture(walked.at(1e6)) == picture(jumped.at(1e6))[..2]);
    assert!(poses.load(Ordering::Relaxed) <= 65);
}

#[test]
fn a_replay_that_is_too_long_is_refused() {
    let mut stage = circus(false);
    assert_eq!(
        stage.error_at(1e7),
        "reaching 10000000 s would take more than 16777216 fixed steps"
    );
    assert!(picture(stage.at(1.0)) == picture(circus(false).at(1.0)));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for mut stage in [Stage::default(), circus(false)] {
        let mut play = |frames: std::ops::Range<u32>| {
            for frame in frames {
                stage.at(f64::from(frame) / 50.0);
                stage.scene.update();
            }
        };
        play(0..200);
        assert_eq!(allocation_counter::measure(|| play(200..300)).count_total, 0);
    }
}

#[test]
fn a_still_scene_and_a_paused_one_do_not_change() {
    let mut still = Stage::default();
    still.add(Node::new());
    let revision = still.scene.update().revision();
    still.at(1e300);
    assert!(still.scene.update().revision() == revision && !still.motion.is_moving());

    let mut paused = circus(true);
    paused.at(1.234);
    let revision = paused.scene.update().revision();
    paused.at(1.234);
    assert!(paused.scene.update().revision() == revision && paused.motion.is_moving());
}
