//! The puppet's proportions and joints. Change a number here, and the shapes follow.
//!
//! It faces +Z, so its own left is +X. The torso's origin is midway between the hips.

use pleach::prelude::*;

/// From the hips to the base of the head.
pub(crate) const TORSO_HEIGHT: f32 = 0.98;
pub(crate) const TORSO_RADIUS: f32 = 0.44;
pub(crate) const HEAD_RADIUS: f32 = 0.6;
/// From the shoulder to the elbow.
pub(crate) const UPPER_ARM: f32 = 0.38;
/// From the elbow to the wrist.
pub(crate) const FOREARM: f32 = 0.36;
/// From the hip to the knee.
pub(crate) const THIGH: f32 = 0.42;
/// From the knee to the ankle.
pub(crate) const SHIN: f32 = 0.4;
/// From the ankle to the ground.
pub(crate) const BOOT: f32 = 0.22;

/// A hinge, as it is on the puppet's left or in its middle.
#[derive(Clone, Copy)]
pub(crate) struct Joint {
    /// Its node's name. Those that come in pairs are told apart as `"left arm/elbow"`.
    pub(crate) name: &'static str,
    /// Where it is on the part that carries it.
    pub(crate) at: [f32; 3],
    axis: Vec3,
    /// In degrees.
    pub(crate) limits: [f64; 2],
}

const fn joint(name: &'static str, at: [f32; 3], axis: Vec3, limits: [f64; 2]) -> Joint {
    Joint { name, at, axis, limits }
}

const HERE: [f32; 3] = [0.0; 3];

/// Turns the head to the left, at its base.
pub(crate) const NECK: Joint = joint("neck", [0.0, TORSO_HEIGHT, 0.0], Vec3::Y, [-70.0, 70.0]);
/// Lifts the chin.
pub(crate) const NOD: Joint = joint("nod", HERE, Vec3::NEG_X, [-8.0, 25.0]);
/// Cocks the head to the left.
pub(crate) const TILT: Joint = joint("tilt", HERE, Vec3::NEG_Z, [-18.0, 18.0]);
/// Sways the antenna to the left.
pub(crate) const ANTENNA: Joint =
    joint("antenna", [0.0, 0.85 * HEAD_RADIUS, 0.0], Vec3::NEG_Z, [-30.0, 30.0]);
/// Swings the arm forward.
pub(crate) const SHOULDER: Joint =
    joint("shoulder", [TORSO_RADIUS + 0.06, 0.74 * TORSO_HEIGHT, 0.0], Vec3::NEG_X, [-60.0, 170.0]);
/// Lifts the arm out to the side.
pub(crate) const LIFT: Joint = joint("lift", HERE, Vec3::Z, [8.0, 125.0]);
/// Twists the arm outward, so that the elbow bends sideways.
pub(crate) const TWIST: Joint = joint("twist", HERE, Vec3::Y, [-30.0, 90.0]);
/// Bends the forearm forward.
pub(crate) const ELBOW: Joint = joint("elbow", [0.0, -UPPER_ARM, 0.0], Vec3::NEG_X, [0.0, 120.0]);
/// Bends the hand the same way.
pub(crate) const WRIST: Joint = joint("wrist", [0.0, -FOREARM, 0.0], Vec3::NEG_X, [-40.0, 40.0]);
/// Swings the leg forward.
pub(crate) const HIP: Joint =
    joint("hip", [0.52 * TORSO_RADIUS, 0.0, 0.0], Vec3::NEG_X, [-45.0, 90.0]);
/// Bends the shin back.
pub(crate) const KNEE: Joint = joint("knee", [0.0, -THIGH, 0.0], Vec3::X, [0.0, 110.0]);
/// Lifts the toes.
pub(crate) const ANKLE: Joint = joint("ankle", [0.0, -SHIN, 0.0], Vec3::NEG_X, [-35.0, 35.0]);

impl Joint {
    pub(crate) fn node(self) -> Node {
        let [low, high] = self.limits.map(deg);
        Node::hinge(self.axis).name(self.name).translate(Vec3::from(self.at)).limits(low, high)
    }
}
