//! Axis-aligned boxes.

use glam::DVec3;

use crate::Transform;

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
