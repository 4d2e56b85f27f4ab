//! The arithmetic of one row, written once for sparse, dense and threaded updates alike.
//!
//! A 3x3 matrix is one vector of sixteen lanes, a column to each block of four. Rows stay whole in
//! memory, which is what sparse updates and draw lists want, and still fill a wide register.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, f64x2, f64x4, u8x64};
use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, DVec3, Mat3, Transform, Vec3};

use super::Block;
use crate::local::LocalRef;

/// A row's world transform, in one cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct World {
    /// Three columns of three, and a number that means nothing.
    linear: [f32; 10],
    pub(crate) translation: DVec3,
}

/// The columns of a 3x3 matrix. The fourth lane of each means nothing.
pub(crate) type Columns = [[f32; 4]; 3];

const IDENTITY: Columns = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

impl World {
    pub(crate) const IDENTITY: Self = Self::new(IDENTITY, DVec3::ZERO);

    #[inline(always)]
    pub(crate) const fn new(
        [[a, b, c, _], [d, e, f, _], [g, h, i, j]]: Columns,
        translation: DVec3,
    ) -> Self {
        Self { linear: [a, b, c, d, e, f, g, h, i, j], translation }
    }

    #[inline(always)]
    fn column(&self, axis: usize) -> &[f32] {
        &self.linear[3 * axis..][..4]
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> Columns {
        let [a, b, c, d, e, f, g, h, i, j] = self.linear;
        [[a, b, c, d], [d, e, f, g], [g, h, i, j]]
    }
}

impl From<&World> for Transform {
    #[inline]
    fn from(world: &World) -> Self {
        Self { linear: Mat3::from_cols_slice(&world.linear), translation: world.translation }
    }
}

impl From<&Transform> for World {
    #[inline]
    fn from(transform: &Transform) -> Self {
        let columns = transform.linear.to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]);
        Self::new(columns, transform.translation)
    }
}

/// A world transform in registers.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    linear: f32x16<S>,
    translation: f64x4<S>,
}

/// Fills element `k` of column `j` with lane `$lanes[j][k]` of the same block.
macro_rules! pick {
    ($vector:expr, $lanes:expr) => {
        $vector.swizzle_dyn_within_blocks(u8x64::load_array($vector.simd, const { bytes($lanes) }))
    };
}

const fn bytes(lanes: [[u8; 3]; 3]) -> [u8; 64] {
    let mut bytes = [0; 64];
    let mut i = 0;
    while i < 64 {
        bytes[i] = lanes[i / 16 % 3][i / 4 % 4 % 3] * 4 + i as u8 % 4;
        i += 1;
    }
    bytes
}

#[inline(always)]
fn matrix<S: Simd>(simd: S, [x, y, z]: [[f32; 4]; 3]) -> f32x16<S> {
    f32x16::load_array(simd, bytemuck::cast([x, y, z, [0.0; 4]]))
}

#[inline(always)]
fn widen<S: Simd>(vector: f32x4<S>) -> f64x4<S> {
    let (low, high) = vector.widen();
    low.combine(high)
}

#[inline(always)]
fn load_point<S: Simd>(simd: S, point: &DVec3) -> f64x4<S> {
    f64x2::load_array(simd, [point.x, point.y]).combine(f64x2::splat(simd, point.z))
}

/// The matrix of a unit quaternion. Each element is 1 or 0, plus or minus twice each of two
/// products of the quaternion's components.
#[inline(always)]
fn rotation_matrix<S: Simd>(simd: S, quaternion: [f32; 4]) -> f32x16<S> {
    const X: u8 = 0;
    const Y: u8 = 1;
    const Z: u8 = 2;
    const W: u8 = 3;
    // A sign changes no product. Without one, the compiler folds the splat into each shuffle and
    // makes them all cross lanes, which is slow with AVX2.
    let signs =
        f32x16::load_array(simd, bytemuck::cast([[1_f32; 4], [-1.0; 4], [1.0; 4], [-1.0; 4]]));
    let q = f32x16::block_splat(f32x4::load_array(simd, quaternion)) * signs;
    let first = pick!(q, [[Y, X, X], [X, X, Y], [X, Y, X]])
        * matrix(simd, [[-2.0, 2.0, 2.0, 0.0], [2.0, -2.0, 2.0, 0.0], [2.0, 2.0, -2.0, 0.0]]);
    let second = pick!(q, [[Z, W, W], [W, Z, W], [W, W, Y]])
        * matrix(simd, [[-2.0, 2.0, -2.0, 0.0], [-2.0, -2.0, 2.0, 0.0], [2.0, -2.0, -2.0, 0.0]]);
    let identity = matrix(simd, IDENTITY);
    let partial = second.mul_add(pick!(q, [[Z, Z, Y], [Z, Z, X], [Y, X, Y]]), identity);
    first.mul_add(pick!(q, [[Y, Y, Z], [Y, X, Z], [Z, Z, X]]), partial)
}

