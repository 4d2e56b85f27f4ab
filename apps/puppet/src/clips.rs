//! The keyframes. Each row is one joint's angles in degrees, at even times through the clip.

use pleach::prelude::*;

use crate::rig::{BOOT, SHIN, THIGH};

/// The time for a step with each foot.
const STRIDE_SECONDS: f64 = 1.15;
/// How far the hips swing each way, in degrees.
const SWING: f64 = 24.0;
pub(crate) const KICK_SECONDS: f64 = 0.7;

/// The speed at which the feet do not skate.
pub(crate) fn walking_speed() -> f64 {
    4.0 * f64::from(THIGH + SHIN) * SWING.to_radians().sin() / STRIDE_SECONDS
}

pub(crate) fn add(scene: &mut Scene, puppet: NodeId) -> pleach::Result<()> {
    scene.add_clips(puppet, [idle()?, walk()?, wave()?, kick()?])?;

    // The eyelid is a rig of its own, so it goes on blinking whatever the body does.
    let open = [(0.0, 1.0), (2.9, 1.0), (3.0, 0.1), (3.1, 1.0), (3.7, 1.0)];
    let blink = Channel::scale(Route::ROOT, open.map(|(time, open)| (time, [1.0, open, 1.0])));
    let eyelid = scene.find(puppet, "eyelid")?;
    scene.add_clip(eyelid, Clip::new("blink", [blink])?)?;
    scene.play(eyelid, "blink")?;
    Ok(())
}

/// It leaves the right arm alone, so a wave can play on top of it.
fn idle() -> pleach::Result<Clip> {
    let mut channels = vec![
        crouch(2.4, &[0.0, 0.028]),
        bend("tilt", 2.4, &[-7.0, 7.0]),
        bend("left arm/elbow", 2.4, &[20.0, 40.0]),
    ];
    for (joint, degrees) in [("hip", 15.0), ("knee", 30.0), ("ankle", 15.0)] {
        let side = |side| bend(&format!("{side} leg/{joint}"), 2.4, &[0.0, degrees]);
        channels.extend(["left", "right"].map(side));
    }
    Ok(Clip::new("idle", channels)?)
}

fn walk() -> pleach::Result<Clip> {
    #[rustfmt::skip]
    let left: [(&str, &[f64]); 5] = [
        ("leg/hip",      &[SWING, 17.0,  0.0, -17.0, -SWING, -4.0, 26.0, 30.0]),
        ("leg/knee",     &[  4.0,  4.0,  4.0,   4.0,    4.0, 37.0, 70.0, 37.0]),
        ("leg/ankle",    &[-20.0, -13.0, 4.0,  21.0,   28.0, 31.0, 22.0,  5.0]),
        ("arm/shoulder", &[-30.0, 30.0]),
        ("arm/elbow",    &[ 16.0, 48.0]),
    ];
    let mut channels = vec![crouch(STRIDE_SECONDS, &[0.06, 0.029, 0.0, 0.04].repeat(2))];
    for (joint, angles) in left {
        // The right side does the same, half a stride later.
        let (first, second) = angles.split_at(angles.len() / 2);
        channels.push(bend(&format!("left {joint}"), STRIDE_SECONDS, angles));
        channels.push(bend(&format!("right {joint}"), STRIDE_SECONDS, &[second, first].concat()));
    }
    Ok(Clip::new("walk", channels)?)
}

fn wave() -> pleach::Result<Clip> {
    let channels = [
        bend("right arm/lift", 0.6, &[114.0]),
        bend("right arm/twist", 0.6, &[85.0]),
        bend("right arm/elbow", 0.6, &[20.0, 64.0]),
        bend("right arm/wrist", 0.6, &[-20.0, 20.0]),
    ];
    Ok(Clip::new("wave", channels)?)
}

fn kick() -> pleach::Result<Clip> {
    #[rustfmt::skip]
    let rows: [(&str, &[f64]); 7] = [
        ("right leg/hip",      &[ 0.0, -35.0,  45.0,  65.0,  25.0]),
        ("right leg/knee",     &[ 0.0,  80.0,  10.0,   5.0,  30.0]),
        ("right leg/ankle",    &[ 0.0,  35.0,  10.0,   0.0,  10.0]),
        ("left arm/shoulder",  &[ 0.0, -30.0,  55.0,  65.0,  20.0]),
        ("right arm/shoulder", &[ 0.0,  35.0, -40.0, -45.0, -15.0]),
        ("left arm/lift",      &[16.0,  40.0,  55.0,  55.0,  30.0]),
        ("right arm/lift",     &[16.0,  40.0,  55.0,  55.0,  30.0]),
    ];
    Ok(Clip::new("kick", rows.map(|(joint, angles)| bend(joint, KICK_SECONDS, angles)))?)
}

fn bend(joint: &str, seconds: f64, degrees: &[f64]) -> Channel {
    Channel::angle(joint, cycle(seconds, degrees).map(|(time, angle)| (time, deg(angle)))).smooth()
}

/// Lowers the torso as the legs bend, so that the feet stay on the floor.
fn crouch(seconds: f64, drops: &[f64]) -> Channel {
    let standing = f64::from(THIGH + SHIN + BOOT);
    let keys = cycle(seconds, drops).map(|(time, drop)| (time, [0.0, standing - drop, 0.0]));
    Channel::translation("torso", keys).smooth()
}

/// Keys at even times, ending on the first again.
fn cycle(seconds: f64, values: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    let count = values.len();
    (0..=count).map(move |key| (seconds * key as f64 / count as f64, values[key % count]))
}
