//! Clipping a box, to find how much of a floor or a wall is in sight.

use pleach_math::{Aabb, DVec3, HalfSpace, Transform};

/// The most planes that clip one box. Each can add a corner to a face.
const MOST_PLANES: usize = 10;

/// Gives `visit` each corner of the parts of a placed box's faces that are inside all the planes.
pub(super) fn faces(
    bounds: &Aabb,
    place: &Transform,
    planes: impl Iterator<Item = HalfSpace> + Clone,
    mut visit: impl FnMut(DVec3),
) {
    for (axis, side) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let mut face = Polygon::default();
        for (across, along) in [(false, false), (true, false), (true, true), (false, true)] {
            let mut is_high = [side, across, along];
            is_high.rotate_right(axis);
            face.push(place.point(DVec3::select(is_high.into(), bounds.max, bounds.min)));
        }
        let kept = planes.clone().take(MOST_PLANES).fold(face, |face, plane| face.clipped(&plane));
        kept.corners().iter().copied().for_each(&mut visit);
    }
}

#[derive(Default)]
struct Polygon {
    corners: [DVec3; 4 + MOST_PLANES],
    len: usize,
}

impl Polygon {
    fn corners(&self) -> &[DVec3] {
        &self.corners[..self.len]
    }

    /// Only rounding can bring more corners than there is room for, and those add nothing.
    fn push(&mut self, corner: DVec3) {
        if let Some(slot) = self.corners.get_mut(self.len) {
            *slot = corner;
            self.len += 1;
        }
    }

    /// One step of Sutherland and Hodgman's algorithm.
    fn clipped(&self, plane: &HalfSpace) -> Self {
        let mut kept = Self::default();
        for (&from, &to) in self.corners().iter().zip(self.corners().iter().cycle().skip(1)) {
            let [start, end] = [from, to].map(|corner| plane.distance(corner));
            if start >= 0.0 {
                kept.push(from);
            }
            if (start >= 0.0) != (end >= 0.0) {
                kept.push(from.lerp(to, start / (start - end)));
            }
        }
        kept
    }
}
