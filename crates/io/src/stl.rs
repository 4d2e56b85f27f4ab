//! STL, text and binary: loose triangles, which are welded and given normals.

use foldhash::{HashMap, HashMapExt};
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
        false => vec![read_binary(bytes, job)?],
    };
    let mut nodes = Vec::new();
    for Solid { name, positions, indices, .. } in solids {
        let name = if name.is_empty() { job.name } else { &name };
        let mesh = MeshBuilder::triangles(positions).indices(indices).crease(job.crease);
        nodes.push(Node::mesh(mesh.two_sided(true).name(name).into_mesh()?).name(name));
    }
    let conversion = job.conversion(scene.up(), scene.up()) * origin.transform();
    Ok(Model::new(scene.insert(top(job.name, conversion, nodes))?))
}

/// Triangles that share the corners that are exactly equal.
#[derive(Default)]
struct Solid {
    name: String,
    positions: Vec<Vec3>,
    indices: Vec<u32>,
    known: HashMap<[u32; 3], u32>,
}

impl Solid {
    #[inline]
    fn push(&mut self, corner: Vec3) {
        let key = corner.to_array().map(f32::to_bits);
        let vertex = self.known.entry(key).or_insert_with(|| {
            self.positions.push(corner);
            self.positions.len() as u32 - 1
        });
        self.indices.push(*vertex);
    }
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

fn read_binary(bytes: &[u8], job: &mut Job) -> Result<Solid, Cause> {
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
    let (indices, known) = (Vec::with_capacity(3 * count), HashMap::with_capacity(count / 2));
    let mut solid = Solid { indices, known, ..Solid::default() };
    for (index, facet) in facets.iter().enumerate() {
        for corner in bytemuck::pod_read_unaligned::<[[[u8; 4]; 3]; 3]>(&facet[12..48]) {
            let corner = Vec3::from(corner.map(f32::from_le_bytes));
            if !corner.is_finite() {
                return Err(malformed!("triangle {index} has a corner at {corner}"));
            }
            solid.push(corner);
        }
        job.advance(0.0..0.5, index as f32 / count as f32);
    }
    Ok(Solid { known: HashMap::new(), ..solid })
}

fn read_text(text: &str, origin: &mut Origin, job: &mut Job) -> Result<Vec<Solid>, Cause> {
    let (mut words, mut solids) = (Words::new(text), Vec::new());
    while let Some(first) = words.any_word() {
        if !starts(first, "solid") {
            return Err(unexpected(&words, Some(first), "solid"));
        }
        let mut solid = Solid { name: words.name().into(), ..Solid::default() };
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
                solid.push(origin.measure(words.triple()?));
            }
            expect(&mut words, "endloop")?;
            expect(&mut words, "endfacet")?;
            job.advance(0.0..0.8, words.fraction());
        }
        words.skip_line();
        solids.push(Solid { known: HashMap::new(), ..solid });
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
