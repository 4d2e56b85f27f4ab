//! Equirectangular pictures of light, and resizing them with no light lost.

use std::f32::consts::PI;

use pleach_math::{UVec2, Vec3, Vec4};

/// A picture that is half as high as it is wide. A texel is a radiance times a weight, and then that
/// weight, so a sum of texels is a weighted mean.
pub(super) struct Sphere {
    pub width: u32,
    pub texels: Vec<Vec4>,
}

impl Sphere {
    pub(super) fn zeroed(width: u32) -> Self {
        Self { width, texels: vec![Vec4::ZERO; (width * width / 2) as usize] }
    }

    /// A picture that is `from` wide, resized. Each texel weighs as much as it covers of the sphere.
    pub(super) fn from_radiance(from: u32, to: u32, radiance: impl Fn(UVec2) -> Vec3) -> Self {
        let weights = Vec::from_iter((0..from / 2).map(|row| polar_angle(row, from).sin()));
        resample(from, to, |at| radiance(at).extend(1.0) * weights[at.y as usize])
    }

    pub(super) fn resized(&self, width: u32) -> Self {
        resample(self.width, width, |at| self.row(at.y)[at.x as usize])
    }

    pub(super) fn row(&self, row: u32) -> &[Vec4] {
        &self.texels[(row * self.width) as usize..][..self.width as usize]
    }

    pub(super) fn radiances(&self) -> impl Iterator<Item = Vec3> {
        self.texels.iter().map(|texel| texel.truncate() / texel.w)
    }
}

/// The angle from straight up to the middle of a row.
pub(super) fn polar_angle(row: u32, width: u32) -> f32 {
    (row as f32 + 0.5) * 2.0 * PI / width as f32
}

/// It filters with a tent, which unlike a box leaves the middle of a small sun where it was.
fn resample(from: u32, to: u32, texel: impl Fn(UVec2) -> Vec4) -> Sphere {
    let ratio = from as f32 / to as f32;
    let across = tents(to, ratio, |column| column.rem_euclid(from as i32));
    let down = tents(to / 2, ratio, |row| row.clamp(0, from as i32 / 2 - 1));
    let mut texels = Vec::with_capacity(across.len() * down.len());
    let mut line = Vec::new();
    for rows in &down {
        let column = |x| rows.iter().map(|&(y, weight)| texel(UVec2::new(x, y)) * weight).sum();
        line.clear();
        line.extend((0..from).map::<Vec4, _>(column));
        texels.extend(across.iter().map(|columns| {
            columns.iter().map(|&(x, weight)| line[x as usize] * weight).sum::<Vec4>()
        }));
    }
    Sphere { width: to, texels }
}

/// For each new texel along one axis, the old ones that it is made of, and their weights.
fn tents(count: u32, ratio: f32, within: impl Fn(i32) -> i32) -> Vec<Vec<(u32, f32)>> {
    let radius = ratio.max(1.0);
    let tent = |new: u32| {
        let middle = (new as f32 + 0.5) * ratio - 0.5;
        let reached = (middle - radius).floor() as i32 + 1..(middle + radius).ceil() as i32;
        let weight = |old: i32| 1.0 - (old as f32 - middle).abs() / radius;
        let total: f32 = reached.clone().map(weight).sum();
        reached.map(|old| (within(old) as u32, weight(old) / total)).collect()
    };
    (0..count).map(tent).collect()
}
