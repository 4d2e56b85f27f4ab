//! A grid over a face's parameters, whose cells are as large as the tolerance allows. Measured in
//! cells, a well-shaped triangle is one that is close to the surface.

use pleach_math::{Aabb, DVec2};

use super::Boundary;
use super::extent::{Extent, ROUNDING, extents};
use super::trace::Trace;
use crate::error::Result;
use crate::geometry::{Span, Surface, Tolerance, subdivide};

/// How many curves across the face are looked at to place the lines.
const CURVES: usize = 5;

pub(super) struct Chart<'a> {
    pub surface: &'a Surface,
    pub tolerance: Tolerance,
    pub rulers: [Ruler; 2],
}

/// The lines across one parameter, which are at 0, 1, 2 and so on in the grid.
pub(super) struct Ruler {
    pub extent: Extent,
    /// At least two, rising.
    lines: Vec<f64>,
}

impl<'a> Chart<'a> {
    pub(super) fn new(
        surface: &'a Surface,
        trace: &Trace,
        boundary: &Boundary,
        tolerance: Tolerance,
    ) -> Result<Self> {
        let extents = extents(surface.spans(), trace, boundary)?;
        let spans = extents.map(|extent| Span::open(extent.min, extent.max));
        if surface.is_plane() {
            let side = spans[0].length().max(spans[1].length());
            let rulers =
                extents.map(|extent| Ruler::new(extent, vec![extent.min, extent.min + side]));
            return Ok(Self { surface, tolerance, rulers });
        }
        // A ball with one small hole is much larger than its edges.
        let thirds = [0.0, 0.5, 1.0];
        let places = thirds
            .into_iter()
            .flat_map(|u| thirds.map(|v| DVec2::new(spans[0].at(u), spans[1].at(v))));
        let size = Aabb::from_iter(places.map(|uv| surface.point(uv))).size().length();
        let tolerance = tolerance.for_size(size);
        let ruler = |axis: usize| {
            let point = |curve: usize, t: f64| {
                let mut uv = DVec2::splat(spans[1 - axis].at(curve as f64 / (CURVES - 1) as f64));
                uv[axis] = t;
                surface.point(uv)
            };
            let probes = surface.probes(axis, spans[axis].min, spans[axis].max);
            Ruler::new(extents[axis], subdivide(&probes, CURVES, point, tolerance))
        };
        Ok(Self { surface, tolerance, rulers: [0, 1].map(ruler) })
    }

    pub(super) fn to_parameters(&self, at: DVec2) -> DVec2 {
        [0, 1].map(|axis| self.rulers[axis].to_parameter(at[axis])).into()
    }
}

impl Ruler {
    fn new(extent: Extent, mut lines: Vec<f64>) -> Self {
        lines.dedup_by(|next, kept| *next <= *kept);
        if let [only] = lines[..] {
            lines.push(only + only.abs().max(1.0));
        }
        Self { extent, lines }
    }

    pub(super) fn cells(&self) -> usize {
        self.lines.len() - 1
    }

    /// What is on a cut is at 0.
    pub(super) fn to_grid(&self, t: f64) -> f64 {
        let Extent { min, span, wraps, .. } = self.extent;
        if wraps && span.step(min, t).abs() < ROUNDING * span.length() {
            return 0.0;
        }
        let t = self.extent.unwrap(t);
        let cell = self.lines.partition_point(|&line| line <= t).clamp(1, self.cells()) - 1;
        cell as f64 + (t - self.lines[cell]) / (self.lines[cell + 1] - self.lines[cell])
    }

    pub(super) fn to_parameter(&self, place: f64) -> f64 {
        let cell = (place as usize).min(self.cells() - 1);
        let share = (place - cell as f64).clamp(0.0, 1.0);
        self.lines[cell] * (1.0 - share) + self.lines[cell + 1] * share
    }
}
