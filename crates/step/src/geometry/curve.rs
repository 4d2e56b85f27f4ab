//! Any curve, with no trimming.

use std::f64::consts::TAU;

use pleach_math::DVec3;
use pleach_math::glam::DAffine3;

use super::conic::Conic;
use super::spline_curve::SplineCurve;
use super::{Span, Tolerance, subdivide};
use crate::geometry::conic::ConicKind;

#[derive(Clone)]
pub(crate) enum Curve {
    Line { origin: DVec3, direction: DVec3 },
    Conic(Conic),
    Spline(SplineCurve),
}

impl Curve {
    /// The point and the derivative.
    pub(crate) fn evaluate(&self, t: f64) -> (DVec3, DVec3) {
        match self {
            Self::Line { origin, direction } => (origin + t * direction, *direction),
            Self::Conic(conic) => conic.evaluate(t),
            Self::Spline(spline) => spline.evaluate(t),
        }
    }

    pub(crate) fn point(&self, t: f64) -> DVec3 {
        self.evaluate(t).0
    }

    /// The parameter of a point that is on the curve, or nearly.
    pub(crate) fn project(&self, point: DVec3) -> f64 {
        match self {
            Self::Line { origin, direction } => {
                (point - origin).dot(*direction) / direction.length_squared()
            }
            Self::Conic(conic) => conic.project(point),
            Self::Spline(spline) => spline.project(point),
        }
    }

    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Conic(conic) if conic.kind == ConicKind::Ellipse => Span::TURN,
            Self::Line { .. } | Self::Conic(_) => Span::ENDLESS,
            Self::Spline(spline) => spline.knots.span,
        }
    }

    pub(crate) fn is_ellipse(&self) -> bool {
        matches!(self, Self::Conic(Conic { kind: ConicKind::Ellipse, .. }))
    }

    /// Its image, with the same parameters.
    pub(super) fn transformed(&self, transform: DAffine3) -> Self {
        let point = |point| transform.transform_point3(point);
        let vector = |vector| transform.transform_vector3(vector);
        match *self {
            Self::Line { origin, direction } => {
                Self::Line { origin: point(origin), direction: vector(direction) }
            }
            Self::Conic(Conic { kind, center, x, y }) => {
                Self::Conic(Conic { kind, center: point(center), x: vector(x), y: vector(y) })
            }
            Self::Spline(SplineCurve { ref knots, ref points }) => {
                let points =
                    points.iter().map(|it| (point(it.truncate() / it.w) * it.w).extend(it.w));
                Self::Spline(SplineCurve { knots: knots.clone(), points: points.collect() })
            }
        }
    }

    /// Parameters from `min` to `max` that are close enough to show every bend.
    pub(crate) fn probes(&self, min: f64, max: f64) -> Vec<f64> {
        match self {
            Self::Line { .. } => vec![min, max],
            Self::Conic(Conic { x, y, .. }) => {
                let is_circle = self.is_ellipse() && (x.length() / y.length() - 1.0).abs() < 1e-6;
                if is_circle { turn_probes(min, max) } else { even_probes(min, max, 64) }
            }
            Self::Spline(spline) => spline.knots.probes(min, max),
        }
    }

    /// The parameters of a polyline from `from` to `to`, which may be the lesser.
    pub(crate) fn sample(&self, from: f64, to: f64, tolerance: Tolerance) -> Vec<f64> {
        let [min, max] = [from.min(to), from.max(to)];
        let mut breaks = vec![min];
        if let Self::Spline(spline) = self {
            let span = self.span();
            let unwrap =
                |t: f64| if span.is_closed { min + (t - min).rem_euclid(span.length()) } else { t };
            let margin = 1e-6 * (max - min);
            breaks.extend(
                spline.corners().map(unwrap).filter(|&t| min + margin < t && t < max - margin),
            );
            breaks.sort_by(f64::total_cmp);
        }
        breaks.push(max);
        let mut samples = vec![min];
        for &[start, end] in breaks.array_windows() {
            samples.extend(
                &subdivide(&self.probes(start, end), 1, |_, t| self.point(t), tolerance)[1..],
            );
        }
        if from > to {
            samples.reverse();
        }
        samples
    }
}

/// Probes for an arc of a circle.
pub(super) fn turn_probes(min: f64, max: f64) -> Vec<f64> {
    even_probes(min, max, (((max - min) / TAU * 16.0).ceil() as usize).clamp(2, 64))
}

fn even_probes(min: f64, max: f64, steps: usize) -> Vec<f64> {
    let at = |step| Span::open(min, max).at(step as f64 / steps as f64);
    (0..steps).map(at).chain([max]).collect()
}
