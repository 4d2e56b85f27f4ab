//! Cameras: a lens, and the place that it looks from.

use std::f64::consts::PI;

use glam::{DMat3, DQuat, DVec2, DVec3, UVec2};

use crate::transform::perpendicular;
use crate::{Angle, Frustum, HalfSpace, IntoVector, Ray, Transform, deg, rad};

/// How a camera projects. The width of the view follows from the picture's aspect ratio.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// Things shrink with distance.
    Perspective {
        /// The angle from the bottom of the view to its top.
        fov: Angle,
        /// The distance at which the view starts, above zero.
        near: f64,
        /// The distance at which the view ends, which may be infinite.
        far: f64,
    },
    /// A perspective lens whose axis need not go through the middle of the picture, as a
    /// [calibrated](Self::from_intrinsics) camera's does not.
    OffAxis {
        /// The angle that the view's height would fill, were it centred.
        fov: Angle,
        /// How far right of the axis and above it the middle of the view is, at a depth of 1.
        shift: DVec2,
        /// How many times as wide as it is high a pixel's view is.
        pixel_aspect: f64,
        /// The distance at which the view starts, above zero.
        near: f64,
        /// The distance at which the view ends, which may be infinite.
        far: f64,
    },
    /// Things keep their size.
    Orthographic {
        /// The height of the view, in world units.
        height: f64,
        /// The distance at which the view starts, which may be behind the camera.
        near: f64,
        /// The distance at which the view ends.
        far: f64,
    },
}

impl Lens {
    /// A perspective lens that sees from 0.1 to infinity.
    pub const fn perspective(fov: Angle) -> Self {
        Self::Perspective { fov, near: 0.1, far: f64::INFINITY }
    }

    /// The lens of a pinhole camera whose pictures have this size. It sees from 0.01 to infinity.
    ///
    /// As in OpenCV and ROS, all four numbers are in pixels, and (0, 0) is the middle of the top left
    /// pixel. Their camera looks along +Z with +Y down, which is ours turned by half a turn about X.
    ///
    /// ```
    /// use pleach_math::{Camera, DVec3, Lens, pixel_to_ndc};
    ///
    /// let lens = Lens::from_intrinsics([600.0, 500.0, 300.0, 250.0], [640, 480]);
    /// let seen = Camera::default().with_lens(lens).project(DVec3::new(0.5, -0.2, -2.0), 640.0 / 480.0);
    /// let pixel = [600.0 * 0.25 + 300.0, 500.0 * 0.1 + 250.0].map(|middle| middle + 0.5);
    /// assert!(seen.unwrap().abs_diff_eq(pixel_to_ndc(pixel.into(), [640.0, 480.0].into()), 1e-12));
    /// ```
    pub fn from_intrinsics([fx, fy, cx, cy]: [f64; 4], size: impl Into<UVec2>) -> Self {
        let size = size.into().as_dvec2();
        let middle = (size - 1.0) / 2.0;
        Self::OffAxis {
            fov: rad(2.0 * (size.y / 2.0 / fy).atan()),
            shift: DVec2::new((middle.x - cx) / fx, (cy - middle.y) / fy),
            pixel_aspect: fy / fx,
            near: 0.01,
            far: f64::INFINITY,
        }
    }

    /// An orthographic lens that sees a thousand times as deep as it is high.
    pub const fn orthographic(height: f64) -> Self {
        Self::Orthographic { height, near: 0.0, far: 1000.0 * height }
    }

    /// The same lens, seeing from `near` to `far`.
    #[must_use]
    pub const fn with_range(self, near: f64, far: f64) -> Self {
        match self {
            Self::Perspective { fov, .. } => Self::Perspective { fov, near, far },
            Self::OffAxis { fov, shift, pixel_aspect, .. } => {
                Self::OffAxis { fov, shift, pixel_aspect, near, far }
            }
            Self::Orthographic { height, .. } => Self::Orthographic { height, near, far },
        }
    }

