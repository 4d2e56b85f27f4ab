//! Reading the faces of solids and shells, down to the edges of their loops.

use foldhash::HashSet;
use pleach_math::{Color, DVec3};

use super::Styles;
use crate::error::Result;
use crate::exchange::{Entity, Value};
use crate::geometry::{MOST_INDIRECTIONS, point};

pub(super) const CONTAINERS: [&str; 9] = [
    "MANIFOLD_SOLID_BREP",
    "BREP_WITH_VOIDS",
    "FACETED_BREP",
    "SHELL_BASED_SURFACE_MODEL",
    "FACE_BASED_SURFACE_MODEL",
    "CLOSED_SHELL",
    "OPEN_SHELL",
    "CONNECTED_FACE_SET",
    "ORIENTED_CLOSED_SHELL",
];
pub(super) const FACES: [&str; 3] = ["ADVANCED_FACE", "FACE_SURFACE", "FACE"];

/// A face as its shell uses it.
pub(super) struct Use<'a> {
    pub id: u64,
    pub shell: u64,
    pub color: Option<Color>,
    pub is_flipped: bool,
    pub face: Result<Face<'a>>,
}

pub(super) struct Face<'a> {
    /// A polygon needs none.
    pub surface: Value<'a>,
    pub is_reversed: bool,
    pub loops: Vec<Loop<'a>>,
    pub has_outer_bound: bool,
}

/// It runs with the face on its left.
pub(super) enum Loop<'a> {
    /// Each edge, and whether the loop follows it forward.
    Edges(Vec<(Entity<'a>, bool)>),
    Polygon(Vec<DVec3>),
}

/// Every face under an item, once, with the colour of the nearest thing that has one.
pub(super) fn collect<'a>(item: Entity<'a>, color: Option<Color>, styles: &Styles) -> Vec<Use<'a>> {
    let mut faces = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = vec![(Ok(item), item.id, color, false)];
    while let Some((entity, owner, color, is_flipped)) = pending.pop() {
        let entity: Entity = match entity {
            Ok(entity) if !seen.insert((entity.id, is_flipped)) => continue,
            Ok(entity) => entity,
            Err(error) => {
                faces.push(Use { id: owner, shell: owner, color, is_flipped, face: Err(error) });
                continue;
            }
        };
        let color = styles.color(entity).or(color);
        let [_, first, second, orientation] =
            entity.inherited(&["REPRESENTATION_ITEM", "MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS"]);
        if entity.kind().starts_with("ORIENTED_") {
            pending.push((second.entity(), entity.id, color, is_flipped == orientation.is_true()));
        } else if CONTAINERS.iter().any(|name| entity.is(name)) {
            let outer = first.items().next().is_none().then_some(first);
            let members =
                Vec::from_iter(outer.into_iter().chain(first.items()).chain(second.items()));
            pending.extend(
                members.iter().rev().map(|member| (member.entity(), entity.id, color, is_flipped)),
            );
        } else {
            faces.push(Use {
                id: entity.id,
                shell: owner,
                color,
                is_flipped,
                face: Face::read(entity),
            });
        }
    }
    faces
}

impl<'a> Face<'a> {
    fn read(entity: Entity<'a>) -> Result<Self> {
        if !FACES.iter().any(|name| entity.is(name)) {
            return Err(entity.unsupported("a face"));
        }
        let [_, bounds, surface, sense] =
            entity.inherited(&["REPRESENTATION_ITEM", "FACE", "FACE_SURFACE"]);
        let mut face = Self {
            surface,
            is_reversed: !sense.is_true(),
            loops: Vec::new(),
            has_outer_bound: false,
        };
        for bound in bounds.items() {
            let bound = bound.entity()?;
            let [_, path, orientation] = bound.attributes();
            face.loops.extend(Loop::read(path.entity()?, orientation.is_true())?);
            face.has_outer_bound |= bound.kind() == "FACE_OUTER_BOUND";
        }
        Ok(face)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (Entity<'a>, bool)> {
        self.loops.iter().flat_map(|own| match own {
            Loop::Edges(edges) => edges.iter().copied(),
            Loop::Polygon(_) => [].iter().copied(),
        })
    }
}

impl<'a> Loop<'a> {
    /// A loop that is one vertex marks a pole, which the surface shows too.
    fn read(entity: Entity<'a>, is_forward: bool) -> Result<Option<Self>> {
        let [_, list] = entity.attributes();
        let mut members = Vec::from_iter(list.items());
        if !is_forward {
            members.reverse();
        }
        let members = members.into_iter();
        Ok(Some(match entity.kind() {
            "VERTEX_LOOP" => return Ok(None),
            "POLY_LOOP" => Self::Polygon(members.map(point).collect::<Result<_>>()?),
            "EDGE_LOOP" => Self::Edges(
                members.map(|it| edge(it.entity()?, is_forward)).collect::<Result<_>>()?,
            ),
            _ => return Err(entity.unsupported("a loop")),
        }))
    }
}

fn edge(mut entity: Entity<'_>, mut is_forward: bool) -> Result<(Entity<'_>, bool)> {
    for _ in 0..MOST_INDIRECTIONS {
        if entity.kind() != "ORIENTED_EDGE" {
            return Ok((entity, is_forward));
        }
        let [_, _, _, element, orientation] = entity.attributes();
        is_forward = is_forward == orientation.is_true();
        entity = element.entity()?;
    }
    Err(entity.fault("is based on itself"))
}
