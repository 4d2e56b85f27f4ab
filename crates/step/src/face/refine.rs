//! Halving the sides of triangles that are still too far from the surface.

use std::cmp::Reverse;

use pleach_math::DVec2;
use spade::Triangulation as _;
use spade::handles::FixedVertexHandle;

use super::triangulation::Triangulation;
use crate::error::Result;

const MOST_ROUNDS: usize = 8;
/// In cells. A crease would draw ever shorter sides.
const SHORTEST: f64 = 1.0 / 16.0;

pub(super) fn refine(triangulation: &mut Triangulation) -> Result<()> {
    // Every new side has a new node.
    let mut checked = 0;
    for _ in 0..MOST_ROUNDS {
        let delaunay = &triangulation.delaunay;
        let sides = delaunay.undirected_edges().map(|side| side.as_directed()).filter(|side| {
            let is_inside =
                |triangle: Option<_>| triangle.is_some_and(|it| triangulation.is_inside(it));
            [*side, side.rev()].iter().all(|side| is_inside(side.face().fix().as_inner()))
        });
        let ends = sides.map(|side| side.vertices().map(|vertex| vertex.fix()));
        let new = ends.filter(|ends| ends.iter().any(|end| end.index() >= checked));
        let middles = new.filter_map(|ends| middle_if_far(triangulation, ends));
        let mut middles = Vec::from_iter(middles.enumerate());
        if middles.is_empty() {
            break;
        }
        checked = delaunay.num_vertices();
        triangulation.reserve(middles.len())?;
        // A sparse sample goes first. Each node of a long row, taken in order, flips ever more sides.
        middles.sort_by_key(|(place, _)| Reverse(place.trailing_zeros() / 3));
        middles.into_iter().try_for_each(|(_, at)| triangulation.insert_new(at).map(drop))?;
        triangulation.flood();
    }
    Ok(())
}

fn middle_if_far(triangulation: &Triangulation, ends: [FixedVertexHandle; 2]) -> Option<DVec2> {
    let chart = triangulation.chart;
    let tolerance = chart.tolerance;
    let [from, to] = ends.map(|end| triangulation.delaunay.vertex(end).data().at);
    let [(start, start_normal), (end, end_normal)] =
        ends.map(|end| triangulation.samples[end.index()]);
    let length = start.distance(end);
    if from.distance(to) < SHORTEST || length < tolerance.distance {
        return None;
    }
    let at = from.midpoint(to);
    let (point, normal) = chart.surface.evaluate(chart.to_parameters(at));
    let sag = (point - start).reject_from(end - start);
    let is_far = sag.dot(normal).abs() > tolerance.distance;
    // Sides that bow within the surface can fold triangles over.
    let is_bowed = sag.length() > (0.2 * length).max(tolerance.distance);
    let is_bent = start_normal.distance(end_normal) > 2.5 * tolerance.angle;
    (is_far || is_bowed || is_bent).then_some(at)
}