    /// The same lens, seeing `factor` times as high and as wide at every depth. It stays short of
    /// half a turn.
    #[must_use]
    pub fn widened(mut self, factor: f64) -> Self {
        match &mut self {
            Self::Perspective { fov, .. } | Self::OffAxis { fov, .. } => {
                let wider = 2.0 * ((fov.radians() / 2.0).tan() * factor).atan();
                *fov = rad(wider.min(PI.next_down()));
            }
            Self::Orthographic { height, .. } => *height *= factor,
        }
        self
    }

    /// Whether things shrink with distance.
    pub const fn has_perspective(&self) -> bool {
        match self {
            Self::Perspective { .. } | Self::OffAxis { .. } => true,
            Self::Orthographic { .. } => false,
        }
    }

    /// The same view of a world in which every length is multiplied by `factor`.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        let (near, far) = self.range();
        let lens = match self {
            Self::Perspective { .. } | Self::OffAxis { .. } => self,
            Self::Orthographic { height, .. } => Self::orthographic(height * factor),
        };
        lens.with_range(near * factor, far * factor)
    }

    /// The near and far distances.
    pub const fn range(&self) -> (f64, f64) {
        let (Self::Perspective { near, far, .. }
        | Self::OffAxis { near, far, .. }
        | Self::Orthographic { near, far, .. }) = *self;
        (near, far)
    }

    /// The height of the view, in world units, at `depth` in front of the camera.
    pub fn height_at(&self, depth: f64) -> f64 {
        match *self {
            Self::Perspective { fov, .. } | Self::OffAxis { fov, .. } => {
                2.0 * (fov.radians() / 2.0).tan() * depth
            }
            Self::Orthographic { height, .. } => height,
        }
    }

    /// How far right of the axis and above it the middle of the view is, at a depth of 1.
    pub const fn shift(&self) -> DVec2 {
        match *self {
            Self::OffAxis { shift, .. } => shift,
            Self::Perspective { .. } | Self::Orthographic { .. } => DVec2::ZERO,
        }
    }

    /// The width and the height of a pixel's view, as multiples of that height.
    pub const fn pixel_shape(&self) -> DVec2 {
        match *self {
            Self::OffAxis { pixel_aspect, .. } => DVec2::new(pixel_aspect, 1.0),
            Self::Perspective { .. } | Self::Orthographic { .. } => DVec2::ONE,
        }
    }

    /// The width and the height of the view at `depth`, in a picture whose width is `aspect` times
    /// its height.
    pub fn size_at(&self, depth: f64, aspect: f64) -> DVec2 {
        DVec2::new(aspect, 1.0) * self.pixel_shape() * self.height_at(depth)
    }

    /// The point of the camera's own space that such a picture has at `depth`, and at these
    /// normalised device coordinates.
    pub fn point_at(&self, ndc: DVec2, depth: f64, aspect: f64) -> DVec3 {
        (ndc * self.size_at(depth, aspect) / 2.0 + self.shift() * depth).extend(-depth)
    }

    /// Whether the lens encloses a volume.
    pub fn is_valid(&self) -> bool {
        match *self {
            Self::Perspective { fov, near, far } => {
                Angle::ZERO < fov && fov < deg(180.0) && 0.0 < near && near < far
            }
            Self::OffAxis { fov, shift, pixel_aspect, near, far } => {
                Self::Perspective { fov, near, far }.is_valid()
                    && shift.is_finite()
                    && pixel_aspect > 0.0
                    && pixel_aspect.is_finite()
            }
            Self::Orthographic { height, near, far } => {
                height > 0.0 && near < far && (height + far - near).is_finite()
            }
        }
    }
}

impl Default for Lens {
    fn default() -> Self {
        Self::perspective(deg(40.0))
    }
}

/// A lens at a place in the world. It looks down its own -Z, with its +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Where the eye is.
    pub position: DVec3,
    /// From the camera's axes to the world's.
    pub rotation: DQuat,
    /// The projection.
    pub lens: Lens,
}

