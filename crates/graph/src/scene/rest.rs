//! Poses that animation lays over nodes, and the rest that they return to.

use pleach_math::{Color, Transform};

use super::{NodeMut, NodeRef, Scene};
use crate::field::Fields;
use crate::graph::{Properties, whole_transform};
use crate::id::NodeIndex;
use crate::{Control, Field, Local, NodeId, Result};

/// Animation. A *pose* is shown, bounded and hit like any value, but the node keeps its own beneath
/// it: its *rest*. Ordinary setters change both, so the rest is always the latest edit, and it is
/// what is undone and duplicated.
impl Scene {
    /// A node, to pose one field of it. Set only that field. The history takes no notice.
    ///
    /// ```
    /// use pleach_graph::{Field, Node, Scene};
    /// use pleach_math::{Vec3, deg};
    ///
    /// let mut scene = Scene::new();
    /// let elbow = scene.add(scene.root(), Node::hinge(Vec3::Z))?;
    /// scene.animate(elbow, Field::JointValue)?.set_angle(deg(60.0))?;
    /// scene.edit(elbow)?.set_angle(deg(20.0))?;
    /// scene.animate(elbow, Field::JointValue)?.set_angle(deg(70.0))?;
    ///
    /// scene.return_to_rest(elbow, Field::JointValue)?;
    /// assert_eq!(scene.node(elbow)?.angle(), Some(deg(20.0)));
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    #[inline(always)]
    pub fn animate(&mut self, node: impl Into<NodeId>, field: Field) -> Result<NodeMut<'_>> {
        let node = self.node_slot(node.into())?;
        if !self.graph.rests.posed(node).contains(field.into()) {
            self.graph.start_posing(node, field.into());
        }
        Ok(self.shown_mut(node))
    }

    /// Ends the pose of one field of a node, if it has one.
    pub fn return_to_rest(&mut self, node: impl Into<NodeId>, field: Field) -> Result<()> {
        let node = self.node_slot(node.into())?;
        self.end_pose(node, field.into());
        Ok(())
    }

    /// Runs `work` with every node at rest and nothing isolated or exploded, and then shows the scene
    /// as it was.
    pub fn without_poses<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let pose_of =
            |node| (self.node_id(node), self.graph.rests.posed(node), self.graph.properties(node));
        let poses: Vec<_> = self.graph.rests.nodes().map(pose_of).collect();
        for (node, posed, _) in &poses {
            self.end_pose(node.slot(), *posed);
        }
        let outcome = self.without_inspection(work);
        for (node, posed, pose) in poses {
            if let Ok(node) = self.node_slot(node) {
                self.graph.start_posing(node, posed);
                self.show(node, &pose, posed);
            }
        }
        outcome
    }

    fn end_pose(&mut self, node: NodeIndex, fields: Fields) {
        let ended = self.graph.rests.posed(node) & fields;
        let Some(rest) = self.graph.rests.release(node, ended) else { return };
        let transform = whole_transform(ended) - whole_transform(self.graph.rests.posed(node));
        self.show(node, &rest, ended | transform);
    }

    /// Copies what a node shows in some fields to its rest.
    #[cold]
    pub(super) fn keep_as_rest(&mut self, node: NodeIndex, fields: Fields) {
        let posed = self.graph.rests.posed(node);
        if fields.intersects(posed | whole_transform(posed)) {
            self.set_rest(node, &self.graph.properties(node), fields);
        }
    }

    /// Sets some fields of the rest of a node, if it is posed.
    pub(super) fn set_rest(&mut self, node: NodeIndex, from: &Properties, fields: Fields) {
        if let Some(rest) = self.graph.rests.get_mut(node) {
            rest.copy_fields(from, fields);
        }
    }

    /// Changes the transform that a node rests at, and not its pose.
    #[cold]
    pub(super) fn change_rest_local(
        &mut self,
        node: NodeIndex,
        change: impl FnOnce(&mut Local) -> bool,
    ) {
        let mut local = self.node_at(node).rest_local();
        if change(&mut local) && local.validate().is_ok() {
            self.set_rest(node, &Properties { local, ..Properties::default() }, Fields::TRANSFORM);
        }
    }

    /// Gives a node another transform, which `change` makes of its old one, at rest and in its pose.
    pub(super) fn transform_with_rest(
        &mut self,
        node: NodeIndex,
        shown: Local,
        change: impl FnOnce(Transform) -> Transform,
    ) -> Result<()> {
        let is_posed = self.graph.rests.posed(node).intersects(Fields::TRANSFORM);
        let rest = self.node_at(node).rest_local();
        self.edit(self.node_id(node))?.set_local(shown)?;
        if is_posed {
            self.change_rest_local(node, |local| {
                *local = rest.matching(change(rest.to_transform()));
                true
            });
        }
        Ok(())
    }
}

impl NodeMut<'_> {
    /// Makes what one field shows now its rest too, if it is [posed](Scene::animate).
    pub fn keep_as_rest(&mut self, field: Field) -> &mut Self {
        self.edited(field.into())
    }
}

/// What it holds beneath any [pose](Scene::animate).
impl<'a> NodeRef<'a> {
    /// Whether animation has posed a field.
    pub fn is_posed(self, field: Field) -> bool {
        self.rest(field.into()).is_some()
    }

    /// Its [transform](Self::local) at rest.
    pub fn rest_local(self) -> Local {
        self.rest(Fields::TRANSFORM).map_or_else(|| self.local(), |rest| rest.local.clone())
    }

    /// Its own colour at rest.
    pub fn rest_color(self) -> Option<Color> {
        self.rest(Fields::COLOR).map_or(self.appearance(), |rest| &rest.appearance).color
    }

    /// Its own opacity at rest.
    pub fn rest_opacity(self) -> Option<f32> {
        self.rest(Fields::OPACITY).map_or(self.appearance(), |rest| &rest.appearance).opacity
    }

    /// Its [control](Self::control) at rest.
    pub fn rest_control(self) -> Option<&'a Control> {
        self.rest(Fields::CONTROL).map_or(self.control(), |rest| rest.details().control.as_ref())
    }

    /// Its [morph weights](Self::morph_weights) at rest.
    pub fn rest_morph_weights(self) -> &'a [f32] {
        let rest = self.rest(Fields::MORPH_WEIGHTS);
        rest.map_or(self.morph_weights(), |rest| &rest.details().morph_weights)
    }

    #[inline]
    fn rest(self, fields: Fields) -> Option<&'a Properties> {
        self.scene.graph.rests.get(self.node, fields)
    }
}
