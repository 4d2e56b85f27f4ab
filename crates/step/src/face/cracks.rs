//! Gathering a face's triangles, and making their outline exactly the face's boundary.
//!
//! The two differ where points of the boundary have the same parameters, or its segments cross.

use std::collections::BTreeMap;

use foldhash::HashMap;
use spade::Triangulation as _;

use super::Patch;
use super::triangulation::Triangulation;
use crate::error::{Result, malformed};

/// For each pair of points, the lesser first, how many more sides must run from it than to it.
#[derive(Default)]
struct Balance(HashMap<[u32; 2], i32>);

pub(super) fn close(
    triangulation: &Triangulation,
    outline: impl Iterator<Item = [u32; 2]>,
) -> Result<Patch> {
    let Triangulation { delaunay, points, samples, .. } = triangulation;
    let mut balance = Balance::default();
    let mut perimeter = 0.0;
    for [from, to] in outline {
        balance.add(from, to);
        perimeter += points[from as usize].distance(points[to as usize]);
    }

    let mut patch =
        Patch { crossing_edges: triangulation.crossing_edges.clone(), ..Patch::default() };
    let mut vertices = vec![None; delaunay.num_vertices()];
    for triangle in
        delaunay.inner_faces().filter(|triangle| triangulation.is_inside(triangle.fix()))
    {
        for side in triangle.adjacent_edges() {
            if !side.rev().face().fix().as_inner().is_some_and(|next| triangulation.is_inside(next))
            {
                balance.add(side.to().data().point, side.from().data().point);
            }
        }
        let [a, b, c] = triangle.vertices().map(|node| node.data().point);
        if a != b && b != c && c != a {
            let corners = triangle.vertices().map(|node| {
                *vertices[node.index()].get_or_insert_with(|| {
                    patch.positions.push(points[node.data().point as usize]);
                    patch.normals.push(samples[node.index()].1.as_vec3());
                    patch.positions.len() as u32 - 1
                })
            });
            patch.triangles.push(corners);
        }
    }

    let fillers = balance.fill();
    if fillers.is_empty() {
        return Ok(patch);
    }
    let area = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|point| points[point as usize]);
        (b - a).cross(c - a).length() / 2.0
    };
    if fillers.iter().map(area).sum::<f64>()
        > 4.0 * perimeter * triangulation.chart.tolerance.distance
    {
        return Err(malformed!("its boundary does not lie in its surface, or crosses itself"));
    }
    let normals = HashMap::from_iter(
        delaunay.vertices().map(|node| (node.data().point, samples[node.index()].1)),
    );
    for corners in fillers {
        let first = patch.positions.len() as u32;
        patch.positions.extend(corners.map(|point| points[point as usize]));
        patch.normals.extend(
            corners.map(|point| normals.get(&point).copied().unwrap_or_default().as_vec3()),
        );
        patch.triangles.push([first, first + 1, first + 2]);
    }
    Ok(patch)
}

impl Balance {
    fn add(&mut self, from: u32, to: u32) {
        *self.0.entry([from.min(to), from.max(to)]).or_default() += to.cmp(&from) as i32;
    }

    /// Triangles that have the sides which are still wanted. Those make loops, and each is fanned.
    fn fill(self) -> Vec<[u32; 3]> {
        let mut wanted = Vec::from_iter(self.0.into_iter().filter(|&(_, count)| count != 0));
        wanted.sort_unstable();
        let mut onward = BTreeMap::<u32, Vec<u32>>::new();
        for ([low, high], count) in wanted {
            let (from, to) = if count > 0 { (low, high) } else { (high, low) };
            onward
                .entry(from)
                .or_default()
                .extend(std::iter::repeat_n(to, count.unsigned_abs() as usize));
        }
        let mut triangles = Vec::new();
        for start in Vec::from_iter(onward.keys().copied()) {
            let mut from = start;
            while let Some(to) = onward.get_mut(&from).and_then(Vec::pop) {
                if from != start && to != start {
                    triangles.push([start, from, to]);
                }
                from = to;
            }
        }
        triangles
    }
}
