//! Skins and morphs: setting and reading them, and the pose that each deformed path comes to.

mod mesh_pose;
mod routes;

pub(crate) use mesh_pose::{MeshPose, MeshPoses, invertible};

use crate::field::Fields;
use crate::graph::{Deformation, validate_morph_weights};
use crate::{EdgeId, Node, NodeMap, NodeMut, NodeRef, Result, Scene, Skin};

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
        let node = self.node;
        let Scene { graph, table, pending, .. } = &mut *self.scene;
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

impl Scene {
    /// Keeps the skins whose routes go through `edge` on their joints, now that it leads to a copy.
    pub(crate) fn reroute_skins(&mut self, edge: EdgeId, map: &NodeMap) -> Result<()> {
        if !self.graph.routed.contains(edge.slot()) {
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
