//! Making a skin: finding the route from a rig's root to each joint.

use pleach_math::Transform;

use crate::skin::{Step, StepIndex};
use crate::store::{Index, Map, Set};
use crate::{Edge, EdgeId, Error, Invalid, NodeId, NodeRef, Result, Scene, Skin};

impl Skin {
    /// A skin from its joints, each with its inverse bind matrix, in the order in which meshes
    /// number them. Each must be `root` or have one route from it. They need not be attached yet.
    pub fn new(
        scene: &Scene,
        root: impl Into<NodeId>,
        joints: impl IntoIterator<Item = (NodeId, Transform)>,
    ) -> Result<Self> {
        let mut routes = Routes::new(scene.node(root)?);
        let mut known = Map::from_iter([(routes.root.id(), StepIndex::NONE)]);
        let mut below_root = None;
        for (joint, inverse_bind) in joints {
            let mut node = scene.node(joint)?;
            let mut climbed = Vec::new();
            while !known.contains_key(&node.id()) {
                let edge = way_up(node, routes.root, &mut below_root)
                    .map_err(|fault| fault.at(scene.node_at(joint.slot()).label()))?;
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
            let mut node = routes.root;
            let mut end = StepIndex::NONE;
            for edge in route {
                let edge = scene.edge(edge)?;
                if edge.parent.id() != node.id() {
                    return Err(routes.refuse(Invalid::Rule("a joint's route has a gap")));
                }
                node = edge.child;
                end = routes.step(end, edge.id);
            }
            routes.add_joint(end, inverse_bind)?;
        }
        Ok(routes.finish())
    }

    /// The node of each joint, unless it has been removed.
    pub fn joints(&self, scene: &Scene) -> impl ExactSizeIterator<Item = Option<NodeId>> {
        self.ends.iter().map(move |&end| match self.step(end) {
            Some(step) => scene.edge(step.edge).ok().map(|edge| edge.child.id()),
            None => scene.node(self.root()).ok().map(NodeRef::id),
        })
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
    indices: Map<Step, StepIndex>,
    ends: Vec<StepIndex>,
    inverse_binds: Vec<Transform>,
}

impl<'a> Routes<'a> {
    fn new(root: NodeRef<'a>) -> Self {
        Self {
            root,
            steps: Vec::new(),
            indices: Map::default(),
            ends: Vec::new(),
            inverse_binds: Vec::new(),
        }
    }

    fn step(&mut self, after: StepIndex, edge: EdgeId) -> StepIndex {
        *self.indices.entry(Step { after, edge }).or_insert_with_key(|&step| {
            self.steps.push(step);
            StepIndex::new(self.steps.len() as u32 - 1)
        })
    }

    fn add_joint(&mut self, end: StepIndex, inverse_bind: Transform) -> Result<()> {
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
        Skin::from_steps(self.root.id(), self.steps, self.ends, self.inverse_binds)
    }
}
