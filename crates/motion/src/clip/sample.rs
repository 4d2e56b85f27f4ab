//! A channel's value at a time.

use pleach_math::{DQuat, DVec2};

use super::{Channel, Interpolation, Property, Value};

/// Where a time falls among keys. Outside them, both keys are the nearer end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    from: usize,
    to: usize,
    /// How far from one to the other, from 0 to 1.
    share: f64,
    /// The time from one to the other.
    seconds: f64,
}

impl Span {
    #[inline]
    pub(crate) fn find(times: &[f64], time: f64) -> Self {
        let to = times.partition_point(|&key| key <= time);
        let from = to.saturating_sub(1);
        if to == 0 || to == times.len() {
            return Self { from, to: from, ..Self::default() };
        }
        let seconds = times[to] - times[from];
        Self { from, to, share: (time - times[from]) / seconds, seconds }
    }
}

impl Channel {
    /// The value's numbers. A cubic rotation is not normalised.
    pub(crate) fn sample(&self, span: Span, value: &mut Value) {
        value.clear();
        if let Some(rotation) = self.sample_arc(span) {
            return value.extend(rotation.to_array());
        }
        let width = self.width();
        let t = self.easing.apply(span.share);
        let nth = |index: usize| &self.values[index * width..][..width];
        let jumps = self.interpolation == Interpolation::Step || self.property == Property::Switch;
        if jumps {
            let per_key = self.values_per_key();
            value.extend_from_slice(nth(span.from * per_key + per_key / 2));
        } else if self.interpolation == Interpolation::Cubic {
            let [from, leaving] = [1, 2].map(|part| nth(3 * span.from + part));
            let [arriving, to] = [0, 1].map(|part| nth(3 * span.to + part));
            let rise = t * t * (3.0 - 2.0 * t);
            let bend = t * (1.0 - t) * span.seconds;
            value.extend((0..width).map(|lane| {
                let tangents = (1.0 - t) * leaving[lane] - t * arriving[lane];
                from[lane] + (to[lane] - from[lane]) * rise + tangents * bend
            }));
        } else {
            let ends = nth(span.from).iter().zip(nth(span.to));
            value.extend(ends.map(|(from, to)| from + (to - from) * t));
        }
    }

    /// The value of a linear rotation channel, as most channels are.
    #[inline(always)]
    pub(crate) fn sample_arc(&self, span: Span) -> Option<DQuat> {
        if self.property != Property::Rotation || self.interpolation != Interpolation::Linear {
            return None;
        }
        let key = |key: usize| DQuat::from_slice(&self.values[4 * key..]);
        Some(slerp(key(span.from), key(span.to), self.easing.apply(span.share)))
    }
}

/// Turns from one unit quaternion towards another at a steady rate, by the shortest arc.
#[inline(always)]
fn slerp(from: DQuat, to: DQuat, t: f64) -> DQuat {
    let cos = from.dot(to);
    let shares = DVec2::new(1.0 - t, t);
    let weights =
        if cos < 0.9 { long_arc_weights(cos, shares) } else { short_arc_weights(cos, shares) };
    from * weights.x + to * weights.y
}

/// Each end's weight is sin(share θ) / sin θ. Past a right angle, the far end's negative is nearer.
#[inline(never)]
fn long_arc_weights(cos: f64, shares: DVec2) -> DVec2 {
    let angle = cos.abs().min(1.0).acos();
    let weights = if angle < 1e-6 { shares } else { (shares * angle).map(f64::sin) / angle.sin() };
    weights * DVec2::new(1.0, cos.signum())
}

/// Those weights are a power series in cos θ - 1. For the arcs that lie between most keys, five terms
/// are as good as an `f32` and need no trigonometry.
#[inline(always)]
fn short_arc_weights(cos: f64, shares: DVec2) -> DVec2 {
    let ratio = |n: f64| (shares * shares - n * n) * (1.0 / (n * (2.0 * n + 1.0))) * (cos - 1.0);
    let [a, b, c, d, e] = [ratio(1.0), ratio(2.0), ratio(3.0), ratio(4.0), ratio(5.0)];
    // Grouped so that few products wait for others.
    shares * ((1.0 + a) + a * b * ((1.0 + c) + c * d * (1.0 + e)))
}
