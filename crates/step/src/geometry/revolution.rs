//! Surfaces of revolution, which cylinders, cones, spheres and tori all are.

use std::f64::consts::PI;

use pleach_math::glam::DAffine3;
use pleach_math::{DVec2, DVec3};

use super::conic::{Conic, ConicKind};
use super::placement::frame;
use super::{Curve, Pole, Span};

/// A profile that is turned by u about the z axis of a frame. Its own parameter is v.
pub(crate) struct Revolution {
    frame: DAffine3,
    inverse: DAffine3,
    /// In the frame. If it is flat, it is in the xz plane, and the face is where x is positive.
    pub(super) profile: Curve,
    is_flat: bool,
    /// The part of the profile that is on the face's side of the axis.
    pub(super) span: Span,
    /// Whether each end of that is on the axis.
    has_pole: [bool; 2],
}

impl Revolution {
    /// The `profile` is in the `frame`. Where it crosses the axis it makes two sheets, and the one
    /// that is kept is nearer to the face's `boundary` and `seam`. If the two are alike, it is the one
    /// that has the seam on the profile itself, or else the start of the profile.
    pub(super) fn new(
        frame: DAffine3,
        profile: &Curve,
        boundary: &[DVec3],
        seam: &[DVec3],
    ) -> Self {
        let span = profile.span();
        let span = if span.length().is_finite() { span } else { Span::open(-1.0, 1.0) };
        let points = [0.0, 0.2, 0.45, 0.7, 1.0].map(|at| profile.point(span.at(at)).truncate());
        let widest =
            points.into_iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let is_flat =
            points.iter().all(|it| it.perp_dot(widest).abs() <= 1e-5 * widest.length_squared());
        let sheet = |angle: f64| {
            let turn = DAffine3::from_rotation_z(widest.to_angle() + angle);
            Self::sheet(
                frame * turn,
                profile.transformed(turn.inverse()),
                is_flat,
                1e-6 * widest.length(),
            )
        };
        let start = profile.point(span.at(0.01)).truncate();
        let first = if start.dot(widest) < 0.0 { PI } else { 0.0 };
        let near = sheet(first);
        if !is_flat || near.has_pole == [false; 2] || matches!(profile, Curve::Spline(_)) {
            return sheet(0.0);
        }
        let far = sheet(first + PI);
        let slack = 1e-4 * widest.length();
        let error = |sheet: &Self| {
            let some =
                [boundary, seam].into_iter().flat_map(|all| all.iter().step_by(all.len() / 8 + 1));
            let error: f64 =
                some.map(|&point| sheet.evaluate(sheet.project(point)).0.distance(point)).sum();
            let turn = seam.get(seam.len() / 4).map_or(0.0, |&point| sheet.project(point).x.abs());
            error + slack * turn
        };
        if error(&far) + slack < error(&near) { far } else { near }
    }

