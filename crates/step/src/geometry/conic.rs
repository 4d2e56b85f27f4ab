//! Circles, ellipses, parabolas and hyperbolas.

use pleach_math::{DVec2, DVec3};

/// A plane curve. Its two axes have its size in them, and need not be square to each other.
#[derive(Clone, Copy)]
pub(crate) struct Conic {
    pub kind: ConicKind,
    pub center: DVec3,
    pub x: DVec3,
    pub y: DVec3,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ConicKind {
    Ellipse,
    Parabola,
    Hyperbola,
}

impl Conic {
    /// The point and the derivative.
    pub(super) fn evaluate(&self, t: f64) -> (DVec3, DVec3) {
        let ([a, b], [da, db]) = match self.kind {
            ConicKind::Ellipse => {
                let (sin, cos) = t.sin_cos();
                ([cos, sin], [-sin, cos])
            }
            ConicKind::Parabola => ([t * t, 2.0 * t], [2.0 * t, 2.0]),
            ConicKind::Hyperbola => ([t.cosh(), t.sinh()], [t.sinh(), t.cosh()]),
        };
        (self.center + a * self.x + b * self.y, da * self.x + db * self.y)
    }

    /// The parameter of a point that is on the curve, or nearly.
    pub(super) fn project(&self, point: DVec3) -> f64 {
        let Self { x, y, .. } = *self;
        let normal = x.cross(y);
        let offset = point - self.center;
        let local = DVec2::new(offset.cross(y).dot(normal), x.cross(offset).dot(normal));
        let local = local / normal.length_squared();
        match self.kind {
            ConicKind::Ellipse => local.to_angle(),
            ConicKind::Parabola => local.y / 2.0,
            ConicKind::Hyperbola => local.y.asinh(),
        }
    }
}
