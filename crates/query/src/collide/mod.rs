//! Collisions: what touches what, and how far apart things are.

mod bodies;
mod broad_phase;
mod elements;
mod links;
mod regions;

use bodies::Reach;
use broad_phase::{BroadPhase, Member, members, separation, touch};
use pleach_graph::{Occurrence, PathId, Result, ToPath, View};
use pleach_math::{Aabb, DVec3};

use crate::Queries;
use crate::bvh::{MISS, STOP};
use crate::index::meshes;

/// The closest approach of two subtrees. Each array has the first subtree's value first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// In world units. It is zero if they cross, or if one is inside the other.
    pub distance: f64,
    /// The closest point of each, in world space. At a distance of zero it is a point of both.
    pub points: [DVec3; 2],
    /// The paths whose meshes those points are on.
    pub paths: [PathId; 2],
}

impl Queries {
    /// Whether anything at or below one path touches anything at or below another. A closed mesh
    /// is solid, so it touches what is inside it.
    pub fn touches(&mut self, view: View<'_>, a: impl ToPath, b: impl ToPath) -> Result<bool> {
        self.catch_up(view);
        let [mut a, mut b] = subtrees(view, a, b)?;
        let mut touching = false;
        keep_near(&mut a, &b);
        keep_near(&mut b, &a);
        BroadPhase::new(a).pairs_with(&BroadPhase::new(b), 0.0, |pair, limit| {
            if touch(&mut self.shapes, pair) {
                touching = true;
                *limit = STOP;
            }
        });
        Ok(touching)
    }

    /// How far apart the subtrees of two paths are, unless one has no visible mesh.
    pub fn separation(
        &mut self,
        view: View<'_>,
        a: impl ToPath,
        b: impl ToPath,
    ) -> Result<Option<Separation>> {
        self.catch_up(view);
        let [a, b] = subtrees(view, a, b)?.map(BroadPhase::new);
        let mut closest = None;
        a.pairs_with(&b, MISS, |pair, limit| {
            let reach = Reach { limit: *limit, enough: 0.0 };
            if let Some(found) = separation(&mut self.shapes, pair, reach) {
                closest = Some(found);
                *limit = reach.after(found.distance);
            }
        });
        Ok(closest)
    }

    /// Every two paths whose own meshes touch, in order of id. `filter` sees each pair whose boxes
    /// overlap, once and with the lower id first, and refuses those that are not worth testing.
    pub fn touching_pairs<'a>(
        &mut self,
        view: View<'a>,
        mut filter: impl FnMut(Occurrence<'a>, Occurrence<'a>) -> bool,
    ) -> Vec<[PathId; 2]> {
        self.catch_up(view);
        let blocks = (0..).map_while(|index| view.block(index));
        let mut pairs = Vec::new();
        BroadPhase::new(members(blocks.flat_map(meshes))).overlaps(|[a, b]| {
            let pair = if a.item.id() < b.item.id() { [a, b] } else { [b, a] };
            if filter(pair[0].item, pair[1].item) && touch(&mut self.shapes, pair) {
                pairs.push(pair.map(|member| member.item.id()));
            }
        });
        pairs.sort_unstable();
        pairs
    }
}

/// The meshes at and below each of two paths.
fn subtrees(
    view: View<'_>,
    a: impl ToPath,
    b: impl ToPath,
) -> Result<[Vec<Member<Occurrence<'_>>>; 2]> {
    Ok([view.occurrence(a)?, view.occurrence(b)?].map(|top| members(top.subtree())))
}

/// Leaves out the members that are clear of the box around `others`, as that is quicker than
/// putting them in a BVH.
fn keep_near<T>(members: &mut Vec<Member<T>>, others: &[Member<T>]) {
    let around = others.iter().map(|other| other.bounds).fold(Aabb::EMPTY, Aabb::union);
    let is_near = |own: Aabb| own.min.cmple(around.max).all() && own.max.cmpge(around.min).all();
    members.retain(|member| is_near(member.bounds));
}