    /// Its axis is free, so its poles are put well away from the face's `boundary`.
    pub(super) fn sphere(placed: DAffine3, radius: f64, boundary: &[DVec3]) -> Self {
        const CLEAR: f64 = 0.94;
        let nearness = |axis: &DVec3| {
            let each = boundary.iter().map(|point| (point - placed.translation).dot(*axis).abs());
            (each.fold(0.0, f64::max) / radius).max(CLEAR)
        };
        let steps = [0.0, 1.0, -1.0];
        let slants = steps.into_iter().flat_map(|x| steps.map(|y| DVec3::new(x, y, 1.0)));
        let axes =
            slants.chain([DVec3::X, DVec3::Y]).map(|it| placed.transform_vector3(it).normalize());
        let axis = axes.map(|it| (nearness(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
        let frame = frame(placed.translation, axis.map(|(_, axis)| axis), Some(placed.x_axis));
        Self::sheet(frame, circle(0.0, radius), true, 0.0)
    }

    /// What is within `margin` of the axis is on it.
    fn sheet(frame: DAffine3, profile: Curve, is_flat: bool, margin: f64) -> Self {
        let whole = profile.span();
        let (span, has_pole) = match &profile {
            Curve::Line { origin, direction }
                if is_flat && direction.x.abs() > 1e-9 * direction.length() =>
            {
                let apex = -origin.x / direction.x;
                match direction.x > 0.0 {
                    true => (Span::open(apex, whole.max), [true, false]),
                    false => (Span::open(whole.min, apex), [false, true]),
                }
            }
            Curve::Conic(Conic { center, x, y, .. }) if is_flat && profile.is_ellipse() => {
                let swing = DVec2::new(x.x, y.x);
                let half = (-center.x / swing.length()).max(-1.0).acos();
                match center.x <= swing.length() + margin {
                    true => {
                        (Span::open(swing.to_angle() - half, swing.to_angle() + half), [true; 2])
                    }
                    false => (whole, [false; 2]),
                }
            }
            Curve::Spline(_) if !whole.is_closed => (
                whole,
                [whole.min, whole.max]
                    .map(|end| profile.point(end).truncate().length() < 10.0 * margin),
            ),
            _ => (whole, [false; 2]),
        };
        Self { frame, inverse: frame.inverse(), profile, is_flat, span, has_pole }
    }

    pub(super) fn poles(&self) -> Vec<Pole> {
        let pole = |end: usize| {
            let at = [self.span.min, self.span.max][end];
            Pole { axis: 1, end, at, point: self.evaluate(DVec2::new(0.0, at)).0 }
        };
        (0..2).filter(|&end| self.has_pole[end]).map(pole).collect()
    }

    /// The point, and a normal of any length.
    pub(super) fn evaluate(&self, uv: DVec2) -> (DVec3, DVec3) {
        let (point, slope) = self.profile.evaluate(uv.y);
        // At a pole the true derivative is zero, and has no direction.
        let around = if self.is_flat { DVec3::Y } else { DVec3::Z.cross(point) };
        let rotation = DVec2::from_angle(uv.x);
        let turn = |vector: DVec3| rotation.rotate(vector.truncate()).extend(vector.z);
        (
            self.frame.transform_point3(turn(point)),
            self.frame.transform_vector3(turn(around.cross(slope))),
        )
    }

    pub(super) fn project(&self, point: DVec3) -> DVec2 {
        let local = self.inverse.transform_point3(point);
        let meridian = DVec3::new(local.truncate().length(), 0.0, local.z);
        if !self.is_flat {
            let v = self.search(meridian);
            return DVec2::new(self.profile.point(v).truncate().angle_to(local.truncate()), v);
        }
        let mut v = self.profile.project(meridian);
        if self.profile.is_ellipse() {
            v = self.span.at(0.5) + Span::TURN.step(self.span.at(0.5), v);
        }
        DVec2::new(local.truncate().to_angle(), self.span.confine(v))
    }

    /// Where a profile that is not flat has the radius and the height of a point of the `meridian`.
    fn search(&self, meridian: DVec3) -> f64 {
        if let Curve::Line { origin, direction } = self.profile
            && direction.z.abs() > 1e-9 * direction.length()
        {
            return (meridian.z - origin.z) / direction.z;
        }
        let distance = |&v: &f64| {
            let point = self.profile.point(v);
            (point.truncate().length() - meridian.x).hypot(point.z - meridian.z)
        };
        let nearest = |tries: &[f64]| {
            let each = tries.iter().map(|v| (distance(v), *v));
            each.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, v)| v)
        };
        let span = if self.span.length().is_finite() {
            self.span
        } else {
            Span::open(-meridian.length(), meridian.length())
        };
        let mut best = nearest(&self.profile.probes(span.min, span.max));
        for halvings in 3..32 {
            let step = span.length() / f64::from(halvings).exp2();
            best = nearest(&[best, best - step, best + step].map(|v| span.confine(v)));
        }
        best
    }
}

/// The profile of a torus.
pub(super) fn circle(major: f64, minor: f64) -> Curve {
    Curve::Conic(Conic {
        kind: ConicKind::Ellipse,
        center: major * DVec3::X,
        x: minor * DVec3::X,
        y: minor * DVec3::Z,
    })
}
