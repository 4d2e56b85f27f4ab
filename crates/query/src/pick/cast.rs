//! Casts a beam at one mesh part.

use pleach_math::{DVec3, HalfSpace, Vec2};
use pleach_mesh::Topology;

use super::Element;
use super::beam::Beam;
use crate::bvh::Boxes;
use crate::crossing::{Solid, entries};
use crate::shape::{Body, vertices};

/// A face that is nearer to a section plane than this share of its distance and size lies in it.
const IN_PLANE: f64 = 1e-6;

/// A beam and a part, with the rules of their meeting. Geometry is in the beam's space.
pub(super) struct Cast<'a> {
    pub(super) beam: &'a Beam,
    pub(super) body: &'a Body<'a>,
    /// The parts that it encloses a solid with, itself included, if it is one of several.
    pub(super) composite: Option<Solid<'a>>,
    pub(super) sections: &'a [HalfSpace],
    /// Whether only fronts are hit, and if so, whether a mirror has swapped them for backs.
    pub(super) culls: Option<bool>,
    /// Whether a point of a triangle is cut out, given the share of each corner in it.
    pub(super) is_hole: &'a dyn Fn(u32, DVec3) -> bool,
    /// How far from the beam a line or a point may be.
    pub(super) tolerance: f64,
}

/// The nearest thing that a cast has met.
#[derive(Clone, Copy)]
pub(super) enum Found {
    /// An element, and the share of each of its corners in the point.
    Element(u32, DVec3),
    /// The cap on a section plane.
    Cap(usize),
}

impl Cast<'_> {
    /// The nearest hit no further than the limit, which becomes its distance.
    #[inline]
    pub(super) fn nearest(&self, limit: &mut f64) -> Option<Found> {
        match self.body.mesh.topology() {
            Topology::Triangles => self.surface(limit),
            Topology::Lines | Topology::Points => self.stroke(limit),
        }
    }

    #[inline]
    fn surface(&self, limit: &mut f64) -> Option<Found> {
        let [(mut start, entry), (mut end, exit)] =
            self.kept(DVec3::ZERO, DVec3::Z, self.beam.start, *limit)?;
        let solid = || self.composite.unwrap_or_else(|| Solid::of(self.body));
        let slack = |z: f64| IN_PLANE * (z.abs() + self.body.bounds().size().max_element());
        // A plane that lies on a face cuts nothing, so the solid has to be on both its sides.
        let cap = |plane: Option<usize>, z: f64| {
            let is_inside = |side: f64| solid().encloses(DVec3::Z * (z + side * slack(z)));
            plane.filter(|_| is_inside(-1.0) && is_inside(1.0)).map(Found::Cap)
        };
        if let Some(cap) = cap(entry, start) {
            *limit = start;
            return Some(cap);
        }
        let first_kept = entry.map_or(start, |_| start + slack(start));
        start -= first_kept - start;
        let mut found = None;
        self.body.crossings(start, &mut end, |triangle, crossing, end| {
            let is_mirrored = || self.body.placement.matrix3.determinant() < 0.0;
            // A face in the plane is kept if what it bounds is.
            let is_kept = crossing.z >= first_kept
                || crossing.is_front != is_mirrored()
                || solid().0.is_empty();
            if is_kept
                && self.culls.is_none_or(|is_mirrored| crossing.is_front != is_mirrored)
                && !(self.is_hole)(triangle, crossing.weights)
            {
                found = Some(Found::Element(triangle, crossing.weights));
                *end = crossing.z;
            }
        });
        // From inside a solid, the back of a cap is hit as the back of a triangle is.
        found.or_else(|| cap(exit.filter(|_| self.culls.is_none()), end)).inspect(|_| *limit = end)
    }

    fn stroke(&self, limit: &mut f64) -> Option<Found> {
        let beam = self.beam;
        let mut found = None;
        let costs = |boxes: &Boxes| {
            let placed = boxes.transformed(&self.body.placement);
            entries(&placed, beam.start, |distances| beam.radii(self.tolerance, distances))
        };
        self.body.shape.bvh.search(costs, limit, |element, limit| {
            let [from, _, to] = self.body.corners(element);
            if let Some(share) = self.closest_on(from, to) {
                let point = from.lerp(to, share);
                let is_near = point.truncate().length() <= self.tolerance * beam.unit_at(point.z);
                if is_near && point.z <= *limit {
                    let weights = DVec3::new(1.0 - share, 0.0, share);
                    found = Some(Found::Element(element, weights));
                    *limit = point.z;
                }
            }
        });
        found
    }

    /// How far along a line is the uncut point that looks closest to the beam.
    fn closest_on(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let beam = self.beam;
        let step = to - from;
        let near = HalfSpace { normal: DVec3::Z, offset: -beam.start };
        let far = HalfSpace { normal: DVec3::NEG_Z, offset: beam.end };
        let [(low, _), (high, _)] = clip(&[near, far], from, step, 0.0, 1.0)?;
        let [(low, _), (high, _)] = self.kept(from, step, low, high)?;
        let ends = [low, high].map(|share| from + step * share);
        let units = ends.map(|end| beam.unit_at(end.z));
        let [a, b] = [0, 1].map(|end| ends[end].truncate() / units[end]);
        let seen = match a.distance_squared(b) {
            0.0 => f64::from(ends[1].z < ends[0].z),
            length_squared => (a.dot(a - b) / length_squared).clamp(0.0, 1.0),
        };
        // Perspective crowds the far part of a line together on the screen.
        let share = seen * units[0] / (seen * units[0] + (1.0 - seen) * units[1]);
        Some(low + (high - low) * share)
    }

    #[inline]
    fn kept(&self, from: DVec3, step: DVec3, low: f64, high: f64) -> Option<[End; 2]> {
        clip(self.sections, from, step, low, high)
    }
}

