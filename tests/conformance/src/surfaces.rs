//! The area of what a scene draws, and the solids that it encloses.

use std::collections::HashMap;

use pleach::prelude::*;

#[derive(Default)]
pub(crate) struct Surfaces {
    pub area: f64,
    /// Only watertight shells count towards these. One that faces inwards is a void in a solid.
    pub volume: f64,
    pub solids: usize,
}

/// The bits of a position, which corners that meet have in common.
type Corner = [u32; 3];

impl Surfaces {
    pub(crate) fn of(top: Occurrence<'_>, with_solids: bool) -> Self {
        let mut totals = Self::default();
        for at in top.subtree().filter(|at| at.is_tangible()) {
            let world = at.world();
            let triangles = Vec::from_iter(at.meshes().flat_map(|mesh| mesh.triangles()));
            let area = |&[a, b, c]: &[Vec3; 3]| {
                world.vector(b - a).cross(world.vector(c - a)).length() / 2.0
            };
            totals.area += triangles.iter().map(area).sum::<f64>();
            for volume in if with_solids { shell_volumes(&triangles) } else { Vec::new() } {
                totals.volume += volume * world.determinant().abs();
                totals.solids += usize::from(volume > 0.0);
            }
        }
        totals
    }
}

/// The signed volume of each connected set of triangles that has no open edge.
fn shell_volumes(triangles: &[[Vec3; 3]]) -> Vec<f64> {
    let corner = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
    let sides = |triangle: usize| {
        let [a, b, c] = triangles[triangle].map(corner);
        [[a, b], [b, c], [c, a]]
    };
    let mut users = HashMap::<[Corner; 2], Vec<usize>>::new();
    for triangle in 0..triangles.len() {
        sides(triangle).into_iter().for_each(|side| users.entry(side).or_default().push(triangle));
    }

    let mut is_seen = vec![false; triangles.len()];
    let mut volumes = Vec::new();
    for first in 0..triangles.len() {
        let mut waiting = vec![first];
        let mut volume = None;
        let mut is_closed = true;
        while let Some(triangle) = waiting.pop() {
            if std::mem::replace(&mut is_seen[triangle], true) {
                continue;
            }
            let [a, b, c] = triangles[triangle].map(Vec3::as_dvec3);
            *volume.get_or_insert(0.0) += a.dot(b.cross(c)) / 6.0;
            for [from, to] in sides(triangle) {
                let across = users.get(&[to, from]).map_or(&[][..], Vec::as_slice);
                is_closed &= across.len() == users[&[from, to]].len();
                waiting.extend(across);
            }
        }
        volumes.extend(volume.filter(|_| is_closed));
    }
    volumes
}
