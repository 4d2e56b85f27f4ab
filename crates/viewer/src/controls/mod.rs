//! A camera that goes round a target.

mod fit;
mod follow;
mod steer;

use std::f64::consts::{FRAC_PI_2, PI};

use pleach_graph::PathId;
use pleach_math::{Angle, Axis, Camera, DQuat, DVec2, DVec3, IntoVector, Lens, deg, rad};

/// The near plane, as a share of the distance to the target.
const NEAR: f64 = 1e-4;
/// How many times the size of the scene an orthographic view reaches each way.
const ORTHOGRAPHIC_REACH: f64 = 100.0;
/// The camera keeps to distances whose squares an `f32` can hold.
const MIN_DISTANCE: f64 = 1e-12;
const MAX_DISTANCE: f64 = 1e17;

/// A direction to look from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each names the side that is seen")]
pub enum StandardView {
    /// From the front, the right and a little above.
    ThreeQuarter,
    /// From +Z if Y is up, and from -Y if Z is.
    Front,
    Back,
    Right,
    Left,
    Top,
    Bottom,
}

impl StandardView {
    /// The azimuth and elevation, as [`CameraControls::turn_to`] takes them.
    pub const fn angles(self) -> (Angle, Angle) {
        let (azimuth, elevation) = match self {
            Self::ThreeQuarter => (32.0, 22.0),
            Self::Front => (0.0, 0.0),
            Self::Back => (180.0, 0.0),
            Self::Right => (90.0, 0.0),
            Self::Left => (-90.0, 0.0),
            Self::Top => (0.0, 90.0),
            Self::Bottom => (0.0, -90.0),
        };
        (deg(azimuth), deg(elevation))
    }
}

/// A level camera at some distance from a target, and the ways to move it.
///
/// Speeds and the near plane go by that distance, so it handles alike in scenes of any size. A move
/// that would make it NaN or infinite is ignored.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_math::deg;
/// use pleach_mesh::Cube;
/// use pleach_viewer::CameraControls;
///
/// let mut scene = Scene::new();
/// let cube = scene.add(scene.root(), Node::mesh(Cube::default()))?;
/// let mut controls = CameraControls::default();
/// controls.set_aspect(16.0 / 9.0).frame(scene.update(), cube)?.orbit(deg(30.0), deg(0.0));
/// let camera = controls.camera();
/// # assert!(camera.lens.is_valid());
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CameraControls {
    pose: Pose,
    /// What the pose is measured from: the followed path's origin, so that no error builds up.
    anchor: DVec3,
    followed: Option<PathId>,
    /// The scene's camera that is shown in place of the pose.
    scene_camera: Option<(PathId, Camera)>,
    /// What a drag that orbits a picked point goes round, from the anchor.
    pivot: Option<DVec3>,
    /// Whether framing makes room for a whole turn, and the middle of what it has framed so.
    is_turntable: bool,
    turntable_center: Option<DVec3>,
    up: Axis,
    aspect: f64,
    fov: Angle,
    orthographic: bool,
    /// The largest size that has been framed, or distance that has been looked across.
    extent: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    target: DVec3,
    distance: f64,
    azimuth: f64,
    elevation: f64,
}

impl Default for CameraControls {
    /// A three-quarter view of the origin from 5 away, with Y up.
    fn default() -> Self {
        let (azimuth, elevation) = StandardView::ThreeQuarter.angles();
        Self {
            pose: Pose {
                target: DVec3::ZERO,
                distance: 5.0,
                azimuth: azimuth.radians(),
                elevation: elevation.radians(),
            },
            anchor: DVec3::ZERO,
            followed: None,
            scene_camera: None,
            pivot: None,
            is_turntable: false,
            turntable_center: None,
            up: Axis::Y,
            aspect: 1.0,
            fov: deg(35.0),
            orthographic: false,
            extent: 0.0,
        }
    }
}

/// Reading and settings.
impl CameraControls {
    /// The camera to draw with.
    pub fn camera(&self) -> Camera {
        if let Some((_, camera)) = self.scene_camera {
            return camera;
        }
        let Pose { distance, .. } = self.pose;
        let lens = if self.orthographic {
            let reach = ORTHOGRAPHIC_REACH * self.extent.max(distance);
            Lens::Orthographic { height: self.view_height(), near: -reach, far: reach }
        } else {
            Lens::Perspective { fov: self.fov, near: NEAR * distance, far: f64::INFINITY }
        };
        Camera { position: self.anchor + self.eye(), rotation: self.rotation(), lens }
    }

    /// The point in the middle of the picture that the camera goes round.
    pub fn target(&self) -> DVec3 {
        self.anchor + self.pose.target
    }

    /// How far the camera is from the target.
    pub fn distance(&self) -> f64 {
        self.pose.distance
    }

    /// The path that is [followed](Self::follow).
    pub fn followed(&self) -> Option<PathId> {
        self.followed
    }

    /// The scene's camera that is [looked through](Self::look_through).
    pub fn looking_through(&self) -> Option<PathId> {
        self.scene_camera.map(|(path, _)| path)
    }

    /// Whether things keep their size at any distance.
    pub fn is_orthographic(&self) -> bool {
        self.orthographic
    }

    /// Changes the projection. What is as far as the target keeps its size.
    pub fn set_orthographic(&mut self, orthographic: bool) -> &mut Self {
        self.orthographic = orthographic;
        self.set_pose(self.pose)
    }

    /// Sets the angle from the bottom of the view to its top, within 1° to 170°.
    pub fn set_fov(&mut self, fov: Angle) -> &mut Self {
        if !fov.degrees().is_nan() {
            self.fov = deg(fov.degrees().clamp(1.0, 170.0));
        }
        self
    }

