//! Slow answers that look at every triangle, by other methods than the crate's.

use parry3d_f64::math::Pose;
use parry3d_f64::shape::Triangle;
use pleach_graph::{Occurrence, PathId};
use pleach_math::{DVec3, Ray};

/// One path's triangles in world space.
pub(crate) struct Soup {
    pub(crate) path: PathId,
    pub(crate) triangles: Vec<[DVec3; 3]>,
    pub(crate) is_closed: bool,
}

impl Soup {
    /// The path must have at most one part.
    pub(crate) fn of(at: Occurrence<'_>) -> Option<Self> {
        let mesh = &at.node().content().parts().first().filter(|_| at.is_tangible())?.mesh;
        let triangles = mesh.triangles().map(|corners| corners.map(|p| at.world().point(p)));
        Some(Self { path: at.id(), triangles: triangles.collect(), is_closed: mesh.is_closed() })
    }

    pub(crate) fn cast(&self, ray: Ray) -> Option<f64> {
        let distances = self.triangles.iter().filter_map(|&[a, b, c]| {
            let normal = (b - a).cross(c - a);
            let distance = normal.dot(a - ray.origin) / normal.dot(ray.direction);
            let is_left =
                |p: DVec3, q: DVec3| (q - p).cross(ray.at(distance) - p).dot(normal) >= 0.0;
            (distance >= 0.0 && is_left(a, b) && is_left(b, c) && is_left(c, a)).then_some(distance)
        });
        distances.reduce(f64::min)
    }

    pub(crate) fn distance(&self, other: &Self) -> f64 {
        if self.encloses(other.triangles[0][0]) || other.encloses(self.triangles[0][0]) {
            return 0.0;
        }
        let gap = |&[a, b, c]: &[DVec3; 3], &[d, e, f]: &[DVec3; 3]| {
            let first = Triangle::new(a, b, c);
            let second = Triangle::new(d, e, f);
            parry3d_f64::query::details::distance_support_map_support_map(
                &Pose::IDENTITY,
                &first,
                &second,
            )
        };
        let gaps =
            self.triangles.iter().flat_map(|a| other.triangles.iter().map(move |b| gap(a, b)));
        gaps.fold(f64::INFINITY, f64::min)
    }

    /// From inside, the triangles' solid angles add up to a whole sphere.
    fn encloses(&self, point: DVec3) -> bool {
        let half_angles = self.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize());
            a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        });
        self.is_closed && half_angles.sum::<f64>().abs() > std::f64::consts::PI
    }
}
