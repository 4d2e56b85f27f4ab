//! Working out normals, and splitting the vertices that need more than one.
//!
//! A *corner* is a place in the list of indices: one vertex of one triangle.

use pleach_math::{Angle, DVec3, Vec3};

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
/// need are appended, and `indices` is changed to use them.
pub(crate) fn compute(vertices: &mut Vertices, indices: &mut [u32], shading: Shading) {
    let faces = Faces::new(&vertices.positions, indices);
    let mut splitter = Splitter::new(vertices.positions.len(), indices);
    let mut share = |corners: &[u32]| {
        let mean = faces.mean_normal(corners);
        for &corner in corners {
            splitter.assign(corner, mean.unwrap_or(faces.normal(corner)));
        }
    };
    match shading {
        Shading::Flat => faces.corners().for_each(|corner| share(&[corner])),
        Shading::Smooth => Stars::new(&faces).iter().for_each(share),
        Shading::Crease(angle) => Stars::new(&faces).for_each_fan(&faces, angle, share),
    }
    let Splitter { normals, originals, split_indices, .. } = splitter;
    indices.copy_from_slice(&split_indices);
    vertices.append_copies(&originals);
    vertices.normals = normals;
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

/// The corner `steps` further round the same triangle.
fn turn(corner: u32, steps: u32) -> u32 {
    corner - corner % 3 + (corner + steps) % 3
}

/// Triangles, with the normal of each.
struct Faces<'a> {
    positions: &'a [Vec3],
    indices: &'a [u32],
    /// Zero for a triangle with no area.
    normals: Vec<Vec3>,
}

impl<'a> Faces<'a> {
    fn new(positions: &'a [Vec3], indices: &'a [u32]) -> Self {
        let mut faces = Self { positions, indices, normals: Vec::new() };
        let sides = (0..indices.len() as u32).step_by(3).map(|corner| faces.sides(corner));
        faces.normals = sides.map(|[a, b]| a.cross(b).normalize_or_zero().as_vec3()).collect();
        faces
    }

    /// The corners of the triangles that have an area.
    fn corners(&self) -> impl Iterator<Item = u32> {
        (0..self.indices.len() as u32).filter(|&corner| self.normal(corner) != Vec3::ZERO)
    }

    fn normal(&self, corner: u32) -> Vec3 {
        self.normals[corner as usize / 3]
    }

    /// The two sides that leave a corner, in `f64` so that no scale of mesh overflows or vanishes.
    fn sides(&self, corner: u32) -> [DVec3; 2] {
        let at = |corner: u32| self.positions[self.indices[corner as usize] as usize].as_dvec3();
        [1, 2].map(|steps| at(turn(corner, steps)) - at(corner))
    }

    /// The mean of several corners' normals, unless they cancel. Each counts for its angle, which
    /// makes the result independent of how the surface was cut into triangles.
    fn mean_normal(&self, corners: &[u32]) -> Option<Vec3> {
        if corners.len() < 2 {
            return None;
        }
        let weighted = corners.iter().map(|&corner| {
            let [a, b] = self.sides(corner);
            self.normal(corner).as_dvec3() * a.cross(b).length().atan2(a.dot(b))
        });
        let sum: DVec3 = weighted.sum();
        (sum.length() > 1e-6).then(|| sum.normalize().as_vec3())
    }
}

/// The corners, grouped by position. A *star* is all those at one position.
struct Stars {
    /// The position of each corner, as the first vertex that is there.
    places: Vec<u32>,
    /// Where each position's star starts in `corners`, and where the last one ends.
    starts: Vec<u32>,
    corners: Vec<u32>,
}

impl Stars {
    /// A counting sort of the corners.
    fn new(faces: &Faces) -> Self {
        let welded = weld(faces.positions);
        let places: Vec<u32> = faces.indices.iter().map(|&i| welded[i as usize]).collect();
        let mut starts = vec![0; welded.len() + 1];
        faces.corners().for_each(|corner| starts[places[corner as usize] as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut corners = vec![NONE; total as usize];
        for corner in faces.corners() {
            let start = &mut starts[places[corner as usize] as usize];
            *start -= 1;
            corners[*start as usize] = corner;
        }
        Self { places, starts, corners }
    }

    fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.array_windows().map(|&[start, end]| &self.corners[start as usize..end as usize])
    }

    /// Cuts each star into fans: runs of triangles joined by edges that bend no more than `crease`.
    /// Following edges visits a corner once, where comparing faces in pairs would be quadratic.
    fn for_each_fan(&self, faces: &Faces, crease: Angle, mut visit: impl FnMut(&[u32])) {
        // The slack keeps rounding from splitting some of the edges that bend by exactly `crease`.
        let least_cosine = crease.radians().min(std::f64::consts::PI).cos() as f32 - 1e-6;
        let neighbor = |corner, steps| self.places[turn(corner, steps) as usize] as usize;
        // By neighbouring position: the star's corner whose first or last side goes there.
        let mut by_side = [(); 2].map(|()| vec![NONE; self.starts.len()]);
        let mut claimed = vec![false; self.places.len()];
        let mut fan = Vec::new();
        for star in self.iter() {
            for &corner in star {
                by_side[0][neighbor(corner, 1)] = corner;
                by_side[1][neighbor(corner, 2)] = corner;
            }
            for &seed in star {
                if std::mem::replace(&mut claimed[seed as usize], true) {
                    continue;
                }
                fan.clear();
                fan.push(seed);
                for (across, steps) in by_side.iter().zip([2, 1]) {
                    let mut corner = seed;
                    loop {
                        let next = across[neighbor(corner, steps)];
                        // What earlier stars left in the table has all been claimed.
                        let free = claimed.get(next as usize) == Some(&false);
                        if !free || faces.normal(corner).dot(faces.normal(next)) < least_cosine {
                            break;
                        }
                        claimed[next as usize] = true;
                        fan.push(next);
                        corner = next;
                    }
                }
                visit(&fan);
            }
        }
    }
}

/// Hands normals to corners, copying a vertex when it already has a different one.
struct Splitter<'a> {
    indices: &'a [u32],
    split_indices: Vec<u32>,
    normals: Vec<Vec3>,
    /// For each vertex, itself or the copy of it that was last given a normal.
    latest: Vec<u32>,
    /// The vertex that each copy is of.
    originals: Vec<u32>,
}

impl<'a> Splitter<'a> {
    fn new(vertices: usize, indices: &'a [u32]) -> Self {
        Self {
            indices,
            split_indices: indices.to_vec(),
            normals: vec![UNSEEN; vertices],
            latest: vec![NONE; vertices],
            originals: Vec::new(),
        }
    }

    fn assign(&mut self, corner: u32, normal: Vec3) {
        let vertex = self.indices[corner as usize];
        let latest = &mut self.latest[vertex as usize];
        if *latest == NONE {
            *latest = vertex;
            self.normals[vertex as usize] = normal;
        } else if self.normals[*latest as usize] != normal {
            *latest = self.normals.len() as u32;
            self.normals.push(normal);
            self.originals.push(vertex);
        }
        self.split_indices[corner as usize] = *latest;
    }
}
