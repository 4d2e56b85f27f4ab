//! The timeline.

use pleach_motion::{Channel, Clip, Repeat, SceneClips};

use super::*;

/// A paused cart with a clip that lifts its body by 1 in 4 seconds.
fn paused() -> User {
    let mut user = User::new();
    let cart = user.node("cart").id();
    let rise = Channel::translation("body", [(0.0, DVec3::ZERO), (4.0, DVec3::Y)]);
    user.scene().add_clip(cart, Clip::new("rise", [rise]).unwrap()).unwrap();
    user.settle().click("Pause");
    user
}

impl User {
    #[track_caller]
    fn assert_at(&mut self, seconds: f64) {
        assert!((4.0 * self.node("body").transform().translation.y - seconds).abs() < 1e-6);
        assert_eq!(self.value("Time"), format!("{seconds:.2} / 4.00 s"));
    }
}

#[test]
fn the_timeline_pauses_speeds_scrubs_and_chooses_a_clip() {
    let mut user = paused();
    let clock = *user.enter("Speed", "2").click("Back to the start").frame().clock();
    assert!(clock.is_paused());
    assert_eq!([clock.speed(), clock.seconds()], [2.0, 0.0]);
    user.click("Clip").click("rise").click("Scrub");
    assert!((user.node("body").transform().translation.y - 0.5).abs() < 0.02);
    user.enter("Time", "1").assert_at(1.0);
    assert!(user.click("Animate").frame().seconds() > 1.0);
}

#[test]
fn the_time_is_the_clips_own_however_it_plays_and_whenever_it_started() {
    let cases = [
        (Repeat::Loop, 1.0, 0.8),
        (Repeat::Loop, -2.0, 2.4),
        (Repeat::PingPong, 0.5, 3.6),
        (Repeat::Once, 1.0, 4.0),
    ];
    for (repeat, speed, position) in cases {
        let mut user = paused();
        let cart = user.enter("Time", "7").node("cart").id();
        user.scene().play(cart, 0).unwrap().set_repeat(repeat).set_speed(speed).unwrap();
        user.frame().clock_mut().seek(7.0 + 24.8);
        user.settle().assert_at(position);
        user.enter("Time", "3").assert_at(3.0);
        user.enter("Time", "9").assert_at(4.0);
        user.click("Back to the start").assert_at(0.0);
    }
}
