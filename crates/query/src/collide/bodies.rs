//! The closest points of two bodies, where a closed one is solid.

use pleach_math::DVec3;

use super::elements;
use crate::shape::Body;
use crate::tree::{STOP, search_pairs};

/// How close two things must be to matter, and how close is close enough to stop looking.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) limit: f64,
    pub(super) enough: f64,
}

impl Reach {
    /// Any two points within `distance` will do.
    pub(super) fn any_within(distance: f64) -> Self {
        Self { limit: distance, enough: distance }
    }

    /// The limit for the rest of a search, once something has been found at `distance`.
    pub(super) fn after(self, distance: f64) -> f64 {
        if distance <= self.enough { STOP } else { distance }
    }
}

/// A point on each of two bodies that are placed in one space, if they are within reach.
pub(super) fn closest_points(a: &Body<'_>, b: &Body<'_>, reach: Reach) -> Option<[DVec3; 2]> {
    let mut closest = None;
    let trees = [(&a.shape.tree, &a.placement), (&b.shape.tree, &b.placement)];
    let mut limit = reach.limit;
    search_pairs(trees, &mut limit, |[first, second], limit| {
        if *limit >= 0.0
            && let Some([p, q]) =
                elements::closest_points(a.corners(first), b.corners(second), *limit)
            && p.distance(q) <= *limit
        {
            (closest, *limit) = (Some([p, q]), reach.after(p.distance(q)));
        }
    });
    if limit == STOP {
        return closest;
    }
    // With no surfaces crossing, each connected piece is wholly inside or wholly outside.
    let inside = |solid: &Body<'_>, other: &Body<'_>| {
        solid.mesh.is_closed().then(|| other.islands().find(|&point| solid.encloses(point)))?
    };
    inside(a, b).or_else(|| inside(b, a)).map(|point| [point; 2]).or(closest)
}
