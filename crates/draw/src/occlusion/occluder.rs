//! Drawing an occluder in the cells that it wholly covers.
//!
//! No single triangle covers a cell that a diagonal crosses, so triangles are drawn in *sheets*: sets
//! that are joined by their edges and face the same way. A sheet covers a cell if it covers the cell's
//! middle, and its border does not pass through.

use std::ops::Range;

use foldhash::HashMap;
use pleach_mesh::Mesh;

use super::buffer::DepthBuffer;
use super::grid::{Cells, Grid, Linear, Point, Triangle};
use crate::{Batch, Instance};

/// For each triangle of a mesh, its neighbour opposite each corner.
pub(super) struct Adjacency(Vec<[Option<u32>; 3]>);

impl Adjacency {
    pub(super) fn new(mesh: &Mesh) -> Self {
        let welded = mesh.welded();
        let triangles = mesh.indices().as_chunks::<3>().0;
        let mut neighbours = vec![[None; 3]; triangles.len()];
        let mut unpaired = HashMap::default();
        for (own, triangle) in (0..).zip(triangles) {
            for corner in 0..3 {
                let [from, to] = [1, 2].map(|step| welded[triangle[(corner + step) % 3] as usize]);
                match unpaired.remove(&(to, from)) {
                    Some((other, its_corner)) => {
                        neighbours[own as usize][corner] = Some(other);
                        neighbours[other as usize][its_corner] = Some(own);
                    }
                    None => _ = unpaired.insert((from, to), (own, corner)),
                }
            }
        }
        Self(neighbours)
    }
}

/// What one sheet has done to a cell so far.
#[derive(Clone, Copy)]
struct Cell {
    /// The least nearness of the triangles that touch it, or minus infinity if the border does.
    nearness: f32,
    has_middle_covered: bool,
}

const UNTOUCHED: Cell = Cell { nearness: f32::INFINITY, has_middle_covered: false };

/// Working space.
#[derive(Default)]
pub(super) struct Rasterizer {
    points: Vec<Point>,
    /// Those that are drawn.
    triangles: Vec<Option<Triangle>>,
    is_taken: Vec<bool>,
    waiting: Vec<u32>,
    /// All are untouched between sheets.
    cells: Vec<Cell>,
    /// The runs of cells that the sheet has touched.
    touched: Vec<Range<usize>>,
}

impl Rasterizer {
    pub(super) fn draw(
        &mut self,
        batch: &Batch,
        mesh: &Mesh,
        instance: &Instance,
        adjacency: &Adjacency,
        grid: &Grid,
        buffer: &mut DepthBuffer,
    ) {
        self.project(batch, mesh, instance, grid);
        self.cells.resize(grid.size.element_product() as usize, UNTOUCHED);
        self.is_taken.clear();
        self.is_taken.extend(self.triangles.iter().map(Option::is_none));
        for first in 0..self.triangles.len() {
            if !std::mem::replace(&mut self.is_taken[first], true) {
                self.draw_sheet(first as u32, mesh, adjacency, grid);
                self.merge_sheet(buffer);
            }
        }
    }

    /// Whether all of the last occluder is.
    pub(super) fn is_past_near_plane(&self, grid: &Grid) -> bool {
        self.points.iter().all(|point| point.w > 0.0 && point.z < grid.nearest * point.w)
    }

    fn project(&mut self, batch: &Batch, mesh: &Mesh, instance: &Instance, grid: &Grid) {
        let matrix = grid.matrix(instance);
        self.points.clear();
        self.points.extend(mesh.positions().iter().map(|at| matrix * at.as_dvec3().extend(1.0)));
        // The back of a solid adds nothing to its front.
        let needs_backs =
            batch.is_two_sided() && !(mesh.is_closed() && self.is_past_near_plane(grid));
        let is_drawn =
            |it: &Triangle| needs_backs || it.is_counter_clockwise != batch.state.mirrored;
        let triangle = |corners: &[u32; 3]| {
            Triangle::new(corners.map(|vertex| self.points[vertex as usize])).filter(is_drawn)
        };
        self.triangles.clear();
        self.triangles.extend(mesh.indices().as_chunks().0.iter().map(triangle));
    }

    /// A flood fill from the triangle `first`.
    fn draw_sheet(&mut self, first: u32, mesh: &Mesh, adjacency: &Adjacency, grid: &Grid) {
        self.waiting.push(first);
        while let Some(index) = self.waiting.pop().map(|index| index as usize) {
            let Some(triangle) = &self.triangles[index] else { continue };
            let is_alike = |other: &u32| {
                let other = self.triangles[*other as usize].as_ref();
                other.is_some_and(|it| it.is_counter_clockwise == triangle.is_counter_clockwise)
            };
            let neighbours = adjacency.0[index].map(|other| other.filter(is_alike));
            for other in neighbours.into_iter().flatten() {
                if !std::mem::replace(&mut self.is_taken[other as usize], true) {
                    self.waiting.push(other);
                }
            }
            let corners = mesh.indices().as_chunks::<3>().0[index];
            let around = grid.cells_around(&corners.map(|vertex| self.points[vertex as usize]));
            let is_border = neighbours.map(|other| other.is_none());
            for row in around.rows.clone() {
                let columns = columns_touched(triangle, &around, row);
                let start = row * grid.size.x as usize;
                let run = start + columns.start..start + columns.end;
                for (cell, column) in self.cells[run.clone()].iter_mut().zip(columns) {
                    cell.touch(triangle, is_border, [column, row], grid.nearest);
                }
                self.touched.push(run);
            }
        }
    }

    fn merge_sheet(&mut self, buffer: &mut DepthBuffer) {
        for index in self.touched.drain(..).flatten() {
            let cell = std::mem::replace(&mut self.cells[index], UNTOUCHED);
            if cell.has_middle_covered {
                buffer.cover(index, cell.nearness);
            }
        }
    }
}

impl Cell {
    #[inline]
    fn touch(
        &mut self,
        triangle: &Triangle,
        is_border: [bool; 3],
        [column, row]: [usize; 2],
        near_plane: f64,
    ) {
        let Triangle { sides, nearness, .. } = triangle;
        let insides = sides.map(|side| side.at(column, row));
        let is_crossed = |side: usize| is_border[side] & (insides[side] <= sides[side].spread());
        let middle = nearness.at(column, row);
        let is_clipped = middle + nearness.spread() >= near_plane;
        let is_broken = is_crossed(0) | is_crossed(1) | is_crossed(2) | is_clipped;
        let furthest =
            if is_broken { f32::NEG_INFINITY } else { (middle - nearness.spread()) as f32 };
        self.nearness = self.nearness.min(furthest);
        self.has_middle_covered |= insides[0].min(insides[1]).min(insides[2]) >= 0.0;
    }
}

/// The cells of a row that are not wholly outside any side.
fn columns_touched(triangle: &Triangle, around: &Cells, row: usize) -> Range<usize> {
    let mut first = around.columns.start as f64;
    let mut last = around.columns.end as f64 - 1.0;
    for side @ Linear(factors) in triangle.sides {
        let at_first_column = side.at(0, row) + side.spread();
        let crossing = -at_first_column / factors.x;
        if factors.x > 0.0 {
            first = first.max(crossing.ceil());
        } else if factors.x < 0.0 {
            last = last.min(crossing.floor());
        } else if at_first_column < 0.0 {
            return 0..0;
        }
    }
    if first > last { 0..0 } else { first as usize..last as usize + 1 }
}
