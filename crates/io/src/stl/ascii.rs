//! Text STL, in any layout of lines and with the looser spellings that programs use.

use pleach_math::{DVec3, Vec3};
use pleach_mesh::triangulate;

use super::Facet;
use crate::Cause;
use crate::job::Job;
use crate::limits::{self, MAX_FACE_CORNERS};
use crate::origin::Origin;
use crate::text::{self, quote};
use crate::words::{Words, is};

pub(super) struct Solid<'a> {
    pub name: &'a [u8],
    pub facets: Vec<Facet>,
}

struct Parser<'a, 'o> {
    words: Words<'a>,
    origin: &'o mut Origin,
    /// The corners of the facet that is being read.
    corners: Vec<Vec3>,
    /// How many facets had fewer than three.
    incomplete: usize,
}

/// Many binary headers start with "solid" too, but the count and normals after them are not text.
pub(super) fn starts_like_text(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(1024)]);
    let first = Words::new(start.as_bytes()).any_word().unwrap_or_default();
    let has_facet = start.contains("facet normal");
    match starts(first, "solid") || is(first, "facet") {
        true => has_facet || !start.contains('\0'),
        false => has_facet && !start.contains('\0'),
    }
}

pub(super) fn parse<'a>(
    text: &'a [u8],
    origin: &mut Origin,
    job: &mut Job,
) -> Result<Vec<Solid<'a>>, Cause> {
    let mut parser = Parser { words: Words::new(text), origin, corners: Vec::new(), incomplete: 0 };
    let mut solids = Vec::new();
    let mut open: Option<Solid> = None;
    let mut unended = 0;
    while let Some(word) = parser.words.any_word() {
        if is(word, "facet") {
            parser.facet(&mut open.get_or_insert_with(|| Solid::new(b"")).facets)?;
            job.advance(0.0..0.8, parser.words.fraction());
        } else if starts(word, "solid") {
            unended += usize::from(open.is_some());
            solids.extend(open.replace(Solid::new(parser.title())));
        } else if is(word, "end") || starts(word, "endsolid") {
            solids.extend(open.take());
            open = parser.next_on_this_line();
        } else if is(word, "color") {
            job.ignore("the colour of a text solid");
            parser.title();
        } else if open.is_some() {
            return Err(parser.unexpected(Some(word), "facet\" or \"endsolid"));
        } else {
            job.ignore("text outside any solid");
            parser.words.skip_line();
        }
    }
    parser.words.check_commas()?;
    if let Some(last) = open {
        // With nothing in it, it is more likely a file that was cut short.
        if last.facets.is_empty() && solids.is_empty() {
            return Err(parser.unexpected(None, "facet\" or \"endsolid"));
        }
        unended += 1;
        solids.push(last);
    }
    job.repaired(unended, "solid", "ended {} with no \"endsolid\": the file may be cut short");
    job.repaired(parser.incomplete, "facet", "left out {} with too few corners");
    Ok(solids)
}

impl<'a> Solid<'a> {
    fn new(name: &'a [u8]) -> Self {
        Self { name, facets: Vec::new() }
    }
}

impl<'a> Parser<'a, '_> {
    /// The rest of this line, or as much as comes before a facet: a whole file may be one line.
    fn title(&mut self) -> &'a [u8] {
        let start = self.words;
        let mut ahead = start;
        while !starts_facet(ahead) {
            if ahead.word().is_none() {
                return self.words.name();
            }
        }
        self.words = ahead;
        ahead.since(&start).trim_ascii()
    }

    /// Passes the name after "endsolid", and starts the solid that follows on this line, if one does.
    fn next_on_this_line(&mut self) -> Option<Solid<'a>> {
        let mut title = Words::new(self.title());
        if !starts_facet(self.words) {
            return None;
        }
        let mut name = &b""[..];
        while let Some(word) = title.word() {
            if is(word, "solid") {
                name = title.rest().trim_ascii();
            }
        }
        Some(Solid::new(name))
    }

    /// Reads what follows "facet". Only its vertices and its end are required.
    fn facet(&mut self, facets: &mut Vec<Facet>) -> Result<(), Cause> {
        let mut normal = Vec3::ZERO;
        self.corners.clear();
        loop {
            match self.words.any_word() {
                Some(word) if is(word, "vertex") => {
                    let position = self.position()?;
                    self.corners.push(self.origin.measure(position));
                }
                Some(word) if is(word, "endfacet") => break,
                Some(word) if is(word, "normal") => normal = self.normal(),
                Some(word) if is_filler(word) => {}
                Some(word) if is(word, "end") && self.words.accept("facet") => break,
                Some(word) if is(word, "end") && self.words.accept("loop") => {}
                other => {
                    let wanted = if self.corners.len() < 3 { "vertex" } else { "endfacet" };
                    return Err(self.unexpected(other, wanted));
                }
            }
        }
        match self.corners[..] {
            [a, b, c] => facets.push(Facet { normal, corners: [a, b, c] }),
            [] | [_] | [_, _] => self.incomplete += 1,
            ref polygon => {
                limits::at_most("corners in one face", polygon.len() as u64, MAX_FACE_CORNERS)?;
                let mut order = Vec::new();
                triangulate(polygon, &mut order)?;
                let triangles = order.as_chunks().0.iter();
                let corners = triangles.map(|triangle| triangle.map(|at| polygon[at as usize]));
                facets.extend(corners.map(|corners| Facet { normal, corners }));
            }
        }
        Ok(())
    }

    /// Up to three words, however they are spelled, before the next keyword.
    fn normal(&mut self) -> Vec3 {
        let mut normal = DVec3::NAN;
        for component in normal.as_mut() {
            self.words.skip_to_word();
            let before = self.words;
            match self.words.try_number() {
                Some(Ok(number)) => *component = number,
                Some(Err(word)) if is_filler(word) || is(word, "vertex") => self.words = before,
                _ => {}
            }
        }
        normal.as_vec3()
    }

    #[inline]
    fn position(&mut self) -> Result<[f64; 3], Cause> {
        let mut position = [0.0; 3];
        for component in &mut position {
            self.words.skip_to_word();
            *component = self.words.number()?;
        }
        Ok(position)
    }

    fn unexpected(&self, found: Option<&[u8]>, keyword: &str) -> Cause {
        let found = found.map_or("the end of the file".into(), quote);
        self.words.error(format_args!("expected \"{keyword}\", found {found}"))
    }
}

/// Whether a word is one of those in a facet that say nothing.
#[inline]
fn is_filler(word: &[u8]) -> bool {
    ["outer", "loop", "endloop", "outerloop"].into_iter().any(|filler| is(word, filler))
}

/// A name may have the word "facet" in it.
fn starts_facet(mut words: Words) -> bool {
    words.accept("facet") && (words.accept("normal") || words.accept("outer"))
}

fn starts(word: &[u8], keyword: &str) -> bool {
    word.get(..keyword.len()).is_some_and(|start| is(start, keyword))
}