    /// Sets the picture's width divided by its height.
    pub fn set_aspect(&mut self, aspect: f64) -> &mut Self {
        if aspect.is_finite() && aspect > 0.0 {
            self.aspect = aspect;
        }
        self
    }
}

/// Moves.
impl CameraControls {
    /// Puts the camera at `eye`, facing `target`.
    pub fn look_at<A, B>(
        &mut self,
        eye: impl IntoVector<A>,
        target: impl IntoVector<B>,
    ) -> &mut Self {
        let target = target.into_vector();
        let offset = self.upright().inverse() * (eye.into_vector() - target);
        if offset.is_finite() {
            self.extent = self.extent.max(offset.length().min(MAX_DISTANCE));
        }
        let level = offset.x.hypot(offset.z);
        // Straight above or below, any azimuth would do.
        let is_polar = level <= 1e-9 * offset.y.abs();
        self.set_pose(Pose {
            target: target - self.anchor,
            distance: offset.length(),
            azimuth: if is_polar { 0.0 } else { offset.x.atan2(offset.z) },
            elevation: offset.y.atan2(level),
        })
    }

    /// Looks at the target from `azimuth` round to the right of the front, and `elevation` above.
    pub fn turn_to(&mut self, (azimuth, elevation): (Angle, Angle)) -> &mut Self {
        self.set_pose(Pose {
            azimuth: azimuth.radians(),
            elevation: elevation.radians(),
            ..self.pose
        })
    }

    /// Goes round the target. It stops straight above and below.
    pub fn orbit(&mut self, right: Angle, up: Angle) -> &mut Self {
        self.turn_to((rad(self.pose.azimuth) + right, rad(self.pose.elevation) + up))
    }

    /// Goes round a point, such as a picked one, which stays where it is in the picture.
    pub fn orbit_about(&mut self, point: DVec3, right: Angle, up: Angle) -> &mut Self {
        self.orbit_pivot(point - self.anchor, right, up)
    }

    /// Turns on the spot.
    pub fn look_around(&mut self, right: Angle, up: Angle) -> &mut Self {
        self.orbit_pivot(self.eye(), -right, -up)
    }

    /// Slides the view, so that the target moves this far in normalised device coordinates.
    pub fn pan(&mut self, ndc: DVec2) -> &mut Self {
        self.set_pose(Pose { target: self.pose.target - self.offset_to(ndc), ..self.pose })
    }

    /// Multiplies the distance to the target: below 1, things grow.
    pub fn zoom(&mut self, factor: f64) -> &mut Self {
        self.zoom_at(DVec2::ZERO, factor)
    }

    /// Zooms until the target is this far away.
    pub fn zoom_to(&mut self, distance: f64) -> &mut Self {
        self.set_pose(Pose { distance, ..self.pose })
    }

    /// Zooms, keeping still whatever is at these normalised device coordinates.
    pub fn zoom_at(&mut self, ndc: DVec2, factor: f64) -> &mut Self {
        let distance = self.clamp_distance(self.pose.distance * factor, self.pose.target);
        let target = self.pose.target + self.offset_to(ndc) * (1.0 - distance / self.pose.distance);
        self.set_pose(Pose { target, distance, ..self.pose })
    }

    /// Moves the camera and its target along the camera's axes, in units of the distance between them.
    pub fn fly(&mut self, step: DVec3) -> &mut Self {
        let target = self.pose.target + self.rotation() * step * self.pose.distance;
        self.set_pose(Pose { target, ..self.pose })
    }
}

impl CameraControls {
    /// Every move ends here.
    fn set_pose(&mut self, Pose { target, distance, azimuth, elevation }: Pose) -> &mut Self {
        if target.is_finite() && (distance + azimuth + elevation).is_finite() {
            let distance = self.clamp_distance(distance, target);
            let elevation = elevation.clamp(-FRAC_PI_2, FRAC_PI_2);
            self.pose = Pose { target, distance, azimuth: azimuth % (2.0 * PI), elevation };
            self.scene_camera = None;
        }
        self
    }

    /// The nearest distance that is in range, and that rounding at the target does not swamp.
    fn clamp_distance(&self, distance: f64, target: DVec3) -> f64 {
        let rounding = (self.anchor + target).abs().max_element() * 64.0 * f64::EPSILON;
        distance.clamp(rounding.clamp(MIN_DISTANCE, MAX_DISTANCE), MAX_DISTANCE)
    }

    fn orbit_pivot(&mut self, pivot: DVec3, right: Angle, up: Angle) -> &mut Self {
        let arm = self.rotation().inverse() * (self.pose.target - pivot);
        self.orbit(right, up);
        self.set_pose(Pose { target: pivot + self.rotation() * arm, ..self.pose })
    }

    /// From a world with Y up to this one.
    fn upright(&self) -> DQuat {
        DQuat::from_rotation_arc(DVec3::Y, self.up.into())
    }

    fn rotation(&self) -> DQuat {
        let Pose { azimuth, elevation, .. } = self.pose;
        self.upright() * DQuat::from_rotation_y(azimuth) * DQuat::from_rotation_x(-elevation)
    }

    fn eye(&self) -> DVec3 {
        self.pose.target + self.rotation() * DVec3::Z * self.pose.distance
    }

    fn view_height(&self) -> f64 {
        Lens::perspective(self.fov).height_at(self.pose.distance)
    }

    /// From the target to the point beside it at these normalised device coordinates.
    fn offset_to(&self, ndc: DVec2) -> DVec3 {
        self.rotation()
            * (ndc * DVec2::new(self.aspect, 1.0) * self.view_height() / 2.0).extend(0.0)
    }
}
