//! Meshing one face, in the plane of its surface's two parameters.
//!
//! The boundary is [traced](trace) onto that plane and laid on a [chart], a grid whose cells are as
//! large as the tolerance allows. The file's seams are dropped. Where the face wraps around, the chart
//! is cut open at a place of its own, and the boundary is [clipped](clip) there, so a face is meshed
//! alike whichever program wrote it. A constrained Delaunay [triangulation] of the boundary and the
//! grid is then [refined](refine). The boundary gains no point, so neighbouring faces meet exactly.

mod boundary;
mod chart;
mod clip;
mod cracks;
mod extent;
mod grid;
mod refine;
mod trace;
mod triangulation;

pub(crate) use boundary::Boundary;
use chart::{Chart, Ruler};
use pleach_math::{DVec3, Vec3};
use triangulation::Triangulation;

use crate::error::Result;
use crate::geometry::{Surface, Tolerance};
use crate::options::Budget;

/// The mesh of one face.
#[derive(Default)]
pub(crate) struct Patch {
    pub positions: Vec<DVec3>,
    /// One for each position, or none.
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The edges that cross others, as they may if they are cut too coarsely.
    pub crossing_edges: Vec<u64>,
}

impl Patch {
    /// `is_reversed` says that the face's front is the surface's back.
    pub(crate) fn new(
        surface: &Surface,
        mut is_reversed: bool,
        boundary: Boundary,
        tolerance: Tolerance,
        budget: &Budget,
    ) -> Result<Self> {
        budget.spend(1)?;
        let mut trace = trace::trace(surface, &boundary, is_reversed, tolerance);
        let chart = Chart::new(surface, &trace, &boundary, tolerance)?;
        budget.spend(chart.rulers.iter().map(Ruler::cells).sum())?;
        trace.join_at_poles(&chart);
        let pieces = clip::clip(&trace.strokes, &chart);
        let mut triangulation = Triangulation::new(&chart, boundary.points, &pieces, budget)?;
        grid::add_frame(&mut triangulation, &trace, &pieces)?;
        let backward = triangulation.find_inside(&pieces, boundary.bounds);
        if !surface.is_plane() {
            grid::fill(&mut triangulation, &pieces)?;
            refine::refine(&mut triangulation)?;
        }
        let outline = boundary.segments.iter().map(|segment| {
            let [from, to] = segment.ends;
            if is_reversed != backward[segment.bound] { [to, from] } else { [from, to] }
        });
        let mut patch = cracks::close(&triangulation, outline)?;
        // Loops that agree with their neighbours are better evidence than the face's own flag.
        is_reversed ^= boundary.is_sewn && backward.iter().all(|&is_backward| is_backward);
        if is_reversed {
            patch.flip();
        }
        Ok(patch)
    }

    pub(crate) fn flip(&mut self) {
        self.normals.iter_mut().for_each(|normal| *normal = -*normal);
        self.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
}
