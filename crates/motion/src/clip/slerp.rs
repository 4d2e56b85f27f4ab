//! Spherical interpolation, for many pairs of rotations at one time.

use pleach_math::glam::Vec4Swizzles;
use pleach_math::{Quat, Vec4};

/// Turns from one unit quaternion towards another at a steady rate, by the shortest arc.
///
/// Each end's weight, sin(share θ) / sin θ, is a power series in cos θ - 1. For the short arcs that lie
/// between most keys, six terms are as good as an `f32` and need no trigonometry. They depend only on
/// the share, which all of a rig's channels tend to have in common.
pub(crate) struct Slerp {
    share: f64,
    /// The first two lanes are for the two ends.
    terms: [Vec4; 6],
}

impl Default for Slerp {
    fn default() -> Self {
        Self::at(0.0)
    }
}

impl Slerp {
    fn at(share: f64) -> Self {
        let shares = Vec4::new((1.0 - share) as f32, share as f32, 0.0, 0.0);
        let mut terms = [shares; 6];
        for index in 1..terms.len() {
            let n = index as f32;
            terms[index] =
                terms[index - 1] * (shares * shares - n * n) * (1.0 / (n * (2.0 * n + 1.0)));
        }
        Self { share, terms }
    }

    #[inline(always)]
    pub(super) fn between(&mut self, from: Quat, to: Quat, share: f64) -> Quat {
        if self.share != share {
            *self = Self::at(share);
        }
        let x = Vec4::from(from).dot_into_vec(to.into()) - 1.0;
        if x.x < -0.1 {
            return long_arc(from, to, share);
        }
        let [a, b, c, d, e, f] = self.terms;
        // Grouped so that few products wait for others.
        let weights = a + (b * x + ((c + d * x) + (e + f * x) * (x * x)) * (x * x));
        Quat::from_vec4(Vec4::from(from) * weights.xxxx() + Vec4::from(to) * weights.yyyy())
    }
}

/// In `f64`, since glam's `f32` trigonometry is only approximate.
#[cold]
fn long_arc(from: Quat, to: Quat, share: f64) -> Quat {
    from.as_dquat().normalize().slerp(to.as_dquat().normalize(), share).as_quat()
}
