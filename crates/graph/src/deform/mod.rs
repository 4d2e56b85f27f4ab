//! Skins and morphs: what a node says about them, and the pose that each of its paths comes to.

mod access;
mod envelope;
mod pose;
mod skin;

pub(crate) use envelope::Envelope;
pub(crate) use pose::Poses;
pub use skin::Skin;

/// What bends a node's meshes.
#[derive(Default)]
pub(crate) struct Deformation {
    pub(crate) skin: Option<Skin>,
    pub(crate) morph_weights: Vec<f32>,
    /// The revision in which the weights last changed.
    revision: u64,
}

impl Deformation {
    pub(crate) fn new(skin: Option<Skin>, morph_weights: Vec<f32>) -> Self {
        Self { skin, morph_weights, revision: 0 }
    }
}
