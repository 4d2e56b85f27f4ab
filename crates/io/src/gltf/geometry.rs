//! The vertices and indices of one primitive.

use std::sync::Arc;

use pleach_math::{Vec2, Vec3, Vec4};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MorphTarget, Repairs};

use super::accessor::Elements;
use super::data::Data;
use super::draco::Decoded;
use super::index::{Index, Whole};
use super::schema::mode::{FAN, LINE_LOOP, LINE_STRIP, LINES, POINTS, STRIP, TRIANGLES};
use super::schema::{Accessor, Attributes, Draco, Primitive};
use super::vertices::Vertices;
use crate::Cause;
use crate::error::malformed;

/// About what a corner needs to have a vertex of its own, and what each attribute adds.
const FACET_BYTES: usize = 24;
const ATTRIBUTE_BYTES: usize = 12;

/// A primitive's mesh, and what was wrong with its attributes.
pub(super) struct Built {
    pub mesh: Mesh,
    pub repairs: Repairs,
    /// The attributes that were left out, and why.
    pub damaged: Vec<(String, String)>,
}

/// All that decides a primitive's mesh.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Geometry<'a> {
    attributes: &'a Attributes,
    targets: &'a [Attributes],
    indices: Option<Index<Accessor>>,
    mode: usize,
    draco: Option<&'a Draco>,
    uv_sets: [usize; 2],
    metadata: Option<Arc<str>>,
}

impl<'a> Geometry<'a> {
    pub(super) fn new(
        primitive: &'a Primitive,
        uv_sets: [usize; 2],
        metadata: Option<Arc<str>>,
    ) -> Self {
        let Primitive { attributes, targets, indices, mode, extensions, .. } = primitive;
        let draco = extensions.draco.as_ref();
        // Draco gives separate triangles, even for a strip.
        let mode = mode.filter(|_| draco.is_none()).map_or(TRIANGLES, |Whole(mode)| mode);
        Self { attributes, targets, indices: *indices, mode, draco, uv_sets, metadata }
    }

    pub(super) fn build(&self, data: &Data, name: Option<&str>) -> Result<Built, Cause> {
        let decoded = self.draco.map(|draco| Decoded::new(data, draco)).transpose()?;
        let mut vertices = Vertices {
            data,
            decoded,
            attributes: self.attributes,
            count: None,
            chosen: None,
            damaged: Vec::new(),
        };
        let positions = vertices.elements("POSITION")?;
        let count = positions.as_ref().map_or(0, |positions| positions.count);
        vertices.count = Some(count);
        let mut indices = self.indices(&vertices, count)?;

        let normals = vertices.optional("NORMAL", &[3])?;
        let is_faceted = self.mode >= TRIANGLES && normals.is_none();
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
            data.spend(indices.len(), FACET_BYTES + ATTRIBUTE_BYTES * self.attributes.len())?;
        }

        let positions = vertices.column::<Vec3, 3>(positions)?;
        let targets = self.targets.iter().map(|target| vertices.morph_target(target));
        let mut targets = targets.collect::<Result<Vec<_>, _>>()?;
        if morphs_facets {
            targets.iter_mut().for_each(|target| turn_facets(&positions, target));
        }
        let mut mesh = match self.mode {
            POINTS => MeshBuilder::points(positions),
            LINES => MeshBuilder::lines(positions),
            LINE_LOOP => MeshBuilder::line_loop(positions),
            LINE_STRIP => MeshBuilder::line_strip(positions),
            TRIANGLES | STRIP | FAN => MeshBuilder::triangles(positions),
            mode => return Err(malformed!("{mode} is not a primitive's mode")),
        };
        if !is_faceted {
            mesh = mesh.normals(vertices.column::<Vec3, 3>(normals)?);
            mesh = mesh.tangents(vertices.optional_column::<Vec4, 4>("TANGENT")?);
        }
        if let Some(name) = name {
            data.spend(1, name.len())?;
            mesh = mesh.name(name);
        }
        if let Some(metadata) = &self.metadata {
            mesh = mesh.metadata(metadata.clone());
        }
        let uvs = self.uv_sets.map(|set| format!("TEXCOORD_{set}"));
        let (joints, weights) = vertices.influences()?;
        let mut mesh = (mesh.indices(indices).morph_targets(targets))
            .colors(vertices.colors()?)
            .uvs(vertices.optional_column::<Vec2, 2>(&uvs[0])?)
            .second_uvs(vertices.optional_column::<Vec2, 2>(&uvs[1])?)
            .custom_attributes(vertices.custom(&uvs)?)
            .joints(joints)
            .weights(weights);
        let repairs = mesh.repair();
        Ok(Built { mesh: mesh.into_mesh()?, repairs, damaged: vertices.damaged })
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
        if ![POINTS, LINES, TRIANGLES].contains(&self.mode) {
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
    target.normals = turns.flat_map(|turn| [turn; 3]).collect();
    target.tangents = Vec::new();
}
