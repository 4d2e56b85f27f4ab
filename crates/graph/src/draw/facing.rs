//! What each path decides by the camera: its level of detail, and which way a billboard faces.

use pleach_math::{Aabb, DMat3, DVec3, Transform};

use super::state::Settings;
use crate::store::Map;
use crate::{Billboard, Control, Lod, Occurrence, PathId, PathRef};

/// The level that each level-of-detail path shows in this frame, and showed in the last.
#[derive(Default)]
pub(super) struct Levels {
    now: Map<PathId, usize>,
    before: Map<PathId, usize>,
}

impl Levels {
    pub(super) fn start_frame(&mut self) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
    }

    /// Whether every level of detail above an occurrence has chosen its branch.
    pub(super) fn shows(&mut self, at: Occurrence<'_>, settings: &Settings) -> bool {
        is_chosen(at, |node, lod| {
            let before = || self.before.get(&node.id()).copied();
            *self.now.entry(node.id()).or_insert_with(|| lod.level(size(node, settings), before()))
        })
    }

    /// As [`shows`](Self::shows), without remembering a choice.
    pub(super) fn would_show(&self, at: Occurrence<'_>, settings: &Settings) -> bool {
        is_chosen(at, |node, lod| {
            lod.level(size(node, settings), self.now.get(&node.id()).copied())
        })
    }
}

fn is_chosen(mut at: Occurrence<'_>, mut level: impl FnMut(Occurrence<'_>, &Lod) -> usize) -> bool {
    let (graph, table) = (&at.scene.graph, &at.scene.table);
    while table.look(at.row).branch.levelled
        && let Some(parent) = at.parent()
    {
        if let Some(Control::Lod(lod)) = parent.node().control()
            && level(parent, lod) != graph.position(table.edges[at.row as usize])
        {
            return false;
        }
        at = parent;
    }
    true
}

/// The size on screen, in logical pixels, of the finest level under a level-of-detail node. It goes
/// by distance rather than depth, so that turning the camera changes no level.
fn size(node: Occurrence<'_>, settings: &Settings) -> f64 {
    let finest = node.children().take(1).flat_map(Occurrence::subtree);
    let (mut centers, mut largest) = (Aabb::EMPTY, 0.0_f64);
    for at in finest.filter(|at| !at.node().content_bounds().is_empty()) {
        // Measured in each mesh's own frame, so that a spinning object keeps its size.
        let (bounds, world) = (at.node().content_bounds(), at.world());
        let sides =
            (0..3).map(|axis| f64::from(world.linear.col(axis).length()) * bounds.size()[axis]);
        largest = sides.fold(largest, f64::max);
        centers = centers.union(Aabb::around(world.point(bounds.center()), DVec3::ZERO));
    }
    let distance = centers.center().distance(settings.camera.position);
    (centers.size().length() + largest) / settings.pixel_at(distance)
}

/// A path's world transform once the nearest billboard at or above it has turned to the camera.
pub(super) fn as_drawn(at: Occurrence<'_>, settings: &Settings) -> Transform {
    let is_billboarded = |path: &PathRef<'_>| at.scene.table.look(path.row).branch.billboarded;
    let nearest =
        at.ancestry().take_while(is_billboarded).find_map(|path| match path.node().control() {
            Some(&Control::Billboard(billboard)) => Some((path, billboard)),
            _ => None,
        });
    let Some((pivot, billboard)) = nearest else { return at.world() };
    let below = at.ancestry().take_while(|path| path.row != pivot.row);
    let offset = below.fold(Transform::IDENTITY, |inner, path| path.node().transform() * inner);
    turned(pivot.world(), billboard, settings) * offset
}

/// The transform that a path's content is drawn with, and the box around that content before it.
pub(super) fn placed(at: Occurrence<'_>, settings: &Settings) -> (Transform, Aabb) {
    let Some(pose) = at.pose() else { return (as_drawn(at, settings), at.node().content_bounds()) };
    let is_billboarded = at.scene.table.look(at.row).branch.billboarded;
    let offset = is_billboarded.then(|| at.world().relative(&pose.frame)).flatten();
    (offset.map_or(pose.frame, |offset| as_drawn(at, settings) * offset), pose.bounds)
}

fn turned(world: Transform, billboard: Billboard, settings: &Settings) -> Transform {
    let (camera, linear) = (&settings.camera, world.linear.as_dmat3());
    let scale = DVec3::from_array([0, 1, 2].map(|axis| linear.col(axis).length()));
    let screen = DMat3::from_quat(camera.rotation);
    let from_camera = world.translation - camera.position;
    let linear = match billboard {
        Billboard::Screen => screen * DMat3::from_diagonal(scale),
        Billboard::Pixels => screen * settings.pixel_at(from_camera.dot(camera.forward()).max(0.0)),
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

/// The step, in the camera's space, from a point to the nearest corner of a physical pixel. Text
/// that starts anywhere else is blurred.
fn to_pixel_corner(point: DVec3, settings: &Settings) -> DVec3 {
    let pixel = settings.pixel_at(-point.z) / f64::from(settings.pixel_scale);
    let at = point.truncate() / pixel + settings.size.as_dvec2() / 2.0;
    let step = (at.round() - at) * pixel;
    if step.is_finite() { step.extend(0.0) } else { DVec3::ZERO }
}
