//! Boxes and half-spaces.

use pleach_math::{Aabb, DVec3, HalfSpace};
use proptest::prelude::*;

use crate::{affine, assert_near, point, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_box_holds_its_points_and_no_more(points in prop::collection::vec(point(), 1..10)) {
        let bounds: Aabb = points.iter().copied().collect();
        prop_assert!(!bounds.is_empty());
        prop_assert_eq!(Some(bounds.min), points.iter().copied().reduce(DVec3::min));
        prop_assert_eq!(Some(bounds.max), points.iter().copied().reduce(DVec3::max));
        prop_assert_eq!(bounds.union(Aabb::EMPTY), bounds);
    }

    #[test]
    fn a_moved_box_is_the_box_of_its_moved_corners(a in point(), b in point(), by in affine()) {
        let bounds = Aabb::from_iter([a, b]);
        let expected = Aabb::from_iter(bounds.corners().map(|corner| by.point(corner)));
        assert_near(bounds.transformed(&by).min, expected.min);
        assert_near(bounds.transformed(&by).max, expected.max);
    }

    #[test]
    fn the_empty_box_stays_empty_and_finite(by in affine()) {
        let moved = Aabb::default().transformed(&by);
        prop_assert!(moved.is_empty());
        prop_assert_eq!([moved.center(), moved.size()], [DVec3::ZERO; 2]);
    }

    #[test]
    fn a_point_stays_on_its_side_of_a_moved_plane(
        [through, normal, p] in prop::array::uniform3(point()),
        by in affine(),
    ) {
        let side = HalfSpace::new(through, normal);
        let moved = side.transformed(&by);
        prop_assert!(moved.distance(by.point(through)).abs() < 1e-9);
        prop_assert_eq!(moved.distance(by.point(p)) > 0.0, side.distance(p) > 0.0);
    }
}
