//! One of a mesh's lists of triangles, polygons, strips or lines, as corners.

use pleach_math::{DVec3, Vec3};
use pleach_mesh::{Topology, triangulate};

use super::library::Library;
use super::sources::{Arrays, Source};
use crate::Cause;
use crate::limits::{self, MAX_FACE_CORNERS};
use crate::xml::{self, Element};

/// The semantics that are read, and how many numbers each has. A corner's indices are in this order.
const SEMANTICS: [(&str, usize); 4] =
    [("POSITION", 3), ("NORMAL", 3), ("TEXCOORD", 2), ("COLOR", 3)];

pub(super) type Corner = [u32; SEMANTICS.len()];

pub(super) struct Primitive<'a> {
    pub topology: Topology,
    pub corners: Vec<Corner>,
    pub positions: Source<'a>,
    pub normals: Option<Source<'a>>,
    pub uvs: Option<Source<'a>>,
    pub colors: Option<Source<'a>>,
    /// How many of those were left out, because an index was past their end.
    pub bad_attributes: usize,
}

#[derive(Clone, Copy)]
struct Input<'a> {
    source: Source<'a>,
    /// The place of its index among those of a corner.
    offset: usize,
}

impl<'a> Primitive<'a> {
    /// Reads a child of a `mesh`, if it is a list that has something in it.
    pub(super) fn read(
        list: &Element,
        mesh: &Element,
        arrays: &'a Arrays,
        library: &Library,
    ) -> Result<Option<Self>, Cause> {
        let kind = list.kind();
        let topology = match &*kind {
            "triangles" | "polylist" | "polygons" | "tristrips" | "trifans" => Topology::Triangles,
            "lines" | "linestrips" => Topology::Lines,
            _ => return Ok(None),
        };
        let (indices, ends) = indices(list)?;
        if indices.is_empty() {
            return Ok(None);
        }
        let (mut inputs, stride) = inputs(list, mesh, arrays, library)?;
        let positions = inputs[0].ok_or_else(|| list.error("it has no positions"))?.source;
        if ends.iter().any(|end| !end.is_multiple_of(stride)) {
            return Err(list.error("its indices stop in the middle of a corner"));
        }

        let mut bad_attributes = 0;
        for (semantic, input) in inputs.iter_mut().enumerate() {
            let Some(Input { source, offset }) = *input else { continue };
            let highest = indices.chunks_exact(stride).map(|own| own[offset]).max().unwrap_or(0);
            if highest as usize >= source.count && semantic == 0 {
                let count = source.count;
                return Err(list.error(format_args!("there is no vertex {highest}, only {count}")));
            } else if highest as usize >= source.count {
                *input = None;
                bad_attributes += 1;
            }
        }
        let corner =
            |own: &[u32]| inputs.each_ref().map(|it| it.as_ref().map_or(0, |it| own[it.offset]));
        let corners = Vec::from_iter(indices.chunks_exact(stride).map(corner));
        let sizes =
            ends.iter().scan(0, |start, &end| Some((end - std::mem::replace(start, end)) / stride));
        let corners = match &*kind {
            "triangles" | "lines" => corners,
            "polylist" => {
                cut_up(&corners, polygon_sizes(list, corners.len())?, "polygons", positions)?
            }
            _ => cut_up(&corners, sizes.collect(), &kind, positions)?,
        };
        let [_, normals, uvs, colors] = inputs.map(|input| input.map(|input| input.source));
        Ok(Some(Self { topology, corners, positions, normals, uvs, colors, bad_attributes }))
    }
}

/// All of a list's indices, and where each `p` ends among them. Of a polygon with holes, the outline.
fn indices(list: &Element) -> Result<(Vec<u32>, Vec<usize>), Cause> {
    let mut indices = Vec::new();
    let mut ends = Vec::new();
    for run in list.all("p").chain(list.all("ph").filter_map(|holed| holed.child("p"))) {
        xml::indices(&run.text, &mut indices).map_err(|cause| run.error(cause))?;
        ends.push(indices.len());
    }
    Ok((indices, ends))
}

