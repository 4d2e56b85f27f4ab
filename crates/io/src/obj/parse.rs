//! The statements of an OBJ file.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use pleach_math::{DVec3, Vec2, Vec3};
use pleach_mesh::{Topology, triangulate};

use super::geometry::{Corner, Geometry, NONE, Place, Run, Smoothing, UNNAMED};
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;
use crate::limits::{self, MAX_FACE_CORNERS};
use crate::origin::Origin;
use crate::text::{Words, quote};

/// All that a file says.
#[derive(Default)]
pub(super) struct File<'a> {
    pub geometry: Geometry,
    /// The names of objects, groups and materials.
    pub names: IndexSet<&'a str, RandomState>,
    /// What follows each `mtllib`.
    pub libraries: Vec<&'a str>,
    pub origin: Origin,
}

/// What each of a corner's three indices counts.
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

struct Parser<'a> {
    words: Words<'a>,
    file: File<'a>,
    place: Place,
    smoothing: Smoothing,
    /// Whether anything that a run remembers has been set since the last one began.
    restyled: bool,
    /// For each list, the furthest index that was used before it was defined, and where.
    promised: [Option<(u32, Words<'a>)>; 3],
    /// The corners of the statement that is being read.
    corners: Vec<Corner>,
    /// Where each face of more than three corners waits for its positions, and its corners.
    polygons: Vec<(usize, usize)>,
    polygon_corners: Vec<Corner>,
}

pub(super) fn parse<'a>(text: &'a str, job: &mut Job) -> Result<File<'a>, Cause> {
    let mut parser = Parser {
        words: Words::new(text),
        file: File { names: IndexSet::from_iter([""]), ..File::default() },
        place: Place {
            object: UNNAMED,
            group: UNNAMED,
            material: UNNAMED,
            topology: Topology::Triangles,
        },
        smoothing: Smoothing::Crease,
        restyled: true,
        promised: [None; 3],
        corners: Vec::new(),
        polygons: Vec::new(),
        polygon_corners: Vec::new(),
    };
    while let Some(keyword) = parser.words.any_word() {
        parser.statement(keyword, job)?;
        parser.words.skip_line();
        job.advance(0.0..0.5, parser.words.fraction());
    }
    parser.finish()
}

impl<'a> Parser<'a> {
    fn statement(&mut self, keyword: &str, job: &mut Job) -> Result<(), Cause> {
        let (words, geometry) = (&mut self.words, &mut self.file.geometry);
        match keyword {
            "v" => self.vertex()?,
            "vt" => {
                let (u, v) = (words.number()?, words.optional_number()?.unwrap_or(0.0));
                geometry.uvs.push(Vec2::new(u as f32, (1.0 - v) as f32));
            }
            "vn" => geometry.normals.push(DVec3::from(words.triple()?).as_vec3()),
            "f" | "fo" => self.element(Topology::Triangles)?,
            "l" => self.element(Topology::Lines)?,
            "p" => self.element(Topology::Points)?,
            "mtllib" => self.file.libraries.push(words.name()),
            _ => {
                self.restyled = true;
                let mut number = |name| self.file.names.insert_full(name).0;
                match (keyword, words.name()) {
                    ("o", name) => (self.place.object, self.place.group) = (number(name), UNNAMED),
                    ("g", name) => self.place.group = number(name),
                    ("usemtl", "(null)") => self.place.material = UNNAMED,
                    ("usemtl", name) => self.place.material = number(name),
                    ("s", "off" | "0") => self.smoothing = Smoothing::Flat,
                    ("s", group) => self.smoothing = Smoothing::Group(group.parse().unwrap_or(1)),
                    _ => job.ignore(format!("the statement {}", quote(keyword))),
                }
            }
        }
        Ok(())
    }

    fn vertex(&mut self) -> Result<(), Cause> {
        let Geometry { positions, colors, .. } = &mut self.file.geometry;
        positions.push(self.file.origin.measure(self.words.triple()?));
        let (mut extra, mut count) = (Vec3::ZERO, 0);
        while count < 3
            && let Some(number) = self.words.optional_number()?
        {
            extra[count] = number as f32;
            count += 1;
        }
        // One more number is the weight of a curve's control point.
        if count == 3 {
            colors.resize(positions.len() - 1, None);
            colors.push(Some(extra));
        }
        Ok(())
    }

