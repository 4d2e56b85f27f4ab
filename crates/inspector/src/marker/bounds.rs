//! The box round the selection.

use egui::{Painter, Stroke};
use pleach_graph::{Occurrence, PathId, Revision};
use pleach_math::{Aabb, Transform};

use crate::projector::Projector;
use crate::widgets::theme;

/// While a scene moves, a group with more paths than this is measured in fewer than all frames.
const PATHS_PER_FRAME: usize = 1024;

#[derive(Default)]
pub(super) struct Bounds {
    measured: Option<Measured>,
    /// The scene as the last frame found it.
    seen: Option<Revision>,
}

struct Measured {
    path: PathId,
    revision: Revision,
    /// In the group's own space, so that it keeps up with the group between measurements.
    bounds: Aabb,
    frames_to_wait: usize,
}

impl Bounds {
    pub(super) fn show(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        revision: Revision,
        at: Occurrence<'_>,
    ) {
        let is_at_rest = self.seen.replace(revision) == Some(revision);
        self.measured.take_if(|old| {
            old.frames_to_wait = old.frames_to_wait.saturating_sub(1);
            old.path != at.id()
                || (old.revision != revision && (is_at_rest || old.frames_to_wait == 0))
        });
        let measured = self.measured.get_or_insert_with(|| measure(at, revision));
        if measured.revision != revision {
            painter.ctx().request_repaint();
        }
        if !measured.bounds.is_empty() {
            draw(painter, projector, measured.bounds, &at.world());
        }
    }
}

fn measure(group: Occurrence<'_>, revision: Revision) -> Measured {
    let frame = group.world();
    let mut bounds = Aabb::EMPTY;
    let mut paths = 0;
    for at in group.subtree().inspect(|_| paths += 1) {
        let (own, placing) = if at.is_deformed() {
            (at.content_bounds(), Transform::IDENTITY)
        } else {
            (at.node().content_bounds(), at.world())
        };
        if at.is_tangible()
            && !own.is_empty()
            && let Some(placing) = frame.relative(&placing)
        {
            bounds = bounds.union(own.transformed(&placing));
        }
    }
    Measured { path: group.id(), revision, bounds, frames_to_wait: paths / PATHS_PER_FRAME }
}

fn draw(painter: &Painter, projector: &Projector, bounds: Aabb, frame: &Transform) {
    for corner in bounds.corners() {
        for axis in (0..3).filter(|&axis| corner[axis] < bounds.max[axis]) {
            let mut other = corner;
            other[axis] = bounds.max[axis];
            let stroke = Stroke::new(1.0, theme::ACCENT);
            projector.line(painter, [frame.point(corner), frame.point(other)], stroke);
        }
    }
}
