//! The broad phase: the pairs of paths whose boxes are near, and then how near their meshes come.

use std::sync::Arc;

use pleach_graph::Occurrence;
use pleach_math::glam::DAffine3;
use pleach_math::{Aabb, DVec3};
use pleach_mesh::Mesh;

use super::Separation;
use super::bodies::{Part, Reach, closest_points, point_inside};
use crate::bvh::{Bvh, SLACK, STOP, padded, search_pairs};
use crate::crossing::Solid;
use crate::shape::{Body, Shapes, seen_from};

/// Some things with boxes, in a BVH that lasts for one query.
pub(super) struct BroadPhase<T> {
    members: Vec<Member<T>>,
    bvh: Bvh,
}

pub(super) struct Member<T> {
    pub(super) item: T,
    pub(super) bounds: Aabb,
}

impl<T> BroadPhase<T> {
    pub(super) fn new(members: Vec<Member<T>>) -> Self {
        Self { bvh: Bvh::new(members.len(), 1, |item| members[item as usize].bounds), members }
    }

    /// Visits each two members whose boxes overlap, once.
    pub(super) fn overlaps(&self, mut visit: impl FnMut([&Member<T>; 2])) {
        self.bvh.overlaps(|pair| visit(pair.map(|item| &self.members[item as usize])));
    }

    /// Visits the pairs of a member from each set whose boxes are within the limit.
    pub(super) fn pairs_with(
        &self,
        other: &Self,
        mut limit: f64,
        mut visit: impl FnMut([&Member<T>; 2], &mut f64),
    ) {
        let bvhs = [(&self.bvh, &DAffine3::IDENTITY), (&other.bvh, &DAffine3::IDENTITY)];
        search_pairs(bvhs, &mut limit, |[own, theirs], limit| {
            visit([&self.members[own as usize], &other.members[theirs as usize]], limit);
        });
    }
}

/// Those of some paths that have tangible meshes.
pub(super) fn members<'a>(
    paths: impl Iterator<Item = Occurrence<'a>>,
) -> Vec<Member<Occurrence<'a>>> {
    let solid = paths.filter(|at| at.is_tangible() && at.has_mesh());
    solid.filter_map(|at| Some(Member { item: at, bounds: padded(at.content_bounds())? })).collect()
}

/// Whether two paths' own meshes are as close as rounding lets one tell.
pub(super) fn touch(shapes: &mut Shapes, pair: [&Member<Occurrence<'_>>; 2]) -> bool {
    let [a, b] = pair.map(|member| member.bounds.size().max_element());
    separation(shapes, pair, Reach::any_within(a.min(b) * SLACK)).is_some()
}

/// The closest approach of two paths' own meshes, if it is within reach.
pub(super) fn separation<'a>(
    shapes: &mut Shapes,
    pair: [&Member<Occurrence<'a>>; 2],
    reach: Reach,
) -> Option<Separation> {
    let paths = pair.map(|member| member.item);
    let origin = pair[0].bounds.center();
    let [p, q] = if let [Some(a), Some(b)] = paths.map(only_mesh) {
        let a = Part { body: body(shapes, paths[0], 0, a, origin), is_composite: false };
        let b = Part { body: body(shapes, paths[1], 0, b, origin), is_composite: false };
        closest_points([&a, &b], reach)
    } else {
        let boxed = |item: Part<'a>| Some(Member { bounds: padded(item.body.bounds())?, item });
        let all = |at| BroadPhase::new(parts(shapes, at, origin).filter_map(boxed).collect());
        let [a, b] = paths.map(all);
        let mut closest = None;
        let mut is_close_enough = false;
        a.pairs_with(&b, reach.limit, |[a, b], limit| {
            if let Some([p, q]) =
                closest_points([&a.item, &b.item], Reach { limit: *limit, ..reach })
            {
                closest = Some([p, q]);
                *limit = reach.after(p.distance(q));
                is_close_enough = *limit == STOP;
            }
        });
        let mut inside = |solid, other| {
            let solid = Some(composite(shapes, solid, origin)).filter(|parts| !parts.is_empty())?;
            parts(shapes, other, origin).find_map(|other| point_inside(Solid(&solid), &other.body))
        };
        let [a, b] = paths;
        let point = if is_close_enough { None } else { inside(a, b).or_else(|| inside(b, a)) };
        point.map(|point| [point; 2]).or(closest)
    }?;
    let distance = p.distance(q);
    let points = [origin + p, origin + q];
    Some(Separation { distance, points, paths: paths.map(|at| at.id()) })
}

fn only_mesh(at: Occurrence<'_>) -> Option<&Arc<Mesh>> {
    let mut meshes = at.meshes();
    meshes.next().filter(|_| meshes.next().is_none())
}

/// The parts or the instances of an occurrence, in the world as seen from `origin`.
pub(super) fn parts<'a>(
    shapes: &mut Shapes,
    at: Occurrence<'a>,
    origin: DVec3,
) -> impl Iterator<Item = Part<'a>> {
    let mut composite = at.composite_parts().peekable();
    let instances = at.instances().map(|(all, mesh)| {
        let shape = shapes.get(at, 0, mesh);
        let node = seen_from(origin, &at.world());
        all.transforms().map(move |(_, own)| {
            let placement = node * seen_from(DVec3::ZERO, &own);
            Part { body: Body { mesh, shape: shape.clone(), placement }, is_composite: false }
        })
    });
    let parts = at.meshes().enumerate().map(move |(part, mesh)| Part {
        body: body(shapes, at, part, mesh, origin),
        is_composite: composite.next_if(|&(next, _)| next == part).is_some(),
    });
    parts.chain(instances.into_iter().flatten())
}

/// Those that enclose a solid only together.
pub(super) fn composite<'a>(
    shapes: &mut Shapes,
    at: Occurrence<'a>,
    origin: DVec3,
) -> Vec<Body<'a>> {
    at.composite_parts().map(|(part, mesh)| body(shapes, at, part, mesh, origin)).collect()
}

/// A numbered part of an occurrence, in the world as seen from `origin`.
fn body<'a>(
    shapes: &mut Shapes,
    at: Occurrence<'_>,
    part: usize,
    mesh: &'a Arc<Mesh>,
    origin: DVec3,
) -> Body<'a> {
    Body {
        mesh,
        shape: shapes.get(at, part, mesh),
        placement: seen_from(origin, &at.posed_world()),
    }
}
