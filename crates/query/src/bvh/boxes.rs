//! Four boxes side by side, so that one test serves a whole node of a BVH.

use pleach_math::glam::{DAffine3, DVec4};
use pleach_math::{Aabb, DVec3};

/// The cost of a box that a search must not enter.
pub(crate) const MISS: f64 = f64::INFINITY;

/// How far `f32` transforms may misplace a surface, relative to its size.
pub(crate) const SLACK: f64 = 1e-6;

/// A box that every search enters, and that is small enough to compute with.
pub(super) const EVERYWHERE: Aabb = Aabb { min: DVec3::splat(-1e100), max: DVec3::splat(1e100) };

/// The low and high sides of four boxes, for each axis.
#[derive(Clone, Copy, Default)]
pub(crate) struct Boxes {
    pub(crate) min: [DVec4; 3],
    pub(crate) max: [DVec4; 3],
}

impl Boxes {
    pub(crate) const LANES: usize = 4;

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Aabb {
        let corner = |[x, y, z]: &[DVec4; 3]| DVec3::new(x[lane], y[lane], z[lane]);
        Aabb { min: corner(&self.min), max: corner(&self.max) }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    /// The boxes around these once they are transformed. The sums run in the order of a point's,
    /// so they round the same way, and a point that was inside still is.
    #[inline(always)]
    pub(crate) fn transformed(&self, by: &DAffine3) -> Self {
        let mut moved = Self::default();
        for to in 0..3 {
            for from in 0..3 {
                let factor = by.matrix3.col(from)[to];
                let a = self.min[from] * factor;
                let b = self.max[from] * factor;
                moved.min[to] += a.min(b);
                moved.max[to] += a.max(b);
            }
            moved.min[to] += by.translation[to];
            moved.max[to] += by.translation[to];
        }
        moved
    }

    /// The distance from each box to another.
    #[inline(always)]
    pub(crate) fn gaps(&self, other: &Aabb) -> DVec4 {
        let gap = |axis| self.gaps_along(axis, other).max(DVec4::ZERO);
        let x = gap(0);
        let y = gap(1);
        let z = gap(2);
        (x * x + y * y + z * z).map(f64::sqrt)
    }

    /// A bit for each box that meets another.
    #[inline(always)]
    pub(crate) fn overlapping(&self, other: &Aabb) -> u32 {
        let gap = |axis| self.gaps_along(axis, other);
        gap(0).max(gap(1)).max(gap(2)).cmple(DVec4::ZERO).bitmask()
    }

    #[inline(always)]
    fn gaps_along(&self, axis: usize, other: &Aabb) -> DVec4 {
        (self.min[axis] - other.max[axis]).max(other.min[axis] - self.max[axis])
    }
}

/// A world box grown to cover the rounding that went into it, unless it is empty or overflowed.
#[inline(always)]
pub(crate) fn padded(bounds: Aabb) -> Option<Aabb> {
    let size = (bounds.max - bounds.min).element_sum();
    let margin = size * SLACK + bounds.min.abs() * (4.0 * f64::EPSILON);
    (0.0..MISS)
        .contains(&size)
        .then_some(Aabb { min: bounds.min - margin, max: bounds.max + margin })
}

/// Gives each item the cost of its box, with no BVH, and passes on those that are not missed.
#[inline(always)]
pub(crate) fn test_boxes<T: Copy + Default>(
    items: impl Iterator<Item = (T, Aabb)>,
    costs: impl Fn(&Boxes) -> DVec4,
    mut keep: impl FnMut(f64, T),
) {
    let mut boxes = Boxes::default();
    let mut waiting = [T::default(); Boxes::LANES];
    let mut len = 0;
    let mut flush = |boxes: &Boxes, waiting: &[T]| {
        let costed = costs(boxes).to_array().into_iter().zip(waiting);
        costed.filter(|&(cost, _)| cost < MISS).for_each(|(cost, &item)| keep(cost, item));
    };
    for (item, bounds) in items {
        boxes.set(len, bounds);
        waiting[len] = item;
        len = (len + 1) % Boxes::LANES;
        if len == 0 {
            flush(&boxes, &waiting);
        }
    }
    flush(&boxes, &waiting[..len]);
}
