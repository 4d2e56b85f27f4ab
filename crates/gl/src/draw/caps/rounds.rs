//! Sharing a plane's cuts among as few rounds as keep those that overlap in order.

use std::ops::RangeInclusive;

use super::cuts::Cut;

/// The most cells along each side of the grid.
const MOST_CELLS: usize = 512;

/// A grid over the plane. Its lines are spaced as the cuts' sides are, so that it is fine where they
/// are crowded, however far apart the rest may be.
#[derive(Default)]
pub(super) struct Rounds {
    /// The sides of the cuts' rectangles along each axis, in order.
    sides: [Vec<f32>; 2],
    /// The first round that is free in each cell.
    free: Vec<u32>,
}

impl Rounds {
    /// Gives each cut a later round than those before it which it overlaps.
    pub(super) fn assign(&mut self, cuts: &mut [Cut]) {
        for (axis, sides) in self.sides.iter_mut().enumerate() {
            sides.clear();
            sides.extend(cuts.iter().flat_map(|cut| cut.rectangle.map(|corner| corner[axis])));
            sides.sort_unstable_by(f32::total_cmp);
        }
        let sides_in_cell = (2 * cuts.len()).div_ceil(MOST_CELLS);
        let width = 2 * cuts.len() / sides_in_cell + 1;
        self.free.clear();
        self.free.resize(width * width, 0);
        for cut in cuts {
            let [columns, rows] = [0, 1].map(|axis| {
                let cell =
                    |at: f32| self.sides[axis].partition_point(|&side| side < at) / sides_in_cell;
                let [first, last] = cut.rectangle.map(|corner| cell(corner[axis]));
                RangeInclusive::new(first.min(last), last)
            });
            let spans = rows.map(|row| row * width + columns.start()..=row * width + columns.end());
            let latest = |span: RangeInclusive<usize>| self.free[span].iter().copied().max();
            cut.round = spans.clone().filter_map(latest).max().unwrap_or(0);
            spans.for_each(|span| self.free[span].fill(cut.round + 1));
        }
    }
}
