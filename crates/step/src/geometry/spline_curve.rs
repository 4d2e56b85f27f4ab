//! Rational B-spline curves.

use pleach_math::glam::DVec4;
use pleach_math::{Aabb, DVec3};

use super::knots::Knots;

#[derive(Clone)]
pub(crate) struct SplineCurve {
    pub(super) knots: Knots,
    /// Each multiplied by its weight, which is in `w`.
    pub(super) points: Vec<DVec4>,
}

impl SplineCurve {
    pub(super) fn new(knots: Knots, points: Vec<DVec4>) -> Self {
        let mut curve = Self { knots, points };
        let [start, end] = [0.0, 1.0].map(|end| curve.evaluate(curve.knots.span.at(end)).0);
        curve.knots.span.is_closed = start.distance(end) < 1e-5 * size(&curve.points);
        curve
    }

    /// The point and the derivative.
    pub(super) fn evaluate(&self, t: f64) -> (DVec3, DVec3) {
        let basis = self.knots.basis(t);
        let mut sum = DVec4::ZERO;
        let mut slope = DVec4::ZERO;
        for (&[value, derivative], &point) in basis.terms.iter().zip(&self.points[basis.first..]) {
            sum += value * point;
            slope += derivative * point;
        }
        let point = sum.truncate() / sum.w;
        (point, (slope.truncate() - slope.w * point) / sum.w)
    }

    /// The parameter of the nearest point.
    pub(super) fn project(&self, target: DVec3) -> f64 {
        let span = self.knots.span;
        let distance = |t: f64| self.evaluate(t).0.distance(target);
        // Nearly every edge is a whole curve.
        let is_there = |&end: &f64| distance(end) < 1e-7 * size(&self.points);
        if let Some(end) = [span.min, span.max].into_iter().find(is_there) {
            return end;
        }
        let probes = Vec::from_iter(
            self.knots.probes(span.min, span.max).into_iter().map(|t| (distance(t), t)),
        );
        let is_dip = |&at: &usize| {
            let neighbours = &probes[at.saturating_sub(1)..probes.len().min(at + 2)];
            neighbours.iter().all(|other| probes[at].0 <= other.0)
        };
        let dips = (0..probes.len()).filter(is_dip).map(|at| self.descend(probes[at].1, target));
        dips.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(span.min, |(_, t)| t)
    }

    /// Newton's method, with steps that are halved until they gain. It gives the distance too.
    fn descend(&self, mut t: f64, target: DVec3) -> (f64, f64) {
        let span = self.knots.span;
        let (mut point, mut slope) = self.evaluate(t);
        let mut damping = 1.0;
        for _ in 0..32 {
            let step = damping * (target - point).dot(slope) / slope.length_squared();
            if step.is_nan() || step.abs() < 1e-10 * span.length() {
                break;
            }
            let next = span.confine(t + step);
            let tried = self.evaluate(next);
            if tried.0.distance(target) < point.distance(target) {
                t = next;
                (point, slope) = tried;
                damping = 1.0;
            } else {
                damping /= 4.0;
            }
        }
        (point.distance(target), t)
    }

    /// The parameters at which its direction jumps.
    pub(super) fn corners(&self) -> impl Iterator<Item = f64> {
        let nudge = 1e-9 * self.knots.span.length();
        let bend = move |t: f64| self.evaluate(t - nudge).1.angle_between(self.evaluate(t).1);
        self.knots.joints().filter(move |&t| bend(t) > 0.05)
    }
}

/// The diagonal of the box around weighted points.
pub(super) fn size(points: &[DVec4]) -> f64 {
    Aabb::from_iter(points.iter().map(|point| point.truncate() / point.w)).size().length()
}