impl Camera {
    /// A camera with the default lens at `eye` that faces `target`. It is finite even when it looks
    /// straight along `up`.
    pub fn looking_at<A, B, C>(
        eye: impl IntoVector<A>,
        target: impl IntoVector<B>,
        up: impl IntoVector<C>,
    ) -> Self {
        let position = eye.into_vector();
        let back = (position - target.into_vector()).normalize_or(DVec3::Z);
        let right = (perpendicular(up.into_vector(), back))
            .or_else(|| perpendicular(back.cross(DVec3::X), back))
            .unwrap_or(DVec3::Y);
        let axes = DMat3::from_cols(right, back.cross(right), back);
        let rotation = DQuat::from_mat3(&axes).normalize();
        Self { position, rotation, lens: Lens::default() }
    }

    /// The camera that a transform carries. Scale and shear do not distort the view.
    pub fn carried_by(transform: &Transform, lens: Lens) -> Self {
        let forward = transform.vector(DVec3::NEG_Z);
        let up = transform.vector(DVec3::Y);
        let rotation = Self::looking_at(DVec3::ZERO, forward, up).rotation;
        Self { position: transform.translation, rotation, lens }
    }

    /// The same camera with another lens.
    #[must_use]
    pub const fn with_lens(self, lens: Lens) -> Self {
        Self { lens, ..self }
    }

    /// The unit vector that the camera looks along.
    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// What the camera sees in a picture whose width is `aspect` times its height.
    pub fn frustum(&self, aspect: f64) -> Frustum {
        let (near, far) = self.lens.range();
        let half_height = self.lens.height_at(0.0) / 2.0;
        let slope = self.lens.height_at(1.0) / 2.0 - half_height;
        let side = |outward: DVec3, stretch: f64| {
            let spread = slope * stretch + self.lens.shift().dot(outward.truncate());
            let normal = DVec3::NEG_Z * spread - outward;
            HalfSpace::new(outward * half_height * stretch, normal)
        };
        let aspect = aspect * self.lens.pixel_shape().x;
        let planes = [
            side(DVec3::NEG_X, aspect),
            side(DVec3::X, aspect),
            side(DVec3::NEG_Y, 1.0),
            side(DVec3::Y, 1.0),
            HalfSpace { normal: DVec3::NEG_Z, offset: -near },
            HalfSpace { normal: DVec3::Z, offset: far },
        ];
        let turned = |plane: HalfSpace| HalfSpace { normal: self.rotation * plane.normal, ..plane };
        Frustum { origin: self.position, planes: planes.map(turned) }
    }

    /// The ray through a point in normalised device coordinates. It starts on the near plane.
    pub fn ray(&self, ndc: DVec2, aspect: f64) -> Ray {
        let at = |depth: f64| self.lens.point_at(ndc, depth, aspect);
        Ray {
            origin: self.position + self.rotation * at(self.lens.range().0),
            direction: self.rotation * (at(1.0) - at(0.0)).normalize(),
        }
    }

    /// The normalised device coordinates of a point, unless it is short of the near plane.
    pub fn project(&self, point: DVec3, aspect: f64) -> Option<DVec2> {
        let seen = self.rotation.inverse() * (point - self.position);
        let depth = -seen.z;
        let from_middle = seen.truncate() - self.lens.shift() * depth;
        let half_view = self.lens.size_at(depth, aspect) / 2.0;
        (depth >= self.lens.range().0).then(|| from_middle / half_view)
    }
}

/// The normalised device coordinates (-1 to 1, Y up) of a point measured from the top left of a
/// picture. `pixel` and `size` must both be logical or both be physical.
pub fn pixel_to_ndc(pixel: DVec2, size: DVec2) -> DVec2 {
    (pixel / size * 2.0 - 1.0) * DVec2::new(1.0, -1.0)
}
