//! Axis-aligned boxes.

use glam::DVec3;

use crate::{IntoVector, Transform};

/// An axis-aligned box, which may be [empty](Self::EMPTY). Collect points to get the box around
/// them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The corner with the lowest coordinates.
    pub min: DVec3,
    /// The corner with the highest coordinates.
    pub max: DVec3,
}

impl Aabb {
    /// The box around nothing, which a union leaves no trace of.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The box that reaches `half_size` each way from `center`.
    #[inline]
    pub fn around(center: DVec3, half_size: DVec3) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// Whether the box holds no point at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// The middle of the box, or the origin if it is empty.
    #[inline]
    pub fn center(&self) -> DVec3 {
        if self.is_empty() { DVec3::ZERO } else { self.min.midpoint(self.max) }
    }

    /// The lengths of the sides, zero if the box is empty.
    #[inline]
    pub fn size(&self) -> DVec3 {
        (self.max - self.min).max(DVec3::ZERO)
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box that is in both, which is [empty](Self::EMPTY) if they do not touch.
    ///
    /// ```
    /// use pleach_math::{Aabb, DVec3};
    ///
    /// let at = |x| Aabb::around(DVec3::X * x, DVec3::ONE);
    /// assert_eq!(at(0.0).intersection(at(1.5)).size(), DVec3::new(0.5, 2.0, 2.0));
    /// assert_eq!(at(0.0).intersection(at(2.5)), Aabb::EMPTY);
    /// assert!(at(0.0).contains(DVec3::X) && !at(2.5).contains(DVec3::X));
    /// ```
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if both.is_empty() { Self::EMPTY } else { both }
    }

    /// Whether a point is in the box or on its surface.
    #[inline]
    pub fn contains<Via>(&self, point: impl IntoVector<Via>) -> bool {
        let point = point.into_vector();
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// The box that reaches `margin` further each way. An empty one stays empty.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        if self.is_empty() { self } else { Self { min: self.min - margin, max: self.max + margin } }
    }

    /// The eight corners. Bits 0, 1 and 2 of the index choose the high side in X, Y and Z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| {
            let high = glam::BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0);
            DVec3::select(high, self.max, self.min)
        })
    }

    /// The smallest axis-aligned box around this one once it is transformed.
    #[inline]
    #[must_use]
    pub fn transformed(&self, transform: &Transform) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let reach = transform.linear.abs().as_dmat3() * self.size() * 0.5;
        Self::around(transform.point(self.center()), reach)
    }
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<P: Into<DVec3>> FromIterator<P> for Aabb {
    fn from_iter<I: IntoIterator<Item = P>>(points: I) -> Self {
        let boxes = points.into_iter().map(Into::into).map(|p| Self { min: p, max: p });
        boxes.fold(Self::EMPTY, Self::union)
    }
}
