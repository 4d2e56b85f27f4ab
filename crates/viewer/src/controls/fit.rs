//! Fitting a subtree in the picture.

use std::f64::consts::TAU;

use pleach_graph::{Occurrence, Result, Scene, ToPath, View};
use pleach_math::{Aabb, Angle, DMat3, DVec2, DVec3, Lens, Transform};

use super::{CameraControls, Pose};

/// How much of the picture's width or height is filled.
const FILL: f64 = 0.82;
/// Vertices fit round things more tightly than boxes do. Past this many, boxes are used.
const VERTEX_BUDGET: usize = 1 << 21;
/// A turntable is framed at so many angles.
const TURNS: u32 = 24;

impl CameraControls {
    /// Sets whether framing makes room for all that [`turn_table`](Self::turn_table) can show.
    pub fn set_turntable(&mut self, is_turntable: bool) -> &mut Self {
        self.is_turntable = is_turntable;
        self
    }

    /// Goes round the middle of what was [framed for it](Self::set_turntable), or else round the
    /// target. The scene seems to turn counter-clockwise.
    pub fn turn_table(&mut self, angle: Angle) -> &mut Self {
        self.orbit_about(self.turntable_center.unwrap_or(self.target()), -angle, Angle::ZERO)
    }

    /// Stops following, and fits all that is visible in the picture.
    pub fn frame_all(&mut self, view: View<'_>) -> &mut Self {
        self.stop_following().fit(view, view.occurrences());
        self
    }

    /// Fits what is visible at and below a path in the picture, without turning. If that is
    /// nothing, the camera stays as it is.
    pub fn frame(&mut self, view: View<'_>, path: impl ToPath) -> Result<&mut Self> {
        self.frame_many(view, [path])
    }

    /// As [`frame`](Self::frame), for several paths together.
    pub fn frame_many(
        &mut self,
        view: View<'_>,
        paths: impl IntoIterator<Item: ToPath>,
    ) -> Result<&mut Self> {
        let tops =
            paths.into_iter().map(|path| view.occurrence(path)).collect::<Result<Vec<_>>>()?;
        self.fit(view, tops.into_iter().flat_map(Occurrence::subtree));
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
        let mut hull = self.stop_following().track(scene).hull(scene.update());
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
        let mut hull = self.track(&view).hull(view);
        hull.enclose(paths, VERTEX_BUDGET);
        self.fit_hull(&hull)
    }

    /// How fast the part of the view that is filled widens with depth.
    fn slopes(&self) -> DVec2 {
        DVec2::new(self.aspect, 1.0) * FILL * Lens::perspective(self.fov).height_at(0.5)
    }

    fn hull(&mut self, view: View<'_>) -> Hull {
        let whole = self.is_turntable.then(|| view.bounds(view.root_path()).unwrap_or_default());
        self.turntable_center = whole.map(|bounds| bounds.center());
        let count = if self.is_turntable { TURNS } else { 1 };
        let turn =
            |nth| DMat3::from_axis_angle(self.up.into(), TAU * f64::from(nth) / f64::from(count));
        Hull {
            turns: (0..count).map(turn).collect(),
            center: self.turntable_center.unwrap_or(self.anchor),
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
    /// Each point is taken in as each of these turns it about the centre.
    turns: Vec<DMat3>,
    center: DVec3,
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
    fn enclose<'a>(&mut self, paths: impl Iterator<Item = Occurrence<'a>>, budget: usize) {
        let mut budget = budget / self.turns.len();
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

    fn add(&mut self, world: Transform, points: impl Iterator<Item = DVec3> + Clone) {
        for &turn in &self.turns {
            let linear = self.to_camera * turn * world.linear.as_dmat3();
            let from_center = turn * (world.translation - self.center);
            let origin = self.to_camera * (from_center + (self.center - self.origin));
            for point in points.clone().map(|point| linear * point + origin) {
                self.high = self.high.max(self.slopes * point.z + point.truncate());
                self.low = self.low.max(self.slopes * point.z - point.truncate());
                self.bounds = self.bounds.union(Aabb { min: point, max: point });
            }
        }
    }
}
