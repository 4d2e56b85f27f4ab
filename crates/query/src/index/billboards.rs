//! A BVH of billboards that holds for any camera.

use pleach_graph::{Occurrence, ViewState};
use pleach_math::glam::DVec4;

use crate::bvh::{Boxes, Bvh, padded};

/// Its items are the indices of paths.
pub(super) struct Billboards {
    bvh: Bvh,
    /// How far outside their boxes those that are sized in pixels can be, in logical pixels.
    margin: f64,
}

impl Billboards {
    /// Also says how many there are.
    pub(super) fn new<'a>(
        paths: impl Iterator<Item = Occurrence<'a>>,
        state: &ViewState,
    ) -> (Self, usize) {
        let mut margin = 0.0_f64;
        let boxed = paths.filter_map(|at| {
            let (bounds, pixels) = state.billboard_bounds(at)?;
            margin = margin.max(pixels);
            Some((at.id().index() as u32, padded(bounds)?))
        });
        let (bvh, count) = super::bvh_of(boxed);
        (Self { bvh, margin }, count)
    }

    pub(super) fn search(
        &self,
        state: &ViewState,
        costs: impl Fn(&Boxes) -> DVec4,
        limit: &mut f64,
        visit: impl FnMut(u32, &mut f64),
    ) {
        let camera = state.camera();
        let forward = camera.forward();
        let share = self.margin * f64::from(state.pixel_scale()) / f64::from(state.size().y);
        let costs = |boxes: &Boxes| {
            let depth_along = |axis: usize| {
                let far_side = if forward[axis] > 0.0 { boxes.max } else { boxes.min };
                (far_side[axis] - camera.position[axis]) * forward[axis]
            };
            let furthest: DVec4 = (0..3).map(depth_along).sum();
            let margin = furthest.map(|depth| camera.lens.height_at(depth.max(0.0)) * share);
            let min = boxes.min.map(|side| side - margin);
            costs(&Boxes { min, max: boxes.max.map(|side| side + margin) })
        };
        self.bvh.search(costs, limit, visit);
    }
}
