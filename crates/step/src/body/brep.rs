//! Meshing the faces of a boundary representation. Each edge is cut once, for all that meet there.

use foldhash::{HashMap, HashSet};
use pleach_math::{Aabb, Color, DVec3};
use rayon::prelude::*;

use super::edge::Edge;
use super::faces::{self, Face, Loop, Use};
use super::{Meshed, Mesher, Source};
use crate::error::{Error, Result};
use crate::exchange::Entity;
use crate::face::{Boundary, Patch};
use crate::geometry::{Surface, Tolerance, Units, read_surface};
use crate::options::Budget;

/// How many times edges that cross each other are cut more finely.
const MOST_RETRIES: usize = 4;

struct Shells<'a> {
    edges: HashMap<u64, Shared>,
    units: Units,
    tolerance: Tolerance,
    budget: &'a Budget,
}

/// An edge, and what its faces share of it.
struct Shared {
    edge: Result<Edge>,
    polyline: Vec<DVec3>,
    /// How many more faces follow it forward than backward.
    imbalance: i32,
}

pub(super) fn mesh(
    mesher: &Mesher,
    source: &Source,
    color: Option<Color>,
    tolerance: Tolerance,
) -> Result<Vec<Meshed>> {
    let uses = faces::collect(source.item, color, mesher.styles);
    mesher.budget.spend(uses.len())?;
    let faces = uses.iter().flat_map(|used| &used.face);
    let edges = read_edges(&uses);
    let landmarks = edges.values().flat_map(|shared| &shared.edge).flat_map(Edge::landmarks);
    let corners = faces.flat_map(|face| &face.loops).flat_map(|own| match own {
        Loop::Polygon(corners) => &corners[..],
        Loop::Edges(_) => &[],
    });
    let size = Aabb::from_iter(landmarks.chain(corners.copied())).size().length();
    let mut shells = Shells {
        edges,
        units: source.units,
        tolerance: tolerance.for_size(size),
        budget: &mesher.budget,
    };

    shells.cut_edges(|_| true, shells.tolerance)?;
    let mut patches: Vec<_> = uses.par_iter().map(|used| shells.patch(used)).collect();
    let mut finer = shells.tolerance;
    for _ in 0..MOST_RETRIES {
        let crossing = HashSet::from_iter(
            patches.iter().flatten().flat_map(|patch| &patch.crossing_edges).copied(),
        );
        if crossing.is_empty() {
            break;
        }
        finer = finer.halved();
        shells.cut_edges(|id| crossing.contains(&id), finer)?;
        let is_stale = |used: &Use| {
            used.face.iter().flat_map(Face::edges).any(|(edge, _)| crossing.contains(&edge.id))
        };
        let stale = patches.par_iter_mut().zip(&uses).filter(|(_, used)| is_stale(used));
        stale.for_each(|(patch, used)| *patch = shells.patch(used));
    }
    Ok(uses
        .iter()
        .zip(patches)
        .map(|(used, patch)| Meshed { shell: used.shell, id: used.id, color: used.color, patch })
        .collect())
}

fn read_edges(uses: &[Use]) -> HashMap<u64, Shared> {
    let mut edges = HashMap::<u64, (Entity, i32)>::default();
    for used in uses {
        for (edge, is_forward) in used.face.iter().flat_map(Face::edges) {
            edges.entry(edge.id).or_insert((edge, 0)).1 +=
                if is_forward != used.is_flipped { 1 } else { -1 };
        }
    }
    let read = |(id, (entity, imbalance))| {
        (id, Shared { edge: Edge::read(entity), polyline: Vec::new(), imbalance })
    };
    edges.into_par_iter().map(read).collect()
}

impl Shells<'_> {
    fn cut_edges(
        &mut self,
        is_wanted: impl Fn(u64) -> bool + Sync,
        tolerance: Tolerance,
    ) -> Result<()> {
        self.edges.par_iter_mut().filter(|(id, _)| is_wanted(**id)).try_for_each(|(_, shared)| {
            shared.polyline =
                shared.edge.as_ref().map(|edge| edge.polyline(tolerance)).unwrap_or_default();
            self.budget.spend(shared.polyline.len() / 2)
        })
    }

    fn patch(&self, used: &Use) -> Result<Patch> {
        let face = used.face.as_ref().map_err(Error::clone)?;
        let boundary = self.boundary(face)?;
        let (surface, is_reversed) = match (face.surface.is_set(), face.loops.first()) {
            (false, Some(Loop::Polygon(corners))) => (Surface::through(corners), false),
            _ => {
                read_surface(face.surface.entity()?, self.units, &boundary.points, &boundary.seam)?
            }
        };
        let mut patch = Patch::new(
            &surface,
            is_reversed != face.is_reversed,
            boundary,
            self.tolerance,
            self.budget,
        )?;
        if used.is_flipped {
            patch.flip();
        }
        Ok(patch)
    }

    fn boundary(&self, face: &Face) -> Result<Boundary> {
        let mut uses = HashMap::<u64, usize>::default();
        face.edges().for_each(|(edge, _)| *uses.entry(edge.id).or_default() += 1);
        let mut boundary = Boundary::default();
        let mut agreement = 0;
        for own in &face.loops {
            let edges = match own {
                Loop::Edges(edges) => &edges[..],
                Loop::Polygon(corners) => {
                    boundary.add_polyline(corners.iter().copied(), None);
                    agreement += 1;
                    &[]
                }
            };
            for &(Entity { id, .. }, is_forward) in edges {
                let Shared { edge, polyline, imbalance } = &self.edges[&id];
                edge.as_ref().map_err(Error::clone)?;
                match (uses[&id], is_forward) {
                    (2.., _) => boundary.seam.extend(polyline),
                    (_, true) => boundary.add_polyline(polyline.iter().copied(), Some(id)),
                    (_, false) => boundary.add_polyline(polyline.iter().rev().copied(), Some(id)),
                }
                agreement += i32::from(uses[&id] == 1) * if *imbalance == 0 { 1 } else { -1 };
            }
            boundary.close_loop();
        }
        boundary.is_sewn = agreement > 0;
        boundary.has_outer_bound = face.has_outer_bound;
        Ok(boundary)
    }
}
