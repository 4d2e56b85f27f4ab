//! The pose at any time. It only sets numbers, and the joints keep them within their limits.

use std::f64::consts::{PI, TAU};

use pleach::prelude::*;

use crate::rig::*;

/// The time for a step with each foot.
const STRIDE_SECONDS: f64 = 1.15;
const STRIDES_PER_LAP: f64 = 6.0;
/// How far the hips swing each way, in degrees.
const SWING: f64 = 24.0;

pub(crate) fn pose(scene: &mut Scene, puppet: NodeId, seconds: f64) -> pleach::Result<()> {
    let phase = TAU * seconds / STRIDE_SECONDS;
    let heading = phase / STRIDES_PER_LAP - 0.8;
    // It waves for the part of the lap in which it faces the audience.
    let waving = smoothstep(2.0 * (heading + PI / 2.0).cos() + 0.4);

    // The lap is as long as its strides, so the feet do not skate.
    let stride = 4.0 * f64::from(THIGH + SHIN) * SWING.to_radians().sin();
    let place = DVec3::new(heading.sin(), 0.0, heading.cos()) * stride * STRIDES_PER_LAP / TAU;
    let facing = heading + PI / 2.0;
    scene.edit(puppet)?.set_translation(place)?.set_rotation(rad(facing), Vec3::Y)?;

    let left = leg(scene, scene.find(puppet, "left leg")?, phase)?;
    let right = leg(scene, scene.find(puppet, "right leg")?, phase + PI)?;
    arm(scene, scene.find(puppet, "left arm")?, phase + PI, 0.0)?;
    arm(scene, scene.find(puppet, "right arm")?, phase, waving)?;

    // The longer leg is the one that stands on the floor.
    let torso = scene.find(puppet, "torso")?;
    let height = left.max(right) + f64::from(BOOT);
    scene
        .edit(torso)?
        .set_translation([0.0, height, 0.0])?
        .set_rotation(deg(5.0 * phase.sin()), Vec3::Y)?;
    bend(
        scene,
        torso,
        [
            (NECK, -50.0 * waving * facing.sin()),
            (NOD, 4.0 + 2.5 * (2.0 * phase).sin()),
            (TILT, 9.0 * waving + 3.0 * phase.sin()),
            (ANTENNA, 14.0 * (phase - 1.2).sin()),
        ],
    )?;
    scene.edit(scene.find(torso, "key")?)?.set_angle(deg(120.0 * seconds))?;
    let open = ((seconds.rem_euclid(3.7) - 3.0).abs() / 0.1).clamp(0.1, 1.0);
    scene.edit(scene.find(torso, "eyelid")?)?.set_scale([1.0, open as f32, 1.0])?;
    Ok(())
}

/// Returns how far the ankle is below the hip.
fn leg(scene: &mut Scene, leg: NodeId, phase: f64) -> pleach::Result<f64> {
    let lifted = phase.cos().max(0.0).powi(2);
    let (hip, knee) = (SWING * phase.sin() + 26.0 * lifted, 4.0 + 66.0 * lifted);
    bend(scene, leg, [(HIP, hip), (KNEE, knee), (ANKLE, (knee - hip) * (1.0 - 0.5 * lifted))])?;
    Ok(f64::from(THIGH) * hip.to_radians().cos()
        + f64::from(SHIN) * (hip - knee).to_radians().cos())
}

/// `waving` goes from 0, swinging, to 1.
fn arm(scene: &mut Scene, arm: NodeId, phase: f64, waving: f64) -> pleach::Result<()> {
    let mix = |swing: f64, wave: f64| swing + (wave - swing) * waving;
    bend(
        scene,
        arm,
        [
            (SHOULDER, mix(30.0 * phase.sin(), -8.0)),
            (LIFT, mix(16.0, 114.0)),
            (TWIST, mix(0.0, 85.0)),
            (ELBOW, mix(32.0 + 16.0 * phase.sin(), 42.0 + 22.0 * (2.0 * phase).sin())),
            (WRIST, mix(5.0, 20.0 * (2.0 * phase - 0.8).sin())),
        ],
    )
}

/// Sets joints below `part` to angles in degrees.
fn bend<const N: usize>(
    scene: &mut Scene,
    part: NodeId,
    angles: [(Joint, f64); N],
) -> pleach::Result<()> {
    for (joint, degrees) in angles {
        scene.edit(scene.find(part, joint.name)?)?.set_angle(deg(degrees))?;
    }
    Ok(())
}

fn smoothstep(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}