impl<S: Simd> Lanes<S> {
    /// `parent` times a local transform.
    #[inline(always)]
    pub(super) fn compose(simd: S, parent: &World, local: LocalRef<'_>) -> Self {
        let LocalRef { rotation, placement, matrices } = local;
        let local = match placement.matrix() {
            None => {
                // The scale is the last three of these four, so that one load fetches it.
                let scale = &bytemuck::cast_ref::<_, [f32; 9]>(placement)[5..];
                let scale = f32x16::block_splat(f32x4::from_slice(simd, scale));
                rotation_matrix(simd, rotation.to_array()) * pick!(scale, [[1; 3], [2; 3], [3; 3]])
            }
            Some(index) => matrix(simd, matrices[index]),
        };
        let x = f32x4::from_slice(simd, parent.column(0));
        let y = f32x4::from_slice(simd, parent.column(1));
        let z = f32x4::from_slice(simd, parent.column(2));
        let linear = f32x16::block_splat(z) * pick!(local, [[2; 3]; 3]);
        let linear = f32x16::block_splat(y).mul_add(pick!(local, [[1; 3]; 3]), linear);
        let linear = f32x16::block_splat(x).mul_add(pick!(local, [[0; 3]; 3]), linear);
        // The offset is summed before the parent's position joins it, which may dwarf it.
        let step = placement.translation;
        let offset = widen(x).mul_add(step.x, widen(y).mul_add(step.y, widen(z) * step.z));
        Self { linear, translation: offset + load_point(simd, &parent.translation) }
    }

    #[inline(always)]
    pub(super) fn load(simd: S, world: &World) -> Self {
        Self {
            linear: matrix(simd, world.columns()),
            translation: load_point(simd, &world.translation),
        }
    }

    #[inline(always)]
    pub(super) fn to_world(self) -> World {
        let [x, y, z, _] = bytemuck::cast(self.linear.to_array());
        World::new([x, y, z], to_point(self.translation))
    }
}

#[inline(always)]
fn to_point<S: Simd>(lanes: f64x4<S>) -> DVec3 {
    DVec3::new(lanes[0], lanes[1], lanes[2])
}

/// The extremes of some rows' transforms, from which a box around their meshes follows.
pub(super) struct Fit<S: Simd> {
    low: f64x4<S>,
    high: f64x4<S>,
    stretch: f32x16<S>,
}

impl<S: Simd> Fit<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let far = f64x4::splat(simd, f64::INFINITY);
        Self { low: far, high: -far, stretch: f32x16::splat(simd, 0.0) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, world: Lanes<S>) {
        let (point, stretch) = (world.translation, world.linear.abs());
        if cfg!(target_family = "wasm") {
            // Its minimum and maximum look for NaN, which takes eight instructions on x86.
            self.low = point.simd_lt(self.low).select(point, self.low);
            self.high = point.simd_gt(self.high).select(point, self.high);
            self.stretch = stretch.simd_gt(self.stretch).select(stretch, self.stretch);
        } else {
            self.low = point.min(self.low);
            self.high = point.max(self.high);
            self.stretch = stretch.max(self.stretch);
        }
    }

    /// Makes the block's box hold these rows too.
    #[inline(always)]
    pub(super) fn grow(&self, block: &mut Block) {
        let (bounds, margin) = self.bounds(block.reach);
        block.bounds = block.bounds.union(bounds);
        block.margin = block.margin.max(margin);
    }

    /// Makes the block's box hold just these rows.
    #[inline(always)]
    pub(super) fn replace(&self, block: &mut Block) {
        (block.bounds, block.margin) = self.bounds(block.reach);
        block.wear = 0;
    }

    /// The box, and how far it goes past the rows' origins, for meshes within `reach` of their own.
    #[inline(always)]
    fn bounds(&self, reach: Vec3A) -> (Aabb, Vec3) {
        let (xy, z) = self.stretch.split();
        let (x, y) = xy.split();
        let (z, _) = z.split();
        let margin = x.mul_add(reach.x, y.mul_add(reach.y, z * reach.z));
        let min = self.low - widen(margin);
        let max = self.high + widen(margin);
        (Aabb { min: to_point(min), max: to_point(max) }, Vec3::from_slice(margin.as_slice()))
    }
}
