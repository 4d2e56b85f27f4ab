//! A channel's value at a time.

use pleach_math::{DQuat, Quat};

use super::{Channel, Interpolation, Property, Slerp, Value};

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
        let t = self.easing.apply(span.share);
        if let Some([from, to]) = self.arc(span) {
            return value.extend(from.slerp(to, t).to_array());
        }
        let width = self.width();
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

    /// The value of a linear rotation channel, as most channels are, and as a node keeps it.
    #[inline(always)]
    pub(crate) fn sample_arc(&self, span: Span, slerp: &mut Slerp) -> Option<Quat> {
        let [from, to] = self.arc(span)?;
        Some(slerp.between(from.as_quat(), to.as_quat(), self.easing.apply(span.share)))
    }

    #[inline(always)]
    fn arc(&self, span: Span) -> Option<[DQuat; 2]> {
        let key = |key: usize| DQuat::from_array(self.values.as_chunks().0[key]);
        (self.property == Property::Rotation && self.interpolation == Interpolation::Linear)
            .then(|| [key(span.from), key(span.to)])
    }
}
