//! What each path decides by the camera: its level of detail, and which way a billboard faces.

use pleach_math::{Aabb, DMat3, DVec3, Transform};
use smallvec::SmallVec;

use super::measures::{Anchor, Facing, Span};
use super::overlays::SCREEN_DEPTH;
use super::state::{Settings, Viewpoint};
use crate::id::Row;
use crate::store::{Bits, Map};
use crate::{Billboard, Control, Lod, Occurrence, PathId, ScreenAnchor, View};

/// The level that each level-of-detail path shows in this frame, and showed in the last.
#[derive(Default)]
pub(super) struct Levels {
    now: Map<PathId, usize>,
    before: Map<PathId, usize>,
    /// The rows that have been judged in this frame, and those of them that are not shown.
    judged: Bits<Row>,
    left_out: Bits<Row>,
    /// Working space.
    climbed: Vec<Row>,
}

impl Levels {
    pub(super) fn start_frame(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        self.judged.clear();
        self.left_out.clear();
    }

    /// Whether every level of detail above an occurrence has chosen its branch.
    pub(super) fn shows(&mut self, at: Occurrence<'_>, viewpoint: &Viewpoint) -> bool {
        let view = View::new(at.scene);
        let table = &at.scene.table;
        self.climbed.extend(levelled_ancestry(at).take_while(|&row| self.judged.insert(row)));
        while let Some(row) = self.climbed.pop() {
            let level = |node: Occurrence<'_>, lod: &Lod| {
                let choose =
                    || lod.level(size(node, viewpoint), self.before.get(&node.id()).copied());
                *self.now.entry(node.id()).or_insert_with(choose)
            };
            let is_cut_off = table.parent(row).is_some_and(|above| self.left_out.contains(above));
            if is_cut_off || !is_chosen(view.occurrence_at(row), level) {
                self.left_out.insert(row);
            }
        }
        !self.left_out.contains(at.row)
    }

    /// As [`shows`](Self::shows), without remembering a choice.
    pub(super) fn would_show(&self, at: Occurrence<'_>, viewpoint: &Viewpoint) -> bool {
        let level = |node: Occurrence<'_>, lod: &Lod| {
            lod.level(size(node, viewpoint), self.now.get(&node.id()).copied())
        };
        // From the top down, since measuring a level measures those within it.
        let rows: SmallVec<[Row; 16]> = levelled_ancestry(at).collect();
        rows.iter().rev().all(|&row| is_chosen(View::new(at.scene).occurrence_at(row), level))
    }
}

/// The rows at and above an occurrence that are in some level of detail.
fn levelled_ancestry(at: Occurrence<'_>) -> impl Iterator<Item = Row> {
    let table = &at.scene.table;
    table.ancestry(at.row).take_while(|&row| table.look(row).branch.levelled)
}

/// Whether an occurrence's parent shows it, as any parent does that has no levels.
fn is_chosen(at: Occurrence<'_>, level: impl FnOnce(Occurrence<'_>, &Lod) -> usize) -> bool {
    let Some(parent) = at.parent() else { return true };
    let Some(Control::Lod(lod)) = parent.node().control() else { return true };
    level(parent, lod) == at.scene.graph.position(at.scene.table.edge(at.row))
}

/// The size on screen, in logical pixels, of the finest level under a level-of-detail node. It goes
/// by distance rather than depth, so that turning the camera changes no level.
fn size(node: Occurrence<'_>, viewpoint: &Viewpoint) -> f64 {
    let Span { centers, largest } = node
        .children()
        .next()
        .map(|level| Span::of_level(level, &viewpoint.measures))
        .unwrap_or_default();
    let distance = centers.center().distance(viewpoint.camera.position);
    (centers.size().length() + largest) / viewpoint.pixel_at(distance)
}

/// A path's world transform once the nearest billboard at or above it has turned to the camera.
pub(super) fn as_drawn(at: Occurrence<'_>, viewpoint: &Viewpoint) -> Transform {
    let Some(Anchor { facing, row, offset }) = Anchor::of(at, &viewpoint.measures) else {
        return at.world();
    };
    let anchor = at.scene.path_at(row);
    match facing {
        Facing::Billboard(billboard) => turned(anchor.world(), billboard, viewpoint) * offset,
        Facing::OnScreen(place) => screen(place, viewpoint) * anchor.node().transform() * offset,
    }
}

/// A box around a path's content as it is drawn, and the transform that places that box.
pub(super) fn bounded(at: Occurrence<'_>, viewpoint: &Viewpoint) -> (Transform, Aabb) {
    let Some(particles) = at.node().particle_buffer() else { return posed(at, viewpoint) };
    let world = as_drawn(at, viewpoint);
    let bounds = particles.bounds(&Transform { translation: DVec3::ZERO, ..world });
    (Transform::from_translation(world.translation), bounds)
}

