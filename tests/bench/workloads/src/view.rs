//! Where the scenes are seen from.

use glam::{DMat4, DVec3, DVec4, dcamera::rh};

/// A half-line.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Which way it goes, as a unit vector.
    pub direction: DVec3,
}

impl Ray {
    pub(crate) fn through(origin: DVec3, point: DVec3) -> Self {
        Self { origin, direction: (point - origin).normalize() }
    }
}

/// A perspective camera with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where it is.
    pub eye: DVec3,
    /// What it looks at.
    pub target: DVec3,
    /// The distance to the far plane.
    pub far: f64,
}

impl View {
    /// The picture's width in pixels.
    pub const WIDTH: u32 = 1280;
    /// The picture's height in pixels.
    pub const HEIGHT: u32 = 720;
    /// Width over height.
    pub const ASPECT: f64 = Self::WIDTH as f64 / Self::HEIGHT as f64;
    /// The vertical field of view.
    pub const FOV_DEGREES: f64 = 60.0;
    /// The distance to the near plane.
    pub const NEAR: f64 = 1.0;

    /// The matrix from world space to OpenGL's clip space.
    pub fn clip_from_world(&self) -> DMat4 {
        let fov = Self::FOV_DEGREES.to_radians();
        rh::proj::opengl::perspective(fov, Self::ASPECT, Self::NEAR, self.far)
            * rh::view::look_at_mat4(self.eye, self.target, DVec3::Y)
    }

    /// The ray through the centre of a pixel, counted from the top left.
    pub fn ray(&self, column: u32, row: u32) -> Ray {
        let ndc = |pixel: u32, size: u32| (2.0 * f64::from(pixel) + 1.0) / f64::from(size) - 1.0;
        let point = DVec3::new(ndc(column, Self::WIDTH), -ndc(row, Self::HEIGHT), 0.0);
        Ray::through(self.eye, self.clip_from_world().inverse().project_point3(point))
    }

    /// The six planes, scaled so that a dot product with a point is its distance inside.
    pub(crate) fn planes(&self) -> [DVec4; 6] {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| self.clip_from_world().row(row));
        [w + x, w - x, w + y, w - y, w + z, w - z].map(|plane| plane / plane.truncate().length())
    }
}
