//! What a builder knows of one node, kept small for the usual node.
//!
//! A builder is moved by every call in its chain. Most nodes have no more than a transform, a mesh
//! and its surface, and moving all that a node could have would be most of the cost of making them.

use std::sync::Arc;

use pleach_math::{Color, Trs, Vec4};
use pleach_mesh::Mesh;

use crate::appearance::Validate;
use crate::graph::Properties;
use crate::scene::AnyAttachment;
use crate::{Appearance, Content, Invalid, Local, Material, Texture};

#[derive(Clone, Default)]
pub(crate) struct Draft {
    /// The node, unless there is `full`.
    pub(crate) plain: Plain,
    pub(crate) full: Option<Box<Full>>,
}

#[derive(Clone, Default)]
pub(crate) struct Plain {
    pub(crate) trs: Trs,
    pub(crate) mesh: Option<Mesh>,
    /// As a vector, since a colour that is written in pieces stalls the read that hashes it.
    pub(crate) color: Option<Vec4>,
    pub(crate) material: Option<Arc<Material>>,
    pub(crate) texture: Option<Arc<Texture>>,
}

#[derive(Clone, Default)]
pub(crate) struct Full {
    pub(crate) properties: Properties,
    pub(crate) attachments: Vec<Box<dyn AnyAttachment>>,
    /// The first thing that was wrong.
    pub(crate) fault: Option<Invalid>,
}

impl Draft {
    pub(crate) fn full(&mut self) -> &mut Full {
        self.full.get_or_insert_with(|| {
            let appearance = self.plain.take_appearance();
            let Plain { trs, mesh, .. } = std::mem::take(&mut self.plain);
            let properties = Properties {
                local: Local::Trs(trs),
                content: mesh.map_or(Content::Empty, Content::from),
                appearance,
                details: None,
            };
            Box::new(Full { properties, ..Full::default() })
        })
    }
}

impl Full {
    /// Changes the transform, or keeps the reason why it cannot be.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Local) -> Result<(), Invalid>) {
        if let Err(fault) = change(&mut self.properties.local) {
            self.fault.get_or_insert(fault);
        }
    }

    /// Changes the transform or, for a joint, its rest transform.
    pub(super) fn place(&mut self, change: impl FnOnce(&mut Local) -> Result<(), Invalid>) {
        self.change(|local| {
            let Local::Joint(joint) = local else { return change(local) };
            let mut rest = Local::Trs(joint.rest);
            change(&mut rest)?;
            joint.rest = *rest.trs_mut("rest")?;
            Ok(())
        });
    }
}

impl Plain {
    /// Whether the numbers can be stored as they are. If not, the full checks say why.
    #[inline(always)]
    pub(crate) fn is_valid(&self) -> bool {
        self.trs.translation.is_finite()
            & self.trs.scale.is_finite()
            & crate::local::is_unit(self.trs.rotation)
            & self.color.is_none_or(Vec4::is_finite)
            && self.material.as_ref().is_none_or(|own| own.validate().is_ok())
            && self.texture.as_ref().is_none_or(|own| own.validate().is_ok())
    }

    /// Moves all that it owns to a copy.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Self {
        let (material, texture) = (self.material.take(), self.texture.take());
        Self { mesh: self.mesh.take(), material, texture, ..*self }
    }

    #[inline(always)]
    pub(crate) fn take_appearance(&mut self) -> Appearance {
        let (material, texture) = (self.material.take(), self.texture.take());
        Appearance {
            color: self.color.map(Color::from),
            material,
            texture,
            ..Appearance::default()
        }
    }
}
