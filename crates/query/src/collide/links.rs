//! Self-collision: which links of a robot touch, leaving out those that are built to.

use foldhash::HashSet;
use pleach_graph::{Local, Occurrence, PathId, Result, ToPath, View};

use super::broad_phase::{BroadPhase, Member, touch};
use crate::Queries;
use crate::bvh::padded;

/// All that moves as one: what is below a joint and above the next ones.
struct Body {
    /// The body that its joint is on.
    parent: Option<usize>,
    has_shapes: bool,
}

/// A mesh that stands for a link.
struct Shape<'a> {
    at: Occurrence<'a>,
    link: PathId,
    body: usize,
}

impl Queries {
    /// The pairs of a robot's links that touch, in order of id. Links that are fixed together are
    /// skipped, as are neighbours, which have nothing between them but joints and empty links.
    ///
    /// Links are their [collision shapes](pleach_graph::Node::collision_shapes), hidden or not. If
    /// the robot has none, each visible mesh counts as a link.
    pub fn self_collisions(
        &mut self,
        view: View<'_>,
        robot: impl ToPath,
    ) -> Result<Vec<[PathId; 2]>> {
        self.catch_up(view);
        let (bodies, shapes) = take_apart(view.occurrence(robot)?);
        let holders = holders(&bodies);
        let members = shapes
            .iter()
            .filter_map(|item| Some(Member { item, bounds: padded(item.at.content_bounds())? }));

        let mut pairs = HashSet::default();
        BroadPhase::new(members.collect()).overlaps(|members| {
            let [a, b] = members.map(|member| member.item);
            let are_neighbours = a.body == b.body
                || holders[a.body] == Some(b.body)
                || holders[b.body] == Some(a.body);
            let links = [a.link.min(b.link), a.link.max(b.link)];
            if are_neighbours || pairs.contains(&links) {
                return;
            }
            let meshes =
                members.map(|member| Member { item: member.item.at, bounds: member.bounds });
            if touch(&mut self.shapes, meshes.each_ref()) {
                pairs.insert(links);
            }
        });
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_unstable();
        Ok(pairs)
    }
}

/// A robot's bodies, each after its parent, and their shapes.
fn take_apart(top: Occurrence<'_>) -> (Vec<Body>, Vec<Shape<'_>>) {
    let has_collision_shapes = top.node().subgraph().any(|node| node.is_collision_shapes());
    let mut bodies = vec![Body { parent: None, has_shapes: false }];
    let mut shapes = Vec::new();
    // Each with its body and, within a group of collision shapes, its link.
    let mut waiting = vec![(top, 0, None)];
    while let Some((at, mut body, mut link)) = waiting.pop() {
        if matches!(at.node().local(), Local::Joint(_)) {
            bodies.push(Body { parent: Some(body), has_shapes: false });
            body = bodies.len() - 1;
        }
        if at.node().is_collision_shapes() {
            link = at.parent().map(|link| link.id());
        }
        let own = if has_collision_shapes { link } else { at.is_tangible().then(|| at.id()) };
        if let Some(link) = own.filter(|_| at.has_mesh()) {
            bodies[body].has_shapes = true;
            shapes.push(Shape { at, link, body });
        }
        waiting.extend(at.children().map(|child| (child, body, link)));
    }
    (bodies, shapes)
}

/// For each body, the nearest one above it that has shapes.
fn holders(bodies: &[Body]) -> Vec<Option<usize>> {
    let mut holders: Vec<Option<usize>> = Vec::with_capacity(bodies.len());
    for body in bodies {
        let holder =
            |parent: usize| if bodies[parent].has_shapes { Some(parent) } else { holders[parent] };
        holders.push(body.parent.and_then(holder));
    }
    holders
}
