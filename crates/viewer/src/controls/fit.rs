//! Fitting a subtree in the picture.

use pleach_graph::{Occurrence, Result, Scene, ToPath, View};
use pleach_math::{Aabb, DMat3, DVec2, DVec3, Lens, Transform};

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

    /// Stops following, and makes room for all that is visible in any of several poses, such as
    /// times in a clip. `apply` gives the scene each in turn, and it is left in the last.
    pub fn frame_poses<P, E>(
        &mut self,
        scene: &mut Scene,
        poses: impl ExactSizeIterator<Item = P>,
        mut apply: impl FnMut(&mut Scene, P) -> Result<(), E>,
    ) -> Result<&mut Self, E> {
        let budget = VERTEX_BUDGET / poses.len().max(1);
        let mut hull = self.stop_following().track(scene).hull();
        for pose in poses {
            apply(scene, pose)?;
            hull.enclose(scene.update().occurrences(), budget);
        }
        self.fit_hull(&hull);
        Ok(self)
    }

    /// Says whether there was anything to fit.
    pub(crate) fn fit<'a>(
        &mut self,
        view: View<'a>,
        paths: impl Iterator<Item = Occurrence<'a>>,
    ) -> bool {
        let mut hull = self.track(&view).hull();
        hull.enclose(paths, VERTEX_BUDGET);
        self.fit_hull(&hull)
    }

    /// How fast the part of the view that is filled widens with depth.
    fn slopes(&self) -> DVec2 {
        DVec2::new(self.aspect, 1.0) * FILL * Lens::perspective(self.fov).height_at(0.5)
    }

    fn hull(&self) -> Hull {
        Hull {
            to_camera: DMat3::from_quat(self.rotation().inverse()),
            origin: self.anchor,
            slopes: if self.orthographic { DVec2::ZERO } else { self.slopes() },
            high: DVec2::NEG_INFINITY,
            low: DVec2::NEG_INFINITY,
            bounds: Aabb::EMPTY,
        }
    }

    fn fit_hull(&mut self, hull: &Hull) -> bool {
        if hull.bounds.is_empty() {
            return false;
        }
        let center = hull.bounds.center();
        let size = hull.bounds.size();
        // Opposite sides of the hull meet this far from z = 0. The camera goes back to the further
        // of the two meetings, midway between the sides.
        let needed = (hull.high + hull.low) / 2.0 / self.slopes();
        let distance = if size == DVec3::ZERO {
            self.pose.distance
        } else {
            let fitted = needed.max_element() - if self.orthographic { 0.0 } else { center.z };
            // Something thin that points at the camera would fit with the camera on its tip.
            fitted.max(0.6 * size.z)
        };
        let target = self.rotation() * ((hull.high - hull.low) / 2.0).extend(center.z);
        self.extent = self.extent.max(size.length());
        self.set_pose(Pose { target, distance, ..self.pose });
        true
    }
}

/// The four sides of a frustum, each pushed in until it touches a point. All is in the camera's axes.
struct Hull {
    to_camera: DMat3,
    /// The point of the world that the rest is measured from.
    origin: DVec3,
    slopes: DVec2,
    /// Where the right and top sides cross z = 0.
    high: DVec2,
    /// Where the left and bottom sides do, negated.
    low: DVec2,
    bounds: Aabb,
}

impl Hull {
    /// Takes in the paths' posed vertices while the budget lasts, and then their boxes.
    fn enclose<'a>(&mut self, paths: impl Iterator<Item = Occurrence<'a>>, mut budget: usize) {
        for at in paths.filter(|at| at.is_tangible()) {
            let parts = at.node().content().parts();
            let vertices: usize = parts.iter().map(|part| part.mesh.positions().len()).sum();
            if (1..=budget).contains(&vertices) {
                budget -= vertices;
                for part in 0..parts.len() {
                    let positions = at.posed_positions(part);
                    self.add(at.posed_world(), positions.iter().map(|vertex| vertex.as_dvec3()));
                }
            } else if at.is_deformed() {
                self.add_box(Transform::IDENTITY, at.content_bounds());
            } else {
                self.add_box(at.world(), at.node().content_bounds());
            }
        }
    }

    fn add_box(&mut self, world: Transform, bounds: Aabb) {
        if !bounds.is_empty() {
            self.add(world, bounds.corners().into_iter());
        }
    }

    fn add(&mut self, world: Transform, points: impl Iterator<Item = DVec3>) {
        let linear = self.to_camera * world.linear.as_dmat3();
        let origin = self.to_camera * (world.translation - self.origin);
        for point in points.map(|point| linear * point + origin) {
            self.high = self.high.max(self.slopes * point.z + point.truncate());
            self.low = self.low.max(self.slopes * point.z - point.truncate());
            self.bounds = self.bounds.union(Aabb { min: point, max: point });
        }
    }
}
