//! Cutting a polygon into triangles.

use pleach_math::{DVec2, DVec3, Vec3};

use crate::error::check_size;
use crate::vertices::check_finite;
use crate::{MAX_PRIMITIVE_VERTICES, MeshError};

/// Cuts a planar polygon, which may be concave, into triangles that are wound as it is, and appends
/// them to `indices` as places in `points`.
///
/// A polygon with no area gives no triangles, and one that crosses itself is not filled exactly.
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
        _ if normal == DVec3::ZERO => {}
        [_, _, _] => indices.extend([0, 1, 2]),
        [a, b, c, d] if [[a, b, c], [a, c, d]].iter().all(|t| area_vector(t).dot(normal) > 0.0) => {
            indices.extend([0, 1, 2, 0, 2, 3]);
        }
        _ => {
            // Earcut always answers counter-clockwise, as the polygon runs from the front.
            let outline = points.iter().map(|&point| seen_from(normal, point).to_array());
            let mut triangles: Vec<u32> = Vec::new();
            earcut::Earcut::new().earcut(outline, &[], &mut triangles);
            indices.append(&mut triangles);
        }
    }
    Ok(())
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
