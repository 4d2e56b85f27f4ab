//! The normals and angles of triangles.

use std::f32::consts::{FRAC_PI_2, PI};

use pleach_math::glam::Vec3A;
use pleach_math::{DVec3, Vec3, Vec4};

/// Triangles, with the normal and size of each.
pub(super) struct Faces<'a> {
    positions: &'a [Vec3],
    pub indices: &'a [u32],
    faces: Vec<Face>,
}

/// A unit normal, and in `w` the square root of twice the area, which unlike the area fits an `f32`
/// at any scale. All is zero for a triangle with no area.
#[derive(Clone, Copy)]
pub(super) struct Face(Vec4);

impl Face {
    #[inline]
    pub(super) fn new(positions: &[Vec3], triangle: [u32; 3]) -> Self {
        let [a, b, _] = sides(positions, triangle);
        let cross = a.cross(b);
        let length = cross.length();
        if length > 0.0 {
            Self((cross * length.recip()).extend(length.sqrt()).as_vec4())
        } else {
            Self(Vec4::ZERO)
        }
    }

    #[inline]
    pub(super) fn normal(self) -> Vec3A {
        Vec3A::from_vec4(self.0)
    }

    #[inline]
    pub(super) fn size(self) -> f32 {
        self.0.w
    }
}

impl<'a> Faces<'a> {
    pub(super) fn new(positions: &'a [Vec3], indices: &'a [u32]) -> Self {
        let faces = indices.as_chunks().0.iter().map(|&triangle| Face::new(positions, triangle));
        Self { positions, indices, faces: faces.collect() }
    }

    /// Each triangle that has an area, with its vertices.
    #[inline]
    pub(super) fn with_area(&self) -> impl Iterator<Item = (Face, [u32; 3])> {
        let all = self.faces.iter().copied().zip(self.indices.as_chunks().0.iter().copied());
        all.filter(|(face, _)| face.size() > 0.0)
    }

    /// The corners of the triangles that have an area.
    pub(super) fn corners(&self) -> impl Iterator<Item = u32> {
        let with_area = self.faces.iter().zip(0..).filter(|(face, _)| face.size() > 0.0);
        with_area.flat_map(|(_, number)| 3 * number..3 * number + 3)
    }

    /// The triangle that a corner belongs to.
    #[inline]
    pub(super) fn at(&self, corner: u32) -> Face {
        self.faces[corner as usize / 3]
    }

    #[inline]
    pub(super) fn normal(&self, corner: u32) -> Vec3 {
        self.at(corner).normal().into()
    }

    /// In a mean, each corner counts for its angle, which makes the result independent of how the
    /// surface was cut into triangles.
    #[inline]
    pub(super) fn weighted_normal(&self, corner: u32) -> Vec3 {
        let triangle = self.indices.as_chunks().0[corner as usize / 3];
        self.normal(corner) * self.angles(triangle)[corner as usize % 3]
    }

    /// The angles of a triangle, which must have an area.
    #[inline(always)]
    pub(super) fn angles(&self, triangle: [u32; 3]) -> [f32; 3] {
        let [a, b, c] = sides(self.positions, triangle);
        let cotangents = DVec3::new(c.dot(a), a.dot(b), b.dot(c)) * -a.cross(b).length_recip();
        arccot(cotangents.as_vec3().extend(0.0)).truncate().into()
    }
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
