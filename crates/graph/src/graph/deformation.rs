//! What a node says about bending its meshes.

use super::Graph;
use crate::Skin;
use crate::content::Envelope;
use crate::id::NodeIndex;

#[derive(Clone, Default)]
pub(crate) struct Deformation {
    pub(crate) skin: Option<Skin>,
    pub(crate) morph_weights: Vec<f32>,
    /// The revision in which the weights last changed.
    pub(crate) revision: u64,
}

impl Graph {
    /// What deforms a node, if it has meshes that heed it.
    #[inline(always)]
    pub(crate) fn deformation(&self, node: NodeIndex) -> Option<(&Deformation, &Envelope)> {
        let envelope = self.content(node).envelope.as_deref()?;
        let own = self.deformations.get(&node)?;
        let is_skinned = own.skin.is_some() && !envelope.joints.is_empty();
        let is_morphed = !own.morph_weights.is_empty() && envelope.has_targets();
        (is_skinned || is_morphed).then_some((own, envelope))
    }
}
