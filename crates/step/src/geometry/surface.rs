//! Any surface, with no trimming.

use pleach_math::glam::DAffine3;
use pleach_math::{DMat3, DVec2, DVec3};

use super::curve::turn_probes;
use super::placement::frame;
use super::revolution::Revolution;
use super::spline_surface::SplineSurface;
use super::{Curve, Span};

pub(crate) enum Surface {
    Plane(DAffine3),
    Revolution(Revolution),
    Extrusion {
        curve: Curve,
        direction: DVec3,
        /// Flattens space along the direction.
        flatten: DAffine3,
        flat_curve: Curve,
    },
    Spline(SplineSurface),
    Offset {
        basis: Box<Surface>,
        distance: f64,
    },
}

/// A side of the parameters' rectangle that is all one point, such as a cone's apex.
#[derive(Clone, Copy)]
pub(crate) struct Pole {
    /// The parameter that is constant along the side, and its value.
    pub axis: usize,
    pub at: f64,
    /// 0 if that is its least value, and 1 if its greatest.
    pub end: usize,
    pub point: DVec3,
}

impl Surface {
    /// The plane of a polygon.
    pub(crate) fn through(corners: &[DVec3]) -> Self {
        let origin = corners.first().copied().unwrap_or_default();
        let normal: DVec3 =
            corners.array_windows().map(|&[a, b]| (a - origin).cross(b - origin)).sum();
        Self::Plane(frame(origin, normal.try_normalize(), None))
    }

    pub(super) fn extrusion(curve: Curve, direction: DVec3) -> Self {
        let columns = DVec3::AXES.map(|axis| axis.reject_from(direction).to_array());
        let flatten = DAffine3::from_mat3(DMat3::from_cols_array_2d(&columns));
        Self::Extrusion { flat_curve: curve.transformed(flatten), curve, direction, flatten }
    }

    pub(crate) fn is_plane(&self) -> bool {
        matches!(self, Self::Plane(_))
    }

    pub(crate) fn spans(&self) -> [Span; 2] {
        match self {
            Self::Plane(_) => [Span::ENDLESS; 2],
            Self::Revolution(revolution) => [Span::TURN, revolution.span],
            Self::Extrusion { curve, .. } => [curve.span(), Span::ENDLESS],
            Self::Spline(spline) => spline.knots.each_ref().map(|knots| knots.span),
            Self::Offset { basis, .. } => basis.spans(),
        }
    }

    pub(crate) fn poles(&self) -> Vec<Pole> {
        match self {
            Self::Plane(_) | Self::Extrusion { .. } => Vec::new(),
            Self::Revolution(revolution) => revolution.poles(),
            Self::Spline(spline) => spline.poles(),
            Self::Offset { basis, .. } => {
                let offset = |pole: Pole| {
                    let mut uv = DVec2::splat(basis.spans()[1 - pole.axis].at(0.5));
                    uv[pole.axis] = pole.at;
                    Pole { point: self.point(uv), ..pole }
                };
                basis.poles().into_iter().map(offset).collect()
            }
        }
    }

    /// The point, and the unit normal on the side from which u turns left into v.
    pub(crate) fn evaluate(&self, uv: DVec2) -> (DVec3, DVec3) {
        let (point, normal) = self.evaluate_roughly(uv);
        if let Some(normal) = normal.try_normalize() {
            return (point, normal);
        }
        // Where a derivative is zero, the normal is that of a point just inside.
        let inward = [0, 1].map(|axis| 1e-4 * (self.spans()[axis].at(0.5) - uv[axis]));
        let inward = inward.map(|step| if step.is_finite() { step } else { 0.0 });
        (point, self.evaluate_roughly(uv + DVec2::from(inward)).1.normalize_or_zero())
    }

    pub(crate) fn point(&self, uv: DVec2) -> DVec3 {
        self.evaluate_roughly(uv).0
    }

    /// The normal has any length, and is zero where rounding would decide it.
    fn evaluate_roughly(&self, uv: DVec2) -> (DVec3, DVec3) {
        match self {
            Self::Plane(frame) => (frame.transform_point3(uv.extend(0.0)), frame.z_axis),
            Self::Revolution(revolution) => revolution.evaluate(uv),
            Self::Extrusion { curve, direction, .. } => {
                let (point, slope) = curve.evaluate(uv.x);
                (point + uv.y * direction, slope.cross(*direction))
            }
            Self::Spline(spline) => {
                let [point, du, dv] = spline.evaluate(uv);
                let [du, dv] =
                    [du * spline.knots[0].span.length(), dv * spline.knots[1].span.length()];
                let normal = du.cross(dv);
                let is_clear = normal.length() > 1e-7 * (du.length_squared() + dv.length_squared());
                (point, if is_clear { normal } else { DVec3::ZERO })
            }
            Self::Offset { basis, distance } => {
                let (point, normal) = basis.evaluate(uv);
                (point + distance * normal, normal)
            }
        }
    }

    /// The parameters of a point that is on the surface, or `near` it. The `hint` is a neighbour's.
    pub(crate) fn project(&self, point: DVec3, hint: Option<DVec2>, near: f64) -> DVec2 {
        match self {
            Self::Plane(frame) => {
                (frame.matrix3.transpose() * (point - frame.translation)).truncate()
            }
            Self::Revolution(revolution) => revolution.project(point),
            Self::Extrusion { curve, direction, flatten, flat_curve } => {
                let u = flat_curve.project(flatten.transform_point3(point));
                DVec2::new(u, (point - curve.point(u)).dot(*direction) / direction.length_squared())
            }
            Self::Spline(spline) => spline.project(point, hint, near),
            Self::Offset { basis, distance } => basis.project(point, hint, near + distance.abs()),
        }
    }

    /// Values of one parameter from `min` to `max` that are close enough to show every bend.
    pub(crate) fn probes(&self, axis: usize, min: f64, max: f64) -> Vec<f64> {
        match (self, axis) {
            (Self::Plane(_), _) | (Self::Extrusion { .. }, 1) => vec![min, max],
            (Self::Revolution(_), 0) => turn_probes(min, max),
            (
                Self::Revolution(Revolution { profile: curve, .. }) | Self::Extrusion { curve, .. },
                _,
            ) => curve.probes(min, max),
            (Self::Spline(spline), _) => spline.knots[axis].probes(min, max),
            (Self::Offset { basis, .. }, _) => basis.probes(axis, min, max),
        }
    }
}
