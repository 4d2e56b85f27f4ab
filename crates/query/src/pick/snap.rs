//! Snapping a pick to a corner or an edge, and measuring between what has been snapped to.

use std::f64::consts::TAU;

use pleach_graph::{Occurrence, PathId, View, ViewState};
use pleach_math::{Angle, DVec2, DVec3, Transform, deg, pixel_to_ndc, rad};
use pleach_mesh::Topology;

use super::edges::{Edges, Segment};
use super::rectangle::{Rectangle, in_mesh_space};
use super::request::Aim;
use super::{Element, Pick, drawn_world, takes_picks};
use crate::Queries;
use crate::shape::{Body, Piece, pieces, seen_from, vertices};

/// How many picks round the pixel look for the meshes that are beside it.
const PROBES: u8 = 12;
/// With more of a path's elements than this within reach, nobody could aim at one of its edges.
const MOST_ELEMENTS: usize = 20_000;
/// How many corners, and then edges, are tried for one that is not hidden.
const MOST_TRIES: usize = 32;
/// Things that are at less of an angle are parallel.
const PARALLEL: Angle = deg(0.05);

/// A point of a mesh, and what it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// The path to the node that holds the mesh.
    pub path: PathId,
    /// In world space.
    pub point: DVec3,
    /// What the point is on.
    pub feature: Feature,
}

/// What a pick has snapped to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// Where edges end, branch or bend, or a point of a cloud.
    Corner,
    /// A crease, a rim, a border between the faces of a CAD model, the outline of a section, or a
    /// line. The unit vector runs along it.
    Edge(DVec3),
    /// Anywhere else on a surface, with its unit normal.
    Face(DVec3),
}

impl Queries {
    /// The nearest corner that shows within `radius` logical pixels of a pick, or else the nearest
    /// point of an edge, or else the point that it hits. A ray has only the last.
    pub fn snap(&mut self, view: View<'_>, pick: Pick<'_>, radius: f64) -> Option<Snap> {
        let near = match pick.aim {
            Aim::Pixel(state, pixel) => {
                let radius = radius * f64::from(state.pixel_scale());
                Search { view, pick, state, pixel, radius }.run(self)
            }
            Aim::Ray(_) => None,
        };
        near.or_else(|| {
            let hit = self.pick(view, pick)?;
            let feature = match hit.element {
                Element::Line(_) | Element::Point(_) => Feature::Corner,
                _ => Feature::Face(hit.normal),
            };
            Some(Snap { path: hit.path, point: hit.point, feature })
        })
    }
}

/// A search for corners and edges. Its pixels are physical.
struct Search<'a> {
    view: View<'a>,
    pick: Pick<'a>,
    state: &'a ViewState,
    pixel: DVec2,
    radius: f64,
}

