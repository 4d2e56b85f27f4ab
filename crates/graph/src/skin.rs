//! Skins, which name their joints by routes so that they work wherever their rig is.

use std::sync::Arc;

use pleach_math::Transform;

use crate::id::EdgeIndex;
use crate::store::{Bits, Index, Set, index_type};
use crate::{EdgeId, NodeId, NodeMap};

index_type!(
    /// A position among the steps of a skin's routes.
    StepIndex
);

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
    pub(crate) steps: Arc<[Step]>,
    /// The last step of each joint's route: `NONE` for the root itself.
    pub(crate) ends: Arc<[StepIndex]>,
    inverse_binds: Arc<[Transform]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    /// The step before, or `NONE` at the root.
    pub(crate) after: StepIndex,
    pub(crate) edge: EdgeId,
}

impl Skin {
    /// The most joints that a skin may have: all that a mesh's vertices can name.
    pub const MAX_JOINTS: usize = 1 << 16;

    pub(crate) fn from_steps(
        root: NodeId,
        steps: Vec<Step>,
        ends: Vec<StepIndex>,
        inverse_binds: Vec<Transform>,
    ) -> Self {
        Self { root, steps: steps.into(), ends: ends.into(), inverse_binds: inverse_binds.into() }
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

    pub(crate) fn step(&self, index: StepIndex) -> Option<&Step> {
        self.steps.get(index.index())
    }

    pub(crate) fn mark_edges(&self, edges: &mut Bits<EdgeIndex>) {
        for step in self.steps.iter() {
            edges.insert(step.edge.slot());
        }
    }

    /// Points a copy of the skin at the copy of its rig, if the rig was copied.
    pub(crate) fn remap(&mut self, map: &NodeMap) {
        if let Some(root) = map.get(self.root) {
            let copy = |step: &Step| Step { edge: map.edge(step.edge), ..*step };
            self.root = root;
            self.steps = self.steps.iter().map(copy).collect();
        }
    }

    /// The skin once `edge` leads to a copy of its child, if any route goes through that edge.
    pub(crate) fn rerouted(&self, edge: EdgeId, map: &NodeMap) -> Option<Self> {
        let first = self.steps.iter().position(|step| step.edge == edge)?;
        let mut steps = self.steps.to_vec();
        let mut beyond = Set::default();
        for (step, index) in steps.iter_mut().zip(0..).skip(first) {
            if step.edge == edge || beyond.contains(&step.after) {
                step.edge = map.edge(step.edge);
                beyond.insert(StepIndex(index));
            }
        }
        Some(Self { steps: steps.into(), ..self.clone() })
    }
}
