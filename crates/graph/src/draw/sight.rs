//! How far in front of the camera a box can be seen.

use std::ops::Range;

use pleach_math::{Aabb, DMat3, DVec3, Transform};

use super::state::Settings;

/// The camera's view, in camera-relative space.
pub(super) struct Sight {
    pub(super) has_perspective: bool,
    forward: DVec3,
    /// The lines through the picture's corners: where each is at depth 0, and its step for a unit
    /// of depth.
    edges: [(DVec3, DVec3); 4],
}

impl Sight {
    pub(super) fn new(settings: &Settings) -> Self {
        let camera = &settings.camera;
        let edges = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|corner| {
            let at = |depth| {
                camera.rotation * camera.lens.point_at(corner.into(), depth, settings.aspect())
            };
            (at(0.0), at(1.0) - at(0.0))
        });
        let has_perspective = camera.lens.has_perspective();
        Self { has_perspective, forward: camera.forward(), edges }
    }

    pub(super) fn corners(&self, depths: Range<f64>) -> impl Iterator<Item = DVec3> {
        let ends = move |&(start, step): &(DVec3, DVec3)| {
            [depths.start, depths.end].map(|depth| start + step * depth)
        };
        self.edges.iter().flat_map(ends)
    }

    /// The depths between which a box may be seen, once it is placed relative to the camera.
    pub(super) fn depths(&self, bounds: &Aabb, place: &Transform) -> Range<f64> {
        let center = place.point(bounds.center());
        let axes = place.linear.as_dmat3();
        let arms = axes * DMat3::from_diagonal(bounds.size() / 2.0);
        let reach_along = |line: DVec3| (arms.transpose() * line).abs().element_sum();
        let depth = center.dot(self.forward);
        let reach = reach_along(self.forward);
        let mut nearest = depth - reach;
        // A floor runs on beneath the camera, but is not seen until the view has spread down to it.
        // Each face that the camera is outside of is a gap, which the view closes at some rate.
        if self.has_perspective && nearest < reach {
            for axis in 0..3 {
                let normal = axes.col((axis + 1) % 3).cross(axes.col((axis + 2) % 3));
                let towards = normal * center.dot(normal).signum();
                let gap = center.dot(towards) - reach_along(towards);
                let closing =
                    self.edges.iter().map(|(_, step)| step.dot(towards)).fold(0.0, f64::max);
                if gap > 0.0 {
                    nearest = nearest.max(gap / closing);
                }
            }
        }
        nearest..depth + reach
    }
}
