//! Occlusion culling: leaving out what this frame's own large, plain surfaces hide.
//!
//! Those *occluders* are drawn into a coarse depth buffer on the CPU, each only in the cells that it
//! wholly covers and at its furthest there. A box that is behind that in every cell changes no pixel.
//! Nor does one that is inside a convex occluder, which cells are too coarse to tell of a close fit.

mod buffer;
mod convex;
mod grid;
mod occluder;

use std::sync::{Arc, Weak};

use buffer::DepthBuffer;
use convex::{ConvexSolid, is_convex};
use foldhash::HashMap;
use grid::Grid;
use occluder::{Adjacency, Rasterizer};
use pleach_math::{Aabb, Vec3};
use pleach_mesh::Mesh;

use crate::{Batch, DrawList, Instance};

/// With fewer triangles than this to save, the buffer would cost more than it could gain.
const FEWEST_AT_STAKE: usize = 500_000;
/// A mesh with fewer is drawn in about the time that its test would take.
const FEWEST_TO_TEST: usize = 64;
/// An occluder's box covers this many cells, and the next for each of its triangles.
const LEAST_CELLS: usize = 64;
const CELLS_A_TRIANGLE: usize = 2;
/// The occluders' boxes may cover the picture this many times. The largest come first.
const MOST_OVERDRAW: usize = 6;
const MOST_CONVEX_SOLIDS: usize = 256;

/// One view's occluders, and the memory that it works in.
#[derive(Default)]
pub(crate) struct Occlusion {
    /// There is none if the last list had no use for it.
    grid: Option<Grid>,
    buffer: DepthBuffer,
    rasterizer: Rasterizer,
    candidates: Vec<Candidate>,
    solids: Vec<ConvexSolid>,
    /// By address, which the `Weak` keeps from being used again.
    shapes: HashMap<usize, Shape>,
}

/// What has been learnt of an occluder's mesh.
struct Shape {
    mesh: Weak<Mesh>,
    adjacency: Adjacency,
    is_convex: bool,
}

struct Candidate {
    cells: usize,
    batch: usize,
    instance: usize,
}

impl Occlusion {
    /// Draws the list's occluders, and takes from its batches the instances that they hide.
    pub(crate) fn cull(&mut self, list: &mut DrawList) {
        self.forget();
        self.shapes.retain(|_, shape| shape.mesh.strong_count() > 0);
        let at_stake = |batch: &Batch| batch.mesh.triangle_count() * batch.instances.len();
        let tested = list.batches.iter().filter(|batch| may_be_hidden(batch));
        if tested.map(at_stake).sum::<usize>() < FEWEST_AT_STAKE {
            return;
        }
        let grid = Grid::new(list);
        self.find_occluders(list, &grid);
        if !self.candidates.is_empty() {
            self.draw_occluders(list, &grid);
            self.grid = Some(grid);
            self.remove_hidden(list);
        }
    }

    /// Whether the last list's occluders hide a box, in an instance's space, that holds so many triangles.
    pub(crate) fn hides(
        &self,
        instance: &Instance,
        [min, max]: [Vec3; 2],
        triangles: usize,
    ) -> bool {
        let Some(grid) = &self.grid else { return false };
        let seen = grid.see_box(instance, min, max);
        // A large box with little in it is quicker to draw than to test.
        let is_worth_testing = seen.cells().area() <= LEAST_CELLS + 8 * triangles;
        (is_worth_testing && self.buffer.hides(&seen))
            || (self.buffer.covers_middle(&seen) && self.encloses(instance, min, max))
    }

    fn encloses(&self, instance: &Instance, min: Vec3, max: Vec3) -> bool {
        let transform = instance.transform();
        let corners =
            Aabb { min: min.into(), max: max.into() }.corners().map(|at| transform.point(at));
        let bounds = corners.into_iter().collect();
        self.solids.iter().any(|solid| solid.holds(&corners, &bounds))
    }

    pub(crate) fn forget(&mut self) {
        self.grid = None;
    }

    pub(crate) fn has_occluders(&self) -> bool {
        self.grid.is_some()
    }

    fn find_occluders(&mut self, list: &DrawList, grid: &Grid) {
        self.candidates.clear();
        for (index, batch) in list.batches.iter().enumerate().filter(|(_, it)| may_occlude(it)) {
            for instance in batch.instances.clone() {
                let mesh = list.mesh_of(batch, instance);
                let least = LEAST_CELLS.max(CELLS_A_TRIANGLE * mesh.triangle_count());
                let [min, max] = corners(mesh);
                let placed = &list.instances[instance];
                if grid.most_cells(placed, min, max) >= least as f32 {
                    let cells = grid.see_box(placed, min, max).cells().area();
                    let candidate = Candidate { cells, batch: index, instance };
                    self.candidates.extend((cells >= least).then_some(candidate));
                }
            }
        }
        self.candidates.sort_unstable_by_key(|it| (std::cmp::Reverse(it.cells), it.instance));
    }

    fn draw_occluders(&mut self, list: &DrawList, grid: &Grid) {
        self.buffer.clear(grid.size);
        self.solids.clear();
        let mut room = MOST_OVERDRAW * grid.size.element_product() as usize;
        for &Candidate { cells, batch, instance } in &self.candidates {
            let Some(less) = room.checked_sub(cells) else { continue };
            room = less;
            let batch = &list.batches[batch];
            let mesh = list.mesh_of(batch, instance);
            let instance = &list.instances[instance];
            let shape = self.shapes.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| Shape {
                mesh: Arc::downgrade(mesh),
                adjacency: Adjacency::new(mesh),
                is_convex: is_convex(mesh),
            });
            self.rasterizer.draw(batch, mesh, instance, &shape.adjacency, grid, &mut self.buffer);
            let has_room = self.solids.len() < MOST_CONVEX_SOLIDS;
            if shape.is_convex && has_room && self.rasterizer.is_past_near_plane(grid) {
                self.solids.push(ConvexSolid::new(mesh, &instance.transform()));
            }
        }
    }

    /// The rest keep their order, at the start of their batch's range.
    fn remove_hidden(&self, list: &mut DrawList) {
        let DrawList { batches, instances, paths, .. } = list;
        for batch in batches.iter_mut().filter(|batch| may_be_hidden(batch)) {
            let corners = corners(&batch.mesh);
            let mut end = batch.instances.start;
            for index in batch.instances.clone() {
                if !self.hides(&instances[index], corners, batch.mesh.triangle_count()) {
                    instances.swap(end, index);
                    paths.swap(end, index);
                    end += 1;
                }
            }
            batch.instances.end = end;
        }
        batches.retain(|batch| !batch.instances.is_empty());
    }
}

fn corners(mesh: &Mesh) -> [Vec3; 2] {
    let bounds = mesh.bounds();
    [bounds.min.as_vec3(), bounds.max.as_vec3()]
}

/// A part that is hidden may still bound a cap that is not.
fn may_be_hidden(batch: &Batch) -> bool {
    batch.mesh.triangle_count() >= FEWEST_TO_TEST && batch.is_rigid() && !batch.state.composite
}

fn may_occlude(batch: &Batch) -> bool {
    batch.mesh.triangle_count() > 0 && batch.is_rigid() && batch.is_unbroken()
}
