//! The normals and angles of triangles.

use std::f32::consts::{FRAC_PI_2, PI};

use pleach_math::{DVec3, Vec3, Vec4};

/// Triangles, with the normal of each.
pub(super) struct Faces<'a> {
    positions: &'a [Vec3],
    pub indices: &'a [u32],
    /// Zero for a triangle with no area.
    normals: Vec<Vec3>,
}

impl<'a> Faces<'a> {
    pub(super) fn new(positions: &'a [Vec3], indices: &'a [u32]) -> Self {
        let normals = indices.as_chunks().0.iter().map(|&triangle| normal(positions, triangle));
        Self { positions, indices, normals: normals.collect() }
    }

    /// The first corner and the normal of each triangle that has an area.
    pub(super) fn with_area(&self) -> impl Iterator<Item = (u32, Vec3)> {
        let all = self.normals.iter().zip(0..).map(|(&normal, face)| (3 * face, normal));
        all.filter(|&(_, normal)| normal != Vec3::ZERO)
    }

    /// The corners of the triangles that have an area.
    pub(super) fn corners(&self) -> impl Iterator<Item = u32> {
        self.with_area().flat_map(|(first, _)| first..first + 3)
    }

    #[inline]
    pub(super) fn normal(&self, corner: u32) -> Vec3 {
        self.normals[corner as usize / 3]
    }

    /// In a mean, each corner counts for its angle, which makes the result independent of how the
    /// surface was cut into triangles.
    #[inline]
    pub(super) fn weighted_normal(&self, corner: u32) -> Vec3 {
        self.normal(corner) * self.angles(corner - corner % 3)[corner as usize % 3]
    }

    /// The angles of the triangle that starts at a corner, which must have an area.
    #[inline]
    pub(super) fn angles(&self, first: u32) -> [f32; 3] {
        let [a, b, c] = sides(self.positions, self.indices.as_chunks().0[first as usize / 3]);
        let cotangents = DVec3::new(c.dot(a), a.dot(b), b.dot(c)) * -a.cross(b).length_recip();
        arccot(cotangents.as_vec3().extend(0.0)).truncate().into()
    }
}

/// Zero for a triangle with no area.
#[inline]
pub(super) fn normal(positions: &[Vec3], triangle: [u32; 3]) -> Vec3 {
    let [a, b, _] = sides(positions, triangle);
    a.cross(b).normalize_or_zero().as_vec3()
}

/// The side that leaves each corner, in `f64` so that no scale of mesh overflows or vanishes.
#[inline]
fn sides(positions: &[Vec3], [a, b, c]: [u32; 3]) -> [DVec3; 3] {
    let at = |vertex: u32| positions[vertex as usize].as_dvec3();
    [at(b) - at(a), at(c) - at(b), at(a) - at(c)]
}

/// Four angles from their cotangents, to the precision of an `f32`, in less time than `atan2` takes
/// for one.
#[inline]
fn arccot(cotangents: Vec4) -> Vec4 {
    // The arctangent from 0 to 1, by its odd powers: Abramowitz and Stegun, 4.4.49.
    const SERIES: [f32; 9] = [
        1.0,
        -0.333_331_45,
        0.199_935_51,
        -0.142_089,
        0.106_562_64,
        -0.075_289_64,
        0.042_909_615,
        -0.016_165_737,
        0.002_866_225_7,
    ];
    let size = cotangents.abs();
    let ratio = size.min(size.recip());
    let least = ratio * SERIES.iter().rfold(Vec4::ZERO, |sum, &term| sum * (ratio * ratio) + term);
    let acute = Vec4::select(size.cmpgt(Vec4::ONE), least, FRAC_PI_2 - least);
    Vec4::select(cotangents.cmplt(Vec4::ZERO), PI - acute, acute)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arccot_agrees_with_atan2() {
        let angles = (1..1000).map(|step| PI * step as f32 / 1000.0).chain([1e-3, 1e-9, 1e-30]);
        for cotangent in angles.map(|angle| angle.tan().recip()).chain([0.0, f32::NEG_INFINITY]) {
            let ratio = arccot(Vec4::splat(cotangent)).x / 1_f32.atan2(cotangent);
            assert!((ratio - 1.0).abs() < 1e-6, "{cotangent}");
        }
    }
}
