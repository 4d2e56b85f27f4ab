//! Setting and reading skins and morph weights, and the vertices that they give.

use std::borrow::Cow;

use pleach_math::glam::Affine3A;
use pleach_math::{Transform, Vec3};

use super::pose::{Pose, invertible};
use super::{Deformation, Envelope, Skin};
use crate::field::Fields;
use crate::graph::{Graph, validate_morph_weights};
use crate::store::NONE;
use crate::{EdgeId, Node, NodeMap, NodeMut, NodeRef, Occurrence, PathRef, Result, Scene};

impl Node {
    /// Sets how much each morph target of the node's meshes counts. Targets past the end count for
    /// nothing.
    pub fn morph_weights(mut self, weights: impl Into<Vec<f32>>) -> Self {
        self.details().morph_weights = weights.into();
        self
    }
}

/// Skins and morphs.
impl NodeMut<'_> {
    /// Sets how much each morph target of the node's meshes counts. Targets past the end count for
    /// nothing.
    pub fn set_morph_weights(&mut self, weights: &[f32]) -> Result<&mut Self> {
        self.check(validate_morph_weights(weights))?;
        if self.get().morph_weights() != weights {
            self.deform(|own| weights.clone_into(&mut own.morph_weights));
        }
        Ok(self.edited(Fields::MORPH_WEIGHTS))
    }

    /// Sets or clears the skin, which moves the node's meshes if any of them has joints. Its
    /// root must be a live node of this scene.
    pub fn set_skin(&mut self, skin: impl Into<Option<Skin>>) -> Result<&mut Self> {
        let skin = skin.into();
        skin.iter().try_for_each(|skin| self.scene.node(skin.root()).map(drop))?;
        self.replace_skin(skin);
        Ok(self)
    }

    pub(crate) fn replace_skin(&mut self, skin: Option<Skin>) {
        skin.iter().for_each(|skin| skin.mark_edges(&mut self.scene.graph.routed));
        self.deform(|own| own.skin = skin);
        self.scene.pending.rewired();
    }

    fn deform(&mut self, change: impl FnOnce(&mut Deformation)) {
        let (node, Scene { graph, table, pending, .. }) = (self.node, &mut *self.scene);
        let was_deformed = graph.deformation(node).is_some();
        let own = graph.deformations.entry(node).or_default();
        change(own);
        own.revision = table.revision;
        graph.detailed.insert(node);
        pending.touch();
        if was_deformed != graph.deformation(node).is_some() {
            self.content_changed();
        }
    }
}

impl<'a> NodeRef<'a> {
    /// How much each morph target of its meshes counts, as it was set.
    pub fn morph_weights(self) -> &'a [f32] {
        self.scene.graph.deformations.get(&self.node).map_or(&[], |own| &own.morph_weights)
    }

    /// Its skin.
    pub fn skin(self) -> Option<&'a Skin> {
        self.scene.graph.deformations.get(&self.node)?.skin.as_ref()
    }
}

/// Skins and morphs.
impl<'a> Occurrence<'a> {
    /// Whether a skin or morph weights move the vertices of its node's meshes.
    #[inline]
    pub fn is_deformed(self) -> bool {
        self.pose().is_some()
    }

    /// The transform from the space of [`posed_positions`](Self::posed_positions) to the world's.
    /// It is [`world`](PathRef::world), unless that flattens a node whose skin ignores it.
    pub fn posed_world(self) -> Transform {
        let is_skinned = self.pose().is_some_and(|pose| !pose.palette.is_empty());
        if is_skinned { invertible(self.world()) } else { self.world() }
    }

    /// Whether its triangles are seen through a mirror, so that their fronts run clockwise in the
    /// world. A skin goes by its joints, whatever its own node's transform.
    #[inline]
    pub fn is_mirrored(self) -> bool {
        self.pose().map_or_else(|| self.world(), |pose| pose.frame).is_mirrored()
    }

    /// The vertices of one part of its node's mesh, morphed and skinned, in [the node's own
    /// space](Self::posed_world). There are none if there is no such part.
    pub fn posed_positions(self, part: usize) -> Cow<'a, [Vec3]> {
        let Some(part) = self.node().content().parts().get(part) else { return Cow::default() };
        let mut positions = Cow::Borrowed(part.mesh.positions());
        let Some(pose) = self.pose() else { return positions };
        let targets = part.mesh.morph_targets().iter().zip(self.node().morph_weights());
        for (target, &weight) in targets.filter(|&(_, &weight)| weight != 0.0) {
            let shifted = positions.to_mut().iter_mut().zip(&target.positions);
            shifted.for_each(|(position, &shift)| *position += shift * weight);
        }
        if pose.palette.is_empty() {
            return positions;
        }
        let frame = self.posed_world().relative(&pose.frame).unwrap_or_default();
        let matrix = |&joint: &Transform| {
            let Transform { linear, translation } = frame * joint;
            Affine3A::from_mat3_translation(linear, translation.as_vec3())
        };
        let palette: Vec<Affine3A> = pose.palette.iter().map(matrix).collect();
        for (position, influences) in positions.to_mut().iter_mut().zip(part.mesh.influences()) {
            let pulls = influences.into_iter().filter(|&(_, weight)| weight > 0.0);
            let pull =
                |(joint, weight)| palette[joint as usize].transform_point3(*position) * weight;
            *position = pulls.map(pull).sum();
        }
        positions
    }

    /// The path of each joint of its node's skin, in this occurrence of the rig, unless the joint
    /// is gone. There are none if it is not [deformed](Self::is_deformed).
    pub fn joints(self) -> impl ExactSizeIterator<Item = Option<PathRef<'a>>> {
        let (scene, rows) = (self.scene, self.pose().map_or(&[][..], |pose| &pose.joint_rows));
        rows.iter().map(|&row| (row != NONE).then(|| scene.path_at(row)))
    }

    #[inline]
    pub(crate) fn pose(self) -> Option<&'a Pose> {
        let scene: &'a Scene = self.scene;
        scene.poses.get(self.row)
    }
}

impl Graph {
    /// What deforms a node, if it has meshes that heed it.
    #[inline(always)]
    pub(crate) fn deformation(&self, node: u32) -> Option<(&Deformation, &Envelope)> {
        let envelope = self.content(node).envelope.as_deref()?;
        let own = self.deformations.get(&node)?;
        let is_skinned = own.skin.is_some() && !envelope.joints.is_empty();
        let is_morphed = !own.morph_weights.is_empty() && envelope.has_targets();
        (is_skinned || is_morphed).then_some((own, envelope))
    }
}

impl Scene {
    /// Keeps the skins whose routes go through `edge` on their joints, now that it leads to a copy.
    pub(crate) fn reroute_skins(&mut self, edge: EdgeId, map: &NodeMap) -> Result<()> {
        if !self.graph.routed.contains(edge.0.slot) {
            return Ok(());
        }
        let rerouted = self.graph.deformations.iter().filter_map(|(&node, own)| {
            Some((self.node_at(node).id(), own.skin.as_ref()?.rerouted(edge, map)?))
        });
        for (node, skin) in rerouted.collect::<Vec<_>>() {
            self.edit(node)?.replace_skin(Some(skin));
        }
        Ok(())
    }
}
