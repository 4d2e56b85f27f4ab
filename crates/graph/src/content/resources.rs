//! A scene's one copy of each mesh, material and texture.

use pleach_mesh::Mesh;

use crate::store::Interner;
use crate::{Appearance, Material, Texture};

/// Meshes, materials and textures. They are owned by the contents and appearances that use them.
#[derive(Clone, Default)]
pub(crate) struct Resources {
    pub(crate) meshes: Interner<Mesh>,
    pub(crate) materials: Interner<Material>,
    pub(crate) textures: Interner<Texture>,
}

impl Resources {
    /// An equal appearance that uses the scene's one copy of its material and its texture.
    pub(crate) fn share(&mut self, appearance: &Appearance) -> Appearance {
        Appearance {
            material: appearance.material.as_ref().map(|own| self.materials.share(own)),
            texture: appearance.texture.as_ref().map(|own| self.textures.share(own)),
            ..appearance.clone()
        }
    }
}
