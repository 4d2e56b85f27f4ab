//! The picture as a grid of cells, and things as they fall on it.
//!
//! *Nearness* is a depth that is linear across the picture and rises towards the eye: the reciprocal
//! of the depth in perspective, and otherwise minus the depth. Points keep their homogeneous
//! coordinates, as in Olano and Greer's rasteriser, so that nothing needs clipping.

use std::ops::Range;

use pleach_math::glam::{DMat4, DVec4};
use pleach_math::{DVec2, DVec3, UVec2, Vec3};

use crate::{DrawList, Instance};

/// About the most cells in a grid. Each is a square of two pixels or more.
const MOST_CELLS: f64 = 250_000.0;

/// From a cell's middle to its sides, in cells, and a little more: GL rounds corners to a fraction of
/// a pixel.
pub(super) const HALF_CELL: f64 = 0.55;

pub(super) struct Grid {
    pub size: UVec2,
    /// From camera-relative space to a [`Point`].
    projection: DMat4,
    /// The nearness of the near plane.
    pub nearest: f64,
    /// Cells to a unit of the world, where w is 1.
    scale: f32,
}

/// Its x, y and w are homogeneous coordinates in cells, and z / w is its nearness.
pub(super) type Point = DVec4;

/// A linear function of a place on the grid, by its factors on x and y and its constant.
#[derive(Clone, Copy)]
pub(super) struct Linear(pub DVec3);

/// A triangle, as functions of a place on the grid.
pub(super) struct Triangle {
    /// Each is positive inside the side that is opposite one corner.
    pub sides: [Linear; 3],
    pub nearness: Linear,
    pub is_counter_clockwise: bool,
}

/// Columns and rows of cells.
#[derive(Clone)]
pub(super) struct Cells {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// A box, by its corners. Bits 0, 1 and 2 of a corner's index say that it is at the most x, y and z.
pub(super) struct SeenBox<'a> {
    grid: &'a Grid,
    corners: [Point; 8],
    is_mirrored: bool,
}

impl Grid {
    pub(super) fn new(list: &DrawList) -> Self {
        let pixels = list.size.as_dvec2();
        let cell = (pixels.element_product() / MOST_CELLS).sqrt().ceil().max(2.0);
        let lens = list.camera.lens;
        let scale = pixels.y / cell / lens.height_at(1.0) / lens.pixel_shape();
        let [right, up, forward] = [DVec3::X, DVec3::Y, DVec3::NEG_Z]
            .map(|axis| (list.camera.rotation * axis).extend(0.0));
        let near = lens.range().0;
        let (z, w, nearest) = match lens.has_perspective() {
            true => (DVec4::W, forward, near.recip()),
            false => (-forward, DVec4::W, -near),
        };
        let axis = pixels / cell / 2.0 - lens.shift() * scale;
        let [x, y] = [right * scale.x + w * axis.x, up * scale.y + w * axis.y];
        Self {
            size: (pixels / cell).ceil().as_uvec2(),
            projection: DMat4::from_cols(x, y, z, w).transpose(),
            nearest,
            scale: scale.max_element() as f32,
        }
    }

    /// From an instance's space to a [`Point`].
    pub(super) fn matrix(&self, instance: &Instance) -> DMat4 {
        let [x, y, z] = instance.rows.map(|row| row.as_dvec4());
        self.projection * DMat4::from_cols(x, y, z, DVec4::W).transpose()
    }

    /// A quick guess, on the high side, at the cells that a box covers.
    pub(super) fn most_cells(&self, instance: &Instance, min: Vec3, max: Vec3) -> f32 {
        let center = Vec3::from(instance.rows.map(|row| row.dot(min.midpoint(max).extend(1.0))));
        let size =
            Vec3::from(instance.rows.map(|row| row.truncate().abs().dot(max - min))).length();
        let w = self.projection.row(3).as_vec4();
        let nearest = w.dot(center.extend(1.0)) - w.truncate().length() * size / 2.0;
        (self.scale * size / nearest.max(0.0)).powi(2)
    }

