//! Between the world and the points of the picture's area.

use egui::{Painter, Pos2, Rect, Stroke, vec2};
use pleach_math::{Camera, DVec2, DVec3, HalfSpace, Ray, pixel_to_ndc};

pub(crate) struct Projector {
    pub(crate) camera: Camera,
    pub(crate) area: Rect,
}

impl Projector {
    fn size(&self) -> DVec2 {
        DVec2::new(self.area.width().into(), self.area.height().into()).max(DVec2::ONE)
    }

    fn aspect(&self) -> f64 {
        self.size().x / self.size().y
    }

    fn depth(&self, point: DVec3) -> f64 {
        (point - self.camera.position).dot(self.camera.forward())
    }

    pub(crate) fn project(&self, point: DVec3) -> Option<Pos2> {
        let offset = (self.camera.project(point, self.aspect())? * self.size() / 2.0).as_vec2();
        offset.is_finite().then(|| self.area.center() + vec2(offset.x, -offset.y))
    }

    /// The half-spaces of the world that are in view. All that is inside them can be projected.
    pub(crate) fn clip_planes(&self) -> impl Iterator<Item = HalfSpace> {
        let frustum = self.camera.frustum(self.aspect());
        let [left, right, bottom, top, mut near, _] = frustum.planes;
        // Rounding must not put a clipped point short of the near plane.
        near.offset -= 1e-3 * near.offset.abs();
        let in_world = move |HalfSpace { normal, offset }| HalfSpace {
            normal,
            offset: offset - normal.dot(frustum.origin),
        };
        [left, right, bottom, top, near].into_iter().map(in_world)
    }

    pub(crate) fn ray(&self, at: Pos2) -> Ray {
        let offset = at - self.area.min;
        let ndc = pixel_to_ndc(DVec2::new(offset.x.into(), offset.y.into()), self.size());
        self.camera.ray(ndc, self.aspect())
    }

    /// The length in the world of one point of the picture, as far away as `place`.
    pub(crate) fn point_size(&self, place: DVec3) -> f64 {
        self.camera.lens.height_at(self.depth(place)) / self.size().y
    }

    /// Draws as much of a line as is in front of the camera.
    pub(crate) fn line(&self, painter: &Painter, mut ends: [DVec3; 2], stroke: Stroke) {
        ends.sort_by(|a, b| self.depth(*a).total_cmp(&self.depth(*b)));
        let [close, far] = ends.map(|end| self.depth(end));
        let (near, _) = self.camera.lens.range();
        if close < near {
            ends[0] = ends[0].lerp(ends[1], ((near - close) / (far - close) + 1e-3).min(1.0));
        }
        if let [Some(from), Some(to)] = ends.map(|end| self.project(end)) {
            painter.line_segment([from, to], stroke);
        }
    }
}
