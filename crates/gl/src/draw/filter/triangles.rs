//! Finds the triangles that may cover a sample, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, mask32x16};
use pleach_math::Vec3;

use super::samples::{LANES, Placement, Points, Projected, Samples, gather, lanes};

/// Corners are gathered for this many groups of triangles at a time, which stay in the first cache
/// while each instance is tested.
const GROUPS: usize = 16;
/// A triangle that spans more pixels than this is left to GL, as its area would round too far.
const LARGEST: f32 = 256.0;

/// For each placement, the indices of the triangles that may show.
///
/// `facing` is 1 if clockwise triangles are culled, -1 if counter-clockwise ones are, and otherwise 0.
pub(super) fn filter(
    samples: &Samples,
    positions: &[Vec3],
    indices: &[u32],
    placements: &[Placement],
    facing: f32,
) -> Vec<Vec<u32>> {
    let mut kept = vec![Vec::new(); placements.len()];
    let mut groups = [[Points::default(); 3]; GROUPS];
    dispatch!(Level::new(), simd => for chunk in indices.as_chunks::<3>().0.chunks(GROUPS * LANES) {
        for (group, triangles) in groups.iter_mut().zip(chunk.chunks(LANES)) {
            for (corner, points) in group.iter_mut().enumerate() {
                gather(points, positions, triangles.iter().map(|triangle| triangle[corner]));
            }
        }
        for (placement, kept) in placements.iter().zip(&mut kept) {
            let mut masks = [0; GROUPS];
            for (mask, [a, b, c]) in masks.iter_mut().zip(&groups[..chunk.len().div_ceil(LANES)]) {
                let corners =
                    [placement.project(simd, a), placement.project(simd, b), placement.project(simd, c)];
                *mask = may_show(simd, samples, corners, facing).to_bitmask() as u16;
            }
            for (mask, triangles) in masks.into_iter().zip(chunk.chunks(LANES)) {
                lanes(mask, triangles.len()).for_each(|lane| kept.extend(triangles[lane]));
            }
        }
    });
    kept
}

#[inline(always)]
pub(super) fn may_show<S: Simd>(
    simd: S,
    samples: &Samples,
    [a, b, c]: [Projected<S>; 3],
    facing: f32,
) -> mask32x16<S> {
    let error = a.error.max(b.error).max(c.error);
    let left = a.x.min(b.x).min(c.x) - error;
    let right = a.x.max(b.x).max(c.x) + error;
    let bottom = a.y.min(b.y).min(c.y) - error;
    let top = a.y.max(b.y).max(c.y) + error;
    let span = (right - left) + (top - bottom);
    // How much a cross product of offsets within that box can change as the corners move.
    let doubt = error * span * 2.0;

    let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    let is_back = (area * facing).simd_lt(-doubt) & span.simd_lt(LARGEST);

    let mut covers = mask32x16::splat(simd, false);
    for &offset in samples.pattern {
        // The pixels whose sample is in the box.
        let first_x = (left - offset.x).max(0.0).ceil();
        let first_y = (bottom - offset.y).max(0.0).ceil();
        let more_x = (right - offset.x).min(samples.size.x - 1.0).floor() - first_x;
        let more_y = (top - offset.y).min(samples.size.y - 1.0).floor() - first_y;

        // Where there are no more than two each way, they are tested against the edges.
        let x = first_x + offset.x;
        let y = first_y + offset.y;
        let edges = [Edge::new(a, b, x, y), Edge::new(b, c, x, y), Edge::new(c, a, x, y)];
        let zero = f32x16::splat(simd, 0.0);
        let misses = is_outside(&edges, zero, zero, doubt)
            & is_outside(&edges, more_x, zero, doubt)
            & is_outside(&edges, zero, more_y, doubt)
            & is_outside(&edges, more_x, more_y, doubt)
            & more_x.max(more_y).simd_le(1.0)
            & span.simd_lt(LARGEST);
        covers |= !(misses | more_x.min(more_y).simd_lt(0.0));
    }
    (covers & !is_back) | !(a.is_in_front & b.is_in_front & c.is_in_front)
}

/// An edge function: twice the signed area between an edge and a sample, and how that changes from
/// one pixel to the next.
struct Edge<S: Simd> {
    value: f32x16<S>,
    step_x: f32x16<S>,
    step_y: f32x16<S>,
}

impl<S: Simd> Edge<S> {
    #[inline(always)]
    fn new(from: Projected<S>, to: Projected<S>, x: f32x16<S>, y: f32x16<S>) -> Self {
        let step_x = from.y - to.y;
        let step_y = to.x - from.x;
        Self { value: step_x.mul_add(x - from.x, step_y * (y - from.y)), step_x, step_y }
    }

    #[inline(always)]
    fn at(&self, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
        self.step_x.mul_add(x, self.step_y.mul_add(y, self.value))
    }
}

/// Inside a triangle, however it is wound, all three edge functions have one sign.
#[inline(always)]
fn is_outside<S: Simd>(
    [a, b, c]: &[Edge<S>; 3],
    x: f32x16<S>,
    y: f32x16<S>,
    doubt: f32x16<S>,
) -> mask32x16<S> {
    let [a, b, c] = [a.at(x, y), b.at(x, y), c.at(x, y)];
    a.min(b).min(c).simd_lt(-doubt) & a.max(b).max(c).simd_gt(doubt)
}
