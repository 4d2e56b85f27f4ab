//! Thinning a cloud of points to one in each cell of a grid.

use std::f32::consts::SQRT_2;

use foldhash::HashMap;
use pleach_math::Vec3;

/// The grid is coarsened until it keeps no more than this share of the points.
const MOST_KEPT: f32 = 0.6;

/// About how far a point is from the one that stands for it, in cells.
const ERROR: f32 = 0.5;

/// About half of some points, and the error. `known_error` is that of the points themselves.
pub(super) fn halve(positions: &[Vec3], points: &[u32], known_error: f32) -> (Vec<u32>, f32) {
    let places = points.iter().map(|&point| positions[point as usize]);
    let min = places.clone().fold(Vec3::INFINITY, Vec3::min);
    let extent = (places.fold(Vec3::NEG_INFINITY, Vec3::max) - min).max_element();
    if extent == 0.0 {
        return (points[..1].to_vec(), 0.0);
    }
    let kept = |side: f32| nearest_to_middles(positions, points, min, side);
    // A first guess for a surface, which a curve or a clump may show to be far too coarse.
    let mut side = (extent / (points.len() as f32).sqrt()).max(known_error);
    let mut thinned = kept(side);
    while thinned.len() < points.len() / 4 && side > known_error.max(1e-6 * extent) {
        side /= 2.0;
        thinned = kept(side);
    }
    while thinned.len() as f32 > MOST_KEPT * points.len() as f32 && side.is_normal() {
        side *= SQRT_2.sqrt();
        thinned = kept(side);
    }
    // In the order of their memory.
    thinned.sort_unstable();
    (thinned, ERROR * side)
}

fn nearest_to_middles(positions: &[Vec3], points: &[u32], origin: Vec3, side: f32) -> Vec<u32> {
    let mut cells = HashMap::default();
    cells.reserve(points.len());
    for &point in points {
        let place = (positions[point as usize] - origin) / side;
        let cell = place.as_uvec3();
        let distance = (place - cell.as_vec3() - 0.5).length_squared();
        let best = cells.entry(cell).or_insert((distance, point));
        if distance < best.0 {
            *best = (distance, point);
        }
    }
    cells.into_values().map(|(_, point)| point).collect()
}
