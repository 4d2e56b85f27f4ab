//! Handles in the picture that move, turn and scale the selection or a section plane.

mod handle;
mod shape;

use egui::emath::normalized_angle;
use egui::{Painter, Pos2};
use pleach_graph::{Local, Occurrence, PathId};
use pleach_math::{DVec3, Trs};

pub(crate) use self::handle::Tool;
use self::handle::{Handle, dragged, handles, plane_handles};
use self::shape::{HandleShape, LENGTH};
use crate::projector::Projector;
use crate::route::is_covered;

#[derive(Default)]
pub(crate) struct Gizmo {
    pub(crate) tool: Tool,
    /// The handles as they were last drawn.
    shapes: Vec<HandleShape>,
    drag: Option<HandleDrag>,
}

/// What the gizmo moves.
pub(crate) struct Subject {
    path: PathId,
    local: Local,
    handles: Vec<Handle>,
}

impl Subject {
    pub(crate) fn node(at: Occurrence<'_>, tool: Tool) -> Self {
        Self { path: at.id(), local: at.node().local(), handles: handles(at, tool) }
    }

    /// A path's section plane, which is the XY plane of a pose in the world.
    pub(crate) fn plane(path: PathId, pose: Trs) -> Self {
        Self { path, local: Local::Trs(pose), handles: plane_handles(pose) }
    }
}

/// A drag of a handle, measured from how things were when it began.
struct HandleDrag {
    path: PathId,
    handle: Handle,
    local: Local,
    from: Pos2,
    last: Pos2,
    /// The clockwise angle that the pointer has gone round, which may pass a full turn.
    swept: f32,
}

impl Gizmo {
    pub(crate) fn is_at(&self, pointer: Pos2) -> bool {
        self.nearest(pointer).is_some()
    }

    fn nearest(&self, pointer: Pos2) -> Option<Handle> {
        let near = self.shapes.iter().filter_map(|own| Some((own.distance(pointer)?, own.handle)));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }

    /// Returns the subject's new transform, if the user has dragged it.
    pub(crate) fn show(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        subject: Option<Subject>,
    ) -> Option<Local> {
        let Some(Subject { path, local, handles }) = subject else {
            self.shapes.clear();
            self.drag = None;
            return None;
        };
        let context = painter.ctx();
        let pointer = context.input(|input| input.pointer.clone());
        let under = |place: Pos2| {
            let is_covered = is_covered(context, painter.layer_id(), place);
            self.nearest(place).filter(|_| projector.area.contains(place) && !is_covered)
        };
        let hovered = pointer.hover_pos().filter(|_| !pointer.any_down()).and_then(under);
        if let Some(from) = pointer.press_origin().filter(|_| pointer.primary_pressed()) {
            self.drag = under(from).map(|handle| HandleDrag {
                path,
                handle,
                local,
                from,
                last: from,
                swept: 0.0,
            });
        }
        self.drag.take_if(|drag| drag.path != path);
        let drag =
            self.drag.as_mut().zip(pointer.latest_pos()).filter(|(drag, to)| *to != drag.last);
        let moved = drag.and_then(|(drag, to)| drag.follow(to, projector));
        self.drag.take_if(|_| !pointer.primary_down());

        let active = self.drag.as_ref().map(|drag| drag.handle).or(hovered);
        let handles = handles.into_iter();
        self.shapes = handles.filter_map(|handle| HandleShape::new(handle, projector)).collect();
        for shape in &self.shapes {
            shape.paint(painter, active.is_some_and(|active| active.color == shape.handle.color));
        }
        moved
    }
}

impl HandleDrag {
    /// The transform for the pointer's new place.
    fn follow(&mut self, to: Pos2, projector: &Projector) -> Option<Local> {
        let Handle { tool, axis, frame, origin, .. } = self.handle;
        let from = self.from;
        let middle = projector.project(origin)?;
        let last = std::mem::replace(&mut self.last, to);
        let (axis, amount) = match (tool, axis) {
            (Tool::Rotate, Some(axis)) => {
                self.swept += normalized_angle((to - middle).angle() - (last - middle).angle());
                let points_away = frame.vector(axis).dot(projector.ray(middle).direction) > 0.0;
                // A right-handed turn looks clockwise from behind its axis, and a mirror reverses it.
                let angle =
                    if points_away == frame.is_mirrored() { -self.swept } else { self.swept };
                (axis, angle.into())
            }
            (Tool::Scale, Some(axis)) => {
                let arm = from - middle;
                (axis, ((to - middle).dot(arm) / arm.length_sq()).into())
            }
            (Tool::Scale, None) => {
                // Right and up both grow it: a handle's length of either doubles it.
                let offset = to - from;
                (DVec3::ONE, ((offset.x - offset.y) / LENGTH).exp2().into())
            }
            (_, Some(axis)) => {
                // The plane that holds the axis and most nearly faces the camera.
                let along = frame.vector(axis);
                let normal = projector.ray(middle).direction.reject_from(along);
                (
                    axis,
                    self.offset_in_plane(to, normal, projector)?.dot(along)
                        / along.length_squared(),
                )
            }
            (_, None) => {
                let offset = self.offset_in_plane(to, projector.camera.forward(), projector)?;
                (frame.inverse()?.vector(offset), 1.0)
            }
        };
        amount.is_finite().then(|| dragged(self.local.clone(), tool, axis, amount))
    }

    /// How far the pointer has gone over a plane through the handle.
    fn offset_in_plane(&self, to: Pos2, normal: DVec3, projector: &Projector) -> Option<DVec3> {
        let meet = |pointer| {
            let ray = projector.ray(pointer);
            let distance =
                (self.handle.origin - ray.origin).dot(normal) / ray.direction.dot(normal);
            (distance > 0.0).then(|| ray.at(distance))
        };
        Some(meet(to)? - meet(self.from)?)
    }
}
