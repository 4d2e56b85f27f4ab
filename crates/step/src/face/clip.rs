//! Laying the boundary on the chart, and breaking it where it crosses a cut.

use pleach_math::DVec2;

use super::chart::Chart;
use super::trace::Stroke;

/// A stroke, or the part of one that is on one side of a cut.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub ends: [Node; 2],
    pub edge: Option<u64>,
    pub bound: Option<usize>,
}

/// A place in the grid, and the point in space that it stands for. Several may stand for one.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub at: DVec2,
    pub point: u32,
}

/// A node, and how many times round the surface it is in each direction.
#[derive(Clone, Copy)]
struct Lifted {
    node: Node,
    laps: DVec2,
}

pub(super) fn clip(strokes: &[Stroke], chart: &Chart) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(strokes.len());
    for &Stroke { ends, edge, bound } in strokes {
        let [from, mut to] = ends.map(|end| {
            let at = [0, 1].map(|axis| chart.rulers[axis].to_grid(end.uv[axis])).into();
            Lifted { node: Node { at, point: end.point }, laps: DVec2::ZERO }
        });
        for (axis, ruler) in chart.rulers.iter().enumerate().filter(|(_, ruler)| ruler.extent.wraps)
        {
            let apart =
                ruler.to_parameter(from.node.at[axis]) - ruler.to_parameter(to.node.at[axis]);
            to.laps[axis] = (apart / ruler.extent.span.length()).round();
        }
        split(chart, [from, to], 0, &mut |ends| pieces.push(Piece { ends, edge, bound }));
    }
    pieces
}

/// Splits a stroke at the cuts across `axis` and the axes after it.
fn split(chart: &Chart, mut ends: [Lifted; 2], axis: usize, emit: &mut dyn FnMut([Node; 2])) {
    let Some(ruler) = chart.rulers.get(axis) else { return emit(ends.map(|end| end.node)) };
    let cells = DVec2::from(chart.rulers.each_ref().map(|ruler| ruler.cells() as f64));
    let on_far_side = |mut end: Lifted| {
        end.node.at[axis] = cells[axis];
        end
    };
    if ends[0].laps[axis] == ends[1].laps[axis] {
        if ruler.extent.wraps && ends.iter().all(|end| end.node.at[axis] == 0.0) {
            split(chart, ends.map(on_far_side), axis + 1, emit);
        }
        return split(chart, ends, axis + 1, emit);
    }
    let high = usize::from(ends[1].laps[axis] > ends[0].laps[axis]);
    if ends[high].node.at[axis] != 0.0 {
        let crossing = crossing(chart, ends[1 - high], ends[high], axis, cells);
        let mut beyond = ends;
        beyond[1 - high] = crossing;
        split(chart, beyond, axis + 1, emit);
        ends[high] = crossing;
    }
    ends[high] = on_far_side(ends[high]);
    split(chart, ends, axis + 1, emit);
}

/// Where a stroke crosses a cut. It stands for the nearer end, so that the edge gains no point.
fn crossing(chart: &Chart, low: Lifted, high: Lifted, axis: usize, cells: DVec2) -> Lifted {
    let [from, to] = [low, high].map(|end| end.node.at + end.laps * cells);
    let share = (cells[axis] - low.node.at[axis]) / (to - from)[axis];
    let other = 1 - axis;
    let mut crossing = if share < 0.5 { low } else { high };
    let place = from[other] + share * (to - from)[other];
    // The first axis has been split already, when the second is.
    if axis == 0 && chart.rulers[other].extent.wraps {
        crossing.laps[other] = (place / cells[other]).floor();
    }
    crossing.node.at[other] = match axis {
        0 => place - crossing.laps[other] * cells[other],
        _ => low.node.at[other] + share * (high.node.at[other] - low.node.at[other]),
    };
    crossing.node.at[axis] = 0.0;
    crossing
}
