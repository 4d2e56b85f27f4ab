//! The closest points of two triangles, either of which may have collapsed to a line or a point.

use parry3d_f64::math::Pose;
use parry3d_f64::query::PointQuery;
use parry3d_f64::query::details::closest_points_segment_segment_with_locations;
use parry3d_f64::shape::{Segment, Triangle};
use pleach_math::{Aabb, DVec3};

type Corners = [DVec3; 3];

/// Below this squared sine between its sides, a triangle is no more than its edges.
const SLIVER: f64 = 1e-20;

/// A point on each, as close together as any. They may be left out if further apart than `limit`.
pub(super) fn closest_points(a: Corners, b: Corners, limit: f64) -> Option<[DVec3; 2]> {
    let a_normal = normal(a);
    let b_normal = normal(b);
    let planes = [(a_normal, a, b), (b_normal, b, a)];
    if planes.iter().any(|&(normal, own, other)| separates(normal, own, other, limit)) {
        return None;
    }
    if let Some(point) = planes.iter().find_map(|&(normal, own, other)| pierce(normal, own, other))
    {
        return Some([point; 2]);
    }
    let mut edge_axes =
        edges(a).into_iter().flat_map(|[p, q]| edges(b).map(|[r, s]| (q - p).cross(s - r)));
    if edge_axes.any(|axis| separates(axis, a, b, limit)) {
        return None;
    }
    // parry's thresholds are absolute, so it is given finite coordinates no larger than one.
    let bounds: Aabb = a.into_iter().chain(b).collect();
    let size = bounds.size().max_element().max(f64::MIN_POSITIVE);
    let [unit_a, unit_b] = [a, b].map(|corners| corners.map(|corner| (corner - a[0]) / size));
    let is_finite = unit_a.iter().chain(&unit_b).all(|corner| corner.is_finite());
    let points = is_finite.then(|| between_features(unit_a, unit_b))??;
    Some(points.map(|point| a[0] + point * size))
}

/// Triangles that do not cross are closest between two edges, or a corner and a face.
fn between_features(a: Corners, b: Corners) -> Option<[DVec3; 2]> {
    let segments = |corners| edges(corners).map(|[from, to]| Segment::new(from, to));
    let between_edges = segments(a).into_iter().flat_map(|first| {
        segments(b).map(|second| {
            let (on_first, on_second) =
                closest_points_segment_segment_with_locations(&Pose::IDENTITY, &first, &second);
            [first.point_at(&on_first), second.point_at(&on_second)]
        })
    });
    let onto = |face: Corners, corners: Corners| {
        let triangle = Triangle::new(face[0], face[1], face[2]);
        let corners = corners.into_iter().filter(move |_| normal(face) != DVec3::ZERO);
        corners.map(move |corner| [triangle.project_local_point(corner, true).point, corner])
    };
    let candidates = between_edges.chain(onto(a, b)).chain(onto(b, a).map(|[b, a]| [a, b]));
    let gap = |[a, b]: &[DVec3; 2]| a.distance_squared(*b);
    candidates.filter(|points| gap(points).is_finite()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

fn edges([a, b, c]: Corners) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// A normal of any length, or zero for a triangle too thin to have one.
fn normal([a, b, c]: Corners) -> DVec3 {
    let normal = (b - a).cross(c - a);
    let largest = a.distance_squared(b) * a.distance_squared(c);
    if normal.length_squared() > largest * SLIVER { normal } else { DVec3::ZERO }
}

/// The separating axis test: whether the triangles' projections on it are more than `limit` apart.
fn separates(axis: DVec3, a: Corners, b: Corners, limit: f64) -> bool {
    let shadow = |[p, q, r]: Corners| DVec3::new(axis.dot(p), axis.dot(q), axis.dot(r));
    let a = shadow(a);
    let b = shadow(b);
    let gap = (a.min_element() - b.max_element()).max(b.min_element() - a.max_element());
    gap > 0.0 && gap * gap > limit * limit * axis.length_squared()
}

/// Where an edge of `other` passes through `face`.
fn pierce(normal: DVec3, face: Corners, other: Corners) -> Option<DVec3> {
    edges(other).into_iter().find_map(|[from, to]| {
        let before = normal.dot(from - face[0]);
        let after = normal.dot(to - face[0]);
        let point =
            ((before < 0.0) != (after < 0.0)).then(|| from.lerp(to, before / (before - after)))?;
        let is_inside = |[a, b]: [DVec3; 2]| (b - a).cross(point - a).dot(normal) >= 0.0;
        edges(face).into_iter().all(is_inside).then_some(point)
    })
}
