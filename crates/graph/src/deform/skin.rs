//! Skins, which name their joints by routes so that they work wherever their rig is.

use std::sync::Arc;

use pleach_math::Transform;

use crate::store::{Bits, Map, NONE, Set};
use crate::{Edge, EdgeId, Error, Invalid, NodeId, NodeMap, NodeRef, Result, Scene};

/// The joints that move the vertices of a node's meshes.
///
/// A vertex goes to the weighted mean, over its joints, of the joint's world transform x its inverse
/// bind matrix x the vertex. As in glTF, the skinned node's own transform plays no part.
///
/// Each joint is named by its route from the rig's root, which should be above the skinned node
/// too: every occurrence of the root then bends its own copy of the mesh. A joint that is moved is
/// followed. One that is removed leaves its vertices where they would be with no skin.
///
/// ```
/// use pleach_graph::{Node, Scene, Skin};
/// use pleach_math::{Transform, Vec3, Vec4};
/// use pleach_mesh::MeshBuilder;
///
/// let mut scene = Scene::new();
/// let rig = scene.add(scene.root(), Node::new())?;
/// let joint = scene.add(rig, Node::new())?;
/// let point = MeshBuilder::points([Vec3::ZERO]).joints([[0; 4]]).weights([Vec4::X]);
/// let body = scene.add(rig, Node::mesh(point))?;
/// let skin = Skin::new(&scene, rig, [(joint, Transform::IDENTITY)])?;
/// scene.edit(body)?.set_skin(skin)?;
///
/// scene.edit(joint)?.set_translation([3.0, 0.0, 0.0])?;
/// assert_eq!(scene.update().occurrence(body)?.posed_positions(0)[0].x, 3.0);
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    root: NodeId,
    /// The routes, merged into a tree. A step comes after the one that it goes on from.
    pub(super) steps: Arc<[Step]>,
    /// The last step of each joint's route: `NONE` for the root itself.
    pub(super) ends: Arc<[u32]>,
    inverse_binds: Arc<[Transform]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// The step before, or `NONE` at the root.
    pub(super) after: u32,
    pub(super) edge: EdgeId,
}

impl Skin {
    /// The most joints that a skin may have: all that a mesh's vertices can name.
    pub const MAX_JOINTS: usize = 1 << 16;

    /// A skin from its joints, each with its inverse bind matrix, in the order in which meshes
    /// number them. Each must be `root` or have one route from it. They need not be attached yet.
    pub fn new(
        scene: &Scene,
        root: impl Into<NodeId>,
        joints: impl IntoIterator<Item = (NodeId, Transform)>,
    ) -> Result<Self> {
        let mut routes = Routes::new(scene.node(root)?);
        let mut known = Map::from_iter([(routes.root.id(), NONE)]);
        let mut below_root = None;
        for (joint, inverse_bind) in joints {
            let (mut node, mut climbed) = (scene.node(joint)?, Vec::new());
            while !known.contains_key(&node.id()) {
                let edge = way_up(node, routes.root, &mut below_root)
                    .map_err(|fault| fault.at(scene.node_at(joint.0.slot).label()))?;
                climbed.push(edge);
                node = edge.parent;
            }
            let end = climbed.iter().rev().fold(known[&node.id()], |after, edge| {
                let step = routes.step(after, edge.id);
                known.insert(edge.child.id(), step);
                step
            });
            routes.add_joint(end, inverse_bind)?;
        }
        Ok(routes.finish())
    }

    /// A skin whose joints are given as the edges that lead to them from `root`. This tells apart
    /// the occurrences of a limb that the rig shares.
    pub fn from_routes<R: IntoIterator<Item = EdgeId>>(
        scene: &Scene,
        root: impl Into<NodeId>,
        joints: impl IntoIterator<Item = (R, Transform)>,
    ) -> Result<Self> {
        let mut routes = Routes::new(scene.node(root)?);
        for (route, inverse_bind) in joints {
            let (mut node, mut end) = (routes.root, NONE);
            for edge in route {
                let edge = scene.edge(edge)?;
                if edge.parent.id() != node.id() {
                    return Err(routes.refuse(Invalid::Rule("a joint's route has a gap")));
                }
                (node, end) = (edge.child, routes.step(end, edge.id));
            }
            routes.add_joint(end, inverse_bind)?;
        }
        Ok(routes.finish())
    }

