//! Watertight ray-triangle intersection: where the +Z axis passes through a body.
//!
//! Meshes are moved into the ray's space, never the ray into a mesh's, so no transform is inverted
//! and a flattened mesh is no special case. Triangles that share a corner agree on where it lands,
//! and the side of each edge is decided exactly, so no ray slips between two of them.

use pleach_math::glam::DVec4;
use pleach_math::{Aabb, DVec3};

use crate::bvh::{Boxes, MISS};
use crate::shape::Body;

/// Where the Z axis meets a triangle, edges included.
pub(crate) struct Crossing {
    pub(crate) z: f64,
    /// The share of each corner in the point.
    pub(crate) weights: DVec3,
    /// Whether the corners run counter-clockwise for somebody looking along +Z.
    pub(crate) is_front: bool,
}

impl Crossing {
    #[inline(always)]
    pub(crate) fn of([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let areas = DVec3::new(area(b, c), area(c, a), area(a, b));
        let total = areas.element_sum();
        if (areas.min_element() < 0.0 && areas.max_element() > 0.0) || total == 0.0 {
            return None;
        }
        let weights = areas / total;
        let z = a.z + weights.y * (b.z - a.z) + weights.z * (c.z - a.z);
        Some(Self { z, weights, is_front: total < 0.0 })
    }

    /// Whether the axis would still cross if it were nudged in a fixed direction. Of the triangles
    /// around an edge or a corner that it passes through, that holds for exactly one.
    fn survives_nudge(&self, corners: [DVec3; 3]) -> bool {
        (0..3).filter(|&corner| self.weights[corner] == 0.0).all(|corner| {
            let edge = corners[(corner + 2) % 3] - corners[(corner + 1) % 3];
            (if edge.y == 0.0 { edge.x < 0.0 } else { edge.y > 0.0 }) == self.is_front
        })
    }
}

/// Twice the signed area that an edge makes with the Z axis. The sign is exact.
#[inline(always)]
fn area(from: DVec3, to: DVec3) -> f64 {
    let left = from.x * to.y;
    let right = from.y * to.x;
    if left == right {
        from.x.mul_add(to.y, -left) - from.y.mul_add(to.x, -right)
    } else {
        left - right
    }
}

/// The lowest Z of each box that reaches `start` and comes within a radius of the Z axis. The
/// radius is a function of Z that does not fall.
#[inline(always)]
pub(crate) fn entries(boxes: &Boxes, start: f64, radius: impl Fn(DVec4) -> DVec4) -> DVec4 {
    let Boxes { min, max } = boxes;
    let aside = min[0].max(-max[0]).max(min[1].max(-max[1]));
    let is_met = aside.cmple(radius(max[2])) & max[2].cmpge(DVec4::splat(start));
    DVec4::select(is_met, min[2], DVec4::splat(MISS))
}

impl Body<'_> {
    /// Visits the triangles that the Z axis crosses from `start` to the limit.
    #[inline(always)]
    pub(crate) fn crossings(
        &self,
        start: f64,
        limit: &mut f64,
        mut visit: impl FnMut(u32, Crossing, &mut f64),
    ) {
        let costs =
            |boxes: &Boxes| entries(&boxes.transformed(&self.placement), start, |_| DVec4::ZERO);
        self.shape.bvh.search(costs, limit, |triangle, limit| {
            if let Some(crossing) = Crossing::of(self.corners(triangle))
                && (start..=*limit).contains(&crossing.z)
            {
                visit(triangle, crossing, limit);
            }
        });
    }

    /// How many times more a ray from a point leaves through its triangles than it enters.
    fn winding(&self, point: DVec3) -> i32 {
        let mut placement = self.placement;
        placement.translation -= point;
        let body = Body { placement, shape: self.shape.clone(), ..*self };
        let mut winding = 0;
        body.crossings(0.0, &mut { MISS }, |triangle, crossing, _| {
            if crossing.survives_nudge(body.corners(triangle)) {
                winding += if crossing.is_front { -1 } else { 1 };
            }
        });
        winding
    }
}

/// Bodies that are closed between them. With none, it encloses nothing.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a>(pub(crate) &'a [Body<'a>]);

impl<'a> Solid<'a> {
    /// What a body encloses by itself.
    pub(crate) fn of(body: &'a Body<'a>) -> Self {
        Self(if body.mesh.is_closed() { std::slice::from_ref(body) } else { &[] })
    }

    pub(crate) fn encloses(self, point: DVec3) -> bool {
        self.0.iter().map(|body| body.winding(point)).sum::<i32>() != 0
    }

    pub(crate) fn bounds(self) -> Aabb {
        self.0.iter().map(Body::bounds).fold(Aabb::EMPTY, Aabb::union)
    }
}
