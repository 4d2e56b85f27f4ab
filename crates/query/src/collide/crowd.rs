//! Sets of paths that have meshes, and how near two of those paths come.

use std::sync::Arc;

use pleach_graph::Occurrence;
use pleach_math::glam::DAffine3;
use pleach_math::{Aabb, DVec3};
use pleach_mesh::Mesh;

use super::Separation;
use super::bodies::{Reach, closest_points};
use crate::shape::{Body, Shapes, seen_from};
use crate::tree::{SLACK, Tree, padded, search_pairs};

/// Some things with boxes, in a tree that lasts for one query.
pub(super) struct Crowd<T> {
    members: Vec<Member<T>>,
    tree: Tree,
}

pub(super) struct Member<T> {
    pub(super) item: T,
    pub(super) bounds: Aabb,
}

impl<T> Crowd<T> {
    pub(super) fn new(members: Vec<Member<T>>) -> Self {
        Self { tree: Tree::new(members.len(), 1, |item| members[item as usize].bounds), members }
    }

    /// Visits each two members whose boxes overlap, once.
    pub(super) fn overlaps(&self, mut visit: impl FnMut([&Member<T>; 2])) {
        self.tree.overlaps(|pair| visit(pair.map(|item| &self.members[item as usize])));
    }

    /// Visits the pairs of a member from each crowd whose boxes are within the limit.
    pub(super) fn meet(
        &self,
        other: &Self,
        mut limit: f64,
        mut visit: impl FnMut([&Member<T>; 2], &mut f64),
    ) {
        let trees = [(&self.tree, &DAffine3::IDENTITY), (&other.tree, &DAffine3::IDENTITY)];
        search_pairs(trees, &mut limit, |[own, theirs], limit| {
            visit([&self.members[own as usize], &other.members[theirs as usize]], limit);
        });
    }
}

/// Those of some paths that have tangible meshes.
pub(super) fn members<'a>(
    paths: impl Iterator<Item = Occurrence<'a>>,
) -> Vec<Member<Occurrence<'a>>> {
    let solid = paths.filter(|at| at.is_tangible() && at.meshes().next().is_some());
    solid.filter_map(|at| Some(Member { item: at, bounds: padded(at.content_bounds())? })).collect()
}

/// Whether two paths' own meshes are as close as rounding lets one tell.
pub(super) fn touch(shapes: &mut Shapes, pair: [&Member<Occurrence<'_>>; 2]) -> bool {
    let [a, b] = pair.map(|member| member.bounds.size().max_element());
    separation(shapes, pair, Reach::any_within(a.min(b) * SLACK)).is_some()
}

/// The closest approach of two paths' own meshes, if it is within reach.
pub(super) fn separation(
    shapes: &mut Shapes,
    pair: [&Member<Occurrence<'_>>; 2],
    reach: Reach,
) -> Option<Separation> {
    let (paths, origin) = (pair.map(|member| member.item), pair[0].bounds.center());
    let [p, q] = if let [Some(a), Some(b)] = paths.map(only_mesh) {
        let [a, b] =
            [(paths[0], a), (paths[1], b)].map(|(at, it)| body(shapes, at, (0, it), origin));
        closest_points(&a, &b, reach)
    } else {
        let ([a, b], mut closest) = (paths.map(|at| parts(shapes, at, origin)), None);
        a.meet(&b, reach.limit, |[a, b], limit| {
            if let Some([p, q]) = closest_points(&a.item, &b.item, Reach { limit: *limit, ..reach })
            {
                (closest, *limit) = (Some([p, q]), reach.after(p.distance(q)));
            }
        });
        closest
    }?;
    let (distance, points) = (p.distance(q), [origin + p, origin + q]);
    Some(Separation { distance, points, paths: paths.map(|at| at.id()) })
}

fn only_mesh(at: Occurrence<'_>) -> Option<&Arc<Mesh>> {
    let mut meshes = at.meshes();
    meshes.next().filter(|_| meshes.next().is_none())
}

fn parts<'a>(shapes: &mut Shapes, at: Occurrence<'a>, origin: DVec3) -> Crowd<Body<'a>> {
    let bodies = at.meshes().enumerate().map(|part| body(shapes, at, part, origin));
    let boxed = bodies.filter_map(|item| Some(Member { bounds: padded(item.bounds())?, item }));
    Crowd::new(boxed.collect())
}

/// A numbered part of an occurrence, in the world as seen from `origin`.
pub(super) fn body<'a>(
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
