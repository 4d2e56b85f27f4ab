//! A real-model scene as plain data, which every subject builds in its own way. +Z is up.

use std::f64::consts::TAU;

use pleach_math::{Color, DQuat, DVec3, Transform, Vec3};
use pleach_mesh::Mesh;

pub(super) const FOV_DEGREES: f64 = 45.0;
pub(super) const NEAR: f64 = 0.05;
pub(super) const FAR: f64 = 100.0;
/// The unit vector towards the one directional light.
pub(super) const TO_LIGHT: Vec3 = Vec3::new(2.0 / 7.0, -3.0 / 7.0, 6.0 / 7.0);
/// The side of a point, in pixels.
pub(super) const POINT_SIZE: f32 = 2.0;
/// How far a subject that simplifies may move a surface, in pixels.
pub(super) const TOLERANCE: f32 = 0.5;

pub(super) struct Layout {
    pub meshes: Vec<Mesh>,
    /// The parts of each robot, or of whatever else belongs together.
    pub groups: Vec<Vec<Part>>,
    pub opacity: f32,
}

/// One occurrence of a mesh.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub mesh: usize,
    pub color: Color,
    pub world: Transform,
}

impl Layout {
    pub(super) fn opaque(meshes: Vec<Mesh>, groups: Vec<Vec<Part>>) -> Self {
        Self { meshes, groups, opacity: 1.0 }
    }

    pub(super) fn of_one(mesh: Mesh, color: Color) -> Self {
        Self::opaque(vec![mesh], vec![vec![Part { mesh: 0, color, world: Transform::IDENTITY }]])
    }
}

/// Where a scene is seen from.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub eye: DVec3,
    pub target: DVec3,
}

impl Viewpoint {
    /// The frames in one sway of the camera.
    pub(super) const FRAMES: usize = 32;

    pub(super) const fn new(eye: [f64; 3], target: [f64; 3]) -> Self {
        Self { eye: DVec3::from_array(eye), target: DVec3::from_array(target) }
    }

    /// The eye sways round the target by a few pixels a frame, so no subject can keep its picture.
    pub(super) fn in_frame(self, frame: usize) -> Self {
        let angle = 0.02 * (TAU * frame as f64 / Self::FRAMES as f64).sin();
        Self { eye: self.target + DQuat::from_rotation_z(angle) * (self.eye - self.target), ..self }
    }
}