    pub(super) fn see_box(&self, instance: &Instance, min: Vec3, max: Vec3) -> SeenBox<'_> {
        let matrix = self.matrix(instance);
        let corner = |bits: usize| {
            let at =
                [0, 1, 2].map(|axis| if bits >> axis & 1 == 1 { max[axis] } else { min[axis] });
            matrix * Vec3::from(at).as_dvec3().extend(1.0)
        };
        let is_mirrored = instance.transform().is_mirrored();
        SeenBox { grid: self, corners: std::array::from_fn(corner), is_mirrored }
    }

    /// The cells that the hull of some points may touch: all, if one is behind the eye.
    pub(super) fn cells_around(&self, points: &[Point]) -> Cells {
        let size = self.size.as_dvec2();
        let (mut min, mut max) = (DVec2::ZERO, size);
        if points.iter().all(|point| point.w > 0.0 && point.is_finite()) {
            let places = points.iter().map(|point| DVec2::new(point.x, point.y) / point.w);
            let margin = HALF_CELL - 0.5;
            min = (places.clone().fold(size, DVec2::min) - margin).max(DVec2::ZERO);
            max = (places.fold(DVec2::ZERO, DVec2::max) + margin).ceil().min(size);
        }
        Cells { columns: min.x as usize..max.x as usize, rows: min.y as usize..max.y as usize }
    }
}

impl Cells {
    pub(super) fn area(&self) -> usize {
        self.columns.len() * self.rows.len()
    }
}

impl Linear {
    /// Its value in the middle of a cell.
    #[inline]
    pub(super) fn at(self, column: usize, row: usize) -> f64 {
        self.0.dot(DVec3::new(column as f64 + 0.5, row as f64 + 0.5, 1.0))
    }

    /// How far from that it gets within the cell.
    #[inline]
    pub(super) fn spread(self) -> f64 {
        HALF_CELL * (self.0.x.abs() + self.0.y.abs())
    }
}

impl Triangle {
    /// There is none if it is seen edge on.
    pub(super) fn new(corners: [Point; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(|point| DVec3::new(point.x, point.y, point.w));
        let determinant = a.dot(b.cross(c));
        let sides = [b.cross(c), c.cross(a), a.cross(b)].map(|side| side / determinant);
        let nearness = (0..3).map(|corner| sides[corner] * corners[corner].z).sum::<DVec3>();
        // Rounding decides the winding of a triangle that is thinner than this.
        let is_clear = determinant.abs() > 1e-12 * a.length() * b.length() * c.length();
        (is_clear && nearness.is_finite()).then_some(Self {
            sides: sides.map(Linear),
            nearness: Linear(nearness),
            is_counter_clockwise: determinant > 0.0,
        })
    }
}

impl SeenBox<'_> {
    pub(super) fn cells(&self) -> Cells {
        self.grid.cells_around(&self.corners)
    }

    /// The nearness of its nearest corner, unless it reaches behind the eye.
    pub(super) fn nearest(&self) -> Option<f64> {
        let is_ahead = self.corners.iter().all(|corner| corner.w > 0.0 && corner.is_finite());
        is_ahead.then(|| self.corners.iter().map(|it| it.z / it.w).fold(f64::MIN, f64::max))
    }

    /// The nearness of the plane of each face that is seen. A ray enters the box at the least of them.
    pub(super) fn front_planes(&self) -> [Option<Linear>; 3] {
        // Three corners of each face, counter-clockwise from outside.
        const FACES: [[[usize; 3]; 2]; 3] =
            [[[0, 4, 2], [1, 3, 5]], [[0, 1, 4], [2, 6, 3]], [[0, 2, 1], [4, 5, 6]]];
        FACES.map(|pair| {
            let mut faces =
                pair.into_iter().filter_map(|face| Triangle::new(face.map(|at| self.corners[at])));
            faces
                .find(|face| face.is_counter_clockwise != self.is_mirrored)
                .map(|face| face.nearness)
        })
    }
}