    /// The node that the routes start from.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// For each joint, the transform from the mesh's space to the joint's at rest.
    pub fn inverse_binds(&self) -> &[Transform] {
        &self.inverse_binds
    }

    /// The edges from the root to each joint.
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Vec<EdgeId>> {
        self.ends.iter().map(|&end| {
            let steps = std::iter::successors(self.step(end), |step| self.step(step.after));
            let mut route: Vec<EdgeId> = steps.map(|step| step.edge).collect();
            route.reverse();
            route
        })
    }

    /// The node of each joint, unless it has been removed.
    pub fn joints(&self, scene: &Scene) -> impl ExactSizeIterator<Item = Option<NodeId>> {
        self.ends.iter().map(move |&end| match self.step(end) {
            Some(step) => scene.edge(step.edge).ok().map(|edge| edge.child.id()),
            None => scene.node(self.root).ok().map(NodeRef::id),
        })
    }

    fn step(&self, index: u32) -> Option<&Step> {
        self.steps.get(index as usize)
    }

    pub(crate) fn mark_edges(&self, edges: &mut Bits) {
        for step in self.steps.iter() {
            edges.insert(step.edge.0.slot);
        }
    }

    /// Points a copy of the skin at the copy of its rig, if the rig was copied.
    pub(crate) fn remap(&mut self, map: &NodeMap) {
        if let Some(root) = map.get(self.root) {
            let copy = |step: &Step| Step { edge: map.edge(step.edge), ..*step };
            (self.root, self.steps) = (root, self.steps.iter().map(copy).collect());
        }
    }

    /// The skin once `edge` leads to a copy of its child, if any route goes through that edge.
    pub(super) fn rerouted(&self, edge: EdgeId, map: &NodeMap) -> Option<Self> {
        let first = self.steps.iter().position(|step| step.edge == edge)?;
        let (mut steps, mut beyond) = (self.steps.to_vec(), Set::default());
        for (step, index) in steps.iter_mut().zip(0..).skip(first) {
            if step.edge == edge || beyond.contains(&step.after) {
                step.edge = map.edge(step.edge);
                beyond.insert(index);
            }
        }
        Some(Self { steps: steps.into(), ..self.clone() })
    }
}

/// The one edge by which `node` is reached from `root`. The nodes below the root are listed only if
/// a shared node makes it necessary.
fn way_up<'a>(
    node: NodeRef<'a>,
    root: NodeRef<'a>,
    below_root: &mut Option<Set<NodeId>>,
) -> Result<Edge<'a>, Invalid> {
    let mut edges = node.parents().filter(|edge| {
        let list = || root.subgraph().map(NodeRef::id).collect();
        !node.is_shared() || below_root.get_or_insert_with(list).contains(&edge.parent.id())
    });
    let edge = edges.next().ok_or(Invalid::Rule("a joint must be below its skin's root"))?;
    Invalid::unless(edges.next().is_none(), "a joint has several routes from its skin's root")?;
    Ok(edge)
}

/// A skin that is being made.
struct Routes<'a> {
    root: NodeRef<'a>,
    steps: Vec<Step>,
    indices: Map<Step, u32>,
    ends: Vec<u32>,
    inverse_binds: Vec<Transform>,
}

impl<'a> Routes<'a> {
    fn new(root: NodeRef<'a>) -> Self {
        let (steps, indices, ends, inverse_binds) = Default::default();
        Self { root, steps, indices, ends, inverse_binds }
    }

    fn step(&mut self, after: u32, edge: EdgeId) -> u32 {
        *self.indices.entry(Step { after, edge }).or_insert_with_key(|&step| {
            self.steps.push(step);
            self.steps.len() as u32 - 1
        })
    }

    fn add_joint(&mut self, end: u32, inverse_bind: Transform) -> Result<()> {
        Invalid::unless(self.ends.len() < Skin::MAX_JOINTS, "a skin has more than 65,536 joints")
            .and(Invalid::unless_finite("inverse bind matrix", inverse_bind.is_finite()))
            .map_err(|fault| self.refuse(fault))?;
        self.ends.push(end);
        self.inverse_binds.push(inverse_bind);
        Ok(())
    }

    fn refuse(&self, fault: Invalid) -> Error {
        fault.at(self.root.label())
    }

    fn finish(self) -> Skin {
        Skin {
            root: self.root.id(),
            steps: self.steps.into(),
            ends: self.ends.into(),
            inverse_binds: self.inverse_binds.into(),
        }
    }
}
