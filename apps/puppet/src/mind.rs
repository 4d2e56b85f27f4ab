//! What the puppet does. A rule sets a switch by where the ball is, and the body obeys the switch.

use pleach::graph::Control;
use pleach::prelude::*;

use crate::clips::{KICK_SECONDS, walking_speed};

/// The switch's children.
const MOODS: [(&str, u32); 3] = [("watch", 0x9cc4ff), ("chase", 0xf4b942), ("kick!", 0xff8a75)];
const WATCH: usize = 0;
const CHASE: usize = 1;
const KICK: usize = 2;

/// It chases a ball that is nearer than this.
const CHASING_RANGE: f64 = 2.4;
/// Where the ball should be for the right boot, in the puppet's own space.
const SWEET_SPOT: DVec3 = DVec3::new(-0.23, 0.0, 0.75);
/// In radians a second.
const TURNING_RATE: f64 = 3.0;

pub(crate) fn add(scene: &mut Scene, puppet: NodeId, ball: NodeId) -> pleach::Result<()> {
    let rule = SwitchRule::new(move |view, _| {
        let ball = seen_from(&view, puppet, ball)?;
        Ok(Some(match ball.length() {
            _ if ball.distance(SWEET_SPOT) < 0.3 => KICK,
            ..CHASING_RANGE => CHASE,
            _ => WATCH,
        }))
    });
    let signs = MOODS.map(|(word, color)| {
        let panel = Backing::Panel(Color::srgb_hex(color));
        Label::new(word).size(18.0).color(Color::srgb_hex(0x1c2233)).backing(panel)
    });
    let mood = Node::switch_by(rule).name("mood").translate([0.0, 3.85, 0.0]).children(signs);
    let mood = scene.add(puppet, mood)?;

    // Hinges turn as near to the ball as their limits allow.
    for joint in ["neck", "nod"] {
        scene.behave(scene.find(puppet, joint)?, LookAt::new(ball).forward(Vec3::Z))?;
    }

    let (mut doing, mut busy_until, mut speed) = (None, 0.0, 0.0);
    let obey = Behaviour::stepped(move |scene, tick| {
        if let Some(&Control::Switch(Switch::Child(wanted))) = scene.node(mood)?.control()
            && tick.seconds >= busy_until
            && (doing.replace(wanted) != Some(wanted) || wanted == KICK)
        {
            busy_until = tick.seconds + begin(scene, puppet, wanted)?;
        }
        let pace = if doing == Some(CHASE) { walking_speed() } else { 0.0 };
        speed += (pace - speed) * 10.0 * tick.delta;
        approach(scene, puppet, ball, TURNING_RATE * tick.delta, speed * tick.delta)
    });
    Ok(scene.behave(puppet, obey)?)
}

/// Starts a mood's clips, and says for how many seconds it must not be interrupted.
fn begin(scene: &mut Scene, puppet: NodeId, mood: usize) -> pleach::Result<f64> {
    match mood {
        WATCH => {
            scene.cross_fade(puppet, "idle", 0.3)?;
            scene.player(puppet, "wave")?.fade_to(1.0, 0.4)?;
        }
        CHASE => _ = scene.cross_fade(puppet, "walk", 0.3)?,
        _ => _ = scene.cross_fade(puppet, "kick", 0.12)?.once().seek(0.0)?,
    }
    Ok(if mood == KICK { KICK_SECONDS } else { 0.3 })
}

/// Turns by up to `turn` radians to bring the right boot in line with the ball, and steps forward.
fn approach(
    scene: &mut Scene,
    puppet: NodeId,
    ball: NodeId,
    turn: f64,
    step: f64,
) -> pleach::Result<()> {
    let ball = seen_from(scene, puppet, ball)?;
    let bearing = (ball.x - SWEET_SPOT.x).atan2(ball.z);
    // It turns on the spot if the ball is behind it, and never walks into it.
    let step = (step * bearing.cos()).min(ball.z - SWEET_SPOT.z).max(0.0);
    let forward = scene.world(puppet)?.vector(DVec3::Z);
    scene
        .edit(puppet)?
        .rotate_by(rad(bearing.clamp(-turn, turn)), Vec3::Y)?
        .translate_by(forward * step)?;
    Ok(())
}

/// The spot under the ball, in the puppet's own space.
fn seen_from(scene: &Scene, puppet: NodeId, ball: NodeId) -> pleach::Result<DVec3> {
    let to_puppet = scene.world(puppet)?.inverse().unwrap_or(Transform::IDENTITY);
    Ok(to_puppet.point(scene.world(ball)?.translation).with_y(0.0))
}
