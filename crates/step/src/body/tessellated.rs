//! AP242's tessellated shapes, which are triangles already.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use pleach_math::{Color, DVec3};

use super::{Meshed, Mesher};
use crate::error::Result;
use crate::exchange::{Entity, Value};
use crate::face::Patch;
use crate::geometry::vector;

pub(super) const CONTAINERS: [&str; 2] = ["TESSELLATED_SOLID", "TESSELLATED_SHELL"];
pub(super) const FACES: [&str; 4] = [
    "TRIANGULATED_FACE",
    "COMPLEX_TRIANGULATED_FACE",
    "TRIANGULATED_SURFACE_SET",
    "COMPLEX_TRIANGULATED_SURFACE_SET",
];
/// These repeat what the faces have.
const SKIPPED: [&str; 3] =
    ["TESSELLATED_EDGE", "TESSELLATED_CONNECTING_EDGE", "TESSELLATED_VERTEX"];

/// The lists of coordinates, which faces share.
type Lists = HashMap<u64, Result<Rc<[DVec3]>>>;

pub(super) fn read(mesher: &Mesher, item: Entity, color: Option<Color>) -> Result<Vec<Meshed>> {
    let [_, members] = item.attributes();
    let members = match CONTAINERS.contains(&item.kind()) {
        true => members.items().map(Value::entity).collect(),
        false => vec![Ok(item)],
    };
    let mut lists = Lists::default();
    let mut seen = HashSet::default();
    let mut faces = Vec::new();
    for member in members {
        let face = match member {
            Ok(face) if SKIPPED.contains(&face.kind()) || !seen.insert(face.id) => continue,
            Ok(face) => Meshed {
                shell: item.id,
                id: face.id,
                color: mesher.styles.color(face).or(color),
                patch: patch(face, &mut lists),
            },
            Err(error) => Meshed { shell: item.id, id: item.id, color, patch: Err(error) },
        };
        mesher.budget.spend(face.patch.as_ref().map_or(1, |patch| patch.triangles.len()))?;
        faces.push(face);
    }
    Ok(faces)
}

fn patch(face: Entity, lists: &mut Lists) -> Result<Patch> {
    if !FACES.contains(&face.kind()) {
        return Err(face.unsupported("a face"));
    }
    let [_, list, _, normals, rest @ ..] = face.attributes::<8>();
    // A face has a link to its exact form, and a set has not.
    let [order, first, second] =
        std::array::from_fn(|at| rest[at + usize::from(face.kind().ends_with("FACE"))]);
    let list = list.entity()?;
    let read_list = || list.attributes::<3>()[2].items().map(vector).collect();
    let coordinates = lists.entry(list.id).or_insert_with(read_list).clone()?;
    let order = indices(order)?;
    let normals: Vec<_> = normals.items().map(vector).collect::<Result<_>>()?;

    let mut triangles = Vec::new();
    // A triangle is a strip of three.
    for strip in first.items() {
        let wind = |(at, &[a, b, c]): (usize, &[usize; 3])| {
            if at % 2 == 0 { [a, b, c] } else { [b, a, c] }
        };
        triangles.extend(indices(strip)?.array_windows().enumerate().map(wind));
    }
    for fan in second.items() {
        if let [hub, rim @ ..] = &indices(fan)?[..] {
            triangles.extend(rim.array_windows().map(|&[a, b]| [*hub, a, b]));
        }
    }

    let mut patch = Patch::default();
    let mut vertices = HashMap::default();
    for corners in triangles.into_iter().filter(|&[a, b, c]| a != b && b != c && c != a) {
        let mut triangle = [0; 3];
        for (vertex, corner) in triangle.iter_mut().zip(corners) {
            *vertex = *vertices.entry(corner).or_insert(patch.positions.len() as u32);
            if *vertex as usize == patch.positions.len() {
                let place =
                    if order.is_empty() { Some(corner) } else { order.get(corner).copied() };
                let position = place.and_then(|place| coordinates.get(place));
                patch.positions.push(
                    *position.ok_or_else(|| face.fault("has an index that is out of range"))?,
                );
                patch
                    .normals
                    .extend(normals.get(corner).or(normals.first()).map(|it| it.as_vec3()));
            }
        }
        patch.triangles.push(triangle);
    }
    Ok(patch)
}

/// The file counts from 1.
fn indices(list: Value) -> Result<Vec<usize>> {
    list.items().map(|index| Ok(index.count()?.wrapping_sub(1))).collect()
}
