//! Choosing how much of each large mesh a draw list draws: which clusters are in sight, and how coarse
//! they may be. It works on a finished list, so a scene of small meshes pays nothing for it.

mod cut;
mod projector;
mod requests;

use std::ops::Range;
use std::sync::Arc;

use cut::Cutter;
use pleach_mesh::{LevelDepth, Levels, Topology};
use projector::Projector;
use requests::Requests;

use crate::occlusion::Occlusion;
use crate::{Batch, DrawList, Instance, InstancePose, Overlay, PathId};

/// A mesh with fewer triangles or points than this would gain nothing from levels.
const FEWEST_TO_SIMPLIFY: usize = 64;
/// Nor would one with fewer than this from its clusters alone, or than the next from hiding its back.
const FEWEST_TO_CLUSTER: usize = 4096;
const FEWEST_TO_CULL_BACKS: usize = 256;
/// A smaller mesh is hidden whole or not at all, so that its occurrences are still one draw.
const FEWEST_TO_HIDE_CLUSTERS: usize = 250_000;

/// The part of a mesh's [`Levels`] that a [`Batch`] draws, in place of the mesh's own indices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Detail {
    /// The mesh's levels.
    pub levels: Arc<Levels>,
    /// Its range of [`DrawList::index_ranges`].
    pub ranges: Range<usize>,
    /// Whether all its triangles are the mesh's own.
    pub is_exact: bool,
    /// Whether no back face can be seen, even though the surface is two-sided.
    pub hides_backs: bool,
}

/// What a view asks of its [`DetailSelector`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DetailOptions {
    /// How far a surface may move in the picture, in physical pixels.
    pub tolerance: f32,
    /// Whether to wait for levels that are not made yet. If not, their meshes are drawn whole.
    pub waits: bool,
}

/// One view's choice of detail, and the memory that it works in.
#[derive(Default)]
pub struct DetailSelector {
    requests: Requests,
    occlusion: Occlusion,
    cutter: Cutter,
    batches: Vec<Batch>,
    choices: Vec<Choice>,
    /// The ranges of the choices, before those that are equal are dropped.
    ranges: Vec<Range<u32>>,
}

/// What one instance draws.
struct Choice {
    instance: Instance,
    path: PathId,
    pose: Option<InstancePose>,
    ranges: Range<usize>,
    hides_backs: bool,
}

impl DetailSelector {
    /// Gives the batches of a list, and of its inner lists, their [`Detail`]. A batch whose instances
    /// differ in it is split, and instances that are hidden are left out.
    pub fn select(&mut self, list: &mut DrawList, options: DetailOptions) {
        self.requests.begin();
        self.cutter.begin();
        self.occlusion.cull(list);
        let others = list.inner_lists().flat_map(|inner| &inner.batches);
        for batch in list.batches.iter().chain(others) {
            if let Some(depth) = depth_wanted(batch, options.tolerance) {
                self.requests.ask(&batch.mesh, depth, options.waits);
            }
        }
        self.select_in(list, &Projector::of_camera(list, options.tolerance), options);
        // What the camera cannot see may still cast a shadow, or be in an overlay.
        self.occlusion.forget();
        for pass in &mut list.shadows {
            let projector = Projector::of_shadow(pass, options.tolerance);
            self.select_in(&mut pass.casters, &projector, options);
        }
        for Overlay { list, .. } in &mut list.overlays {
            self.select_in(list, &Projector::of_camera(list, options.tolerance), options);
        }
    }

    /// Whether the last list drew a mesh more finely than it had to, for want of its levels.
    pub fn lacks_levels(&self) -> bool {
        self.requests.lacks_levels()
    }

    fn select_in(&mut self, list: &mut DrawList, projector: &Projector, options: DetailOptions) {
        list.index_ranges.clear();
        if list.batches.iter().all(|batch| depth_wanted(batch, options.tolerance).is_none()) {
            return;
        }
        let mut batches = std::mem::take(&mut self.batches);
        std::mem::swap(&mut batches, &mut list.batches);
        for batch in batches.drain(..) {
            let depth = depth_wanted(&batch, options.tolerance);
            match depth.and_then(|depth| self.requests.take(&batch.mesh, depth)) {
                Some(levels) => {
                    self.choose(&batch, &levels, projector, list);
                    self.regroup(&batch, &levels, list);
                }
                None => list.batches.push(batch),
            }
        }
        self.batches = batches;
    }

