//! The values that Pleach computes with: transforms, angles, colours, boxes, rays and cameras.
//!
//! Space is right-handed, vectors are columns and cameras look down -Z. Positions are `f64`, so a
//! scene can be as large as the solar system; rotation, scale and shear are `f32`.
//!
//! ```
//! use pleach_math::{DVec3, Transform, Vec3, deg};
//!
//! let turn = Transform::from_rotation(deg(90.0).about(Vec3::Z).unwrap());
//! let step = Transform::from_translation([1.0, 0.0, 0.0]);
//! assert!((turn * step).translation.abs_diff_eq(DVec3::Y, 1e-6));
//! ```

mod aabb;
mod angle;
mod axis;
mod camera;
mod color;
mod frustum;
mod ray;
mod transform;
mod vector;

pub use aabb::Aabb;
pub use angle::{Angle, deg, rad};
pub use axis::Axis;
pub use camera::{Camera, Lens, pixel_to_ndc};
pub use color::Color;
pub use frustum::{Frustum, HalfSpace};
pub use glam::{
    self, DMat3, DMat4, DQuat, DVec2, DVec3, Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4,
};
pub use ray::Ray;
pub use transform::{Transform, Trs};
pub use vector::IntoVector;
