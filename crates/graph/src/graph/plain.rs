//! The usual node, in few bytes: a transform, a mesh and its surface.

use std::sync::Arc;

use pleach_math::{Color, Trs, Vec4};
use pleach_mesh::Mesh;

use crate::appearance::Validate;
use crate::{Appearance, Material, Texture};

#[derive(Clone, Default)]
pub(crate) struct Plain {
    pub(crate) trs: Trs,
    pub(crate) body: Body,
}

/// All of it that goes in the graph's pools.
#[derive(Clone, Default)]
pub(crate) struct Body {
    pub(crate) mesh: Option<Mesh>,
    /// As a vector, since a colour that is written in pieces stalls the read that hashes it.
    pub(crate) color: Option<Vec4>,
    pub(crate) material: Option<Arc<Material>>,
    pub(crate) texture: Option<Arc<Texture>>,
}

impl Plain {
    /// Whether the numbers can be stored as they are. If not, the full checks say why.
    #[inline(always)]
    pub(crate) fn is_valid(&self) -> bool {
        let Body { color, material, texture, .. } = &self.body;
        self.trs.translation.is_finite()
            & self.trs.scale.is_finite()
            & crate::local::is_unit(self.trs.rotation)
            & color.is_none_or(Vec4::is_finite)
            && material.as_ref().is_none_or(|own| own.validate().is_ok())
            && texture.as_ref().is_none_or(|own| own.validate().is_ok())
    }
}

impl Body {
    /// Moves all that it owns to a copy.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Self {
        let material = self.material.take();
        let texture = self.texture.take();
        Self { mesh: self.mesh.take(), material, texture, color: self.color }
    }

    #[inline(always)]
    pub(crate) fn take_appearance(&mut self) -> Appearance {
        let material = self.material.take();
        let texture = self.texture.take();
        Appearance {
            color: self.color.map(Color::from),
            material,
            texture,
            ..Appearance::default()
        }
    }
}
