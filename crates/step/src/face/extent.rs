//! Which values of each parameter a face may have.

use super::Boundary;
use super::trace::{Stroke, Trace};
use crate::error::{Result, malformed};
use crate::geometry::Span;

/// Less than this share of a period is rounding.
pub(super) const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub min: f64,
    pub max: f64,
    /// The surface's own.
    pub span: Span,
    /// Whether the face goes right round, so that `min` and `max` are the two sides of a cut.
    pub wraps: bool,
    /// Whether each end is a pole that the face may surround.
    pub is_capped: [bool; 2],
}

struct Survey<'a> {
    trace: &'a Trace,
    spans: [Span; 2],
    /// Whether a loop may be a hole in a surface that has no other boundary.
    may_be_all_holes: bool,
}

pub(super) fn extents(spans: [Span; 2], trace: &Trace, boundary: &Boundary) -> Result<[Extent; 2]> {
    let survey = Survey {
        trace,
        spans,
        may_be_all_holes: !boundary.has_outer_bound || !boundary.seam.is_empty(),
    };
    let mut extents = [0, 1].map(|axis| survey.extent(axis));
    for axis in 0..2 {
        if extents[1 - axis].wraps && !extents[axis].wraps {
            survey.reach_poles(axis, &mut extents[axis])?;
        }
    }
    match extents.iter().all(|extent| (extent.max - extent.min).is_finite()) {
        true => Ok(extents),
        false => Err(malformed!("its boundary does not enclose a part of its surface")),
    }
}

impl Extent {
    /// The value that stands for `t`, in the turn of a closed surface that the face is in.
    pub(super) fn unwrap(&self, t: f64) -> f64 {
        let middle = self.min.midpoint(self.max);
        if self.span.is_closed { middle + self.span.step(middle, t) } else { t }
    }

    /// Whether each end is sure to be outside the face.
    pub(super) fn has_margin(&self) -> [bool; 2] {
        self.is_capped.map(|is_capped| !is_capped && !self.wraps)
    }
}

impl Survey<'_> {
    fn extent(&self, axis: usize) -> Extent {
        let span = self.spans[axis];
        let extent = |min, max, wraps| Extent { min, max, span, wraps, is_capped: [false; 2] };
        if !span.is_closed {
            let values =
                self.trace.strokes.iter().flat_map(|stroke| stroke.ends).map(|end| end.uv[axis]);
            return extent(
                values.clone().fold(f64::INFINITY, f64::min),
                values.fold(f64::NEG_INFINITY, f64::max),
                false,
            );
        }
        if let Some([start, end]) = self.outside_gap(axis) {
            return extent(end - span.length(), start, false);
        }
        match self.trace.cut.map(|cut| cut[axis]) {
            Some(cut) if span.step(span.min, cut).abs() > ROUNDING * span.length() => {
                extent(cut, cut + span.length(), true)
            }
            _ => extent(span.min, span.max, true),
        }
    }

    /// A stretch of a closed parameter that the face does not reach.
    fn outside_gap(&self, axis: usize) -> Option<[f64; 2]> {
        let mut gaps = self.gaps(axis);
        let other = 1 - axis;
        if !self.spans[other].is_closed && self.poles(other).count() < 2 {
            return gaps.first().copied();
        }
        let span = self.spans[axis];
        let margin = ROUNDING * span.length();
        let has_seam = |&[start, end]: &[f64; 2]| {
            let middle = start.midpoint(end);
            self.trace
                .seam
                .iter()
                .any(|uv| span.step(middle, uv[axis]).abs() < end - middle - margin)
        };
        if gaps.iter().any(has_seam) && self.gaps(other).is_empty() {
            gaps.retain(|gap| !has_seam(gap));
            return gaps.first().copied();
        }
        // On a torus or a sphere with no seam, only the boundary's direction says where the face is.
        let is_outside = |[start, end]: &[f64; 2]| self.area(axis, start.midpoint(*end)) > 0.0;
        let is_doubtful = !self.may_be_all_holes && self.spans[other].is_closed;
        gaps.iter()
            .copied()
            .take(8)
            .find(is_outside)
            .or(gaps.first().copied().filter(|_| is_doubtful))
    }

    /// The stretches of a closed parameter that the boundary does not reach, the longest first.
    fn gaps(&self, axis: usize) -> Vec<[f64; 2]> {
        let span = self.spans[axis];
        let stretch = |stroke: &Stroke| {
            let step = self.step(stroke, axis);
            let start = span.confine(stroke.ends[0].uv[axis] + step.min(0.0));
            [start, start + step.abs()]
        };
        let mut stretches = Vec::from_iter(self.trace.strokes.iter().map(stretch));
        stretches.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut reached =
            stretches.iter().map(|it| it[1]).fold(f64::NEG_INFINITY, f64::max) - span.length();
        let mut gaps = Vec::new();
        for [start, end] in stretches {
            if start > reached + ROUNDING * span.length() {
                gaps.push([reached, start]);
            }
            reached = reached.max(end);
        }
        gaps.sort_by(|a, b| (b[1] - b[0]).total_cmp(&(a[1] - a[0])));
        gaps
    }

    /// The area on the left of the boundary, if the surface is cut across one axis at a place
    /// outside the face. It is negative if that place is inside.
    fn area(&self, axis: usize, cut: f64) -> f64 {
        let span = self.spans[axis];
        let strip = |stroke: &Stroke| {
            let middle = stroke.ends[0].uv[axis] + self.step(stroke, axis) / 2.0 - cut;
            self.step(stroke, 1 - axis)
                * if span.is_closed { middle.rem_euclid(span.length()) } else { middle }
        };
        self.trace.strokes.iter().map(strip).sum::<f64>() * [1.0, -1.0][axis]
    }

    fn step(&self, stroke: &Stroke, axis: usize) -> f64 {
        self.spans[axis].step(stroke.ends[0].uv[axis], stroke.ends[1].uv[axis])
    }

    /// Each pole's end, and whether the boundary touches it.
    fn poles(&self, axis: usize) -> impl Iterator<Item = (usize, bool)> {
        let own = self.trace.poles.iter().filter(move |(pole, _)| pole.axis == axis);
        own.map(|(pole, arrivals)| (pole.end, !arrivals.is_empty()))
    }

    /// Widens an open parameter to the poles that a face which wraps around the other may contain.
    fn reach_poles(&self, axis: usize, extent: &mut Extent) -> Result<()> {
        let around = 1 - axis;
        let steps = self.trace.strokes.iter().map(|stroke| self.step(stroke, around));
        let turns = (steps.sum::<f64>() / self.spans[around].length()).round();
        let is_odd = turns % 2.0 != 0.0;
        let count = self.poles(axis).count();
        let is_touched = self.poles(axis).any(|(_, is_touched)| is_touched);
        let has_both = count == 2 && turns == 0.0 && self.area(axis, 0.0) <= 0.0;
        let left = usize::from((turns > 0.0) == (around == 0));
        for (end, _) in self.poles(axis) {
            extent.is_capped[end] = is_touched || has_both || is_odd && (count == 1 || end == left);
        }
        if extent.is_capped[0] {
            extent.min = extent.span.min;
        }
        if extent.is_capped[1] {
            extent.max = extent.span.max;
        }
        match is_odd && count == 0 && !extent.span.is_closed {
            true => Err(malformed!("its boundary goes round its surface and encloses nothing")),
            false => Ok(()),
        }
    }
}
