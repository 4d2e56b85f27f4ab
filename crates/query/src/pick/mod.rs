//! Picking: what a ray or a pixel hits.

mod beam;
mod cast;
mod cut_out;
mod edges;
mod rectangle;
mod request;
mod snap;

use std::cell::LazyCell;

use beam::Beam;
use cast::{Cast, Found, Sample};
use pleach_graph::{AlphaMode, Fill, Layers, MAX_SECTIONS, Occurrence, Surface, View, ViewState};
use pleach_math::{HalfSpace, Transform};
use pleach_mesh::{Mesh, Topology};
pub use rectangle::Coverage;
use request::Aim;
pub use request::{Element, Hit, Pick};
use smallvec::SmallVec;
pub use snap::{Feature, Snap};

use crate::Queries;
use crate::bvh::{Boxes, test_boxes};
use crate::crossing::{Solid, entries};
use crate::shape::{Body, Shapes};

/// Which paths are searched together.
type Stage = fn(Occurrence<'_>) -> bool;

impl Queries {
    /// The nearest hit of a ray, or the hit on what a pixel shows.
    pub fn pick<'a>(&mut self, view: View<'_>, pick: impl Into<Pick<'a>>) -> Option<Hit> {
        let pick = pick.into();
        pick.stages(view).iter().find_map(|&stage| {
            let mut nearest = None;
            self.hits(view, &pick, stage, &mut |hit, limit| {
                nearest = Some(hit);
                *limit = hit.distance;
            });
            nearest
        })
    }

    /// The nearest hit on each path that a ray or a pixel meets, from front to back.
    pub fn pick_all<'a>(&mut self, view: View<'_>, pick: impl Into<Pick<'a>>) -> Vec<Hit> {
        let pick = pick.into();
        let mut hits = Vec::new();
        for &stage in pick.stages(view) {
            let start = hits.len();
            self.hits(view, &pick, stage, &mut |hit, _| hits.push(hit));
            hits[start..].sort_unstable_by(|a, b| {
                a.distance.total_cmp(&b.distance).then(a.path.cmp(&b.path))
            });
        }
        hits
    }

    fn hits(
        &mut self,
        view: View<'_>,
        pick: &Pick<'_>,
        stage: Stage,
        found: &mut dyn FnMut(Hit, &mut f64),
    ) {
        self.catch_up(view);
        let Some(beam) = Beam::new(pick) else { return };
        let reach = match pick.aim {
            Aim::Ray(_) => pick.tolerance,
            Aim::Pixel(..) => (self.widest_line.get_or_insert_with(|| view.widest_line()))
                .map_or(0.0, |width| pick.reach(width)),
        };
        let costs = |boxes: &Boxes| beam.entries(boxes, reach);
        self.index.search(view, pick.state(), costs, &mut { beam.end }, |at, limit| {
            if stage(at)
                && let Some(hit) = pick.hit(&beam, at, &mut self.shapes, *limit)
            {
                found(hit, limit);
            }
        });
    }
}