/// The transform that a path's content is drawn with, and the box around that content before it.
pub(super) fn posed(at: Occurrence<'_>, viewpoint: &Viewpoint) -> (Transform, Aabb) {
    let Some(pose) = at.pose() else {
        return (as_drawn(at, viewpoint), at.node().content_bounds());
    };
    let is_billboarded = at.scene.table.look(at.row).branch.billboarded;
    let offset = is_billboarded.then(|| at.world().relative(&pose.frame)).flatten();
    (offset.map_or(pose.frame, |offset| as_drawn(at, viewpoint) * offset), pose.bounds)
}

/// See [`ViewState::billboard_bounds`](crate::ViewState::billboard_bounds).
pub(super) fn billboard_bounds(at: Occurrence<'_>, viewpoint: &Viewpoint) -> Option<(Aabb, f64)> {
    let Anchor { facing, row, offset } = Anchor::of(at, &viewpoint.measures)?;
    let Facing::Billboard(billboard) = facing else {
        return Some((Aabb::around(DVec3::ZERO, DVec3::splat(1e30)), 0.0));
    };
    let anchor = at.scene.path_at(row).world();
    let bounds = match at.pose().map(|pose| (pose, at.world().relative(&pose.frame))) {
        None => at.node().content_bounds().transformed(&offset),
        Some((pose, Some(frame))) => pose.bounds.transformed(&(offset * frame)),
        Some((_, None)) => return Some((at.content_bounds(), 0.0)),
    };
    let furthest = bounds.min.abs().max(bounds.max.abs());
    let within = |radius| Aabb::around(anchor.translation, DVec3::splat(radius));
    Some(match billboard {
        // It is also nudged to a corner of a physical pixel.
        Billboard::Pixels => (within(0.0), furthest.length() + 2.0),
        Billboard::Screen | Billboard::Upright => {
            let scale = [0, 1, 2].map(|axis| anchor.linear.col(axis).as_dvec3().length());
            (within((furthest * DVec3::from(scale)).length()), 0.0)
        }
    })
}

fn turned(world: Transform, billboard: Billboard, settings: &Settings) -> Transform {
    let camera = &settings.camera;
    let linear = world.linear.as_dmat3();
    let scale = DVec3::from_array([0, 1, 2].map(|axis| linear.col(axis).length()));
    let screen = DMat3::from_quat(camera.rotation);
    let from_camera = world.translation - camera.position;
    let linear = match billboard {
        Billboard::Screen => screen * DMat3::from_diagonal(scale),
        Billboard::Pixels => {
            let pixel = settings.pixel_at(from_camera.dot(camera.forward()).max(0.0));
            screen * DMat3::from_diagonal(camera.lens.pixel_shape().extend(1.0) * pixel)
        }
        Billboard::Upright => {
            let is_parallel = camera.lens.height_at(0.0) > 0.0;
            let sight = if is_parallel { camera.forward() } else { from_camera };
            let up = linear.y_axis.normalize_or(screen.y_axis);
            let right = sight.cross(up).normalize_or(screen.x_axis);
            DMat3::from_cols(right, up, right.cross(up)) * DMat3::from_diagonal(scale)
        }
    };
    let nudge = match billboard {
        Billboard::Pixels => screen * to_pixel_corner(screen.transpose() * from_camera, settings),
        Billboard::Screen | Billboard::Upright => DVec3::ZERO,
    };
    Transform { linear: linear.as_mat3(), translation: world.translation + nudge }
}

/// From logical pixels about a point of the picture, which is a corner of a physical one, to the world.
fn screen(anchor: ScreenAnchor, settings: &Settings) -> Transform {
    let camera = &settings.camera;
    let (near, far) = camera.lens.range();
    // In perspective it is flattened, so that its layers are seen in line.
    let (room, flattening) = match camera.lens.has_perspective() {
        true => (near, 0.01),
        false => (SCREEN_DEPTH * settings.pixel_at(0.0), 1.0),
    };
    let depth = near + room.min((far - near) / 2.0);
    let pixel = settings.pixel_at(depth);
    let size = settings.size.as_dvec2();
    let ndc = (anchor.place() * size).floor() / size * 2.0 - 1.0;
    let axes = DMat3::from_quat(camera.rotation);
    let linear = axes * DMat3::from_diagonal(camera.lens.pixel_shape().extend(flattening) * pixel);
    Transform {
        linear: linear.as_mat3(),
        translation: camera.position + axes * camera.lens.point_at(ndc, depth, settings.aspect()),
    }
}

/// The step, in the camera's space, from a point to the nearest corner of a physical pixel. Text
/// that starts anywhere else is blurred.
fn to_pixel_corner(point: DVec3, settings: &Settings) -> DVec3 {
    let lens = settings.camera.lens;
    let pixel = lens.pixel_shape() * settings.pixel_at(-point.z) / f64::from(settings.pixel_scale);
    let at = (point.truncate() + lens.shift() * point.z) / pixel + settings.size.as_dvec2() / 2.0;
    let step = (at.round() - at) * pixel;
    if step.is_finite() { step.extend(0.0) } else { DVec3::ZERO }
}
