//! Working out normals, and splitting the vertices that need more than one.
//!
//! A *corner* is an entry in the list of indices: one vertex of one triangle. A *point* is a
//! position, known by the first vertex that is there.

mod faces;
mod stars;

use std::f64::consts::PI;

use faces::{Face, Faces};
use pleach_math::glam::Vec3A;
use pleach_math::{Angle, DVec3, Vec3};
use stars::Stars;

use crate::vertices::Vertices;
use crate::weld::weld;

/// No corner, or no vertex.
const NONE: u32 = u32::MAX;
/// The normal of a vertex that no triangle with any area uses.
const UNSEEN: Vec3 = Vec3::Z;
/// Under a crease angle, a triangle has no say in a shared normal if its [size](Face::size) is less
/// than this share of the largest there, which is a quarter of the area. So a flat face stays flat
/// up to its edge, and the narrow strips of a fillet beside it take the whole bend.
const LEAST_SHARE: f32 = 0.5;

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
            let normal = Vec3::from(Face::new(positions, *triangle).normal());
            if normal != Vec3::ZERO {
                *triangle = triangle.map(|vertex| splitter.vertex_with(vertex, normal));
            }
        }
    } else {
        let points: Vec<u32> =
            if is_welded { (0..positions.len() as u32).collect() } else { weld(positions) };
        let moved = smooth(&Faces::new(positions, indices), &points, shading, &mut splitter);
        moved.into_iter().for_each(|[corner, copy]| indices[corner as usize] = copy);
    }
    vertices.append_copies(&splitter.originals);
    vertices.normals = splitter.normals;
}

/// Most points of most meshes are smooth all round, and a few sweeps over the triangles settle those.
/// Only at the rest are the triangles followed from edge to edge. Returns the corners that are to
/// use a copy of their vertex, each with that copy.
fn smooth(
    faces: &Faces,
    points: &[u32],
    shading: Shading,
    splitter: &mut Splitter,
) -> Vec<[u32; 2]> {
    let crease = match shading {
        Shading::Crease(angle) => Some(angle.radians().min(PI)),
        Shading::Flat | Shading::Smooth => None,
    };
    let means = mean_normals(faces, points, crease);
    for (normal, &point) in splitter.normals.iter_mut().zip(points) {
        let mean = means[point as usize];
        *normal = if mean == Vec3A::ZERO { UNSEEN } else { mean.into() };
    }

    let point = |corner: u32| points[faces.indices[corner as usize] as usize] as usize;
    let creased = Vec::from_iter(faces.corners().filter(|&at| means[point(at)] == Vec3A::ZERO));
    let mut moved = Vec::new();
    let mut share = |corners: &[u32]| {
        let shared = fan_normal(faces, corners);
        for &corner in corners {
            let vertex = faces.indices[corner as usize];
            let copy = splitter.vertex_with(vertex, shared.unwrap_or(faces.normal(corner)));
            moved.extend((copy != vertex).then_some([corner, copy]));
        }
    };
    match crease.filter(|_| !creased.is_empty()) {
        Some(crease) => Stars::new(creased, points.len(), point).for_each_fan(faces, crease, share),
        None => creased.chunks(1).for_each(&mut share),
    }
    moved
}

/// The normal of each point, or zero where one will not do.
fn mean_normals(faces: &Faces, points: &[u32], crease: Option<f64>) -> Vec<Vec3A> {
    let points_of = |triangle: [u32; 3]| triangle.map(|vertex| points[vertex as usize] as usize);
    let mut largest = vec![0.0_f32; points.len()];
    if crease.is_some() {
        for (face, triangle) in faces.with_area() {
            for point in points_of(triangle) {
                largest[point] = largest[point].max(face.size());
            }
        }
    }
    let mut means = vec![Vec3A::ZERO; points.len()];
    for (face, triangle) in faces.with_area() {
        for (point, angle) in points_of(triangle).into_iter().zip(faces.angles(triangle)) {
            if face.size() >= LEAST_SHARE * largest[point] {
                means[point] += face.normal() * angle;
            }
        }
    }
    means.iter_mut().for_each(|sum| *sum = mean(*sum).unwrap_or_default());

    if let Some(crease) = crease {
        // Faces that are all within half the crease of one normal are within it of one another.
        let least_cosine = (crease / 2.0).cos() as f32;
        for (face, triangle) in faces.with_area() {
            for point in points_of(triangle) {
                if face.normal().dot(means[point]) < least_cosine {
                    means[point] = Vec3A::ZERO;
                }
            }
        }
    }
    means
}

/// The normal that a fan of several corners shares, unless theirs cancel.
fn fan_normal(faces: &Faces, corners: &[u32]) -> Option<Vec3> {
    if corners.len() < 2 {
        return None;
    }
    let size = |corner: u32| faces.at(corner).size();
    let largest = corners.iter().copied().map(size).fold(0.0, f32::max);
    let counted = corners.iter().filter(|&&corner| size(corner) >= LEAST_SHARE * largest);
    let sum: DVec3 = counted.map(|&corner| faces.weighted_normal(corner).as_dvec3()).sum();
    mean(sum.as_vec3a()).map(Vec3::from)
}

/// The direction of a sum of weighted normals, unless they cancel.
fn mean(sum: Vec3A) -> Option<Vec3A> {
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
