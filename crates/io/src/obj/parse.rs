//! The statements of an OBJ file.

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use pleach_math::{DVec3, Vec2, Vec3};
use pleach_mesh::Topology;

use super::geometry::{Corner, Geometry, NONE, Name, PartKey, Run, Smoothing, Twin, UNNAMED};
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;
use crate::limits::{self, MAX_FACE_CORNERS};
use crate::origin::Origin;
use crate::text::quote;
use crate::words::{Words, is};

/// An index that is in no list, however long.
const BAD: u32 = NONE - 1;

/// All that a file says. Only its positions and their indices have been checked.
#[derive(Default)]
pub(super) struct File<'a> {
    pub geometry: Geometry,
    /// The names of objects, groups and materials.
    pub names: IndexSet<&'a [u8], RandomState>,
    /// What follows each `mtllib`.
    pub libraries: Vec<&'a [u8]>,
    pub origin: Origin,
}

struct Parser<'a> {
    words: Words<'a>,
    file: File<'a>,
    key: PartKey,
    smoothing: Smoothing,
    /// Whether anything that a run remembers has been set since the last one began.
    needs_run: bool,
    /// The furthest vertex that was used before it was defined, and where.
    forward_reference: Option<(u32, Words<'a>)>,
    /// How many elements had too few corners.
    incomplete: usize,
    bad_colors: usize,
}

pub(super) fn parse<'a>(text: &'a [u8], job: &mut Job) -> Result<File<'a>, Cause> {
    let mut parser = Parser {
        words: Words::new(text),
        file: File { names: IndexSet::from_iter([&b""[..]]), ..File::default() },
        key: PartKey {
            object: UNNAMED,
            group: UNNAMED,
            material: UNNAMED,
            topology: Topology::Triangles,
        },
        smoothing: Smoothing::Crease,
        needs_run: true,
        forward_reference: None,
        incomplete: 0,
        bad_colors: 0,
    };
    while let Some(keyword) = parser.words.any_word() {
        if !parser.statement(keyword)? && !parser.statement(&keyword.to_ascii_lowercase())? {
            job.ignore(format!("the statement {}", quote(keyword)));
        }
        parser.words.skip_line();
        job.advance(0.0..0.5, parser.words.fraction());
    }
    parser.finish(job)
}

