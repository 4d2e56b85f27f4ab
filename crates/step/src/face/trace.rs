//! Finding the parameters of a face's boundary.

use pleach_math::{Aabb, DVec2, DVec3};

use super::Boundary;
use super::chart::Chart;
use crate::geometry::{Pole, Surface, Tolerance};

pub(super) struct Trace {
    /// The face is on their left. Each goes the short way round a closed surface.
    pub strokes: Vec<Stroke>,
    /// The surface's poles, each with the ends of the strokes that reach it.
    pub poles: Vec<(Pole, Vec<End>)>,
    /// A good place to cut the surface open, if the face wraps around.
    pub cut: Option<DVec2>,
    /// Points of the file's seams, if the surface is closed both ways.
    pub seam: Vec<DVec2>,
}

/// A segment of the boundary, among the parameters.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub ends: [End; 2],
    pub edge: Option<u64>,
    /// A stroke along a pole belongs to no loop.
    pub bound: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub uv: DVec2,
    /// Its place in the boundary's points.
    pub point: u32,
}

pub(super) fn trace(
    surface: &Surface,
    boundary: &Boundary,
    is_reversed: bool,
    tolerance: Tolerance,
) -> Trace {
    let size = Aabb::from_iter(boundary.points.iter().copied()).size().length();
    let near = (0.1 * tolerance.distance).min(2e-3 * size);
    let mut poles = Vec::from_iter(surface.poles().into_iter().map(|pole| (pole, Vec::new())));
    // Of several points that are about at a pole, only the nearest is.
    let apexes = Vec::from_iter(poles.iter().map(|(pole, _)| {
        let distances = boundary.points.iter().map(|point| point.distance(pole.point)).zip(0_u32..);
        let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.filter(|&(distance, _)| distance <= near).map(|(_, point)| point)
    }));
    let uvs = project(surface, &boundary.points, near);

    let mut strokes = Vec::with_capacity(boundary.segments.len());
    for segment in &boundary.segments {
        let mut ends = segment.ends.map(|point| End { uv: uvs[point as usize], point });
        for [own, other] in [[0, 1], [1, 0]] {
            // A stroke comes to a pole straight along a meridian. Two poles may be one point.
            let from = ends[other].uv;
            let here =
                poles.iter_mut().zip(&apexes).filter(|(_, apex)| **apex == Some(ends[own].point));
            let distance = |pole: &Pole| (pole.at - from[pole.axis]).abs();
            let nearest =
                here.map(|(pole, _)| pole).min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
            if let Some((pole, arrivals)) = nearest {
                ends[own].uv = from;
                ends[own].uv[pole.axis] = pole.at;
                arrivals.push(ends[own]);
            }
        }
        if is_reversed {
            ends.reverse();
        }
        strokes.push(Stroke { ends, edge: segment.edge, bound: Some(segment.bound) });
    }

    // A closed spline may have a crease at the file's seam.
    let is_clear = |point: &&DVec3| {
        poles.iter().all(|(pole, _)| pole.point.distance(**point) > tolerance.distance)
    };
    let cut = boundary.seam.iter().chain(&boundary.points).find(is_clear);
    let cut = cut.map(|&point| surface.project(point, None, near));
    let is_ring = surface.spans().iter().all(|span| span.is_closed);
    let seam = if is_ring { project(surface, &boundary.seam, near) } else { Vec::new() };
    Trace { strokes, poles, cut, seam }
}

/// Each point starts from the one before, and is expected to be about as far off the surface.
fn project(surface: &Surface, points: &[DVec3], near: f64) -> Vec<DVec2> {
    let mut hint = None;
    let mut error = 0.0_f64;
    let project = |&point: &DVec3| {
        let uv = surface.project(point, hint, (2.0 * error).min(20.0 * near).max(near));
        hint = Some(uv);
        error = surface.point(uv).distance(point);
        uv
    };
    points.iter().map(project).collect()
}

impl Trace {
    /// Closes the boundary along each pole that it touches, unless that is a side of the chart.
    pub(super) fn join_at_poles(&mut self, chart: &Chart) {
        for (pole, arrivals) in &mut self.poles {
            let along = 1 - pole.axis;
            let ruler = &chart.rulers[along];
            if ruler.extent.wraps {
                continue;
            }
            let place = |end: &End| ruler.to_grid(end.uv[along]);
            arrivals.sort_by(|a, b| place(a).total_cmp(&place(b)));
            for &[first, last] in arrivals.as_chunks().0 {
                let between = (place(&first) + 1.3) as usize..(place(&last) + 0.7) as usize;
                let stops = between.map(|line| {
                    let mut stop = first;
                    stop.uv[along] = ruler.to_parameter(line as f64);
                    stop
                });
                let ends = Vec::from_iter([first].into_iter().chain(stops).chain([last]));
                self.strokes.extend(ends.array_windows().map(|&ends| Stroke {
                    ends,
                    edge: None,
                    bound: None,
                }));
            }
        }
    }
}
