//! A surface over a grid of heights.

use std::ops::RangeInclusive;

use pleach_math::{Axis, Vec2, Vec3};

use super::MAX_PRIMITIVE_VERTICES;
use super::check::Check;
use super::surface::orient;
use crate::builder::column;
use crate::error::check_size;
use crate::gaps::Gaps;
use crate::mesh::Content;
use crate::vertices::Vertices;
use crate::{IntoMesh, Mesh, MeshError, Topology};

const CHECK: Check = Check("height field");

/// A smooth, two-sided surface over a regular grid. A height that is NaN or infinite leaves a hole.
///
/// Its vertices are numbered as its heights are, and have them as the scalar [`HEIGHT`](Self::HEIGHT).
///
/// ```
/// use pleach_mesh::{HeightField, IntoMesh};
///
/// let saddle = HeightField::from_fn([3, 5], -1.0..=1.0, -2.0..=2.0, |x, y| x * y).into_mesh()?;
/// assert_eq!(saddle.positions()[14], [1.0, 2.0, 2.0].into());
/// # Ok::<(), pleach_mesh::MeshError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct HeightField {
    grid: Grid,
    heights: Vec<f32>,
    axis: Axis,
    /// Only its scalars are set.
    vertices: Vertices,
    is_dynamic: bool,
}

#[derive(Clone, Copy, Debug)]
struct Grid {
    columns: usize,
    rows: usize,
    first: Vec2,
    last: Vec2,
}

impl HeightField {
    /// The name of the scalar that has its heights.
    pub const HEIGHT: &str = "height";

    /// So many columns and rows of points, spread evenly over ranges of x and y. The heights go row
    /// by row, from the lowest x and y.
    pub fn new(
        [columns, rows]: [usize; 2],
        x: RangeInclusive<f32>,
        y: RangeInclusive<f32>,
        heights: impl IntoIterator<Item = f32>,
    ) -> Self {
        let first = Vec2::new(*x.start(), *y.start());
        let last = Vec2::new(*x.end(), *y.end());
        Self {
            grid: Grid { columns, rows, first, last },
            heights: column(heights),
            axis: Axis::Z,
            vertices: Vertices::default(),
            is_dynamic: false,
        }
    }

    /// The same, with heights that are a function of x and y.
    pub fn from_fn(
        size: [usize; 2],
        x: RangeInclusive<f32>,
        y: RangeInclusive<f32>,
        mut height: impl FnMut(f32, f32) -> f32,
    ) -> Self {
        let mut field = Self::new(size, x, y, []);
        if field.grid.check().is_ok() {
            field.heights = field.grid.map(|at| height(at.x, at.y));
        }
        field
    }

    /// Sets the axis that heights are along, which is Z by default. With Y, the grid's y runs along -Z.
    pub fn axis(self, axis: Axis) -> Self {
        Self { axis, ..self }
    }

    /// Adds another number for each point, in the order of the heights.
    pub fn scalar(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = f32>,
    ) -> Self {
        self.vertices.set_scalar(name.into(), column(values));
        self
    }

    /// Makes a [dynamic](Mesh::is_dynamic) mesh.
    pub fn dynamic(self) -> Self {
        Self { is_dynamic: true, ..self }
    }
}

impl IntoMesh for HeightField {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let Self { grid, heights, axis, mut vertices, is_dynamic } = self;
        grid.check()?;
        let count = heights.len();
        if count != grid.columns * grid.rows {
            let vertices = grid.columns * grid.rows;
            return Err(MeshError::AttributeLength {
                attribute: "heights".into(),
                count,
                vertices,
            });
        }
        let turn = |vector: Vec3| orient(axis, vector.as_dvec3()).as_vec3();
        let mut next_height = heights.iter().copied();
        vertices.positions = grid.map(|at| turn(at.extend(next_height.next().unwrap_or_default())));
        vertices.normals = grid.normals(&heights, turn);
        vertices.uvs = Grid { first: Vec2::Y, last: Vec2::X, ..grid }.map(|uv| uv);
        if vertices.custom.iter().all(|scalar| scalar.name != Self::HEIGHT) {
            vertices.set_scalar(Self::HEIGHT.into(), heights);
        }
        vertices.check_custom()?;

        let topology = Topology::Triangles;
        let mut indices = grid.indices();
        if let Some(gaps) = Gaps::fill(&mut vertices) {
            gaps.skip(topology, &mut indices, &mut vertices);
        }
        Ok(Mesh::new(Content {
            topology,
            vertices,
            indices,
            two_sided: true,
            is_dynamic,
            name: Some(CHECK.0.into()),
            metadata: None,
        }))
    }
}

impl Grid {
    fn check(&self) -> Result<(), MeshError> {
        let count = (self.columns as u64).saturating_mul(self.rows as u64);
        check_size(count, MAX_PRIMITIVE_VERTICES)?;
        CHECK.count("columns", self.columns as u32, 2)?;
        CHECK.count("rows", self.rows as u32, 2)?;
        CHECK.size("extent in x", self.last.x - self.first.x)?;
        CHECK.size("extent in y", self.last.y - self.first.y).map(drop)
    }

    /// The numbers of cells across and up.
    fn cells(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) - 1.0
    }

    /// A value for each point, row by row.
    fn map<T>(&self, mut value: impl FnMut(Vec2) -> T) -> Vec<T> {
        let place = |step: usize| {
            let share = step as f32 / self.cells();
            self.first * (1.0 - share) + self.last * share
        };
        let xs = Vec::from_iter((0..self.columns).map(|column| place(column).x));
        let mut values = Vec::with_capacity(self.columns * self.rows);
        for y in (0..self.rows).map(|row| place(row).y) {
            values.extend(xs.iter().map(|&x| value(Vec2::new(x, y))));
        }
        values
    }

    /// By central differences, or one-sided ones at the rim and beside holes.
    fn normals(&self, heights: &[f32], turn: impl Fn(Vec3) -> Vec3) -> Vec<Vec3> {
        let steps_per_unit = self.cells() / (self.last - self.first);
        let at = |index: usize| heights.get(index).copied().unwrap_or(f32::NAN);
        let mut normals = Vec::with_capacity(heights.len());
        for (row, own) in heights.chunks(self.columns).enumerate() {
            let beside = |column: usize| own.get(column).copied().unwrap_or(f32::NAN);
            normals.extend(own.iter().enumerate().map(|(column, &here)| {
                let index = row * self.columns + column;
                let across = rise(beside(column.wrapping_sub(1)), here, beside(column + 1));
                let up = rise(at(index.wrapping_sub(self.columns)), here, at(index + self.columns));
                let slope = Vec2::new(across, up) * steps_per_unit;
                turn((-slope).extend(1.0).normalize_or(Vec3::Z))
            }));
        }
        normals
    }

    fn indices(&self) -> Vec<u32> {
        let columns = self.columns as u32;
        let mut cells = Vec::with_capacity((self.columns - 1) * (self.rows - 1));
        let corners = [0, 1, columns + 1, 0, columns + 1, columns];
        for start in (0..self.rows as u32 - 1).map(|row| row * columns) {
            cells.extend((start..start + columns - 1).map(|cell| corners.map(|own| cell + own)));
        }
        cells.into_flattened()
    }
}

/// How far the surface rises in one step, by whichever neighbours there are.
#[inline]
fn rise(before: f32, here: f32, after: f32) -> f32 {
    let central = (after - before) / 2.0;
    if central.is_finite() {
        return central;
    }
    [after - here, here - before].into_iter().find(|rise| rise.is_finite()).unwrap_or(0.0)
}
