//! Rational B-spline surfaces.

use std::cell::OnceCell;

use pleach_math::glam::DVec4;
use pleach_math::{DVec2, DVec3};

use super::Pole;
use super::knots::Knots;
use super::spline_curve::size;

pub(crate) struct SplineSurface {
    pub(super) knots: [Knots; 2],
    /// A row for each step of u. Each point is multiplied by its weight, which is in `w`.
    points: Vec<DVec4>,
    row_length: usize,
    size: f64,
    /// A grid of parameters and their points, from which projections start.
    seeds: OnceCell<Vec<(DVec2, DVec3)>>,
}

impl SplineSurface {
    /// A seam in the face shows that the surface is meant to close, even if it does so badly.
    pub(super) fn new(
        knots: [Knots; 2],
        points: Vec<DVec4>,
        row_length: usize,
        has_seam: bool,
    ) -> Self {
        let size = size(&points);
        let mut surface = Self { knots, points, row_length, size, seeds: OnceCell::new() };
        let gap = size * if has_seam { 1e-3 } else { 1e-6 };
        for axis in 0..2 {
            let [start, end] = [0.0, 1.0].map(|end| surface.side(axis, end));
            let meets = start.iter().zip(end).all(|(a, b)| a.distance(b) < gap);
            surface.knots[axis].span.is_closed = meets && !surface.is_collapsed(start);
        }
        surface
    }

    /// Some points of the side where one parameter is at an `end`, 0 or 1.
    fn side(&self, axis: usize, end: f64) -> [DVec3; 4] {
        [0.0, 0.3, 0.6, 1.0].map(|along| {
            let mut uv = DVec2::splat(self.knots[1 - axis].span.at(along));
            uv[axis] = self.knots[axis].span.at(end);
            self.evaluate(uv)[0]
        })
    }

    fn is_collapsed(&self, side: [DVec3; 4]) -> bool {
        side.iter().all(|point| point.distance(side[0]) < 1e-5 * self.size)
    }

    pub(super) fn poles(&self) -> Vec<Pole> {
        let pole = |(axis, end): (usize, usize)| {
            let side = self.side(axis, end as f64);
            let at = self.knots[axis].span.at(end as f64);
            self.is_collapsed(side).then_some(Pole { axis, end, at, point: side[0] })
        };
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(pole).collect()
    }

    /// The point and its two derivatives.
    pub(super) fn evaluate(&self, uv: DVec2) -> [DVec3; 3] {
        let [u, v] = [0, 1].map(|axis| self.knots[axis].basis(uv[axis]));
        let [mut sum, mut along_u, mut along_v] = [DVec4::ZERO; 3];
        for (row, &[value, derivative]) in (u.first..).zip(&u.terms) {
            let [mut own, mut slope] = [DVec4::ZERO; 2];
            let points = &self.points[row * self.row_length + v.first..];
            for (&[value, derivative], &point) in v.terms.iter().zip(points) {
                own += value * point;
                slope += derivative * point;
            }
            sum += value * own;
            along_u += derivative * own;
            along_v += value * slope;
        }
        let point = sum.truncate() / sum.w;
        let slope = |along: DVec4| (along.truncate() - along.w * point) / sum.w;
        [point, slope(along_u), slope(along_v)]
    }

    /// The parameters of the nearest point. A `hint` is trusted if it leads to within `near` of it.
    pub(super) fn project(&self, target: DVec3, hint: Option<DVec2>, near: f64) -> DVec2 {
        const TRIES: usize = 24;
        let mut best = hint.map_or((f64::INFINITY, DVec2::ZERO), |uv| self.descend(uv, target));
        if best.0 <= near {
            return best.1;
        }
        let seeds = self.seeds.get_or_init(|| self.grid()).iter();
        let mut seeds =
            Vec::from_iter(seeds.map(|&(uv, point)| (point.distance_squared(target), uv)));
        let last = TRIES.min(seeds.len()) - 1;
        seeds.select_nth_unstable_by(last, |a, b| a.0.total_cmp(&b.0));
        seeds[..=last].sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, seed) in &seeds[..=last] {
            let found = self.descend(seed, target);
            if found.0 < best.0 {
                best = found;
            }
            if best.0 <= near {
                break;
            }
        }
        best.1
    }

    /// The middles of the cells, since a pole is no place to start from.
    fn grid(&self) -> Vec<(DVec2, DVec3)> {
        const MOST_ALONG: usize = 512;
        let [us, vs] = self.knots.each_ref().map(|knots| {
            let probes = knots.probes(knots.span.min, knots.span.max);
            let middles = probes.array_windows().map(|&[a, b]| a.midpoint(b));
            Vec::from_iter(middles.step_by(probes.len().div_ceil(MOST_ALONG)))
        });
        let grid = us.iter().flat_map(|&u| vs.iter().map(move |&v| DVec2::new(u, v)));
        grid.map(|uv| (uv, self.evaluate(uv)[0])).collect()
    }

    /// Gauss-Newton, with steps that shrink until they gain. It gives the distance too.
    fn descend(&self, mut uv: DVec2, target: DVec3) -> (f64, DVec2) {
        let mut here = self.evaluate(uv);
        let mut damping = 1.0;
        for _ in 0..40 {
            let step = damping * self.step(uv, here, target);
            let reach = (step.x * here[1] + step.y * here[2]).length();
            if reach.is_nan() || reach < 1e-8 * self.size {
                break;
            }
            let next =
                DVec2::from([0, 1].map(|axis| self.knots[axis].span.confine((uv + step)[axis])));
            let tried = self.evaluate(next);
            if tried[0].distance_squared(target) < here[0].distance_squared(target) {
                uv = next;
                here = tried;
                damping = 1.0;
            } else {
                damping /= 4.0;
            }
        }
        (here[0].distance(target), uv)
    }

    /// To the target's foot on the tangent plane, or along a side that is in the way.
    fn step(&self, uv: DVec2, [point, du, dv]: [DVec3; 3], target: DVec3) -> DVec2 {
        let offset = target - point;
        let normal = du.cross(dv);
        let free = DVec2::new(offset.cross(dv).dot(normal), du.cross(offset).dot(normal))
            / normal.length_squared();
        let is_blocked = |axis: usize| {
            let span = self.knots[axis].span;
            let is_leaving = uv[axis] <= span.min && free[axis] < 0.0
                || uv[axis] >= span.max && free[axis] > 0.0;
            is_leaving && !span.is_closed
        };
        let along = |slope: DVec3| offset.dot(slope) / slope.length_squared();
        match [0, 1].map(is_blocked) {
            [true, true] => DVec2::ZERO,
            [true, false] => DVec2::new(0.0, along(dv)),
            [false, true] => DVec2::new(along(du), 0.0),
            [false, false] => free,
        }
    }
}
