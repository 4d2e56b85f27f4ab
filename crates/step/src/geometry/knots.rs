//! The knots of a B-spline, and its basis functions.

use smallvec::{SmallVec, smallvec};

use super::Span;

/// Higher than any program writes.
const MOST_DEGREE: usize = 32;

#[derive(Clone)]
pub(crate) struct Knots {
    degree: usize,
    /// In order, with repeats. There are `degree + 1` more than there are control points.
    values: Vec<f64>,
    pub span: Span,
}

/// The basis functions that are not zero at some parameter.
pub(super) struct Basis {
    /// The control point of the first.
    pub first: usize,
    /// Each one's value and derivative.
    pub terms: SmallVec<[[f64; 2]; 8]>,
}

impl Knots {
    pub(super) fn new(degree: usize, values: Vec<f64>, points: usize) -> Option<Self> {
        let is_sound = (1..=MOST_DEGREE).contains(&degree)
            && points > degree
            && values.len() == points + degree + 1
            && values.is_sorted();
        let span = is_sound.then(|| Span::open(values[degree], values[points]))?;
        (span.length() > 0.0).then_some(Self { degree, values, span })
    }

    pub(super) fn basis(&self, t: f64) -> Basis {
        let Self { degree, ref values, span } = *self;
        let t = span.confine(t);
        let is_before = |&knot: &f64| knot <= t && knot < span.max;
        let last = values.partition_point(is_before).max(degree + 1) - 1;
        let mut terms: SmallVec<[[f64; 2]; 8]> = smallvec![[0.0; 2]; degree + 1];
        let own = &mut terms[..];
        own[0][0] = 1.0;
        // The Cox-de Boor recurrence. Its last round has the derivatives as a by-product.
        for round in 1..=degree {
            let mut carried = [0.0; 2];
            for at in 0..round {
                let [low, high] = [values[last + 1 + at - round], values[last + 1 + at]];
                let share = own[at][0] / (high - low);
                let slope = round as f64 * share;
                own[at] = [carried[0] + (high - t) * share, carried[1] - slope];
                carried = [(t - low) * share, slope];
            }
            own[round] = carried;
        }
        Basis { first: last - degree, terms }
    }

    /// Parameters from `min` to `max` that are close enough to show every bend.
    pub(super) fn probes(&self, min: f64, max: f64) -> Vec<f64> {
        let period = self.span.length();
        let laps: &[f64] = if self.span.is_closed { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        let own = self.values.iter().filter(|knot| (self.span.min..self.span.max).contains(knot));
        let knots = laps.iter().flat_map(|lap| own.clone().map(move |knot| knot + lap * period));
        let mut breaks = vec![min];
        breaks.extend(knots.filter(|&knot| min < knot && knot < max).chain([max]));
        breaks.dedup();
        let each = self.degree.min(12).max(16_usize.div_ceil(breaks.len().max(2) - 1));
        let between = |&[from, to]: &[f64; 2]| {
            (0..each).map(move |step| from + (to - from) * step as f64 / each as f64)
        };
        breaks.array_windows().flat_map(between).chain([max]).collect()
    }

    /// The knots that are repeated enough for there to be a corner.
    pub(super) fn joints(&self) -> impl Iterator<Item = f64> {
        let runs = self.values.chunk_by(|a, b| a == b).filter(|run| run.len() >= self.degree);
        runs.map(|run| run[0]).filter(|knot| (self.span.min..self.span.max).contains(knot))
    }
}
