//! Handles in the picture that move, turn and scale the selection.

mod handle;
mod outline;

use egui::emath::normalized_angle;
use egui::{Order, Painter, Pos2};
use pleach_graph::{Local, PathId};
use pleach_math::DVec3;

pub(super) use self::handle::Tool;
use self::handle::{Handle, handles, pulled};
use self::outline::{LENGTH, Outline};
use super::desk::Desk;
use super::edit::Edit;
use super::projector::Projector;

#[derive(Default)]
pub(super) struct Gizmo {
    pub(super) tool: Tool,
    /// The handles as they were last drawn.
    outlines: Vec<Outline>,
    pull: Option<Pull>,
}

/// A drag of a handle, measured from how things were when it began.
struct Pull {
    path: PathId,
    handle: Handle,
    local: Local,
    from: Pos2,
    last: Pos2,
    /// The clockwise angle that the pointer has gone round, which may pass a full turn.
    swept: f32,
}

impl Gizmo {
    pub(super) fn is_at(&self, pointer: Pos2) -> bool {
        self.nearest(pointer).is_some()
    }

    fn nearest(&self, pointer: Pos2) -> Option<Handle> {
        let near =
            self.outlines.iter().filter_map(|own| Some((own.distance(pointer)?, own.handle)));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    pub(super) fn show(&mut self, painter: &Painter, projector: &Projector, desk: &mut Desk<'_>) {
        let Some(at) = desk.selection else {
            (self.outlines, self.pull) = Default::default();
            return;
        };
        let context = painter.ctx();
        let pointer = context.input(|input| input.pointer.clone());
        let under = |place: Pos2| {
            let is_covered =
                context.layer_id_at(place).is_some_and(|layer| layer.order != Order::Background);
            self.nearest(place).filter(|_| projector.area.contains(place) && !is_covered)
        };
        let hovered = pointer.hover_pos().filter(|_| !pointer.any_down()).and_then(under);
        if let Some(from) = pointer.press_origin().filter(|_| pointer.primary_pressed()) {
            let (path, local) = (at.id(), at.node().local());
            self.pull = under(from).map(|handle| Pull {
                path,
                handle,
                local,
                from,
                last: from,
                swept: 0.0,
            });
        }
        self.pull.take_if(|pull| pull.path != at.id());
        if let Some((pull, to)) = self.pull.as_mut().zip(pointer.latest_pos())
            && to != pull.last
            && let Some(local) = pull.follow(to, projector)
        {
            desk.edit(at, Edit::Place(local));
        }
        self.pull.take_if(|_| !pointer.primary_down());

        let active = self.pull.as_ref().map(|pull| pull.handle).or(hovered);
        let handles = handles(at, self.tool).into_iter();
        self.outlines = handles.filter_map(|handle| Outline::new(handle, projector)).collect();
        for outline in &self.outlines {
            outline.paint(painter, active.is_some_and(|active| active.axis == outline.handle.axis));
        }
    }

    /// Points along the handle for an axis.
    #[cfg(test)]
    pub(super) fn points(&self, axis: usize) -> &[Pos2] {
        &self.outlines[axis].points
    }
}

impl Pull {
    /// The transform for the pointer's new place.
    fn follow(&mut self, to: Pos2, projector: &Projector) -> Option<Local> {
        let (Handle { tool, axis, frame, origin, .. }, from) = (self.handle, self.from);
        let (middle, last) = (projector.project(origin)?, std::mem::replace(&mut self.last, to));
        let (axis, amount) = match (tool, axis) {
            (Tool::Rotate, Some(axis)) => {
                self.swept += normalized_angle((to - middle).angle() - (last - middle).angle());
                let points_away = frame.vector(axis).dot(projector.ray(middle).direction) > 0.0;
                (
                    axis,
                    f64::from(if points_away == frame.is_mirrored() {
                        -self.swept
                    } else {
                        self.swept
                    }),
                )
            }
            (Tool::Scale, Some(axis)) => {
                let arm = from - middle;
                (axis, ((to - middle).dot(arm) / arm.length_sq()).into())
            }
            (Tool::Scale, None) => {
                let pulled = to - from;
                (DVec3::ONE, ((pulled.x - pulled.y) / LENGTH).exp2().into())
            }
            (_, Some(axis)) => {
                // The plane that holds the axis and most nearly faces the camera.
                let along = frame.vector(axis);
                let normal = projector.ray(middle).direction.reject_from(along);
                (axis, self.across(to, normal, projector)?.dot(along) / along.length_squared())
            }
            (_, None) => {
                let offset = self.across(to, projector.camera.forward(), projector)?;
                (frame.inverse()?.vector(offset), 1.0)
            }
        };
        amount.is_finite().then(|| pulled(self.local.clone(), tool, axis, amount))
    }

    /// How far the pointer has gone over a plane through the handle.
    fn across(&self, to: Pos2, normal: DVec3, projector: &Projector) -> Option<DVec3> {
        let meet = |pointer| {
            let ray = projector.ray(pointer);
            let distance =
                (self.handle.origin - ray.origin).dot(normal) / ray.direction.dot(normal);
            (distance > 0.0).then(|| ray.at(distance))
        };
        Some(meet(to)? - meet(self.from)?)
    }
}
