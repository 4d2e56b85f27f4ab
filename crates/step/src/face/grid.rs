//! The nodes that come from the chart: its corners, its cuts and poles, and the crossings of its lines.

use foldhash::HashSet;
use pleach_math::DVec2;
use spade::{PositionInTriangulation, Triangulation as _};

use super::chart::Chart;
use super::clip::{Node, Piece};
use super::trace::Trace;
use super::triangulation::{Triangulation, to_point};
use crate::error::{Result, malformed};

/// A node that is nearer than this to the boundary, in cells, would only make slivers.
const CLEARANCE: f64 = 0.4;
const MOST_NODES: usize = 1 << 24;

/// Adds the nodes around the chart, and then the constraints.
pub(super) fn add_frame(
    triangulation: &mut Triangulation,
    trace: &Trace,
    pieces: &[Piece],
) -> Result<()> {
    let rulers = &triangulation.chart.rulers;
    for (pole, arrivals) in &trace.poles {
        if !rulers[pole.axis].extent.is_capped[pole.end] {
            continue;
        }
        let point = arrivals.first().map_or(triangulation.points.len() as u32, |end| end.point);
        triangulation.points.push(pole.point);
        triangulation.reserve(rulers[1 - pole.axis].cells())?;
        for line in 0..rulers[1 - pole.axis].cells() {
            let mut at = DVec2::splat(line as f64);
            at[pole.axis] = (pole.end * rulers[pole.axis].cells()) as f64;
            triangulation.insert(Node { at, point })?;
        }
    }
    let [[left, right], [bottom, top]] = rulers.each_ref().map(|ruler| {
        let [before, after] = ruler.extent.has_margin().map(f64::from);
        [0.0 - before, ruler.cells() as f64 + after]
    });
    for corner in [[left, bottom], [right, bottom], [right, top], [left, top]] {
        let vertex = triangulation.insert_new(corner.into())?;
        triangulation.corners.push(vertex);
    }
    triangulation.constrain(pieces)
}

/// Adds the crossings of the chart's lines that are well inside the face.
pub(super) fn fill(triangulation: &mut Triangulation, pieces: &[Piece]) -> Result<()> {
    let chart = triangulation.chart;
    let [us, vs] =
        chart.rulers.each_ref().map(|ruler| usize::from(!ruler.extent.wraps)..ruler.cells());
    match us.len() * vs.len() {
        0 => return Ok(()),
        1..MOST_NODES => triangulation.reserve(us.len() * vs.len())?,
        _ => return Err(malformed!("it would need too many triangles")),
    }
    let crowded = near_boundary(chart, pieces);
    let delaunay = &triangulation.delaunay;
    let is_inside = |&at: &DVec2| {
        let triangle = match delaunay.locate(to_point(at)) {
            PositionInTriangulation::OnFace(triangle) => Some(triangle),
            PositionInTriangulation::OnEdge(side) => {
                let side = delaunay.directed_edge(side);
                side.face()
                    .as_inner()
                    .or(side.rev().face().as_inner())
                    .map(|triangle| triangle.fix())
            }
            _ => None,
        };
        triangle.is_some_and(|triangle| triangulation.is_inside(triangle))
    };
    let all =
        vs.flat_map(|v| us.clone().map(move |u| [u, v])).filter(|node| !crowded.contains(node));
    let mut nodes =
        Vec::from_iter(all.filter(|&[u, v]| is_inside(&DVec2::new(u as f64, v as f64))));
    // From coarse to fine, each new node disturbs few triangles.
    nodes.sort_by_key(|&[u, v]| std::cmp::Reverse((u | v).trailing_zeros()));
    for [u, v] in nodes {
        triangulation.insert_new(DVec2::new(u as f64, v as f64))?;
    }
    triangulation.flood();
    Ok(())
}

fn near_boundary(chart: &Chart, pieces: &[Piece]) -> HashSet<[usize; 2]> {
    let mut nodes = HashSet::default();
    for [from, to] in pieces.iter().map(|piece| piece.ends.map(|end| end.at)) {
        let steps = ((to - from).abs().max_element() / CLEARANCE).ceil().max(1.0);
        let places = (0..=steps as usize).map(|step| from.lerp(to, step as f64 / steps));
        for at in places.filter(|at| (at - at.round()).abs().max_element() < CLEARANCE) {
            nodes.insert([0, 1].map(|axis| at[axis].round() as usize % chart.rulers[axis].cells()));
        }
    }
    nodes
}
