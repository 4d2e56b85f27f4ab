//! STL, text and binary: loose triangles, which are welded and given normals.

use pleach_graph::{Node, Scene};
use pleach_math::Vec3;
use pleach_mesh::{IntoMesh, MeshBuilder};

use crate::error::malformed;
use crate::job::{Job, top};
use crate::origin::Origin;
use crate::text::{self, Words, quote};
use crate::{Cause, Model};

const HEADER: usize = 84;
/// A normal, three corners and two spare bytes.
const FACET: usize = 50;

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let mut origin = Origin::default();
    let solids = match is_text(bytes) {
        true => read_text(&text::decode(bytes), &mut origin, job)?,
        false => vec![(String::new(), read_binary(bytes, job)?)],
    };
    let mut nodes = Vec::new();
    for (name, mesh) in solids {
        let name = if name.is_empty() { job.name } else { &name };
        let mesh = mesh.crease(job.crease).two_sided(true).name(name);
        nodes.push(Node::mesh(mesh.into_mesh()?).name(name));
    }
    let conversion = job.conversion(scene.up(), scene.up()) * origin.transform();
    Ok(Model::new(scene.insert(top(job.name, conversion, nodes))?))
}

/// Many binary headers start with "solid" too, but the count and normals after them are not text.
fn is_text(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(1024)]);
    Words::new(&start).any_word().is_some_and(|word| starts(word, "solid"))
        && (!start.contains('\0') || start.contains("facet normal"))
        && facet_count(bytes)
            .is_none_or(|count| HEADER as u64 + FACET as u64 * count != bytes.len() as u64)
}

fn facet_count(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(HEADER - 4..)?.first_chunk()?).into())
}

fn read_binary(bytes: &[u8], job: &mut Job) -> Result<MeshBuilder, Cause> {
    let short = "it neither starts with \"solid\" nor is as long as a binary header";
    let count = facet_count(bytes).ok_or_else(|| malformed!("{short}"))? as usize;
    let (facets, spare) = bytes[HEADER..].as_chunks::<FACET>();
    // Programs that stream their triangles leave the count at zero.
    let count = if count == 0 && spare.is_empty() { facets.len() } else { count };
    let facets = facets.get(..count).ok_or_else(|| {
        let room = facets.len();
        malformed!("the header counts {count} triangles, but the file holds {room}")
    })?;
    if bytes.len() >= HEADER + FACET * (count + 1) {
        job.ignore(format!("what follows the {count} triangles that the header counts"));
    }
    let corner = |facet: &[u8; FACET], corner: usize| {
        let numbers: [[u8; 4]; 3] = bytemuck::pod_read_unaligned(&facet[12 * (corner + 1)..][..12]);
        Vec3::from(numbers.map(f32::from_le_bytes))
    };
    let mut fault = None;
    let mesh = MeshBuilder::triangle_soup((0..3 * count).map(|at| {
        let corner = corner(&facets[at / 3], at % 3);
        if !corner.is_finite() {
            fault.get_or_insert((at / 3, corner));
        }
        if at % 1024 == 0 {
            job.advance(0.0..0.5, at as f32 / (3 * count) as f32);
        }
        corner
    }));
    fault.map_or(Ok(mesh), |(index, at)| Err(malformed!("triangle {index} has a corner at {at}")))
}

/// The name and the triangles of each solid.
fn read_text(
    text: &str,
    origin: &mut Origin,
    job: &mut Job,
) -> Result<Vec<(String, MeshBuilder)>, Cause> {
    let (mut words, mut solids) = (Words::new(text), Vec::new());
    while let Some(first) = words.any_word() {
        if !starts(first, "solid") {
            return Err(unexpected(&words, Some(first), "solid"));
        }
        let (name, mut corners) = (words.name(), Vec::new());
        loop {
            match words.any_word() {
                Some(word) if word.eq_ignore_ascii_case("facet") => {}
                Some(word) if starts(word, "end") => break,
                other => return Err(unexpected(&words, other, "facet\" or \"endsolid")),
            }
            // The normal is often zero, wrong or NaN, and the winding says the same.
            let mut line = words;
            if line.word().is_some_and(|word| word.eq_ignore_ascii_case("normal")) {
                words = line;
                (0..3).for_each(|_| _ = words.word());
            }
            expect(&mut words, "outer")?;
            expect(&mut words, "loop")?;
            for _ in 0..3 {
                expect(&mut words, "vertex")?;
                corners.push(origin.measure(words.triple()?));
            }
            expect(&mut words, "endloop")?;
            expect(&mut words, "endfacet")?;
            job.advance(0.0..0.8, words.fraction());
        }
        words.skip_line();
        solids.push((name.into(), MeshBuilder::triangle_soup(corners)));
    }
    Ok(solids)
}

fn starts(word: &str, keyword: &str) -> bool {
    word.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

#[inline]
fn expect(words: &mut Words, keyword: &str) -> Result<(), Cause> {
    match words.any_word() {
        Some(word) if word.eq_ignore_ascii_case(keyword) => Ok(()),
        other => Err(unexpected(words, other, keyword)),
    }
}

fn unexpected(words: &Words, found: Option<&str>, keyword: &str) -> Cause {
    let found = found.map_or("the end of the file".into(), quote);
    words.error(format_args!("expected \"{keyword}\", found {found}"))
}
