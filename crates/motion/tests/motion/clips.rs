//! Keys, their interpolation and the properties that they drive.

use pleach_graph::{Control, Node, Switch};
use pleach_math::{Color, DQuat, DVec3, Quat, Vec3, deg};
use pleach_motion::{Channel, Clip, Easing, Interpolation, Property, Route, SceneClips};

use crate::{Stage, assert_near, slide};

#[track_caller]
fn check(channel: Channel, expected: &[(f64, f64)]) {
    let (mut stage, rig) = Stage::playing(Node::new(), channel);
    stage.assert_xs(rig, expected);
}

fn ramp() -> Channel {
    slide(Route::ROOT, &[(0.0, 0.0), (1.0, 10.0)])
}

#[test]
fn a_clip_played_once_ends_on_its_last_key() {
    check(ramp(), &[(0.3, 3.0), (0.6, 6.0), (0.9, 9.0), (1.2, 10.0)]);
}

#[test]
fn steps_jump_at_their_keys_and_the_ends_hold() {
    let keys = [(1.0, 2.0), (2.0, 4.0), (3.0, 8.0)];
    check(slide(Route::ROOT, &keys).step(), &[(0.0, 2.0), (1.99, 2.0), (2.0, 4.0), (9.0, 8.0)]);
    check(slide(Route::ROOT, &[(0.0, 7.0)]), &[(0.0, 7.0), (1.0, 7.0)]);
    let jump = [(0.0, 0.0), (1.0, 1.0), (1.0, 5.0), (2.0, 6.0)];
    check(slide(Route::ROOT, &jump), &[(0.5, 0.5), (1.0, 5.0), (1.5, 5.5)]);
    check(slide(Route::ROOT, &jump).smooth(), &[(0.5, 0.5), (1.0, 5.0), (1.5, 5.5)]);
}

#[test]
fn easing_bends_the_time_between_keys() {
    check(ramp().ease(Easing::In), &[(0.25, 0.625), (1.0, 10.0)]);
    check(ramp().ease(Easing::Out), &[(0.25, 4.375), (1.0, 10.0)]);
    check(ramp().ease(Easing::InOut), &[(0.25, 1.5625), (0.5, 5.0)]);
}

#[test]
fn cubic_tangents_are_scaled_by_the_time_between_keys() {
    // With the slopes of t^3 at 1 and 3, the spline is t^3. The outer tangents must not matter.
    let values = [99.0, 1.0, 3.0, 27.0, 27.0, 99.0].iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
    let cubic =
        Channel::new(Route::ROOT, Property::Translation, Interpolation::Cubic, [1.0, 3.0], values);
    check(cubic, &[(0.0, 1.0), (1.5, 3.375), (2.0, 8.0), (2.5, 15.625), (4.0, 27.0)]);
}

#[test]
fn smooth_keys_are_met_and_never_overshot() {
    // The tangent at the second key is the harmonic mean of 1 and 3.
    let keys = [(0.0, 0.0), (1.0, 1.0), (2.0, 4.0), (3.0, 4.0)];
    check(
        slide(Route::ROOT, &keys).smooth(),
        &[(0.5, 0.3125), (1.0, 1.0), (1.5, 2.6875), (2.5, 4.0)],
    );
}

#[test]
fn rotations_take_the_shortest_arc_at_a_steady_rate() {
    for (end, arc) in
        [(0.01, 0.01), (3.0, 3.0), (51.0, 51.0), (90.0, 90.0), (179.0, 179.0), (270.0, -90.0)]
    {
        let keys = [(0.0, deg(0.0)), (1.0, deg(end))];
        let (mut stage, rig) =
            Stage::playing(Node::new(), Channel::rotation(Route::ROOT, Vec3::Z, keys));
        for t in (0..=20).map(|step| f64::from(step) / 20.0) {
            let found = stage.at(t).world(rig).unwrap().vector(DVec3::X);
            let expected = deg(arc * t).about(Vec3::Z).unwrap() * DVec3::X;
            assert!(found.distance(expected) < 1e-6, "{end} degrees at {t}: {found}");
        }
    }
}

#[test]
fn a_cubic_rotation_is_normalised_and_keeps_its_signs() {
    let end = DQuat::from_rotation_z(270f64.to_radians()).to_array();
    let values = [[0.0; 4], [0.0, 0.0, 0.0, 1.0], [0.0; 4], [0.0; 4], end, [0.0; 4]].concat();
    let cubic =
        Channel::new(Route::ROOT, Property::Rotation, Interpolation::Cubic, [0.0, 1.0], values);
    let (mut stage, rig) = Stage::playing(Node::new(), cubic);
    assert_near(
        stage.at(0.5).world(rig).unwrap().vector(DVec3::X),
        DVec3::new(-1.0, 1.0, 0.0).normalize(),
    );
}

