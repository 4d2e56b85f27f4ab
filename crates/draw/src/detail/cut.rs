//! Finding the cut through a mesh's tree of clusters that one instance draws.

use std::ops::Range;

use foldhash::HashSet;
use pleach_mesh::Levels;

use super::projector::{Placed, Sight};
use crate::PathId;
use crate::occlusion::Occlusion;

/// A cluster is taken up only once its error is under this share of the tolerance, and kept until it
/// is over the whole, so that a level does not flicker at its threshold.
const HYSTERESIS: f32 = 0.9;

/// A path, and the end of a cluster's indices, which tells the clusters of its parts apart well enough:
/// one that is mistaken for another is still within the tolerance.
type Drawn = (PathId, u32);

#[derive(Default)]
pub(super) struct Cutter {
    waiting: Vec<(u32, Sight)>,
    /// The simplified clusters that this list draws near their threshold, and that the last did.
    drawn: HashSet<Drawn>,
    drawn_before: HashSet<Drawn>,
}

impl Cutter {
    pub(super) fn begin(&mut self) {
        std::mem::swap(&mut self.drawn, &mut self.drawn_before);
        self.drawn.clear();
    }

    /// Appends the ranges of indices to draw. Those that meet are joined.
    pub(super) fn cut(
        &mut self,
        levels: &Levels,
        placed: &Placed,
        path: PathId,
        occlusion: Option<&Occlusion>,
        ranges: &mut Vec<Range<u32>>,
    ) {
        let clusters = levels.clusters();
        let first = ranges.len();
        let mut draw = |range: &Range<u32>| match ranges[first..].last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => ranges.push(range.clone()),
        };
        self.waiting.push((clusters.len() as u32 - 1, Sight::Partial));
        while let Some((index, above)) = self.waiting.pop() {
            let mut cluster = &clusters[index as usize];
            let sight = if above == Sight::Whole { above } else { placed.sight(cluster) };
            let is_hidden_by = |occlusion: &Occlusion| {
                let corners = [-1.0, 1.0].map(|side| cluster.center + side * cluster.half_size);
                occlusion.hides(placed.instance, corners, cluster.exact.len() / 3)
            };
            if sight == Sight::None || occlusion.is_some_and(is_hidden_by) {
                continue;
            }
            let allowed = placed.allowed_error(cluster);
            // A chain of single children shares one box.
            let mut is_fine_enough =
                self.accepts(cluster.error, allowed, (path, cluster.indices.end));
            while !is_fine_enough && cluster.children.len() == 1 {
                cluster = &clusters[cluster.children.start as usize];
                is_fine_enough = self.accepts(cluster.error, allowed, (path, cluster.indices.end));
            }
            if is_fine_enough || cluster.children.is_empty() {
                draw(&cluster.indices);
            } else if sight == Sight::Whole && placed.is_exact() && occlusion.is_none() {
                draw(&cluster.exact);
            } else {
                self.waiting.extend(cluster.children.clone().rev().map(|child| (child, sight)));
            }
        }
    }

    fn accepts(&mut self, error: f32, allowed: f32, cluster: Drawn) -> bool {
        let is_accepted = error < allowed
            && (error < HYSTERESIS * allowed || self.drawn_before.contains(&cluster));
        // Only what could reach its threshold by the next frame needs remembering.
        if is_accepted && error > HYSTERESIS * HYSTERESIS * allowed {
            self.drawn.insert(cluster);
        }
        is_accepted
    }
}
