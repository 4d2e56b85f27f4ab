//! What changes from frame to frame: rotations, churn and the clip.

use std::{array, f64::consts::TAU, sync::LazyLock};

use glam::{DQuat, DVec3, Quat};

use crate::Workload;

/// Knuth's multiplicative hash, scaled to lie in [0, 1).
pub fn hash(i: usize) -> f64 {
    f64::from((i as u32).wrapping_mul(2_654_435_761)) / 2f64.powi(32)
}

/// One of `count` things, chosen by [`hash`].
fn choose(i: usize, count: usize) -> usize {
    (hash(i) * count as f64) as usize
}

/// The rotations that nodes take: in frame `f`, node `i` has number `(i + f) % 1024`.
pub static ROTATIONS: LazyLock<[Quat; 1024]> = LazyLock::new(|| {
    array::from_fn(|k| {
        let (sin, cos) = (7.0 * TAU * k as f64 / 1024.0).sin_cos();
        DQuat::from_axis_angle(DVec3::new(cos, 1.0, sin).normalize(), 0.1 + 0.2 * hash(k)).as_quat()
    })
});

/// One edit of a churn frame, to the unit with the given index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Move it from its home to the group or back, keeping its local transform.
    Move(usize),
    /// Delete it, then create it again at home and at rest.
    Replace(usize),
}

/// The animation that every rig plays in `clips`: a looping track of linear keys for each joint.
#[derive(Clone, Copy, Debug)]
pub struct Clip;

impl Clip {
    /// How many keys a track has.
    pub const KEYS: usize = 32;
    /// The time between keys.
    pub const KEY_SECONDS: f64 = 1.0 / 30.0;
    /// The time between frames.
    pub const FRAME_SECONDS: f64 = 1.0 / 60.0;

    /// A key of the track of a joint, which is counted from its rig's hub and so starts at 1.
    pub fn key(joint: usize, key: usize) -> Quat {
        ROTATIONS[(37 * joint + 33 * key) % ROTATIONS.len()]
    }

    fn sample(joint: usize, frame: usize) -> Quat {
        let at = (frame as f64 * Self::FRAME_SECONDS / Self::KEY_SECONDS) % (Self::KEYS - 1) as f64;
        let [from, to] = [0, 1].map(|next| Self::key(joint, at as usize + next).as_dquat());
        from.slerp(to, at.fract()).as_quat()
    }
}

impl Workload {
    /// The rotation of every animated node in a frame.
    #[inline]
    pub fn every_pose(&self, frame: usize) -> impl Iterator<Item = (usize, Quat)> + use<> {
        poses(self.animated.clone(), frame)
    }

    /// The rotations of the hundredth of the animated nodes that a frame changes.
    pub fn sparse_poses(&self, frame: usize) -> impl Iterator<Item = (usize, Quat)> + use<> {
        let first = self.animated.start;
        let total = self.animated.len();
        let count = (total / 100).max(1);
        poses((0..count).map(move |j| first + choose(frame * count + j, total)), frame)
    }

    /// The rotations that put every animated node at rest.
    pub fn rest_poses(&self) -> impl Iterator<Item = (usize, Quat)> + use<> {
        self.animated.clone().map(|node| (node, Quat::IDENTITY))
    }

    /// The rotations that the [`Clip`] gives the joints of every unit in a frame.
    pub fn clip_poses(&self, frame: usize) -> impl Iterator<Item = (usize, Quat)> {
        self.units.iter().flat_map(move |rig| {
            (1..rig.len()).map(move |joint| (rig.start + joint, Clip::sample(joint, frame)))
        })
    }

    /// The edits of a churn frame, in order.
    pub fn changes(&self, frame: usize) -> impl Iterator<Item = Change> + use<> {
        const EDITS: usize = 200;
        let units = self.units.len();
        (0..EDITS).map(move |j| {
            let unit = choose(EDITS * frame + j, units);
            if j < EDITS / 2 { Change::Move(unit) } else { Change::Replace(unit) }
        })
    }
}

#[inline]
fn poses(nodes: impl Iterator<Item = usize>, frame: usize) -> impl Iterator<Item = (usize, Quat)> {
    let rotations = &*ROTATIONS;
    nodes.map(move |node| (node, rotations[(node + frame) % rotations.len()]))
}
