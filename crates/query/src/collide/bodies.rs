//! The narrow phase: the closest points of two bodies, where a closed one is solid.

use pleach_math::DVec3;

use super::elements;
use crate::bvh::{Boxes, STOP, search_pairs};
use crate::crossing::Solid;
use crate::shape::Body;

/// So many pieces of a mesh are quicker to try than to search.
const FEW_ISLANDS: usize = 8;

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

/// A body, and whether it is one of its node's composite parts, which enclose nothing by themselves.
pub(super) struct Part<'a> {
    pub(super) body: Body<'a>,
    pub(super) is_composite: bool,
}

impl Part<'_> {
    fn point_inside(&self, other: &Self) -> Option<DVec3> {
        if self.is_composite { None } else { point_inside(Solid::of(&self.body), &other.body) }
    }
}

/// A point on each of two parts that are placed in one space, if they are within reach.
pub(super) fn closest_points<'a>(parts: [&Part<'a>; 2], reach: Reach) -> Option<[DVec3; 2]> {
    let [a, b] = parts.map(|part| &part.body);
    let mut closest = None;
    let bvhs = [(&a.shape.bvh, &a.placement), (&b.shape.bvh, &b.placement)];
    let mut limit = reach.limit;
    search_pairs(bvhs, &mut limit, |[first, second], limit| {
        if *limit >= 0.0
            && let Some([p, q]) =
                elements::closest_points(a.corners(first), b.corners(second), *limit)
            && p.distance(q) <= *limit
        {
            closest = Some([p, q]);
            *limit = reach.after(p.distance(q));
        }
    });
    if limit == STOP {
        return closest;
    }
    // With no surfaces crossing, each connected piece is wholly inside or wholly outside.
    let inside = parts[0].point_inside(parts[1]).or_else(|| parts[1].point_inside(parts[0]));
    inside.map(|point| [point; 2]).or(closest)
}

/// A point of `other` that `solid` encloses, given that their surfaces do not cross.
pub(super) fn point_inside(solid: Solid<'_>, other: &Body<'_>) -> Option<DVec3> {
    if solid.0.is_empty() {
        return None;
    }
    // It is enough to try a point of each piece, or of each element in the solid's box. A cloud of
    // points has far fewer of the second, so those go first, until they outnumber the pieces.
    let mut islands = other.islands();
    if islands.len() > FEW_ISLANDS {
        let room = solid.bounds();
        let mut tries = islands.len();
        let mut found = None;
        let costs = |boxes: &Boxes| boxes.transformed(&other.placement).gaps(&room);
        other.shape.bvh.search(costs, &mut 0.0, |element, limit| {
            let [point, ..] = other.corners(element);
            found = found.or_else(|| solid.encloses(point).then_some(point));
            tries = tries.saturating_sub(1);
            if found.is_some() || tries == 0 {
                *limit = STOP;
            }
        });
        if found.is_some() || tries > 0 {
            return found;
        }
    }
    islands.find(|&point| solid.encloses(point))
}
