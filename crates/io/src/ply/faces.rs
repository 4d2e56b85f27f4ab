//! Cutting faces and strips into triangles.

use pleach_math::{Vec2, Vec3};

use super::elements::{Element, List};
use crate::Cause;
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::limits::{self, MAX_FACE_CORNERS};

const INDICES: [&str; 2] = ["vertex_indices", "vertex_index"];

/// A corner of a triangle.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub vertex: u32,
    pub face: usize,
    /// Its place among the face's corners.
    pub place: usize,
}

/// Hands over the corners of each face's triangles in turn.
pub(super) fn triangulate(
    faces: &mut Element,
    positions: &[Vec3],
    job: &mut Job,
    mut each: impl FnMut(Corner),
) -> Result<(), Cause> {
    let list = indices(faces)?;
    let mut vertices = Vec::new();
    let mut points = Vec::new();
    let mut places = Vec::new();
    let mut too_short = 0;
    for face in 0..faces.count {
        let checked = |index| vertex(index, positions).at(format_args!("face {face}"));
        if let triangle @ [_, _, _] = list.get(face) {
            for (place, &index) in triangle.iter().enumerate() {
                each(Corner { vertex: checked(index)?, face, place });
            }
            continue;
        }
        vertices.clear();
        for &index in list.get(face) {
            vertices.push(checked(index)?);
        }
        places.clear();
        match vertices.len() {
            ..3 => too_short += 1,
            count => {
                limits::at_most("corners in one face", count as u64, MAX_FACE_CORNERS)?;
                points.clear();
                points.extend(vertices.iter().map(|&vertex| positions[vertex as usize]));
                pleach_mesh::triangulate(&points, &mut places)?;
            }
        }
        for place in places.iter().map(|&place| place as usize) {
            each(Corner { vertex: vertices[place], face, place });
        }
    }
    job.repaired(too_short, "face", "left out {} with too few corners");
    Ok(())
}

/// The triangles of strips, in which -1 starts a new one.
pub(super) fn unroll(strips: &mut Element, positions: &[Vec3]) -> Result<Vec<u32>, Cause> {
    let list = indices(strips)?;
    let mut triangles = Vec::new();
    for strip in (0..strips.count).flat_map(|row| list.get(row).split(|&index| index == -1.0)) {
        for (at, &[a, b, c]) in strip.array_windows().enumerate() {
            if a != b && b != c && c != a {
                for index in if at % 2 == 0 { [a, b, c] } else { [b, a, c] } {
                    triangles.push(vertex(index, positions).at("a strip")?);
                }
            }
        }
    }
    Ok(triangles)
}

/// An index that is sure to be that of a vertex with a position.
#[inline]
pub(super) fn vertex(index: f64, positions: &[Vec3]) -> Result<u32, Cause> {
    let vertex = index as u32;
    match positions.get(vertex as usize).filter(|_| f64::from(vertex) == index) {
        Some(position) if position.is_finite() => Ok(vertex),
        Some(_) => Err(malformed!("vertex {index} has no finite position")),
        None => Err(malformed!("there is no vertex {index}, only {}", positions.len())),
    }
}

fn indices(element: &mut Element) -> Result<List, Cause> {
    let list = element.take_list(&INDICES);
    list.ok_or_else(|| malformed!("the element {} has no list vertex_indices", element.name))
}

impl Corner {
    /// Its texture coordinates, from a list that has a pair for each corner of each face.
    pub(super) fn uv(self, uvs: &List) -> Vec2 {
        let pair = uvs.get(self.face).as_chunks().0.get(self.place);
        pair.map_or(Vec2::ZERO, |&[u, v]| Vec2::new(u as f32, 1.0 - v as f32))
    }
}