    fn element(&mut self, topology: Topology) -> Result<(), Cause> {
        self.corners.clear();
        while let Some(word) = self.words.word() {
            let corner = self.corner(word)?;
            self.corners.push(corner);
        }
        let (count, least) = (self.corners.len(), topology.corners());
        if count < least {
            return Err(self
                .words
                .error(format_args!("{count} vertices, where {least} are needed")));
        }
        let Geometry { corners, runs, .. } = &mut self.file.geometry;
        let start = corners.len();
        if std::mem::take(&mut self.restyled) || self.place.topology != topology {
            self.place.topology = topology;
            runs.push(Run { place: self.place, smoothing: self.smoothing, start });
        }
        match topology {
            Topology::Lines => corners.extend(self.corners.array_windows::<2>().flatten()),
            Topology::Triangles if count > 3 => {
                limits::at_most("corners in one face", count as u64, MAX_FACE_CORNERS)?;
                self.polygons.push((start, count));
                self.polygon_corners.extend(&self.corners);
                corners.resize(start + 3 * (count - 2), [NONE; 3]);
            }
            _ => corners.extend(&self.corners),
        }
        Ok(())
    }

    /// Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline]
    fn corner(&mut self, word: &str) -> Result<Corner, Cause> {
        let (mut corner, lengths) = ([NONE; 3], self.file.geometry.lengths());
        let mut rest = word;
        for list in 0..3 {
            let end = rest.bytes().position(|byte| byte == b'/' && list < 2).unwrap_or(rest.len());
            let number = &rest[..end];
            rest = rest.get(end + 1..).unwrap_or_default();
            let length = lengths[list] as i64;
            let index = match number.parse::<i32>() {
                _ if number.is_empty() && list > 0 => continue,
                Ok(index @ 1..) => i64::from(index) - 1,
                Ok(index @ ..=-1) if length + i64::from(index) >= 0 => length + i64::from(index),
                _ => {
                    let problem = format_args!("there is no {} {}", LISTS[list], quote(number));
                    return Err(self.words.error(problem));
                }
            };
            corner[list] = index as u32;
            if index >= length && self.promised[list].is_none_or(|(most, _)| most < index as u32) {
                self.promised[list] = Some((index as u32, self.words));
            }
        }
        Ok(corner)
    }

    fn finish(mut self) -> Result<File<'a>, Cause> {
        let lengths = self.file.geometry.lengths();
        for ((promise, length), list) in self.promised.into_iter().zip(lengths).zip(LISTS) {
            if let Some((index, words)) = promise.filter(|&(index, _)| index as usize >= length) {
                let number = index + 1;
                return Err(words.error(format_args!("there is no {list} {number}, only {length}")));
            }
        }
        self.fill_polygons()?;
        let Geometry { positions, corners, runs, .. } = &mut self.file.geometry;
        if positions.is_empty() {
            return Err(malformed!("it has no vertices"));
        }
        if runs.is_empty() {
            // Vertices alone are a scanner's point cloud.
            let has_normals = lengths[2] == lengths[0];
            let point = |index| [index, NONE, if has_normals { index } else { NONE }];
            corners.extend((0..positions.len() as u32).map(point));
            let place = Place { topology: Topology::Points, ..self.place };
            runs.push(Run { place, smoothing: self.smoothing, start: 0 });
        }
        Ok(self.file)
    }

    /// Cuts up the polygons. The room that one with collinear corners does not use stays empty.
    fn fill_polygons(&mut self) -> Result<(), Cause> {
        let Geometry { positions, corners, .. } = &mut self.file.geometry;
        let (mut points, mut order) = (Vec::<Vec3>::new(), Vec::new());
        let mut rest = &self.polygon_corners[..];
        for &(start, count) in &self.polygons {
            let polygon;
            (polygon, rest) = rest.split_at(count);
            points.clear();
            points.extend(polygon.iter().map(|corner| positions[corner[0] as usize]));
            order.clear();
            triangulate(&points, &mut order)?;
            let room = &mut corners[start..start + 3 * (count - 2)];
            room.iter_mut().zip(&order).for_each(|(own, &at)| *own = polygon[at as usize]);
        }
        Ok(())
    }
}
