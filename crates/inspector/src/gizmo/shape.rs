//! A handle as it is in the picture, to draw and to point at.

use std::f64::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Vec2};

use super::handle::{Handle, Tool};
use crate::projector::Projector;
use crate::widgets::theme;

/// In points, like the rest.
pub(super) const LENGTH: f32 = 72.0;
const REACH: f32 = 7.0;
/// Arms start this far out, which leaves the middle to its own handle.
const HUB: f32 = 14.0;
const RING_SIDES: u8 = 64;

pub(super) struct HandleShape {
    pub(super) handle: Handle,
    /// A ring, an arm's two ends, or the middle twice.
    pub(super) points: Vec<Pos2>,
}

impl HandleShape {
    /// There is none for a handle that is behind the camera, or for an arm that points at it.
    pub(super) fn new(handle: Handle, projector: &Projector) -> Option<Self> {
        let middle = projector.project(handle.origin)?;
        let Some(axis) = handle.axis else { return Some(Self { handle, points: vec![middle; 2] }) };
        let length = f64::from(LENGTH) * projector.point_size(handle.origin);
        let axis = handle.frame.vector(axis).try_normalize()?;
        let points = if handle.tool == Tool::Rotate {
            let (u, v) = axis.any_orthonormal_pair();
            let turns = (0..=RING_SIDES).map(|side| TAU * f64::from(side) / f64::from(RING_SIDES));
            let ring =
                turns.map(|turn| handle.origin + (u * turn.cos() + v * turn.sin()) * length * 0.85);
            ring.map(|point| projector.project(point)).collect::<Option<_>>()?
        } else {
            let tip = projector.project(handle.origin + axis * length)?;
            let start = middle + (tip - middle).normalized() * HUB;
            (tip.distance(middle) > HUB + 4.0).then(|| vec![start, tip])?
        };
        Some(Self { handle, points })
    }

    /// How far off the pointer is, if it is near enough to take hold.
    pub(super) fn distance(&self, pointer: Pos2) -> Option<f32> {
        let distances = self.points.windows(2).map(|ends| {
            let along = ends[1] - ends[0];
            let share = (pointer - ends[0]).dot(along) / along.length_sq().max(f32::EPSILON);
            pointer.distance(ends[0] + along * share.clamp(0.0, 1.0))
        });
        distances.reduce(f32::min).filter(|&distance| distance <= REACH)
    }

    pub(super) fn paint(&self, painter: &Painter, is_active: bool) {
        let color =
            self.handle.color.lerp_to_gamma(Color32::WHITE, if is_active { 0.5 } else { 0.0 });
        let width = if is_active { 3.0 } else { 2.0 };
        let [start, tip] = [self.points[0], self.points[self.points.len() - 1]];
        // A dark edge keeps it clear of the selection, which is white.
        for (color, more) in [(theme::SHADE, 1.0), (color, 0.0)] {
            let stroke = (width + 2.0 * more, color);
            if self.handle.axis.is_some() {
                painter.line(self.points.clone(), stroke);
            }
            match (self.handle.tool, self.handle.axis) {
                (Tool::Move, None) => _ = painter.circle_stroke(tip, 5.0, stroke),
                (Tool::Move, Some(_)) => {
                    let along = (tip - start).normalized();
                    let base = tip - along * (5.0 + more);
                    let side = along.rot90() * (5.0 + more);
                    let head = vec![tip + along * (7.0 + 2.0 * more), base - side, base + side];
                    painter.add(Shape::convex_polygon(head, color, egui::Stroke::NONE));
                }
                (Tool::Scale, _) => {
                    painter.rect_filled(
                        Rect::from_center_size(tip, Vec2::splat(9.0 + 2.0 * more)),
                        1.0,
                        color,
                    );
                }
                (Tool::Rotate | Tool::Select, _) => {}
            }
        }
    }
}
