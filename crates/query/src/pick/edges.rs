//! The edges and corners that a few neighbouring triangles and lines have.

use foldhash::HashMap;
use pleach_math::{Angle, DVec3, HalfSpace};
use smallvec::SmallVec;

/// A bend that is this close to the crease angle, in radians, is no crease, however it is rounded.
const LEEWAY: f64 = 1e-3;

/// Points are the same if their bits are.
type Key = [u64; 3];

/// A straight piece of an edge, with its ends in the order of their keys. A point has both the same.
pub(super) type Segment = [DVec3; 2];

pub(super) struct Edges<'a> {
    sections: &'a [HalfSpace],
    /// The cosine of the greatest bend that is smooth.
    smooth: f64,
    /// The triangles on each side of a triangle.
    sides: HashMap<[Key; 2], (Segment, SmallVec<[Facet; 2]>)>,
    /// Lines and points, and where section planes cross triangles.
    strokes: Vec<Segment>,
}

#[derive(Clone, Copy)]
struct Facet {
    normal: Option<DVec3>,
    /// Which face of a CAD model it is on.
    face: Option<f32>,
}

impl<'a> Edges<'a> {
    pub(super) fn new(crease: Angle, sections: &'a [HalfSpace]) -> Self {
        let smooth = (crease.radians() + LEEWAY).min(std::f64::consts::PI).cos();
        Self { sections, smooth, sides: HashMap::default(), strokes: Vec::new() }
    }

    pub(super) fn add_stroke(&mut self, ends: [DVec3; 2]) {
        self.strokes.extend(clip(ordered(ends), self.sections));
    }

    pub(super) fn add_triangle(&mut self, [a, b, c]: [DVec3; 3], face: Option<f32>) {
        let facet = Facet { normal: (b - a).cross(c - a).try_normalize(), face };
        let sides = [[a, b], [b, c], [c, a]].map(ordered);
        for side in sides.into_iter().filter(|[from, to]| from != to) {
            self.sides.entry(side.map(key)).or_insert((side, SmallVec::new())).1.push(facet);
        }
        for plane in self.sections {
            let mut crossings = sides.iter().filter_map(|&side| crossing(side, plane));
            if let Some((from, to)) = crossings.next().zip(crossings.next()) {
                let others = self.sections.iter().filter(|&other| other != plane);
                self.strokes.extend(clip(ordered([from, to]), others).filter(|_| from != to));
            }
        }
    }

    /// The edges, and the corners where they end, branch or bend.
    pub(super) fn finish(self) -> (Vec<Segment>, Vec<DVec3>) {
        let is_edge = |facets: &[Facet]| match facets {
            [a, b] => {
                a.face != b.face
                    || a.normal.zip(b.normal).is_some_and(|(a, b)| a.dot(b) < self.smooth)
            }
            _ => true,
        };
        let creases = self.sides.values().filter(|(_, facets)| is_edge(facets));
        let mut edges = Vec::from_iter(creases.filter_map(|&(side, _)| clip(side, self.sections)));
        edges.extend(&self.strokes);

        let mut ends = HashMap::<Key, (DVec3, SmallVec<[DVec3; 3]>)>::default();
        for [from, to] in edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let (_, ways) = ends.entry(key(from)).or_insert((from, SmallVec::new()));
            ways.extend((to - from).try_normalize());
        }
        let is_corner = |ways: &[DVec3]| !matches!(ways, [a, b] if -a.dot(*b) >= self.smooth);
        let corners = ends.into_values().filter(|(_, ways)| is_corner(ways)).map(|(at, _)| at);
        edges.retain(|[from, to]| from != to);
        (edges, corners.collect())
    }
}

fn key(point: DVec3) -> Key {
    // Adding zero turns -0 into 0.
    (point + 0.0).to_array().map(f64::to_bits)
}

/// The triangles on both sides of a segment then agree on it, and on where a plane crosses it.
fn ordered([a, b]: [DVec3; 2]) -> Segment {
    if key(a) <= key(b) { [a, b] } else { [b, a] }
}

fn crossing([from, to]: Segment, plane: &HalfSpace) -> Option<DVec3> {
    let start = plane.distance(from);
    let end = plane.distance(to);
    ((start < 0.0) != (end < 0.0)).then(|| from.lerp(to, start / (start - end)))
}

fn clip<'a>(segment: Segment, planes: impl IntoIterator<Item = &'a HalfSpace>) -> Option<Segment> {
    planes.into_iter().try_fold(segment, |segment, plane| {
        let kept =
            |end| if plane.distance(end) < 0.0 { crossing(segment, plane) } else { Some(end) };
        Some([kept(segment[0])?, kept(segment[1])?])
    })
}