/// How many steps along a line it ends, and which plane ends it there, if one does.
type End = (f64, Option<usize>);

/// What is inside all the planes of the stretch of a line from `low` to `high` steps.
#[inline]
fn clip(planes: &[HalfSpace], from: DVec3, step: DVec3, low: f64, high: f64) -> Option<[End; 2]> {
    let mut low = (low, None);
    let mut high = (high, None);
    for (index, plane) in planes.iter().enumerate() {
        let inside = plane.distance(from);
        let rate = plane.normal.dot(step);
        let crossing = -inside / rate;
        if rate > 0.0 && crossing > low.0 {
            low = (crossing, Some(index));
        } else if rate < 0.0 && crossing < high.0 {
            high = (crossing, Some(index));
        } else if rate == 0.0 && inside < 0.0 {
            return None;
        }
    }
    (low.0 <= high.0).then_some([low, high])
}

/// What a hit says of a point on an element, in the mesh's own space.
pub(super) struct Sample {
    pub(super) element: Element,
    pub(super) point: DVec3,
    /// Zero for a line or a point.
    pub(super) normal: DVec3,
    pub(super) uv: Option<Vec2>,
}

impl Sample {
    #[inline]
    pub(super) fn new(body: &Body<'_>, element: u32, weights: DVec3) -> Self {
        let [i, j, k] = vertices(body.mesh, element);
        let a = body.position(i);
        let b = body.position(j);
        let c = body.position(k);
        let uvs = body.mesh.uvs();
        let share = weights.as_vec3();
        Self {
            element: match body.mesh.topology() {
                Topology::Triangles => Element::Triangle(element as usize),
                Topology::Lines => Element::Line(element as usize),
                Topology::Points => Element::Point(element as usize),
            },
            point: a + (b - a) * weights.y + (c - a) * weights.z,
            normal: (b - a).cross(c - a),
            uv: (!uvs.is_empty()).then(|| uvs[i] * share.x + uvs[j] * share.y + uvs[k] * share.z),
        }
    }
}
