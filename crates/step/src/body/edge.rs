//! The part of a curve that is between two points.

use pleach_math::DVec3;

use crate::error::Result;
use crate::exchange::{Entity, Value};
use crate::geometry::{Curve, Tolerance, point, read_curve};

pub(super) struct Edge {
    curve: Curve,
    /// The curve's parameters at the start and the end.
    range: [f64; 2],
    /// The vertices themselves, which may be a little off the curve.
    ends: [DVec3; 2],
}

impl Edge {
    /// Reads an `EDGE_CURVE`.
    pub(super) fn read(entity: Entity) -> Result<Self> {
        let [_, start, end, geometry, sense] =
            entity.inherited(&["REPRESENTATION_ITEM", "EDGE", "EDGE_CURVE"]);
        let ends = [vertex(start)?, vertex(end)?];
        if !geometry.is_set() {
            let curve = Curve::Line { origin: ends[0], direction: ends[1] - ends[0] };
            return Ok(Self { curve, range: [0.0, 1.0], ends });
        }
        let (curve, is_forward) = read_curve(geometry.entity()?)?;
        let range = ends.map(|end| curve.project(end));
        let edge = Self { ends, ..Self::trimmed(curve, range, is_forward == sense.is_true()) };
        if edge.range.iter().all(|t| t.is_finite()) {
            Ok(edge)
        } else {
            Err(entity.fault("has a degenerate curve"))
        }
    }

    /// From one parameter to another, going round a closed curve the way that is given. If the two
    /// are the same, it is all of the curve.
    pub(super) fn trimmed(curve: Curve, [from, to]: [f64; 2], is_forward: bool) -> Self {
        let span = curve.span();
        let sign = if is_forward { 1.0 } else { -1.0 };
        let is_whole =
            span.length().is_finite() && span.step(from, to).abs() < 1e-9 * span.length();
        let range = match (span.is_closed, is_whole) {
            (true, true) => [from, from + sign * span.length()],
            (true, false) => [from, from + sign * (sign * (to - from)).rem_euclid(span.length())],
            (false, true) => [0.5 - sign / 2.0, 0.5 + sign / 2.0].map(|end| span.at(end)),
            (false, false) => [from, to],
        };
        Self { ends: range.map(|t| curve.point(t)), curve, range }
    }

    /// A few points, which show how large it is.
    pub(super) fn landmarks(&self) -> [DVec3; 4] {
        let [from, to] = self.range;
        [0.0, 0.3, 0.6, 1.0].map(|share| self.curve.point(from + share * (to - from)))
    }

    pub(super) fn polyline(&self, tolerance: Tolerance) -> Vec<DVec3> {
        let samples = self.curve.sample(self.range[0], self.range[1], tolerance);
        let between = samples[1..samples.len() - 1].iter().map(|&t| self.curve.point(t));
        [self.ends[0]].into_iter().chain(between).chain([self.ends[1]]).collect()
    }
}

fn vertex(reference: Value) -> Result<DVec3> {
    let [_, place] = reference.entity()?.inherited(&["REPRESENTATION_ITEM", "VERTEX_POINT"]);
    point(place)
}
