//! Half-spaces, and the six of them that bound what a camera sees.

use glam::DVec3;

use crate::{Aabb, IntoVector, Transform};

/// One side of a plane: the points `p` where `normal · p + offset >= 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfSpace {
    /// The unit vector that points into the half-space.
    pub normal: DVec3,
    /// How far inside the origin is.
    pub offset: f64,
}

impl HalfSpace {
    /// The side that `normal` points to of the plane through `point`.
    pub fn new<A, B>(point: impl IntoVector<A>, normal: impl IntoVector<B>) -> Self {
        let normal = normal.into_vector().normalize_or_zero();
        Self { normal, offset: -normal.dot(point.into_vector()) }
    }

    /// How far inside a point is; negative if it is outside.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The other side of the same plane.
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// The corners of the part of a convex polygon that is inside (Sutherland-Hodgman).
    pub fn clip(self, polygon: &[DVec3]) -> impl Iterator<Item = DVec3> {
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        edges.flat_map(move |(&from, &to)| {
            let start = self.distance(from);
            let end = self.distance(to);
            let crosses = (start >= 0.0) != (end >= 0.0);
            let crossing = crosses.then(|| from.lerp(to, start / (start - end)));
            (start >= 0.0).then_some(from).into_iter().chain(crossing)
        })
    }

    /// The half-space that holds the transformed points of this one.
    #[must_use]
    pub fn transformed(&self, transform: &Transform) -> Self {
        Self::new(transform.point(self.normal * -self.offset), transform.normal(self.normal))
    }
}

/// The volume that a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// The point that the planes are relative to. Being the eye, it keeps their offsets small.
    pub origin: DVec3,
    /// Left, right, bottom, top, near and far. The far offset may be infinite.
    pub planes: [HalfSpace; 6],
}

impl Frustum {
    /// Whether a box, placed by `transform`, reaches the inner side of all six planes.
    pub fn touches(&self, bounds: &Aabb, transform: &Transform) -> bool {
        let corners = bounds.corners().map(|corner| transform.point(corner) - self.origin);
        let reaches = |plane: &HalfSpace| corners.iter().any(|&at| plane.distance(at) >= 0.0);
        !bounds.is_empty() && self.planes.iter().all(reaches)
    }
}
