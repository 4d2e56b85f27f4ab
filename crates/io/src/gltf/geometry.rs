//! The vertices and indices of one primitive.

use pleach_math::{Color, Vec3, Vec4};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MorphTarget};

use super::accessor::{Elements, Selection};
use super::data::Data;
use super::draco::Decoded;
use super::index::{Index, Whole};
use super::schema::{Accessor, Attributes, Draco, Primitive};
use crate::Cause;
use crate::error::malformed;

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// About what a corner needs to have a vertex of its own, and what each attribute adds.
const FACET_BYTES: usize = 24;
const ATTRIBUTE_BYTES: usize = 12;

/// Four joints for each vertex, and their weights.
type Influences = (Vec<[u16; 4]>, Vec<[f32; 4]>);

/// All that decides a primitive's mesh.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Geometry<'a> {
    attributes: &'a Attributes,
    targets: &'a [Attributes],
    indices: Option<Index<Accessor>>,
    mode: usize,
    draco: Option<&'a Draco>,
    uv_sets: [usize; 2],
}

impl<'a> Geometry<'a> {
    pub(super) fn new(primitive: &'a Primitive, uv_sets: [usize; 2]) -> Self {
        let Primitive { attributes, targets, indices, mode, extensions, .. } = primitive;
        let draco = extensions.draco.as_ref();
        // Draco gives separate triangles, even for a strip.
        let mode = mode.filter(|_| draco.is_none()).map_or(TRIANGLES, |Whole(mode)| mode);
        Self { attributes, targets, indices: *indices, mode, draco, uv_sets }
    }

    pub(super) fn build(&self, data: &Data, name: Option<&str>) -> Result<Mesh, Cause> {
        let decoded = self.draco.map(|draco| Decoded::new(data, draco)).transpose()?;
        let mut vertices =
            Vertices { data, decoded, attributes: self.attributes, count: None, chosen: None };
        let count = vertices.elements("POSITION")?.map_or(0, |positions| positions.count);
        vertices.count = Some(count);
        let mut indices = self.indices(&vertices, count)?;

        let is_faceted = self.mode >= TRIANGLES && !self.attributes.contains_key("NORMAL");
        let morphs_facets = is_faceted && !self.targets.is_empty();
        if morphs_facets {
            // Each facet turns its own way, so no two can share a vertex.
            let own = (0..indices.len() as u32).collect();
            vertices.chosen = Some(std::mem::replace(&mut indices, own));
        } else if indices.len() < count {
            // Many primitives may each draw a little of one great list.
            vertices.chosen = Some(renumber(&mut indices));
        }

        if is_faceted && !morphs_facets {
            // Flat normals may give each corner a vertex of its own.
            data.spend(
                indices.len(),
                FACET_BYTES + ATTRIBUTE_BYTES * self.attributes.len().min(6),
            )?;
        }

        let positions = vertices.column::<Vec3, 3>("POSITION")?;
        let targets = self.targets.iter().map(|target| vertices.morph_target(target));
        let mut targets = targets.collect::<Result<Vec<_>, _>>()?;
        if morphs_facets {
            targets.iter_mut().for_each(|target| turn_facets(&positions, target));
        }
        let mut mesh = match self.mode {
            0 => MeshBuilder::points(positions),
            1 => MeshBuilder::lines(positions),
            2 => MeshBuilder::line_loop(positions),
            3 => MeshBuilder::line_strip(positions),
            TRIANGLES | STRIP | FAN => MeshBuilder::triangles(positions),
            mode => return Err(malformed!("{mode} is not a primitive's mode")),
        };
        if !is_faceted {
            mesh = mesh.normals(vertices.column::<Vec3, 3>("NORMAL")?);
            mesh = mesh.tangents(vertices.column::<Vec4, 4>("TANGENT")?);
        }
        if let Some(name) = name {
            data.spend(1, name.len())?;
            mesh = mesh.name(name);
        }
        let [uvs, second_uvs] = self.uv_sets.map(|set| format!("TEXCOORD_{set}"));
        let (joints, weights) = vertices.influences()?;
        let mesh = (mesh.indices(indices).colors(vertices.colors()?))
            .uvs(vertices.column::<[f32; 2], 2>(&uvs)?)
            .second_uvs(vertices.column::<[f32; 2], 2>(&second_uvs)?);
        Ok(mesh.joints(joints).weights(weights).morph_targets(targets).into_mesh()?)
    }

