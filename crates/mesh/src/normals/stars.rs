//! Finding which of the triangles that meet at a point are joined by smooth edges.

use super::NONE;
use super::faces::Faces;

/// Corners, grouped by point. A *star* is all those at one point.
pub(super) struct Stars<P> {
    /// The point of a corner.
    point: P,
    /// Where each point's star starts in `corners`, and where the last one ends.
    starts: Vec<u32>,
    corners: Vec<u32>,
}

impl<P: Fn(u32) -> usize> Stars<P> {
    /// A counting sort of some corners, whose points are below `points`.
    pub(super) fn new(unsorted: Vec<u32>, points: usize, point: P) -> Self {
        let mut starts = vec![0; points + 1];
        unsorted.iter().for_each(|&corner| starts[point(corner)] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut corners = vec![0; unsorted.len()];
        for corner in unsorted {
            let start = &mut starts[point(corner)];
            *start -= 1;
            corners[*start as usize] = corner;
        }
        Self { point, starts, corners }
    }

    /// Cuts each star into fans: runs of triangles joined by edges that bend no more than `crease`
    /// radians. Following edges visits a corner once, where comparing faces in pairs would be
    /// quadratic.
    pub(super) fn for_each_fan(&self, faces: &Faces, crease: f64, mut visit: impl FnMut(&[u32])) {
        // The slack keeps rounding from splitting some of the edges that bend by exactly `crease`.
        let least_cosine = crease.cos() as f32 - 1e-6;
        let neighbor = |at: u32, steps: u32| (self.point)(at - at % 3 + (at + steps) % 3);
        // By neighbouring point: the star's corner whose first or last side goes there.
        let mut by_side = [(); 2].map(|()| vec![NONE; self.starts.len()]);
        let mut claimed = vec![false; faces.indices.len()];
        let mut fan = Vec::new();
        for &[start, end] in self.starts.array_windows() {
            let star = &self.corners[start as usize..end as usize];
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
