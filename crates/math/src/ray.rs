//! Rays.

use glam::DVec3;

use crate::IntoVector;

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// A unit vector, so that distances along the ray are in world units.
    pub direction: DVec3,
}

impl Ray {
    /// The ray from `origin` along `direction`, which may have any length. There is none if the
    /// direction is zero or a number is not finite.
    pub fn new<A, B>(origin: impl IntoVector<A>, direction: impl IntoVector<B>) -> Option<Self> {
        let origin = origin.into_vector();
        let direction = direction.into_vector().try_normalize()?;
        origin.is_finite().then_some(Self { origin, direction })
    }

    /// The point at `distance` along the ray.
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}
