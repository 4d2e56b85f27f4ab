//! Cutting a polygon into triangles.

use std::collections::BTreeSet;

use pleach_math::{DVec2, DVec3, Vec3};

use crate::error::check_size;
use crate::vertices::check_finite;
use crate::{MAX_PRIMITIVE_VERTICES, MeshError};

/// Cuts a polygon, which may be concave, into triangles that are wound as it is, and appends them to
/// `indices` as places in `points`.
///
/// A point that repeats the one before it is passed over. The n that remain give n - 2 triangles,
/// whose outline is the polygon's, so a closed mesh stays closed. That holds too for a polygon that
/// has no area, is twisted or crosses itself, though its triangles may then overlap.
/// Triangles and convex quadrilaterals allocate nothing.
///
/// ```
/// use pleach_math::Vec3;
///
/// let mut indices = Vec::new();
/// pleach_mesh::triangulate(&[Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y], &mut indices)?;
/// assert_eq!(indices, [0, 1, 2, 0, 2, 3]);
/// # Ok::<(), pleach_mesh::MeshError>(())
/// ```
pub fn triangulate(points: &[Vec3], indices: &mut Vec<u32>) -> Result<(), MeshError> {
    if points.len() < 3 {
        return Err(MeshError::TooFewPoints(points.len()));
    }
    check_size(points.len() as u64, MAX_PRIMITIVE_VERTICES)?;
    check_finite("points", points)?;
    let normal = area_vector(points);
    match *points {
        [_, _, _] if normal != DVec3::ZERO => indices.extend([0, 1, 2]),
        [a, b, c, d] if [[a, b, c], [a, c, d]].iter().all(|t| area_vector(t).dot(normal) > 0.0) => {
            indices.extend([0, 1, 2, 0, 2, 3]);
        }
        _ => clip_ears(points, normal, indices),
    }
    Ok(())
}

fn clip_ears(points: &[Vec3], normal: DVec3, indices: &mut Vec<u32>) {
    let is_new = |&at: &usize| at == 0 || points[at] != points[at - 1];
    let mut corners = Vec::from_iter((0..points.len()).filter(is_new));
    corners.pop_if(|last| points[*last] == points[0]);
    if corners.len() < 3 {
        return;
    }
    // Earcut always answers counter-clockwise, as the polygon runs from the front.
    let outline = corners.iter().map(|&at| seen_from(normal, points[at]).to_array());
    let mut triangles: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline, &[], &mut triangles);

    // It drops corners that are in line with their neighbours, and gives up where sides cross.
    let is_in_order =
        |&[a, b, c]: &[u32; 3]| [a < b, b < c, c < a].map(u8::from).iter().sum::<u8>() == 2;
    let is_whole = triangles.len() == 3 * (corners.len() - 2);
    if !is_whole || !triangles.as_chunks().0.iter().all(is_in_order) {
        triangles = fill_gaps(&triangles, corners.len() as u32);
    }
    indices.extend(triangles.into_iter().map(|corner| corners[corner as usize] as u32));
}

/// A whole triangulation of a polygon, which keeps the `partial` one's triangles and fans out the
/// gaps between them. It goes by the order of the corners alone, so no shape can defeat it.
fn fill_gaps(partial: &[u32], corners: u32) -> Vec<u32> {
    let sides = partial.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let chords = BTreeSet::from_iter(sides.map(|[a, b]| [a.min(b), a.max(b)]));
    let mut triangles = Vec::new();
    // Each is a chord, and stands for the part of the polygon between its ends.
    let mut pending = vec![[0, corners - 1]];
    while let Some([first, last]) = pending.pop() {
        if last - first < 2 {
            continue;
        }
        // No chord can cross the longest one from `first` that stops short of `last`.
        let longest = chords.range([first, first]..[first, last]).next_back();
        let apex = longest.map_or(first, |&[_, end]| end).max(first + 1);
        triangles.extend([first, apex, last]);
        pending.extend([[first, apex], [apex, last]]);
    }
    triangles
}

/// The normal of a polygon of at least one point, as long as twice its area.
pub(crate) fn area_vector(points: &[Vec3]) -> DVec3 {
    let spoke = |point: Vec3| point.as_dvec3() - points[0].as_dvec3();
    points[1..].array_windows().map(|&[a, b]| spoke(a).cross(spoke(b))).sum()
}

/// A point as seen from the coordinate axis nearest to `normal`. Dropping a coordinate, unlike
/// rotating, rounds nothing.
fn seen_from(normal: DVec3, point: Vec3) -> DVec2 {
    let axis = normal.abs().max_position();
    let [right, up] = [1, 2].map(|step| f64::from(point[(axis + step) % 3]));
    DVec2::new(right * normal[axis].signum(), up)
}
