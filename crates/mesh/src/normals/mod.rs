//! Working out normals, and splitting the vertices that need more than one.
//!
//! A *corner* is a place in the list of indices: one vertex of one triangle. A *place* is a
//! position, known by the first vertex that is there.

mod faces;
mod stars;

use std::f64::consts::PI;

use faces::Faces;
use pleach_math::{Angle, DVec3, Vec3};
use stars::Stars;

use crate::vertices::Vertices;
use crate::weld::weld;

/// No corner, or no vertex.
const NONE: u32 = u32::MAX;
/// The normal of a vertex that no triangle with any area uses.
const UNSEEN: Vec3 = Vec3::Z;

/// Which of the triangles that meet at a position share a normal there.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shading {
    Flat,
    Smooth,
    Crease(Angle),
}

/// Gives every vertex a computed normal. Vertices keep their numbers; the copies that sharp edges
/// need are appended, and `indices` is changed to use them. If `is_welded`, no two vertices have the
/// same position.
pub(crate) fn compute(
    vertices: &mut Vertices,
    indices: &mut [u32],
    shading: Shading,
    is_welded: bool,
) {
    let positions = &vertices.positions;
    let mut splitter = Splitter::new(positions.len());
    if let Shading::Flat = shading {
        for triangle in indices.as_chunks_mut().0 {
            let normal = faces::normal(positions, *triangle);
            if normal != Vec3::ZERO {
                *triangle = triangle.map(|vertex| splitter.vertex_with(vertex, normal));
            }
        }
    } else {
        let places: Vec<u32> =
            if is_welded { (0..positions.len() as u32).collect() } else { weld(positions) };
        let moved = smooth(&Faces::new(positions, indices), &places, shading, &mut splitter);
        moved.into_iter().for_each(|[corner, copy]| indices[corner as usize] = copy);
    }
    vertices.append_copies(&splitter.originals);
    vertices.normals = splitter.normals;
}

/// Most places of most meshes are smooth all round, and two sweeps over the triangles settle those.
/// Only at the rest are the triangles followed from edge to edge. Returns the corners that are to
/// use a copy of their vertex, each with that copy.
fn smooth(
    faces: &Faces,
    places: &[u32],
    shading: Shading,
    splitter: &mut Splitter,
) -> Vec<[u32; 2]> {
    let place = |corner: u32| places[faces.indices[corner as usize] as usize] as usize;
    // The normal of each place, or zero where one will not do.
    let mut means = vec![Vec3::ZERO; places.len()];
    for (first, normal) in faces.with_area() {
        for (corner, angle) in (first..).zip(faces.angles(first)) {
            means[place(corner)] += normal * angle;
        }
    }
    means.iter_mut().for_each(|sum| *sum = mean(*sum).unwrap_or_default());

    let crease = if let Shading::Crease(angle) = shading { Some(angle) } else { None };
    let crease = crease.map(|angle| angle.radians().min(PI));
    // Faces that are all within half the crease of their mean are within it of one another.
    let least_cosine = crease.map_or(f32::MIN, |crease| (crease / 2.0).cos() as f32);
    for (first, normal) in faces.with_area() {
        for place in (first..first + 3).map(place) {
            if normal.dot(means[place]) < least_cosine {
                means[place] = Vec3::ZERO;
            }
        }
    }
    for (normal, &place) in splitter.normals.iter_mut().zip(places) {
        *normal = Some(means[place as usize]).filter(|&it| it != Vec3::ZERO).unwrap_or(UNSEEN);
    }

    let rough = Vec::from_iter(faces.corners().filter(|&at| means[place(at)] == Vec3::ZERO));
    let mut moved = Vec::new();
    let mut share = |corners: &[u32]| {
        let weighted = corners.iter().map(|&corner| faces.weighted_normal(corner).as_dvec3());
        let shared = (corners.len() > 1).then(|| weighted.sum::<DVec3>().as_vec3()).and_then(mean);
        for &corner in corners {
            let vertex = faces.indices[corner as usize];
            let copy = splitter.vertex_with(vertex, shared.unwrap_or(faces.normal(corner)));
            moved.extend((copy != vertex).then_some([corner, copy]));
        }
    };
    match crease.filter(|_| !rough.is_empty()) {
        Some(crease) => Stars::new(rough, places.len(), place).for_each_fan(faces, crease, share),
        None => rough.chunks(1).for_each(&mut share),
    }
    moved
}

/// The direction of a sum of weighted normals, unless they cancel.
fn mean(sum: Vec3) -> Option<Vec3> {
    let length = sum.length();
    (length > 1e-6).then(|| sum / length)
}

/// Brings the normals that a caller gave to unit length. Exporters do write zero normals, so those
/// take the normal of a triangle that uses them.
pub(crate) fn normalize(vertices: &mut Vertices, triangles: &[u32]) {
    let Vertices { positions, normals, .. } = vertices;
    // Leaving unit normals alone lets them pass through a file unchanged.
    for normal in normals.iter_mut().filter(|normal| (normal.length_squared() - 1.0).abs() > 1e-6) {
        *normal = normal.as_dvec3().normalize_or_zero().as_vec3();
    }
    if normals.contains(&Vec3::ZERO) {
        let faces = Faces::new(positions, triangles);
        for corner in faces.corners() {
            let normal = &mut normals[triangles[corner as usize] as usize];
            if *normal == Vec3::ZERO {
                *normal = faces.normal(corner);
            }
        }
        normals.iter_mut().filter(|normal| **normal == Vec3::ZERO).for_each(|zero| *zero = UNSEEN);
    }
}

/// Hands out normals, copying a vertex when it already has a different one.
struct Splitter {
    normals: Vec<Vec3>,
    /// For each vertex, itself or the copy of it that was last given a normal.
    latest: Vec<u32>,
    /// The vertex that each copy is of.
    originals: Vec<u32>,
}

impl Splitter {
    fn new(count: usize) -> Self {
        Self { normals: vec![UNSEEN; count], latest: vec![NONE; count], originals: Vec::new() }
    }

    /// The vertex, or a copy of it, that has this normal.
    #[inline]
    fn vertex_with(&mut self, vertex: u32, normal: Vec3) -> u32 {
        let latest = &mut self.latest[vertex as usize];
        if *latest == NONE {
            *latest = vertex;
            self.normals[vertex as usize] = normal;
        } else if self.normals[*latest as usize] != normal {
            *latest = self.normals.len() as u32;
            self.normals.push(normal);
            self.originals.push(vertex);
        }
        *latest
    }
}
