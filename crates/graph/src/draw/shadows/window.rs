//! The part of a light's view that one shadow map covers.

use pleach_math::glam::DVec4;
use pleach_math::{Aabb, DMat4, DVec2, Frustum, HalfSpace, Mat4};

use super::space::LightSpace;

/// Texels left round the edge of a map for bias and snapping, besides the filter's reach.
const MARGIN: f64 = 4.0;

/// A lamp's map starts no nearer to it than this share of its depth.
const NEAREST: f64 = 1e-3;

/// A square across the light's view, in lengths or, for a lamp, in tangents.
pub(super) struct Window {
    center: DVec2,
    half_side: f64,
    pub(super) texels: u32,
    /// The side of a texel, in the same measure.
    pub(super) texel: f64,
    /// The depths that the receivers span.
    near: f64,
    far: f64,
}

impl Window {
    /// A window on a box in the light's space, if the light reaches it.
    ///
    /// Its size goes in steps and it moves by whole texels of a grid that is fixed in the world, so
    /// the edges of shadows keep still while the camera and other things move.
    pub(super) fn new(covered: Aabb, space: &LightSpace, texels: u32, reach: f64) -> Option<Self> {
        let border = reach + MARGIN;
        let near = covered.min.z;
        let far = covered.max.z.min(space.range);
        let mut low = covered.min.truncate();
        let mut high = covered.max.truncate();
        let mut grid = (space.turn * space.camera).truncate();
        if let Some(cone) = space.cone {
            let near = near.max(f64::MIN_POSITIVE);
            low = (low / near).min(low / far).max(DVec2::splat(-cone));
            high = (high / near).max(high / far).min(DVec2::splat(cone));
            grid = DVec2::ZERO;
        }
        let texel = (high - low).max_element() / (f64::from(texels) - 2.0 * border);
        let is_reached =
            low.cmple(high).all() && near <= far && (space.cone.is_none() || far > 0.0);
        (is_reached && texel.is_normal()).then(|| {
            let texel = ((texel.log2() * 4.0).ceil() / 4.0).exp2();
            let center = ((low.midpoint(high) + grid) / texel).round() * texel - grid;
            let room = border * texel * space.cone.map_or(1.0, |_| far);
            let half_side = texel * f64::from(texels) / 2.0;
            Self { center, half_side, texels, texel, near: near - room, far: far + room }
        })
    }

    /// X, Y and W of clip space, as rows that apply in the light's space.
    fn rows(&self, space: &LightSpace) -> [DVec4; 3] {
        let w = if space.cone.is_some() { DVec4::Z } else { DVec4::W };
        let across = |axis: DVec4, center: f64| (axis - w * center) / self.half_side;
        [across(DVec4::X, self.center.x), across(DVec4::Y, self.center.y), w]
    }

    /// All that lies between the light and the far side of the window's receivers.
    pub(super) fn frustum(&self, space: &LightSpace) -> Frustum {
        let [x, y, w] = self.rows(space);
        let end = DVec4::new(0.0, 0.0, -1.0, self.far);
        let start = if space.cone.is_some() { DVec4::Z } else { end };
        let planes = [w + x, w - x, w + y, w - y, start, end].map(|plane| {
            let plane = plane / plane.truncate().length();
            HalfSpace { normal: space.turn.transpose() * plane.truncate(), offset: plane.w }
        });
        Frustum { origin: space.camera + space.origin, planes }
    }

    /// [`ShadowPass::matrix`](crate::ShadowPass::matrix), given the depth of the nearest caster.
    pub(super) fn matrix(&self, space: &LightSpace, nearest: f64) -> Mat4 {
        let [x, y, w] = self.rows(space);
        let near = self.near.min(nearest);
        let far = self.far;
        let z = DVec4::new(0.0, 0.0, -1.0, far);
        let z = if space.cone.is_some() {
            let near = (near / 2.0).max(far * NEAREST);
            z * near / (far - near)
        } else {
            z / ((far - near) * 1.01)
        };
        let view = DMat4::from_mat3(space.turn) * DMat4::from_translation(-space.origin);
        (DMat4::from_cols(x, y, z, w).transpose() * view).as_mat4()
    }
}
