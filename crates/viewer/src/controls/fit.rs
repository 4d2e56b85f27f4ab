//! Fitting a subtree in the picture.

use pleach_graph::{Occurrence, Result, ToPath, View};
use pleach_math::{Aabb, DMat3, DVec2, DVec3, Lens};

use super::{CameraControls, Pose};

/// How much of the picture's width or height is filled.
const FILL: f64 = 0.82;
/// Vertices fit round things more tightly than boxes do. Past this many, boxes are used.
const VERTEX_BUDGET: usize = 1 << 21;

impl CameraControls {
    /// Stops following, and fits all that is visible in the picture.
    pub fn frame_all(&mut self, view: View<'_>) -> &mut Self {
        self.stop_following().fit(view, view.occurrences());
        self
    }

    /// Fits what is visible at and below a path in the picture, without turning. If that is
    /// nothing, the camera stays as it is.
    pub fn frame(&mut self, view: View<'_>, path: impl ToPath) -> Result<&mut Self> {
        self.fit(view, view.occurrence(path)?.subtree());
        Ok(self)
    }

    /// Says whether there was anything to fit.
    pub(crate) fn fit<'a>(
        &mut self,
        view: View<'a>,
        paths: impl Iterator<Item = Occurrence<'a>>,
    ) -> bool {
        let rotation = self.track(&view).rotation();
        let slopes =
            DVec2::new(self.aspect, 1.0) * FILL * Lens::perspective(self.fov).height_at(0.5);
        let mut hull = Hull::new(if self.orthographic { DVec2::ZERO } else { slopes });
        let (to_camera, mut budget) = (DMat3::from_quat(rotation.inverse()), VERTEX_BUDGET);
        for at in paths.filter(|at| at.is_tangible()) {
            let world = at.world();
            let linear = to_camera * world.linear.as_dmat3();
            let origin = to_camera * (world.translation - self.anchor);
            outline(at, &mut budget, |point| hull.add(linear * point + origin));
        }
        if hull.bounds.is_empty() {
            return false;
        }
        let (center, size) = (hull.bounds.center(), hull.bounds.size());
        let needed = (hull.high + hull.low) / 2.0 / slopes;
        let distance = if size == DVec3::ZERO {
            self.pose.distance
        } else {
            let fitted = needed.max_element() - if self.orthographic { 0.0 } else { center.z };
            // Something thin that points at the camera would fit with the camera on its tip.
            fitted.max(0.6 * size.z)
        };
        let target = rotation * ((hull.high - hull.low) / 2.0).extend(center.z);
        self.extent = self.extent.max(size.length());
        self.set_pose(Pose { target, distance, ..self.pose });
        true
    }
}

/// Visits points, in a node's own space, that enclose its content.
fn outline(at: Occurrence<'_>, budget: &mut usize, mut visit: impl FnMut(DVec3)) {
    let meshes = || at.node().content().parts().iter().map(|part| &part.mesh);
    let is_rigid = meshes().all(|mesh| mesh.joints().is_empty() && mesh.morph_targets().is_empty());
    let vertices: usize = meshes().map(|mesh| mesh.positions().len()).sum();
    if is_rigid && (1..=*budget).contains(&vertices) {
        *budget -= vertices;
        meshes().flat_map(|mesh| mesh.positions()).for_each(|vertex| visit(vertex.as_dvec3()));
    } else if let bounds = at.node().content_bounds()
        && !bounds.is_empty()
    {
        bounds.corners().into_iter().for_each(visit);
    }
}

/// The four sides of a frustum, each pushed in until it touches a point. All is in the camera's axes.
struct Hull {
    slopes: DVec2,
    /// Where the right and top sides cross z = 0.
    high: DVec2,
    /// Where the left and bottom sides do, negated.
    low: DVec2,
    bounds: Aabb,
}

impl Hull {
    fn new(slopes: DVec2) -> Self {
        Self { slopes, high: DVec2::NEG_INFINITY, low: DVec2::NEG_INFINITY, bounds: Aabb::EMPTY }
    }

    fn add(&mut self, point: DVec3) {
        self.high = self.high.max(self.slopes * point.z + point.truncate());
        self.low = self.low.max(self.slopes * point.z - point.truncate());
        self.bounds = self.bounds.union(Aabb { min: point, max: point });
    }
}
