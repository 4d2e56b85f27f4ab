//! Where a framebuffer's samples are, and where an instance's vertices fall among them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use glow::HasContext;
use pleach_draw::Instance;
use pleach_math::{Aabb, Mat4, Vec2, Vec3, Vec4};

use crate::device::Device;

pub(super) const LANES: usize = 16;

/// One coordinate of sixteen points in each array.
pub(super) type Points = [[f32; LANES]; 3];

/// The rasteriser moves a vertex by at most half of this, to fit its fixed-point grid.
const SNAP: f32 = 1.0 / 256.0;
/// The shader's arithmetic and ours differ by less than this share of the largest term in it.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

const ONE_SAMPLE: [Vec2; 1] = [Vec2::splat(0.5)];
/// The standard pattern.
const FOUR_SAMPLES: [Vec2; 4] = [
    Vec2::new(0.375, 0.125),
    Vec2::new(0.875, 0.375),
    Vec2::new(0.125, 0.625),
    Vec2::new(0.625, 0.875),
];

/// The samples that a pass draws in.
#[derive(Clone, Copy)]
pub(crate) struct Samples {
    /// Where they are within each pixel.
    pub(super) pattern: &'static [Vec2],
    /// The viewport's size in pixels.
    pub(super) size: Vec2,
    /// From camera-relative space to homogeneous pixels.
    matrix: Mat4,
}

/// An instance's projection on the samples.
pub(super) struct Placement {
    rows: [Vec4; 4],
    /// How far rounding can move a vertex whose w is 1, in pixels.
    rounding: f32,
}

/// Sixteen vertices in pixels.
#[derive(Clone, Copy)]
pub(super) struct Projected<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
    /// It is 1 at the near plane, and less beyond.
    pub depth: f32x16<S>,
    /// How far from here GL may put them, along each axis.
    pub error: f32x16<S>,
    /// The others mean nothing where this is false.
    pub is_in_front: mask32x16<S>,
}

impl Samples {
    /// Those of the framebuffer and viewport that are bound, if their pattern is known.
    pub(crate) fn bound(device: &Device, projection: Mat4) -> Option<Self> {
        let mut viewport = [0; 4];
        // SAFETY: a viewport is four numbers.
        let count = unsafe {
            device.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
            device.get_parameter_i32(glow::SAMPLES)
        };
        let pattern = match count {
            0 => &ONE_SAMPLE[..],
            4 => &FOUR_SAMPLES[..],
            _ => return None,
        };
        let size = Vec2::new(viewport[2] as f32, viewport[3] as f32);
        let half = size / 2.0;
        let to_pixels =
            Mat4::from_translation(half.extend(0.0)) * Mat4::from_scale(half.extend(1.0));
        Some(Self { pattern, size, matrix: to_pixels * projection })
    }

    /// `bounds` are those of the instance's mesh.
    pub(super) fn place(&self, instance: &Instance, bounds: Aabb) -> Placement {
        let [x, y, z] = instance.rows;
        let model = Mat4::from_cols(x, y, z, Vec4::W).transpose();
        let reach: Vec3 = bounds.min.abs().max(bounds.max.abs()).as_vec3();
        let largest = self.matrix.abs() * (model.abs() * reach.extend(1.0));
        let rounding = ROUNDING * (largest.x.max(largest.y) + self.size.max_element() * largest.w);
        let rows = (self.matrix * model).transpose().to_cols_array_2d().map(Vec4::from);
        Placement { rows, rounding }
    }
}

impl Placement {
    #[inline(always)]
    pub(super) fn project<S: Simd>(&self, simd: S, points: &Points) -> Projected<S> {
        let [x, y, z, w] = &self.rows;
        let w = dot(simd, w, points);
        let scale = f32x16::splat(simd, 1.0) / w;
        Projected {
            x: dot(simd, x, points) * scale,
            y: dot(simd, y, points) * scale,
            depth: dot(simd, z, points) * scale,
            error: scale.mul_add(self.rounding, SNAP),
            is_in_front: w.simd_gt(0.0),
        }
    }
}

#[inline(always)]
fn dot<S: Simd>(simd: S, row: &Vec4, [x, y, z]: &Points) -> f32x16<S> {
    let sum = f32x16::load_array_ref(simd, z).mul_add(row.z, row.w);
    let sum = f32x16::load_array_ref(simd, y).mul_add(row.y, sum);
    f32x16::load_array_ref(simd, x).mul_add(row.x, sum)
}

/// Puts up to sixteen vertices in the lanes.
#[inline(always)]
pub(super) fn gather(points: &mut Points, positions: &[Vec3], vertices: impl Iterator<Item = u32>) {
    for (lane, vertex) in (0..LANES).zip(vertices) {
        let Vec3 { x, y, z } = positions[vertex as usize];
        points[0][lane] = x;
        points[1][lane] = y;
        points[2][lane] = z;
    }
}

/// The lanes that a mask has, among the first `count`.
#[inline(always)]
pub(super) fn lanes(mask: u16, count: usize) -> impl Iterator<Item = usize> {
    let mut rest = mask & (u16::MAX >> (LANES - count));
    std::iter::from_fn(move || {
        let lane = (rest != 0).then_some(rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lane
    })
}