/// The first input of each semantic, and how many indices make a corner.
fn inputs<'a>(
    list: &Element,
    mesh: &Element,
    arrays: &'a Arrays,
    library: &Library,
) -> Result<([Option<Input<'a>>; SEMANTICS.len()], usize), Cause> {
    let is = |input: &Element, name: &str| {
        input.get("semantic").is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    let mut named = Vec::new();
    let mut vertex_offset = None;
    let mut stride = 1;
    for input in list.all("input") {
        let offset = usize::from(input.number("offset")?.unwrap_or(0.0) as u16);
        stride = stride.max(offset + 1);
        match is(input, "VERTEX") {
            true => vertex_offset = Some((input, offset)),
            false => named.push((input, offset)),
        }
    }
    if let Some((input, offset)) = vertex_offset {
        let vertices = library.find_in(mesh, "vertices", input.required("source")?);
        let vertices = vertices.map_or_else(|| mesh.required_child("vertices"), Ok)?;
        named.extend(vertices.all("input").take(64).map(|input| (input, offset)));
    }

    let mut inputs = [None; SEMANTICS.len()];
    for (slot, (semantic, width)) in inputs.iter_mut().zip(SEMANTICS) {
        if let Some(&(input, offset)) = named.iter().find(|(input, _)| is(input, semantic)) {
            *slot = match arrays.source(input, mesh, width, library) {
                Ok(source) => Some(Input { source, offset }),
                Err(cause) if semantic == "POSITION" => return Err(cause),
                Err(_) => Some(Input { source: Source::EMPTY, offset }),
            };
        }
    }
    Ok((inputs, stride))
}

fn polygon_sizes(list: &Element, corners: usize) -> Result<Vec<usize>, Cause> {
    let counts = list.required_child("vcount")?;
    let mut sizes = Vec::new();
    xml::indices(&counts.text, &mut sizes).map_err(|cause| counts.error(cause))?;
    let total: u64 = sizes.iter().copied().map(u64::from).sum();
    if total != corners as u64 {
        return Err(
            counts.error(format_args!("it counts {total} corners, and there are {corners}"))
        );
    }
    Ok(sizes.into_iter().map(|size| size as usize).collect())
}

/// The separate triangles or lines of some runs of corners.
fn cut_up(
    mut corners: &[Corner],
    sizes: Vec<usize>,
    kind: &str,
    positions: Source,
) -> Result<Vec<Corner>, Cause> {
    let mut cut = Vec::<Corner>::with_capacity(corners.len());
    let mut points = Vec::<Vec3>::new();
    let mut order = Vec::new();
    for size in sizes {
        let (run, rest) = corners.split_at(size);
        corners = rest;
        match kind {
            "linestrips" => cut.extend(run.array_windows::<2>().flatten()),
            "trifans" => cut.extend(run.array_windows().skip(1).flat_map(|&[b, c]| [run[0], b, c])),
            "tristrips" => {
                let wound = |(at, &[a, b, c]): (usize, &[Corner; 3])| {
                    if at % 2 == 0 { [a, b, c] } else { [b, a, c] }
                };
                cut.extend(run.array_windows::<3>().enumerate().flat_map(wound));
            }
            _ if size < 3 => {}
            _ if size == 3 => cut.extend(run),
            _ => {
                limits::at_most("corners in one face", size as u64, MAX_FACE_CORNERS)?;
                let position = |corner: &Corner| DVec3::from(positions.get(corner[0], [0.0; 3]));
                points.clear();
                points.extend(
                    run.iter().map(|corner| (position(corner) - position(&run[0])).as_vec3()),
                );
                order.clear();
                triangulate(&points, &mut order)?;
                cut.extend(order.iter().map(|&at| run[at as usize]));
            }
        }
    }
    Ok(cut)
}
