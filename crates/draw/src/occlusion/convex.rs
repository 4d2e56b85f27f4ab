//! Convex occluders, which hide whatever is inside them, however close to their faces it comes.

use pleach_math::glam::DVec4;
use pleach_math::{Aabb, DVec3, Transform};
use pleach_mesh::Mesh;

/// A mesh with more triangles than this is not examined.
const MOST_TRIANGLES: usize = 60;

/// A box must be inside by this share of its distance, which is more than rounding could move it.
const MARGIN: f64 = 1e-5;

/// One instance of a convex mesh, in camera-relative space.
pub(super) struct ConvexSolid {
    bounds: Aabb,
    /// Each is positive inside.
    planes: Vec<DVec4>,
}

/// Whether a mesh is a simple solid that has no vertex in front of any face.
pub(super) fn is_convex(mesh: &Mesh) -> bool {
    let flatness = 1e-6 * mesh.bounds().size().length();
    let has_all_behind = |corners: [_; 3]| {
        let plane = inward_plane(corners.map(DVec3::from));
        mesh.positions().iter().all(|at| plane.dot(at.as_dvec3().extend(1.0)) >= -flatness)
    };
    mesh.triangle_count() <= MOST_TRIANGLES
        && mesh.is_closed()
        && mesh.triangles().all(has_all_behind)
}

/// It is all zeros if the triangle has no area.
fn inward_plane([a, b, c]: [DVec3; 3]) -> DVec4 {
    let normal = (c - a).cross(b - a).normalize_or_zero();
    normal.extend(-normal.dot(a))
}

impl ConvexSolid {
    pub(super) fn new(mesh: &Mesh, transform: &Transform) -> Self {
        let side = if transform.is_mirrored() { -1.0 } else { 1.0 };
        let plane = |corners: [_; 3]| side * inward_plane(corners.map(|at| transform.point(at)));
        let planes = mesh.triangles().map(plane).filter(|&plane| plane != DVec4::ZERO);
        Self { bounds: mesh.bounds().transformed(transform), planes: planes.collect() }
    }

    /// Whether some points, which have these bounds, are all inside.
    pub(super) fn holds(&self, points: &[DVec3], bounds: &Aabb) -> bool {
        let is_inside = |point: &DVec3| {
            let margin = MARGIN * point.length();
            self.planes.iter().all(|plane| plane.dot(point.extend(1.0)) > margin)
        };
        self.bounds.min.cmplt(bounds.min).all()
            && self.bounds.max.cmpgt(bounds.max).all()
            && points.iter().all(is_inside)
    }
}
