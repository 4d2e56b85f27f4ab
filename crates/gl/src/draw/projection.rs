//! The projection, and the way that depth keeps its precision.
//!
//! Depth is reversed and kept as a float: the near plane is 1, and the distance is crowded towards
//! 0 just where floats are dense. That is equally precise at every distance, but GL's own mapping
//! from -1..1 rounds it away. Clip control turns the mapping off. Without it, a deep view has its
//! fragments write their depth, which costs early depth testing, and a shallow one needs nothing.

use pleach_draw::{DrawList, ShadowPass};
use pleach_math::glam::DVec4;
use pleach_math::{Camera, DMat4, DVec2, Lens, Mat4, Vec2, Vec4};

/// A view is deep past this ratio of its farthest distance to its nearest. Short of it, mapped
/// depth tells far surfaces apart if they differ by a few parts in 10,000.
const DEEP: f64 = 2e3;

pub(crate) struct Projection {
    /// From camera-relative space to clip space.
    pub matrix: Mat4,
    /// If fragments write their depth, it is `x / distance + y`.
    pub written_depth: Option<Vec2>,
}

impl Projection {
    pub(crate) fn new(list: &DrawList, has_clip_control: bool) -> Self {
        let lens = list.camera.lens;
        let (near, far) = lens.range();
        let (start, end) = (list.depth_range.start, list.depth_range.end);
        let aspect = f64::from(list.size.x) / f64::from(list.size.y);
        let scale = DVec2::new(1.0 / aspect, 1.0) * 2.0 / lens.height_at(1.0);
        let (distance, one) = (DVec4::NEG_Z, DVec4::W);

        // The range is narrowed with room to spare, since a shader may move vertices out of it.
        let (z, w, written_depth) = match lens {
            Lens::Perspective { .. } => {
                let is_deep = end > DEEP * start.max(near);
                let near = if has_clip_control { near } else { near.max(start / 4.0) };
                let depth = DVec2::new(near / (1.0 - near / far), -near / (far - near));
                let written = (is_deep && !has_clip_control).then_some(depth.as_vec2());
                (depth.x * one + depth.y * distance, distance, written)
            }
            Lens::Orthographic { height, .. } => {
                let room = (end - start).abs() + height;
                let (near, far) = (near.max(start - room), far.min(end + room));
                ((far * one - distance) / (far - near), one, None)
            }
        };
        let z = if has_clip_control || written_depth.is_some() { z } else { 2.0 * z - w };
        let rows = DMat4::from_cols(DVec4::X * scale.x, DVec4::Y * scale.y, z, w);
        let view = DMat4::from_quat(list.camera.rotation.inverse());
        Self { matrix: (rows.transpose() * view).as_mat4(), written_depth }
    }

    pub(super) fn for_shadow(pass: &ShadowPass, has_clip_control: bool) -> Self {
        let mut rows = pass.matrix.transpose();
        if !has_clip_control {
            rows.z_axis = 2.0 * rows.z_axis - rows.w_axis;
        }
        Self { matrix: rows.transpose(), written_depth: None }
    }
}

/// Where the viewer is, in homogeneous coordinates. An orthographic one is infinitely far back.
pub(super) fn eye(camera: &Camera) -> Vec4 {
    match camera.lens {
        Lens::Perspective { .. } => Vec4::W,
        Lens::Orthographic { .. } => (-camera.forward()).as_vec3().extend(0.0),
    }
}