impl Pick<'_> {
    /// A hit in one stage comes before any in the next.
    fn stages(&self, view: View<'_>) -> &'static [Stage] {
        if self.state().is_none() || !view.has_layers() {
            return &[|_| true];
        }
        &[|at| at.is_on_screen(), |at| at.is_on_top() && !at.is_on_screen(), |at| !at.is_on_top()]
    }

    fn state(&self) -> Option<&ViewState> {
        match self.aim {
            Aim::Ray(_) => None,
            Aim::Pixel(state, _) => Some(state),
        }
    }

    /// How far from the middle of a line of some width a pixel may be.
    fn reach(&self, line_width: f32) -> f64 {
        self.tolerance + f64::from(line_width) / 2.0
    }

    /// From a path's posed vertices to the world, and whether their fronts run clockwise there,
    /// unless this pick cannot see the path.
    fn world_and_winding(&self, at: Occurrence<'_>) -> Option<(Transform, bool)> {
        let posed = at.posed_world();
        let world = match self.state() {
            None => at.is_tangible().then_some(posed)?,
            Some(state) => drawn_world(state, at)?,
        };
        let is_inside_out = at.is_deformed() && at.is_mirrored() != posed.is_mirrored();
        Some((world, world.is_mirrored() != is_inside_out))
    }

    /// The nearest hit on one path's own content.
    fn hit(
        &self,
        beam: &Beam,
        at: Occurrence<'_>,
        shapes: &mut Shapes,
        mut limit: f64,
    ) -> Option<Hit> {
        let (world, is_mirrored) = self.world_and_winding(at)?;
        let is_left_out = self.layers != Layers::ALL && !at.layers().intersects(self.layers);
        if is_left_out || self.filter.is_some_and(|filter| !filter(at)) {
            return None;
        }
        let sections: SmallVec<[HalfSpace; MAX_SECTIONS]> =
            at.sections().map(|plane| beam.plane_to_beam(&plane)).collect();
        let target = Target { at, world, is_mirrored, sections: &sections };
        if at.instances().is_some() {
            return self.hit_instances(beam, target, shapes, limit);
        }
        let placement = beam.mesh_to_beam(&world);
        let mut bodies = Vec::new();
        let mut composite_parts = Vec::new();
        if !sections.is_empty() {
            for (part, mesh) in at.composite_parts() {
                bodies.push(Body { mesh, shape: shapes.get(at, part, mesh), placement });
                composite_parts.push(part);
            }
        }
        let mut surfaces = at.parts();
        let mut nearest = None;
        for (part, mesh) in at.meshes().enumerate() {
            let surface = self.state().and_then(|_| surfaces.next()).map(|(_, surface)| surface);
            let Some(rules) = self.rules(surface, mesh, is_mirrored) else { continue };
            let body = &Body { mesh, shape: shapes.get(at, part, mesh), placement };
            // The first of them has the cap.
            let composite = composite_parts.binary_search(&part).ok();
            let composite = composite.map(|nth| Solid(if nth == 0 { &bodies } else { &[] }));
            nearest = target.cast(beam, part, body, composite, rules, &mut limit).or(nearest);
        }
        nearest
    }

    /// The nearest hit on a path's instances. Their boxes are scanned, as they seldom keep still for
    /// long enough to repay a BVH.
    #[inline(never)]
    fn hit_instances(
        &self,
        beam: &Beam,
        node: Target<'_>,
        shapes: &mut Shapes,
        mut limit: f64,
    ) -> Option<Hit> {
        let (instances, mesh) = node.at.instances()?;
        let rules = self.rules(self.state().map(|_| node.at.surface()), mesh, node.is_mirrored)?;
        let reach = if mesh.topology() == Topology::Triangles { 0.0 } else { rules.tolerance };
        let to_beam = beam.mesh_to_beam(&node.world);
        let costs = |boxes: &Boxes| {
            entries(&boxes.transformed(&to_beam), beam.start, |away| beam.radii(reach, away))
        };
        let mut crossed = Vec::new();
        test_boxes(instances.boxes(), costs, |cost, index| crossed.push((cost, index)));
        crossed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest = None;
        for (cost, index) in crossed {
            if cost > limit {
                break;
            }
            let target = Target { world: node.world * instances.transform(index)?, ..node };
            let placement = beam.mesh_to_beam(&target.world);
            let body = &Body { mesh, shape: shapes.get(node.at, 0, mesh), placement };
            let hit = target.cast(beam, 0, body, None, rules, &mut limit);
            nearest = hit.map(|hit| Hit { instance: Some(index), ..hit }).or(nearest);
        }
        nearest
    }

    /// How it meets a mesh, unless it passes through. Only a pixel heeds how the mesh looks.
    #[inline(always)]
    fn rules(&self, surface: Option<Surface<'_>>, mesh: &Mesh, is_mirrored: bool) -> Option<Rules> {
        let Some(surface) = surface else {
            return Some(Rules { culls: None, tolerance: self.tolerance });
        };
        if !takes_picks(&surface) {
            return None;
        }
        let is_two_sided = mesh.is_two_sided() || surface.material.two_sided;
        let culls = (!is_two_sided && surface.fill != Fill::Wireframe).then_some(is_mirrored);
        Some(Rules { culls, tolerance: self.reach(surface.material.line_width) })
    }
}

/// As a [`Cast`] has them.
#[derive(Clone, Copy)]
struct Rules {
    culls: Option<bool>,
    tolerance: f64,
}

/// A path's meshes, or one of its instances, as a pick sees it.
#[derive(Clone, Copy)]
struct Target<'a> {
    at: Occurrence<'a>,
    world: Transform,
    /// Whether the fronts of its triangles run clockwise in the world.
    is_mirrored: bool,
    /// In the beam's space.
    sections: &'a [HalfSpace],
}

impl Target<'_> {
    /// The nearest hit on one part that is no further than the limit, which becomes its distance.
    #[inline(always)]
    fn cast(
        &self,
        beam: &Beam,
        part: usize,
        body: &Body<'_>,
        composite: Option<Solid<'_>>,
        Rules { culls, tolerance }: Rules,
        limit: &mut f64,
    ) -> Option<Hit> {
        let Self { at, world, is_mirrored, sections } = *self;
        // A ray has no other use for the surface, so it is found only at a crossing.
        let surface =
            LazyCell::new(|| at.parts().nth(part).map_or_else(|| at.surface(), |it| it.1));
        let is_hole = &|triangle, weights| cut_out::is_hole(&surface, body.mesh, triangle, weights);
        let cast = Cast { is_hole, beam, body, composite, sections, culls, tolerance };
        let (element, point, normal, uv) = match cast.nearest(limit)? {
            Found::Cap(plane) => {
                (Element::Cap, beam.ray.at(*limit), -at.sections().nth(plane)?.normal, None)
            }
            Found::Element(element, weights) => {
                let Sample { element, point, normal, uv } = Sample::new(body, element, weights);
                let outward = if world.is_mirrored() == is_mirrored { normal } else { -normal };
                let normal = world.normal(outward).normalize_or(-beam.ray.direction);
                (element, world.point(point), normal, uv)
            }
        };
        let distance = *limit;
        Some(Hit { path: at.id(), distance, point, normal, part, instance: None, element, uv })
    }
}

/// From a path's posed vertices to the world as a view draws them, unless it does not.
fn drawn_world(state: &ViewState, at: Occurrence<'_>) -> Option<Transform> {
    let posed = at.posed_world();
    // They differ for a skin on a flattened node, which no billboard turns.
    state.as_drawn(at).map(|drawn| if posed == at.world() { drawn } else { posed })
}

/// A glow hides nothing, so it must not take clicks from what shows through it.
fn takes_picks(surface: &Surface<'_>) -> bool {
    surface.opacity != 0.0 && surface.material.alpha != AlphaMode::Add
}
