//! The projection, and the way that depth keeps its precision.
//!
//! Depth is reversed (reversed-Z) and kept as a float: the near plane is 1, and the distance is
//! crowded towards 0 just where floats are dense. That is equally precise at every distance, but
//! GL's own mapping from -1..1 rounds it away. Clip control turns the mapping off. Without it, the
//! near plane is moved out towards the first thing in sight. If the view is still deep, fragments
//! write their depth, which costs early depth testing.

use std::ops::Range;

use pleach_draw::{DrawList, ShadowPass};
use pleach_math::glam::DVec4;
use pleach_math::{Camera, DMat4, DVec2, Mat4, Vec2, Vec4};

/// A view is deep past this ratio of its farthest distance to its nearest. Short of it, mapped
/// depth tells far surfaces apart if they differ by a few parts in 10,000.
const DEEP: f64 = 2e3;

/// Bounds are not exact for wide lines, or for what a shader moves, so the near plane is brought no
/// further than this share of the way to the first thing that is seen.
const NEAR_SHARE: f64 = 0.25;

pub(crate) struct Projection {
    /// From camera-relative space to clip space.
    pub matrix: Mat4,
    /// Depth is `x / distance + y` for a perspective lens, and `x * distance + y` otherwise.
    pub depth: Vec2,
    /// Whether fragments have to write that themselves.
    pub writes_depth: bool,
}

impl Projection {
    pub(crate) fn new(list: &DrawList, has_clip_control: bool) -> Self {
        let lens = list.camera.lens;
        let (mut near, mut far) = lens.range();
        let Range { start, end } = list.depth_range;
        // Rows of the matrix, which pick these out of a point in the camera's space.
        let distance = DVec4::NEG_Z;
        let one = DVec4::W;

        let mut writes_depth = false;
        let (depth, z, w) = match lens.has_perspective() {
            true => {
                if !has_clip_control {
                    let nearest = nearest_visible(list);
                    writes_depth = end > DEEP * nearest.max(near);
                    near = near.max(nearest * NEAR_SHARE);
                }
                let depth = DVec2::new(near / (1.0 - near / far), -near / (far - near));
                (depth, depth.x * one + depth.y * distance, distance)
            }
            false => {
                // The range is narrowed with room to spare, as a shader may move vertices.
                let room = (end - start).abs() + lens.height_at(0.0);
                near = near.max(start - room);
                far = far.min(end + room);
                let depth = DVec2::new(-1.0, far) / (far - near);
                (depth, depth.x * distance + depth.y * one, one)
            }
        };
        let z = if has_clip_control || writes_depth { z } else { 2.0 * z - w };
        let aspect = f64::from(list.size.x) / f64::from(list.size.y);
        let scale = 2.0 / lens.size_at(1.0, aspect);
        let x = (DVec4::X - distance * lens.shift().x) * scale.x;
        let y = (DVec4::Y - distance * lens.shift().y) * scale.y;
        let rows = DMat4::from_cols(x, y, z, w);
        let view = DMat4::from_quat(list.camera.rotation.inverse());
        Self { matrix: (rows.transpose() * view).as_mat4(), depth: depth.as_vec2(), writes_depth }
    }

    pub(crate) fn for_shadow(pass: &ShadowPass, has_clip_control: bool) -> Self {
        let mut rows = pass.matrix.transpose();
        if !has_clip_control {
            rows.z_axis = 2.0 * rows.z_axis - rows.w_axis;
        }
        Self { matrix: rows.transpose(), depth: Vec2::ZERO, writes_depth: false }
    }
}

/// The distance of the first thing in the picture. A flat floor that a shader raises into hills may
/// be seen anywhere along its length.
fn nearest_visible(list: &DrawList) -> f64 {
    let Range { start, end } = list.depth_range;
    if list.batches.iter().any(pleach_draw::Batch::is_displaced) {
        start
    } else {
        list.nearest_visible.min(end).max(start)
    }
}

/// Where the viewer is, in homogeneous coordinates. An orthographic one is infinitely far back.
pub(super) fn eye(camera: &Camera) -> Vec4 {
    match camera.lens.has_perspective() {
        true => Vec4::W,
        false => (-camera.forward()).as_vec3().extend(0.0),
    }
}