    fn choose(&mut self, batch: &Batch, levels: &Levels, projector: &Projector, list: &DrawList) {
        self.choices.clear();
        self.ranges.clear();
        let poses = &list.poses[batch.poses.clone()];
        let is_huge = batch.mesh.triangle_count() >= FEWEST_TO_HIDE_CLUSTERS && batch.is_rigid();
        // A cap is found by counting the faces behind it, hidden or not.
        let is_huge = is_huge && batch.sections.is_empty();
        let occlusion = Some(&self.occlusion).filter(|it| is_huge && it.has_occluders());
        let may_hide_backs =
            levels.is_solid() && batch.is_two_sided() && batch.is_unbroken() && batch.is_rigid();
        for index in batch.instances.clone() {
            let instance = list.instances[index];
            let path = list.paths[index];
            let pose = poses.get(index - batch.instances.start).cloned();
            let placed = match &pose {
                Some(pose) => projector.place_posed(&instance, pose, levels, list),
                None => projector.place(&instance),
            };
            let start = self.ranges.len();
            self.cutter.cut(levels, &placed, path, occlusion, &mut self.ranges);
            // The near plane opens a solid, as it must if the camera is inside.
            let hides_backs = may_hide_backs && placed.is_past_near_plane(levels.root());
            let ranges = start..self.ranges.len();
            self.choices.push(Choice { instance, path, pose, ranges, hides_backs });
        }
    }

    /// Adds a batch for each stretch of instances that made the same choice.
    fn regroup(&mut self, batch: &Batch, levels: &Arc<Levels>, list: &mut DrawList) {
        let key = |choice: &Choice| (&self.ranges[choice.ranges.clone()], choice.hides_backs);
        // The last number keeps the order of equals, with no allocation.
        self.choices.sort_unstable_by_key(|choice| {
            let first = key(choice).0.first().map(|range| [range.start, range.end]);
            (first, choice.hides_backs, choice.ranges.start)
        });
        for (index, choice) in batch.instances.clone().zip(&self.choices) {
            list.instances[index] = choice.instance;
            list.paths[index] = choice.path;
        }
        let poses = self.choices.iter().map_while(|choice| choice.pose.clone());
        list.poses[batch.poses.clone()].iter_mut().zip(poses).for_each(|(own, pose)| *own = pose);
        let exact_end = levels.root().exact.end;
        let mut end = batch.instances.start;
        for stretch in self.choices.chunk_by(|a, b| key(a) == key(b)) {
            let instances = end..end + stretch.len();
            end = instances.end;
            let (ranges, hides_backs) = key(&stretch[0]);
            if ranges.is_empty() {
                continue;
            }
            let start = list.index_ranges.len();
            list.index_ranges.extend_from_slice(ranges);
            let detail = Detail {
                levels: levels.clone(),
                ranges: start..list.index_ranges.len(),
                is_exact: ranges.iter().all(|range| range.end <= exact_end),
                hides_backs,
            };
            let pose_of = |instance: usize| batch.poses.start + instance - batch.instances.start;
            let poses = match batch.poses.is_empty() {
                true => 0..0,
                false => pose_of(instances.start)..pose_of(instances.end),
            };
            list.batches.push(Batch { instances, poses, detail: Some(detail), ..batch.clone() });
        }
    }
}

/// How much of its mesh's levels a batch could use.
fn depth_wanted(batch: &Batch, tolerance: f32) -> Option<LevelDepth> {
    let topology = batch.mesh.topology();
    let count = batch.mesh.primitive_count();
    // Parts that were simplified apart would no longer enclose their solid.
    if count < FEWEST_TO_SIMPLIFY
        || batch.state.composite
        || batch.is_displaced()
        || batch.state.fill.has_edges()
    {
        return None;
    }
    let fewest_if_exact = match topology {
        // Fewer would be fainter.
        Topology::Lines | Topology::Points if batch.state.blended => return None,
        // Simplifying keeps a shape, and would smear what is drawn on it.
        Topology::Lines | Topology::Triangles if batch.color_map.is_some() && tolerance > 0.0 => {
            return None;
        }
        // Shorter lines would move the dashes.
        Topology::Lines if batch.state.style.dashes.gap > 0.0 => return None,
        // A wide line shows beyond its cluster's box.
        Topology::Lines => usize::MAX,
        Topology::Triangles if batch.is_two_sided() => FEWEST_TO_CULL_BACKS,
        Topology::Triangles | Topology::Points => FEWEST_TO_CLUSTER,
    };
    if tolerance > 0.0 {
        return Some(LevelDepth::Simplified);
    }
    (count >= fewest_if_exact && batch.is_rigid()).then_some(LevelDepth::Exact)
}