impl<'a> Parser<'a> {
    /// Says whether it knows the keyword.
    fn statement(&mut self, keyword: &[u8]) -> Result<bool, Cause> {
        let geometry = &mut self.file.geometry;
        match keyword {
            b"v" => self.vertex()?,
            b"vt" => {
                let u = self.words.lenient_number().unwrap_or(f64::NAN);
                let v = self.words.lenient_number().unwrap_or(0.0);
                geometry.uvs.push(Vec2::new(u as f32, (1.0 - v) as f32));
            }
            b"vn" => {
                let normal = [(); 3].map(|()| self.words.lenient_number().unwrap_or(f64::NAN));
                geometry.normals.push(DVec3::from(normal).as_vec3());
            }
            b"f" | b"fo" => self.element(Topology::Triangles)?,
            b"l" => self.element(Topology::Lines)?,
            b"p" => self.element(Topology::Points)?,
            b"mtllib" => self.file.libraries.push(self.words.name()),
            b"o" => {
                self.key.object = self.name();
                self.key.group = UNNAMED;
            }
            b"g" => self.key.group = self.name(),
            b"usemtl" => {
                let name = self.name();
                self.key.material = if self.file.names[name] == b"(null)" { UNNAMED } else { name };
            }
            b"s" => {
                self.needs_run = true;
                self.smoothing = match self.words.name() {
                    group if group == b"0" || is(group, "off") => Smoothing::Flat,
                    group => Smoothing::Group(digits(group).unwrap_or(1)),
                };
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads the name that the next elements will have.
    fn name(&mut self) -> Name {
        self.needs_run = true;
        self.file.names.insert_full(self.words.name()).0
    }

    fn vertex(&mut self) -> Result<(), Cause> {
        let Geometry { positions, colors, .. } = &mut self.file.geometry;
        positions.push(self.file.origin.measure(self.words.triple()?));
        let mut color = Vec3::NAN;
        for channel in color.as_mut() {
            match self.words.try_number() {
                // One more number alone is the weight of a curve's control point.
                None => return Ok(()),
                Some(Ok(number)) => *channel = number as f32,
                // Two lines have run together, and every later index would be wrong.
                Some(Err(word @ b"v")) => return Err(self.words.not_a_number(word)),
                Some(Err(_)) => {}
            }
        }
        self.bad_colors += usize::from(!color.is_finite());
        colors.resize(positions.len() - 1, None);
        colors.push(color.is_finite().then_some(color));
        Ok(())
    }

    fn element(&mut self, topology: Topology) -> Result<(), Cause> {
        let start = self.file.geometry.corners.len();
        while let Some(word) = self.words.word() {
            let corner = self.corner(word)?;
            self.file.geometry.corners.push(corner);
        }
        let Geometry { corners, face_sizes, runs, .. } = &mut self.file.geometry;
        let count = corners.len() - start;
        if count < topology.corners() {
            corners.truncate(start);
            self.incomplete += 1;
            return Ok(());
        }
        if std::mem::take(&mut self.needs_run) || self.key.topology != topology {
            self.key.topology = topology;
            runs.push(Run { key: self.key, smoothing: self.smoothing, twin: Twin::None, start });
        }
        match topology {
            Topology::Triangles => {
                limits::at_most("corners in one face", count as u64, MAX_FACE_CORNERS)?;
                face_sizes.push(count as u32);
            }
            Topology::Lines if count > 2 => {
                let strip = corners.split_off(start);
                corners.extend(strip.array_windows::<2>().flatten());
            }
            Topology::Lines | Topology::Points => {}
        }
        Ok(())
    }

    /// Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline]
    fn corner(&mut self, word: &[u8]) -> Result<Corner, Cause> {
        let Geometry { positions, uvs, normals, .. } = &self.file.geometry;
        let mut numbers = word.splitn(3, |&byte| byte == b'/');
        let mut next = |defined: usize| numbers.next().map_or(NONE, |it| index(it, defined));
        let position = next(positions.len());
        let corner = Corner { position, uv: next(uvs.len()), normal: next(normals.len()) };
        if position as usize >= positions.len() {
            self.refer_forward(position, word)?;
        }
        Ok(corner)
    }

    #[cold]
    fn refer_forward(&mut self, position: u32, word: &[u8]) -> Result<(), Cause> {
        if position >= BAD {
            let number = word.split(|&byte| byte == b'/').next().unwrap_or(word);
            return Err(self.words.error(format_args!("there is no vertex {}", quote(number))));
        }
        if self.forward_reference.is_none_or(|(furthest, _)| furthest < position) {
            self.forward_reference = Some((position, self.words));
        }
        Ok(())
    }

    fn finish(mut self, job: &mut Job) -> Result<File<'a>, Cause> {
        self.words.check_commas()?;
        let Geometry { positions, normals, corners, runs, .. } = &mut self.file.geometry;
        let count = positions.len();
        if let Some((index, words)) = self.forward_reference
            && index as usize >= count
        {
            return Err(words.error(format_args!("there is no vertex {}, only {count}", index + 1)));
        }
        if count == 0 {
            return Err(malformed!("it has no vertices"));
        }
        if runs.is_empty() {
            // Vertices alone are a scanner's point cloud.
            let normal = |index| if normals.len() == count { index } else { NONE };
            corners.extend(
                (0..count as u32).map(|at| Corner { normal: normal(at), ..Corner::at(at) }),
            );
            let key = PartKey { topology: Topology::Points, ..self.key };
            runs.push(Run { key, smoothing: self.smoothing, twin: Twin::None, start: 0 });
        }
        job.repaired(self.incomplete, "element", "left out {} with too few corners");
        job.repaired(self.bad_colors, "bad vertex colour", "made {} white");
        Ok(self.file)
    }
}

/// An index from 0, for a number that counts from 1, or back from the end of what is `defined`.
#[inline]
fn index(number: &[u8], defined: usize) -> u32 {
    let index = match number {
        [] => return NONE,
        [b'-', back @ ..] => digits(back)
            .filter(|&back| back > 0)
            .and_then(|back| (defined as u32).checked_sub(back)),
        [b'+', number @ ..] | number => digits(number).and_then(|number| number.checked_sub(1)),
    };
    index.unwrap_or(BAD)
}

#[inline]
fn digits(number: &[u8]) -> Option<u32> {
    number.iter().try_fold(0_u32, |value, byte| {
        value.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?)
    })
}
