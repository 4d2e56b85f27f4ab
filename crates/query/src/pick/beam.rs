//! A pick as geometry: a ray with a space of its own, and a width for lines and points.

use pleach_math::glam::{DAffine3, DVec4};
use pleach_math::{DMat3, DVec3, HalfSpace, Ray, Transform, pixel_to_ndc};

use super::request::{Aim, Pick};
use crate::bvh::{Boxes, MISS};
use crate::shape::seen_from;

/// In the beam's space the ray is the +Z axis, and Z is the distance along it. For a pixel, X and Y
/// lie parallel to the screen.
pub(super) struct Beam {
    pub(super) ray: Ray,
    /// From the world's axes to the beam's.
    axes: DMat3,
    /// The reciprocal of the direction, kept finite.
    inverse_direction: DVec3,
    /// The distances between which it hits.
    pub(super) start: f64,
    pub(super) end: f64,
    /// The size in the world of a unit of tolerance at the origin, and how it grows with distance.
    unit: (f64, f64),
}

impl Beam {
    /// There is none if the ray, the pixel or the camera is not finite.
    #[inline]
    pub(super) fn new(pick: &Pick<'_>) -> Option<Self> {
        let beam = match pick.aim {
            Aim::Ray(ray) => {
                let ray = Ray::new(ray.origin, ray.direction)?;
                let (x, y) = ray.direction.any_orthonormal_pair();
                Self::along(ray, DMat3::from_cols(x, y, ray.direction).transpose())
            }
            Aim::Pixel(state, pixel) => {
                let camera = state.camera();
                let size = state.size().as_dvec2();
                let at_origin = pleach_math::Camera { position: DVec3::ZERO, ..*camera };
                let near_ray = at_origin.ray(pixel_to_ndc(pixel, size), state.aspect());
                let depth = near_ray.direction.dot(camera.forward());
                let (near, far) = camera.lens.range();
                let eye = camera.position + near_ray.at(-near / depth);
                let ray = Ray::new(eye, near_ray.direction).filter(|_| camera.lens.is_valid())?;
                let right = camera.rotation * DVec3::X;
                let up = camera.rotation * DVec3::Y;
                let scale = f64::from(state.pixel_scale()) / size.y;
                let pixel_at = |distance: f64| camera.lens.height_at(distance * depth) * scale;
                Self {
                    start: near / depth,
                    end: far / depth,
                    unit: (pixel_at(0.0), pixel_at(1.0) - pixel_at(0.0)),
                    ..Self::along(ray, DMat3::from_cols(up, right, ray.direction).inverse())
                }
            }
        };
        (pick.range >= beam.start).then(|| Self { end: beam.end.min(pick.range), ..beam })
    }

    #[inline]
    fn along(ray: Ray, axes: DMat3) -> Self {
        let inverse_direction =
            ray.direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
        Self { ray, axes, inverse_direction, start: 0.0, end: MISS, unit: (1.0, 0.0) }
    }

    /// From a mesh's space to the beam's.
    #[inline]
    pub(super) fn mesh_to_beam(&self, world: &Transform) -> DAffine3 {
        let DAffine3 { matrix3, translation } = seen_from(self.ray.origin, world);
        DAffine3::from_mat3_translation(self.axes * matrix3, self.axes * translation)
    }

    /// A half-space of the world, in the beam's space.
    pub(super) fn plane_to_beam(&self, plane: &HalfSpace) -> HalfSpace {
        let normal = self.axes.inverse().transpose() * plane.normal;
        HalfSpace { normal, offset: plane.distance(self.ray.origin) }
    }

    /// The size in the world of a unit of tolerance at a distance.
    pub(super) fn unit_at(&self, distance: f64) -> f64 {
        self.unit.0 + self.unit.1 * distance
    }

    /// The size in the world of a tolerance at four distances.
    #[inline(always)]
    pub(super) fn radii(&self, tolerance: f64, distances: DVec4) -> DVec4 {
        (self.unit.0 + self.unit.1 * distances) * tolerance
    }

    /// The slab test: the distance at which the beam comes within a tolerance of each world box.
    #[inline(always)]
    pub(super) fn entries(&self, boxes: &Boxes, tolerance: f64) -> DVec4 {
        let origin = self.ray.origin;
        let sides = |axis: usize| (boxes.min[axis] - origin[axis], boxes.max[axis] - origin[axis]);
        let mut radii = DVec4::ZERO;
        if tolerance > 0.0 {
            let furthest = (0..3).map(|axis| {
                let (low, high) = sides(axis);
                let rate = self.axes.col(axis).z;
                (low * rate).max(high * rate)
            });
            radii = self.radii(tolerance, furthest.sum()).max(DVec4::ZERO);
        }
        let mut enter = DVec4::splat(self.start);
        let mut leave = DVec4::splat(MISS);
        for axis in 0..3 {
            let (low, high) = sides(axis);
            let a = (low - radii) * self.inverse_direction[axis];
            let b = (high + radii) * self.inverse_direction[axis];
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
        let rounding = leave.abs() * (8.0 * f64::EPSILON);
        DVec4::select(enter.cmple(leave + rounding), enter, DVec4::splat(MISS))
    }
}