    /// The indices, with strips and fans cut into triangles.
    fn indices(&self, vertices: &Vertices, count: usize) -> Result<Vec<u32>, Cause> {
        let list = match (&vertices.decoded, self.indices) {
            (Some(decoded), _) => decoded.indices(),
            (None, Some(index)) => Elements::new(vertices.data, index)?.indices()?,
            (None, None) => {
                vertices.data.spend(count, size_of::<[f32; 4]>())?;
                (0..count as u32).collect()
            }
        };
        if let Some(index) = list.iter().find(|&&index| index as usize >= count) {
            return Err(malformed!("an index is {index}, but there are {count} vertices"));
        }
        // A strip, fan or loop has up to three times as many once it is a list.
        if ![0, 1, TRIANGLES].contains(&self.mode) {
            vertices.data.spend(list.len(), size_of::<[u32; 3]>())?;
        }
        let windows = list.array_windows().copied();
        Ok(match self.mode {
            STRIP => windows
                .enumerate()
                .flat_map(|(at, [a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
                .collect(),
            FAN => windows.flat_map(|[_, b, c]| [b, c, list[0]]).collect(),
            _ => list,
        })
    }
}

/// Returns the vertices that are used, and makes the indices count only those.
fn renumber(indices: &mut [u32]) -> Vec<u32> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    indices
        .iter_mut()
        .for_each(|index| *index = used.partition_point(|other| other < index) as u32);
    used
}

/// Gives a morph target the change that it makes to each separate triangle's normal.
fn turn_facets(positions: &[Vec3], target: &mut MorphTarget) {
    let normal = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize_or_zero();
    let triangles = positions.as_chunks().0.iter().zip(target.positions.as_chunks::<3>().0);
    let turns = triangles
        .map(|(rest, shift)| normal([0, 1, 2].map(|i| rest[i] + shift[i])) - normal(*rest));
    (target.normals, target.tangents) = (turns.flat_map(|turn| [turn; 3]).collect(), Vec::new());
}

/// Reads a primitive's attributes.
struct Vertices<'a> {
    data: &'a Data<'a>,
    decoded: Option<Decoded<'a>>,
    attributes: &'a Attributes,
    /// How many elements each attribute must have.
    count: Option<usize>,
    /// The elements that the mesh takes, if not all.
    chosen: Option<Vec<u32>>,
}

impl<'a> Vertices<'a> {
    fn elements(&self, name: &str) -> Result<Option<Elements<'a>>, Cause> {
        let Some(&index) = self.attributes.get(name) else { return Ok(None) };
        let packed =
            self.decoded.as_ref().map(|decoded| decoded.elements(name, index)).transpose()?;
        let elements = packed.flatten().map_or_else(|| Elements::new(self.data, index), Ok)?;
        self.complete(name, elements).map(Some)
    }

    fn complete(&self, name: &str, elements: Elements<'a>) -> Result<Elements<'a>, Cause> {
        match self.count.filter(|&count| count != elements.count) {
            Some(count) => {
                Err(malformed!("{name} has {} values for {count} vertices", elements.count))
            }
            None => Ok(elements),
        }
    }

    fn selection(&self) -> Selection<'_> {
        self.chosen.as_deref()
    }

    /// An attribute's values, or none if the primitive lacks it.
    fn column<T: From<[f32; N]>, const N: usize>(&self, name: &str) -> Result<Vec<T>, Cause> {
        let Some(elements) = self.elements(name)? else { return Ok(Vec::new()) };
        Ok(elements.floats(self.selection())?.into_iter().map(T::from).collect())
    }

    fn colors(&self) -> Result<Vec<Color>, Cause> {
        let Some(colors) = self.elements("COLOR_0")? else { return Ok(Vec::new()) };
        let which = self.selection();
        Ok(match colors.width {
            3 => {
                colors.floats(which)?.into_iter().map(|[r, g, b]| Color::linear(r, g, b)).collect()
            }
            _ => {
                colors.floats(which)?.into_iter().map(|[r, g, b, a]| Color { r, g, b, a }).collect()
            }
        })
    }

    /// Each vertex's four strongest joints, from all the sets that it has.
    fn influences(&self) -> Result<Influences, Cause> {
        let (mut joints, mut weights) = (Vec::new(), Vec::new());
        for set in 0.. {
            let Some(more) = self.elements(&format!("JOINTS_{set}"))? else { break };
            let more = more.integers::<4>(self.selection())?;
            let pulls = self.column::<[f32; 4], 4>(&format!("WEIGHTS_{set}"))?;
            if pulls.len() != more.len()
                || !pulls.as_flattened().iter().all(|pull| pull.is_finite())
            {
                return Err(malformed!("JOINTS_{set} needs a finite WEIGHTS_{set}"));
            }
            joints.resize(more.len(), [0; 4]);
            weights.resize(more.len(), [0.0_f32; 4]);
            let offers = more.into_iter().zip(pulls);
            for ((joints, weights), (more, pulls)) in
                joints.iter_mut().zip(&mut weights).zip(offers)
            {
                for (place, (joint, pull)) in more.into_iter().zip(pulls).enumerate() {
                    let place = if set == 0 { place } else { Vec4::from(*weights).min_position() };
                    if pull > weights[place] {
                        (joints[place], weights[place]) =
                            (joint.try_into().unwrap_or(u16::MAX), pull);
                    }
                }
            }
        }
        Ok((joints, weights))
    }

    fn morph_target(&self, target: &Attributes) -> Result<MorphTarget, Cause> {
        let shifts = |name| -> Result<Vec<Vec3>, Cause> {
            let index = target.get(name).filter(|_| self.attributes.contains_key(name));
            let Some(&index) = index else { return Ok(Vec::new()) };
            let elements = self.complete(name, Elements::new(self.data, index)?)?;
            Ok(elements.floats::<3>(self.selection())?.into_iter().map(Vec3::from).collect())
        };
        Ok(MorphTarget {
            positions: shifts("POSITION")?,
            normals: shifts("NORMAL")?,
            tangents: shifts("TANGENT")?,
        })
    }
}
