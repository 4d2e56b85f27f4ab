//! From an object's triangles and their properties to meshes.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use pleach_math::{Angle, Color, Vec2};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MeshError};

use super::properties::{Group, Properties};
use super::triangles::{Property, Triangles};
use crate::corners::Vertices;

/// How a mesh is coloured.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Inherited,
    Plain(Color),
    ByVertex,
    /// With the map that has this id.
    Mapped(u32),
}

#[derive(Default)]
pub(super) struct Meshes {
    pub meshes: Vec<(Mesh, Paint)>,
    /// How many triangles have a property that is not there.
    pub unpainted: usize,
}

/// What one corner picks from a group.
#[derive(Clone, Copy)]
enum Value {
    Color(Color),
    Uv(u32, Vec2),
}

/// All the triangles that have no map make one mesh, so that a solid of many colours stays closed.
pub(super) fn build(
    triangles: Triangles,
    default: Option<Property>,
    properties: &Properties,
    crease: Angle,
) -> Result<Meshes, MeshError> {
    let Triangles { positions, indices, properties: own, .. } = triangles;
    let finish = |mesh: MeshBuilder| mesh.crease(crease).two_sided(true).into_mesh();
    let count = indices.len() / 3;
    let property = |triangle: usize| {
        let Property { group, indices } = own.get(triangle).copied().flatten().or(default)?;
        let group = if group == Property::OBJECTS_GROUP { default?.group } else { group };
        Some(indices.map(|index| (group, index)))
    };
    let value = |(group, index)| pick(properties, group, index);
    if count == 0 {
        return Ok(Meshes::default());
    }

    let first = property(0).map(|[first, ..]| first);
    let is_plain = (0..count).all(|triangle| property(triangle) == first.map(|first| [first; 3]));
    if let (true, found @ (None | Some(Value::Color(_)))) = (is_plain, first.and_then(value)) {
        let paint = if let Some(Value::Color(color)) = found {
            Paint::Plain(color)
        } else {
            Paint::Inherited
        };
        let unpainted = if first.is_some() && found.is_none() { count } else { 0 };
        let mesh = finish(MeshBuilder::triangles(positions).indices(indices))?;
        return Ok(Meshes { meshes: vec![(mesh, paint)], unpainted });
    }

    // A corner is a position, and a place among the picks.
    let mut picks = IndexSet::<Option<(u32, u32)>, RandomState>::default();
    let mut by_map = IndexMap::<Option<u32>, Vec<[u32; 2]>, RandomState>::default();
    let mut built = Meshes::default();
    for (triangle, vertices) in indices.as_chunks::<3>().0.iter().enumerate() {
        let wanted = property(triangle);
        let own = wanted.filter(|own| own.iter().all(|&pick| value(pick).is_some()));
        built.unpainted += usize::from(wanted != own);
        let map = match own.and_then(|[first, ..]| value(first)) {
            Some(Value::Uv(map, _)) => Some(map),
            _ => None,
        };
        let corner = |at: usize| [vertices[at], picks.insert_full(own.map(|own| own[at])).0 as u32];
        by_map.entry(map).or_default().extend((0..3).map(corner));
    }
    let mut vertices = Vertices::new(positions.len());
    for (map, corners) in by_map {
        let indices = vertices.number(corners.into_iter());
        let mesh = MeshBuilder::triangles(vertices.column(&positions, |corner| corner[0]))
            .indices(indices);
        let values =
            vertices.distinct().iter().map(|corner| picks[corner[1] as usize].and_then(value));
        let mesh =
            match map {
                Some(_) => mesh.uvs(
                    values.map(|it| if let Some(Value::Uv(_, uv)) = it { uv } else { Vec2::ZERO }),
                ),
                None => mesh.colors(values.map(|it| {
                    if let Some(Value::Color(it)) = it { it } else { Color::LIGHT_GREY }
                })),
            };
        built.meshes.push((finish(mesh)?, map.map_or(Paint::ByVertex, Paint::Mapped)));
    }
    Ok(built)
}

fn pick(properties: &Properties, group: u32, index: u32) -> Option<Value> {
    let (group, index) = match properties.groups.get(&group)? {
        Group::Layers(lowest, indices) => {
            (properties.groups.get(lowest)?, *indices.get(index as usize)?)
        }
        plain => (plain, index),
    };
    match group {
        Group::Colors(colors) => colors.get(index as usize).copied().map(Value::Color),
        Group::Uvs(map, uvs) => uvs.get(index as usize).map(|&uv| Value::Uv(*map, uv)),
        Group::Layers(..) => None,
    }
}
