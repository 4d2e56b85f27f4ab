//! Mending the normals, texture coordinates and winding of faces whose positions are sound.

use pleach_math::Vec3;

use super::geometry::{Corner, Geometry, NONE, Twin};
use crate::job::Job;
use crate::winding;

/// Takes from each corner the indices that lead to nothing, or to nothing of use.
pub(super) fn drop_bad_attributes(geometry: &mut Geometry, job: &mut Job) {
    let Geometry { uvs, normals, corners, .. } = geometry;
    let is_good = |normal: &Vec3| normal.is_finite() && *normal != Vec3::ZERO;
    let count = drop_unless(corners, normals, is_good, |corner| &mut corner.normal);
    job.repaired(count, "corner", "replaced the bad or absent normals of {}");
    let count = drop_unless(corners, uvs, |uv| uv.is_finite(), |corner| &mut corner.uv);
    job.repaired(count, "corner", "left out the bad or absent texture coordinates of {}");
}

/// Returns how many indices it dropped.
fn drop_unless<T>(
    corners: &mut [Corner],
    values: &[T],
    is_good: impl Fn(&T) -> bool,
    index: impl Fn(&mut Corner) -> &mut u32,
) -> usize {
    let are_all_good = values.iter().all(&is_good);
    let mut count = 0;
    for index in corners.iter_mut().map(index).filter(|index| **index != NONE) {
        if !values.get(*index as usize).is_some_and(|value| are_all_good || is_good(value)) {
            *index = NONE;
            count += 1;
        }
    }
    count
}

/// Makes each face agree with its normals. Otherwise it is lit from behind, from either side.
pub(super) fn wind_with_normals(geometry: &mut Geometry, job: &mut Job) {
    if geometry.normals.is_empty() {
        return;
    }
    let mut is_in_doubt = false;
    geometry.for_each_face(|_, face| is_in_doubt |= is_opposed(geometry, &geometry.corners[face]));
    if !is_in_doubt {
        return;
    }
    let mut faces = Vec::with_capacity(geometry.face_sizes.len());
    geometry.for_each_face(|run, face| faces.push((face, run.twin)));
    let reversals = winding::against_normals(faces.iter().map(|(face, _)| {
        let face = &geometry.corners[face.clone()];
        (face.iter().map(|corner| corner.position), agreement(geometry, face))
    }));

    let mut reversed = 0;
    let mut negated = 0;
    for ((face, twin), is_reversed) in faces.into_iter().zip(reversals) {
        // Twins that were given the same normals must stay back to back.
        if is_reversed && twin == Twin::None {
            geometry.corners[face.clone()].reverse();
            reversed += 1;
        }
        // A face that is still opposed is wound as it should be, so its normals are what is wrong.
        if is_opposed(geometry, &geometry.corners[face.clone()]) {
            for corner in &mut geometry.corners[face] {
                geometry.normals.push(-geometry.normals[corner.normal as usize]);
                corner.normal = geometry.normals.len() as u32 - 1;
            }
            negated += 1;
        }
    }
    job.repaired(reversed, "face", "reversed {} wound against the file's normals");
    job.repaired(negated, "face", "turned the inward normals of {}");
}

/// Whether every corner of a face has a normal on its back.
#[inline]
fn is_opposed(geometry: &Geometry, face: &[Corner]) -> bool {
    let cross = cross(geometry, face);
    let normal = |corner: &Corner| geometry.normals.get(corner.normal as usize);
    face.iter().all(|corner| normal(corner).is_some_and(|&normal| winding::opposes(normal, cross)))
}

fn agreement(geometry: &Geometry, face: &[Corner]) -> f64 {
    let normals = face.iter().filter_map(|corner| geometry.normals.get(corner.normal as usize));
    let sum: Vec3 = normals.map(|normal| normal.normalize_or_zero()).sum();
    cross(geometry, face).as_dvec3().dot(sum.as_dvec3()) / face.len() as f64
}

/// The normal that a face's winding gives, as long as twice its area.
#[inline]
fn cross(geometry: &Geometry, face: &[Corner]) -> Vec3 {
    let at = |corner: Corner| geometry.positions[corner.position as usize];
    let first = at(face[0]);
    face[1..].array_windows().map(|&[a, b]| (at(a) - first).cross(at(b) - first)).sum()
}
