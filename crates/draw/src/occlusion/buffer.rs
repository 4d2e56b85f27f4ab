//! The coarse depth buffer, and the test of a box against it.

use pleach_math::UVec2;

use super::grid::SeenBox;

/// A box must be behind by this share of its nearness, which is more than rounding could move it.
const MARGIN: f64 = 1e-5;

#[derive(Default)]
pub(super) struct DepthBuffer {
    width: usize,
    /// For each cell, a nearness that some occluder has or passes all over it.
    nearness: Vec<f32>,
}

impl DepthBuffer {
    pub(super) fn clear(&mut self, size: UVec2) {
        self.width = size.x as usize;
        self.nearness.clear();
        self.nearness.resize(size.element_product() as usize, f32::NEG_INFINITY);
    }

    /// Notes an occluder in the cell at `row * width + column`.
    #[inline]
    pub(super) fn cover(&mut self, cell: usize, nearness: f32) {
        self.nearness[cell] = self.nearness[cell].max(nearness);
    }

    /// Whether there is an occluder in the middle of the box's cells, at any depth.
    pub(super) fn covers_middle(&self, seen: &SeenBox) -> bool {
        let cells = seen.cells();
        let [column, row] =
            [&cells.columns, &cells.rows].map(|range| range.start.midpoint(range.end));
        cells.area() > 0 && self.nearness[row * self.width + column].is_finite()
    }

    pub(super) fn hides(&self, seen: &SeenBox) -> bool {
        let Some(nearest) = seen.nearest() else { return false };
        let cells = seen.cells();
        let margin = MARGIN * nearest.abs();
        // Most boxes are settled by their nearest corner, without these.
        let mut planes = None;
        cells.rows.clone().all(|row| {
            cells.columns.clone().all(|column| {
                let occluder = f64::from(self.nearness[row * self.width + column]) - margin;
                let mut is_behind_a_plane = || {
                    let mut planes =
                        planes.get_or_insert_with(|| seen.front_planes()).iter().flatten();
                    planes.any(|plane| plane.at(column, row) + plane.spread() < occluder)
                };
                nearest < occluder || (occluder.is_finite() && is_behind_a_plane())
            })
        })
    }
}
