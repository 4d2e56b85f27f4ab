//! Collisions: what touches what, and how far apart things are.

mod bodies;
mod elements;
mod regions;

use std::sync::Arc;

use bodies::Reach;
use pleach_graph::{Occurrence, PathId, Result, ToPath, View};
use pleach_math::glam::DAffine3;
use pleach_math::{Aabb, DVec3};
use pleach_mesh::Mesh;

use crate::Queries;
use crate::index::meshes;
use crate::shape::{Body, Shapes, seen_from};
use crate::tree::{MISS, SLACK, STOP, Tree, padded, search_pairs};

/// The closest approach of two subtrees. Each array has the first subtree's value first.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        let mut touching = false;
        self.search_subtrees(view, a, b, 0.0, |shapes, pair, limit| {
            if touch(shapes, pair) {
                (touching, *limit) = (true, STOP);
            }
        })?;
        Ok(touching)
    }

    /// How far apart the subtrees of two paths are, unless one has no visible mesh.
    pub fn separation(
        &mut self,
        view: View<'_>,
        a: impl ToPath,
        b: impl ToPath,
    ) -> Result<Option<Separation>> {
        let mut closest = None;
        self.search_subtrees(view, a, b, MISS, |shapes, pair, limit| {
            let reach = Reach { limit: *limit, enough: 0.0 };
            if let Some(found) = separation(shapes, pair, reach) {
                (closest, *limit) = (Some(found), reach.after(found.distance));
            }
        })?;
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
        let crowd = Crowd::new(blocks.flat_map(meshes));
        let mut pairs = Vec::new();
        crowd.tree.overlaps(|[first, second]| {
            let pair = [crowd.get(first), crowd.get(second)];
            let pair = if pair[0].at.id() < pair[1].at.id() { pair } else { [pair[1], pair[0]] };
            if filter(pair[0].at, pair[1].at) && touch(&mut self.shapes, pair) {
                pairs.push(pair.map(|member| member.at.id()));
            }
        });
        pairs.sort_unstable();
        pairs
    }

    /// Visits the pairs of a mesh from each subtree whose boxes are within the limit.
    fn search_subtrees(
        &mut self,
        view: View<'_>,
        a: impl ToPath,
        b: impl ToPath,
        mut limit: f64,
        mut visit: impl FnMut(&mut Shapes, [&Member<'_>; 2], &mut f64),
    ) -> Result<()> {
        self.catch_up(view);
        let [a, b] =
            [view.occurrence(a)?, view.occurrence(b)?].map(|top| Crowd::new(top.subtree()));
        let trees = [(&a.tree, &DAffine3::IDENTITY), (&b.tree, &DAffine3::IDENTITY)];
        search_pairs(trees, &mut limit, |[first, second], limit| {
            visit(&mut self.shapes, [a.get(first), b.get(second)], limit);
        });
        Ok(())
    }
}

/// Some tangible meshes, in a tree that lasts for one query.
struct Crowd<'a> {
    members: Vec<Member<'a>>,
    tree: Tree,
}

struct Member<'a> {
    at: Occurrence<'a>,
    bounds: Aabb,
}

impl<'a> Crowd<'a> {
    fn new(paths: impl Iterator<Item = Occurrence<'a>>) -> Self {
        let solid = paths.filter(|at| at.is_tangible() && at.meshes().next().is_some());
        let members: Vec<_> = solid
            .filter_map(|at| Some(Member { at, bounds: padded(at.content_bounds())? }))
            .collect();
        Self { tree: Tree::new(members.len(), 1, |item| members[item as usize].bounds), members }
    }

    fn get(&self, item: u32) -> &Member<'a> {
        &self.members[item as usize]
    }
}

/// Whether two paths' own meshes are as close as rounding lets one tell.
fn touch(shapes: &mut Shapes, pair: [&Member<'_>; 2]) -> bool {
    let [a, b] = pair.map(|member| member.bounds.size().max_element());
    separation(shapes, pair, Reach::any_within(a.min(b) * SLACK)).is_some()
}

/// The closest approach of two paths' own meshes, if it is within reach.
fn separation(shapes: &mut Shapes, pair: [&Member<'_>; 2], mut reach: Reach) -> Option<Separation> {
    let ([a, b], mut closest) = (pair.map(|member| member.at), None);
    let origin = pair[0].bounds.center();
    for first in a.meshes().enumerate() {
        let first = body(shapes, a, first, origin);
        for second in b.meshes().enumerate() {
            let second = body(shapes, b, second, origin);
            if let Some([p, q]) = bodies::closest_points(&first, &second, reach) {
                let (distance, points) = (p.distance(q), [origin + p, origin + q]);
                closest = Some(Separation { distance, points, paths: [a.id(), b.id()] });
                reach.limit = reach.after(distance);
                if reach.limit == STOP {
                    return closest;
                }
            }
        }
    }
    closest
}

/// A numbered part of an occurrence, in the world as seen from `origin`.
fn body<'a>(
    shapes: &mut Shapes,
    at: Occurrence<'_>,
    (part, mesh): (usize, &'a Arc<Mesh>),
    origin: DVec3,
) -> Body<'a> {
    Body {
        mesh,
        shape: shapes.get(at, part, mesh),
        placement: seen_from(origin, &at.posed_world()),
    }
}
