//! Many lights, and which of them reach each part of the view, laid out as in `lights.glsl`.
//!
//! The view is cut into columns, rows and slices of depth, and each of those has a bit for every light.
//! A fragment takes the lights that are in all three of its own.

use bytemuck::{Pod, Zeroable};
use pleach_draw::{DrawList, LightKind, MAX_LIGHTS, PlacedLight};
use pleach_math::{Mat4, Vec4};

use super::frame_uniforms::Light;

/// With more lights than this, they are found through the grid.
pub(crate) const MAX_PLAIN_LIGHTS: usize = 8;

/// The number of cells along each axis.
pub(crate) const GRID_CELLS: usize = 64;

type Bits = [u32; MAX_LIGHTS / 32];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LightGrid {
    /// The depth at which the slices start, and the reciprocal of how far they go.
    depths: Vec4,
    cells: [[Bits; GRID_CELLS]; 3],
    lights: [Light; MAX_LIGHTS],
}

impl LightGrid {
    pub(super) fn new(list: &DrawList, projection: &Mat4) -> Self {
        let lights = &list.lights[..list.lights.len().min(MAX_LIGHTS)];
        let forward = list.camera.forward().as_vec3();
        let spans = lights.iter().filter_map(|placed| {
            let depth = placed.position.dot(forward);
            range(placed).map(|range| [depth - range, depth + range])
        });
        let start = spans.clone().map(|[start, _]| start).fold(f32::MAX, f32::min);
        let start = start.max(list.depth_range.start as f32).min(list.depth_range.end as f32);
        let end = spans.map(|[_, end]| end).fold(start, f32::max).min(list.depth_range.end as f32);
        let length = (end - start).max(f32::MIN_POSITIVE);

        // The plane at a share of the way along an axis. It is positive on the far side.
        let boundary = |axis: usize, share: f32| match axis {
            2 => forward.extend(-start - length * share * share),
            _ => {
                let plane = projection.row(axis) - projection.row(3) * (2.0 * share - 1.0);
                plane / plane.truncate().length()
            }
        };
        let cell = |axis, index: usize| {
            let [low, high] =
                [index, index + 1].map(|i| boundary(axis, i as f32 / GRID_CELLS as f32));
            let mut bits = Bits::default();
            for (light, placed) in lights.iter().enumerate() {
                let center = placed.position.extend(1.0);
                // The cells at each end go on for ever.
                let reaches = range(placed).is_none_or(|range| {
                    (index == 0 || low.dot(center) > -range)
                        && (index == GRID_CELLS - 1 || high.dot(center) < range)
                });
                bits[light / 32] |= u32::from(reaches) << (light % 32);
            }
            bits
        };
        Self {
            depths: Vec4::new(start, length.recip(), 0.0, 0.0),
            cells: [0, 1, 2].map(|axis| std::array::from_fn(|index| cell(axis, index))),
            lights: Light::all(list),
        }
    }

    pub(super) fn texels(&self) -> &[[u32; 4]] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}

fn range(placed: &PlacedLight) -> Option<f32> {
    let range = placed.light.range.filter(|_| placed.light.kind != LightKind::Directional);
    range.map(|range| range as f32).filter(|range| range.is_finite())
}
