//! Finds the points that may show: of those that cover the very same samples, only the nearest.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use pleach_math::Vec3;

use super::samples::{LANES, Placement, Points, Samples, gather, lanes};

/// The side of the table of cells, which wraps around. Points that come together lie together, so
/// it need not be as large as the picture.
const TABLE: usize = 128;

/// Nearer than this, a point may be clipped, or lifted less than one behind it.
const NEAR_DEPTH: f32 = 0.75;

/// How points are drawn.
#[derive(Clone, Copy)]
pub(crate) struct PointStyle {
    /// In pixels.
    pub width: f32,
    /// Whether each is a square that hides all that is behind it.
    pub is_solid: bool,
}

/// The nearest point so far in a cell.
#[derive(Clone, Copy)]
struct Nearest {
    cell: [u16; 2],
    depth: f32,
    /// Its position among those that are kept.
    slot: u32,
}

pub(super) fn filter(
    samples: &Samples,
    positions: &[Vec3],
    indices: &[u32],
    placement: &Placement,
    style: PointStyle,
) -> Vec<u32> {
    // No two samples of a pixel share a row or a column. So a square that is a whole number of
    // these cells wide covers the same samples wherever in a cell its corner is.
    let cells = samples.pattern.len() as f32;
    let hides = style.is_solid && (style.width * cells).fract() == 0.0;
    let to_cells = |pixels: f32| (pixels + style.width / 2.0) * cells + 0.5;
    let is_small = to_cells(samples.size.max_element()) < f32::from(u16::MAX);
    let origin = to_cells(0.0);

    let mut kept = Vec::new();
    let mut table = vec![Nearest { cell: [u16::MAX; 2], depth: 0.0, slot: 0 }; TABLE * TABLE];
    let mut points = Points::default();
    dispatch!(Level::new(), simd => for group in indices.chunks(LANES) {
        gather(&mut points, positions, group.iter().copied());
        let point = placement.project(simd, &points);
        let inset = point.x.min(point.y).min(-point.x + samples.size.x).min(-point.y + samples.size.y);
        let is_outside = (inset + point.error).simd_lt(-style.width) & point.is_in_front;

        let x = point.x.mul_add(cells, origin);
        let y = point.y.mul_add(cells, origin);
        let off_middle = (x.fract() - 0.5).abs().max((y.fract() - 0.5).abs());
        // A point that GL may clip, or put in another cell, hides nothing and is not hidden.
        let is_sure = point.error.mul_add(cells, off_middle).simd_lt(0.5)
            & inset.simd_gt(point.error)
            & point.depth.simd_lt(NEAR_DEPTH)
            & point.is_in_front;
        let sure = if hides && is_small { is_sure.to_bitmask() as u16 } else { 0 };

        let unsure = !(sure | is_outside.to_bitmask() as u16);
        kept.extend(lanes(unsure, group.len()).map(|lane| group[lane]));
        let [x, y] = [whole(x), whole(y)];
        let depths = point.depth.to_array();
        for lane in lanes(sure, group.len()) {
            let cell = [x[lane] as u16, y[lane] as u16];
            let depth = depths[lane];
            let nearest = &mut table[usize::from(cell[1]) % TABLE * TABLE + usize::from(cell[0]) % TABLE];
            if nearest.cell != cell {
                *nearest = Nearest { cell, depth, slot: kept.len() as u32 };
                kept.push(group[lane]);
            } else if depth > nearest.depth {
                nearest.depth = depth;
                kept[nearest.slot as usize] = group[lane];
            }
        }
    });
    kept
}

#[inline(always)]
fn whole<S: Simd>(numbers: f32x16<S>) -> [i32; LANES] {
    numbers.to_int::<fearless_simd::i32x16<S>>().to_array()
}