impl Search<'_> {
    fn run(&self, queries: &mut Queries) -> Option<Snap> {
        let reach = [self.pixel - self.radius, self.pixel + self.radius];
        let rectangle = Rectangle::new(self.state, reach)?;
        let mut corners = Vec::new();
        let mut edges = Vec::new();
        for path in self.paths_nearby(queries) {
            let at = self.view.occurrence(path).ok()?;
            let (segments, points) = self.features(queries, at, &rectangle).unwrap_or_default();
            let snap = |point, feature| Snap { path, point: rectangle.eye + point, feature };
            corners.extend(points.into_iter().map(|point| snap(point, Feature::Corner)));
            edges.extend(segments.into_iter().map(|segment @ [from, to]| {
                snap(self.nearest_on(segment), Feature::Edge((to - from).normalize()))
            }));
        }
        self.nearest_shown(queries, corners).or_else(|| self.nearest_shown(queries, edges))
    }

    fn paths_nearby(&self, queries: &mut Queries) -> Vec<PathId> {
        let turns = (0..PROBES).map(|probe| TAU * f64::from(probe) / f64::from(PROBES));
        // A wider ring finds the tip of something that only just reaches in.
        let ring = turns.map(|turn| self.pixel + DVec2::from_angle(turn) * 1.5 * self.radius);
        let hits =
            ring.chain([self.pixel]).filter_map(|at| queries.pick(self.view, self.aimed(at)));
        let mut paths = Vec::from_iter(hits.map(|hit| hit.path));
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// A path's edges and corners, relative to the eye. They are right inside the rectangle, since all
    /// the triangles round a point there reach into it.
    fn features(
        &self,
        queries: &mut Queries,
        at: Occurrence<'_>,
        rectangle: &Rectangle,
    ) -> Option<(Vec<Segment>, Vec<DVec3>)> {
        let placement = seen_from(rectangle.eye, &drawn_world(self.state, at)?);
        let sections = rectangle.sections(at);
        let mut edges = Edges::new(at.surface().style.edges.crease, &sections);
        let mut count = 0;
        for Piece { part, mesh, surface, placement } in pieces(at, placement) {
            let planes = in_mesh_space(rectangle.planes.iter().chain(&sections), &placement);
            let body = Body { mesh, shape: queries.shapes.get(at, part, mesh), placement };
            let faces = mesh.face_numbers();
            let add = |element| {
                let corners = body.corners(element);
                if mesh.topology() == Topology::Triangles {
                    edges.add_triangle(corners, faces.get(vertices(mesh, element)[0]).copied());
                } else {
                    edges.add_stroke([corners[0], corners[2]]);
                }
                count += 1;
                count <= MOST_ELEMENTS
            };
            if takes_picks(&surface) && !body.for_each_within(&planes, add) {
                return None;
            }
        }
        Some(edges.finish())
    }

    /// The point of a segment that is nearest to the pixel's ray.
    fn nearest_on(&self, [from, to]: Segment) -> DVec3 {
        let camera = pleach_math::Camera { position: DVec3::ZERO, ..*self.state.camera() };
        let ndc = pixel_to_ndc(self.pixel, self.state.size().as_dvec2());
        let ray = camera.ray(ndc, self.state.aspect());
        let start = (from - ray.origin).reject_from_normalized(ray.direction);
        let step = (to - from).reject_from_normalized(ray.direction);
        let share = -start.dot(step) / step.length_squared().max(f64::MIN_POSITIVE);
        from.lerp(to, share.clamp(0.0, 1.0))
    }

    fn nearest_shown(&self, queries: &mut Queries, snaps: Vec<Snap>) -> Option<Snap> {
        let camera = self.state.camera();
        let size = self.state.size().as_dvec2();
        let depth = |point: DVec3| (point - camera.position).dot(camera.forward());
        let placed = snaps.into_iter().filter_map(|snap| {
            let ndc = camera.project(snap.point, self.state.aspect())?;
            let pixel = (ndc * DVec2::new(1.0, -1.0) + 1.0) * size / 2.0;
            (pixel.distance(self.pixel) <= self.radius).then_some((snap, pixel))
        });
        let mut placed = Vec::from_iter(placed);
        // Seen square on, the near and far corners of a part are at one pixel.
        let order = |(snap, pixel): &(Snap, DVec2)| {
            [(pixel.distance(self.pixel) * 100.0).round(), depth(snap.point)]
        };
        placed.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));

        let mut shows = |snap: &Snap, pixel| {
            let slack = 0.1 * camera.lens.height_at(depth(snap.point)) / size.y;
            let hit = queries.pick(self.view, self.aimed(pixel).tolerance(0.0));
            hit.is_none_or(|hit| depth(hit.point) >= depth(snap.point) - slack)
        };
        let mut tried = placed.into_iter().take(MOST_TRIES);
        tried.find(|(snap, pixel)| shows(snap, *pixel)).map(|(snap, _)| snap)
    }

    fn aimed(&self, pixel: DVec2) -> Pick<'_> {
        Pick { aim: Aim::Pixel(self.state, pixel), ..self.pick }
    }
}

impl Snap {
    /// The angle between two edges or faces, from 0° to 90°. A corner has none.
    pub fn angle_to(&self, other: &Self) -> Option<Angle> {
        use Feature::{Corner, Edge, Face};
        let (across, along) = match (self.feature, other.feature) {
            (Corner, _) | (_, Corner) => return None,
            (Edge(a), Edge(b)) | (Face(a), Face(b)) => (a.cross(b).length(), a.dot(b).abs()),
            (Edge(a), Face(b)) | (Face(a), Edge(b)) => (a.dot(b).abs(), a.cross(b).length()),
        };
        Some(rad(across.atan2(along)))
    }

    /// The distance at right angles from an edge or a face, taken as endless, to a corner or to an
    /// edge or a face that is parallel: the thickness of a plate, wherever its sides were picked.
    pub fn gap_to(&self, other: &Self) -> Option<f64> {
        let offset = other.point - self.point;
        match (self.feature, other.feature) {
            _ if self.angle_to(other).is_some_and(|angle| angle > PARALLEL) => None,
            (Feature::Face(normal), _) | (_, Feature::Face(normal)) => {
                Some(offset.dot(normal).abs())
            }
            (Feature::Edge(way), _) | (_, Feature::Edge(way)) => Some(offset.cross(way).length()),
            (Feature::Corner, Feature::Corner) => None,
        }
    }

    /// The same feature in another space, such as its path's own, where it can be kept as that moves.
    #[must_use]
    pub fn transformed(&self, transform: &Transform) -> Self {
        let feature = match self.feature {
            Feature::Corner => Feature::Corner,
            Feature::Edge(way) => Feature::Edge(transform.vector(way).normalize_or_zero()),
            Feature::Face(normal) => Feature::Face(transform.normal(normal)),
        };
        Self { point: transform.point(self.point), feature, ..*self }
    }
}