#[test]
fn joints_pass_a_full_turn_and_keep_their_limits() {
    let turns = || Channel::angle(Route::ROOT, [(0.0, deg(0.0)), (1.0, deg(720.0))]);
    let (mut stage, free) = Stage::playing(Node::hinge(Vec3::Z), turns());
    assert_near(stage.at(0.125).world(free).unwrap().vector(DVec3::X), DVec3::Y);
    let (mut stage, held) =
        Stage::playing(Node::hinge(Vec3::Z).limits(deg(0.0), deg(180.0)), turns());
    assert_near(stage.at(0.9).world(held).unwrap().vector(DVec3::X), DVec3::NEG_X);
    let out = Channel::offset(Route::ROOT, [(0.0, 0.0), (1.0, 4.0)]);
    let (mut stage, slider) = Stage::playing(Node::slider(Vec3::X), out);
    stage.assert_xs(slider, &[(0.25, 1.0)]);
}

#[test]
fn every_other_property_is_driven_and_returns_to_rest() {
    let mut stage = Stage::default();
    let rig = stage.add(Node::switch(Switch::Child(2)).morph_weights([0.25, 0.0]));
    let clip = Clip::new(
        "all",
        [
            Channel::scale(Route::ROOT, [(0.0, 1.0), (1.0, 3.0)]),
            Channel::color(Route::ROOT, [(0.0, Color::RED), (1.0, Color::BLUE)]),
            Channel::opacity(Route::ROOT, [(0.0, 1.0), (1.0, 0.5)]),
            Channel::switch(Route::ROOT, [(0.0, Some(0)), (0.4, Some(1)), (0.8, None)]),
            Channel::morph_weights(Route::ROOT, [(0.0, [0.0, 1.0]), (1.0, [1.0, 0.5])]),
        ],
    );
    stage.scene.add_clip(rig, clip.unwrap()).unwrap();
    stage.scene.play(rig, 0).unwrap();
    let read = |stage: &mut Stage, seconds| {
        let node = stage.at(seconds).node(rig).unwrap();
        let Some(Control::Switch(switch)) = node.control().cloned() else { panic!("not a switch") };
        let own = node.appearance();
        (
            node.transform().linear.x_axis.x,
            own.color,
            own.opacity,
            switch,
            node.morph_weights().to_vec(),
        )
    };
    let purple = Some(Color::linear(0.5, 0.0, 0.5));
    assert_eq!(read(&mut stage, 0.5), (2.0, purple, Some(0.75), Switch::Child(1), vec![0.5, 0.75]));
    assert_eq!(read(&mut stage, 0.9).3, Switch::Off);
    stage.scene.stop(rig).unwrap();
    assert_eq!(read(&mut stage, 0.9), (1.0, None, None, Switch::Child(2), vec![0.25, 0.0]));
}

#[test]
fn bad_keys_are_refused_with_their_place() {
    let refusal = |bad| Clip::new("walk", [ramp(), bad]).unwrap_err().to_string();
    assert_eq!(
        refusal(slide("leg/foot", &[(1.0, 0.0), (0.5, 0.0)])),
        r#"clip "walk", channel 1 (translation of "leg/foot"): key 1 is earlier than the key before it"#
    );
    let short =
        |property, values| Channel::new("a", property, Interpolation::Cubic, [0.0, 1.0], values);
    for (bad, words) in [
        (slide("a", &[]), "there are no keys"),
        (slide("a", &[(-1.0, 0.0)]), "the time of key 0 is negative"),
        (slide("a", &[(0.0, 0.0), (f64::NAN, 0.0)]), "the time of key 1"),
        (slide("a", &[(0.0, 0.0), (1.0, f64::INFINITY)]), "key 1 holds NaN or infinity"),
        (Channel::quaternion("a", [(0.0, Quat::from_array([0.0; 4]))]), "zero quaternion"),
        (Channel::rotation("a", Vec3::ZERO, [(0.0, deg(1.0))]), "zero axis"),
        (short(Property::Scale, vec![1.0; 6]), "6 numbers are the wrong count for 2 keys"),
        (short(Property::MorphWeights, vec![1.0; 7]), "7 numbers"),
        (short(Property::MorphWeights, vec![]), "0 numbers"),
    ] {
        let refusal = refusal(bad);
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn a_clip_that_does_not_fit_leaves_the_rig_as_it_was() {
    let mut stage = Stage::default();
    let rig = stage.add(Node::new().name("doll").child(Node::new().name("arm")));
    for (bad, words) in [
        (slide("leg", &[(0.0, 0.0)]), r#"nothing under node "doll" is named "leg""#),
        (slide(Route::Position(usize::MAX), &[(0.0, 0.0)]), "has only 2 nodes"),
        (Channel::angle("arm", [(0.0, deg(0.0))]), r#"the angle of node "arm", which has none"#),
    ] {
        let clips = [Clip::new("good", [ramp()]).unwrap(), Clip::new("bad", [bad]).unwrap()];
        let refusal = stage.scene.add_clips(rig, clips).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
        assert!(stage.scene.rigs().is_empty());
    }
}

#[test]
fn metadata_is_kept_and_counts_in_equality() {
    let plain = Clip::new("wave", [slide(Route::ROOT, &[(0.0, 1.0)])]).unwrap();
    let noted = plain.clone().with_metadata(r#"{"take":3}"#);
    assert_eq!((plain.metadata(), noted.metadata()), (None, Some(r#"{"take":3}"#)));
    assert_ne!(plain, noted);
}
