//! A node as a value: what is built, duplicated, undone and kept at rest.

use std::sync::Arc;

use crate::content::Particles;
use crate::field::Fields;
use crate::{Appearance, Content, Control, Invalid, Local, Skin};

/// All of one node but its edges and attachments.
#[derive(Clone, Default)]
pub(crate) struct Properties {
    pub(crate) local: Local,
    pub(crate) content: Content,
    pub(crate) appearance: Appearance,
    pub(crate) details: Option<Box<Details>>,
}

/// The properties that few nodes have.
#[derive(Clone, Default)]
pub(crate) struct Details {
    pub(crate) name: Option<Arc<str>>,
    pub(crate) tag: Option<u64>,
    pub(crate) aspect: Option<f64>,
    pub(crate) control: Option<Control>,
    pub(crate) particles: Option<Particles>,
    pub(crate) skin: Option<Skin>,
    pub(crate) morph_weights: Vec<f32>,
}

static NO_DETAILS: Details = Details {
    name: None,
    tag: None,
    aspect: None,
    control: None,
    particles: None,
    skin: None,
    morph_weights: Vec::new(),
};

impl Properties {
    pub(crate) fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    #[inline(always)]
    pub(crate) fn validate(&mut self) -> Result<(), Invalid> {
        self.local.validate()?;
        self.content.validate()?;
        self.appearance.validate()?;
        let Some(details) = &self.details else { return Ok(()) };
        details.aspect.into_iter().try_for_each(validate_aspect)?;
        validate_morph_weights(&details.morph_weights)?;
        details.control.iter().try_for_each(Control::validate)
    }

    /// The fields in which two nodes differ.
    pub(crate) fn differences(&self, other: &Self) -> Fields {
        let Details { name, tag, aspect, control, particles, skin, morph_weights } = self.details();
        let details = other.details();
        self.local.differences(&other.local)
            | self.appearance.differences(&other.appearance)
            | Fields::CONTENT.if_unequal(&self.content, &other.content)
            | Fields::CONTENT.if_unequal(particles, &details.particles)
            | Fields::NAME.if_unequal(name, &details.name)
            | Fields::TAG.if_unequal(tag, &details.tag)
            | Fields::ASPECT.if_unequal(aspect, &details.aspect)
            | Fields::CONTROL.if_unequal(control, &details.control)
            | Fields::SKIN.if_unequal(skin, &details.skin)
            | Fields::MORPH_WEIGHTS.if_unequal(morph_weights, &details.morph_weights)
    }

    /// Takes some fields from another node.
    pub(crate) fn copy_fields(&mut self, from: &Self, fields: Fields) {
        self.local.copy_fields(&from.local, fields);
        self.appearance.copy_fields(&from.appearance, fields);
        fields.copy(Fields::CONTENT, &from.content, &mut self.content);
        if self.details.is_none() && from.details.is_none() {
            return;
        }
        let from = from.details();
        let Details { name, tag, aspect, control, particles, skin, morph_weights } =
            &mut **self.details.get_or_insert_default();
        fields.copy(Fields::CONTENT, &from.particles, particles);
        fields.copy(Fields::NAME, &from.name, name);
        fields.copy(Fields::TAG, &from.tag, tag);
        fields.copy(Fields::ASPECT, &from.aspect, aspect);
        fields.copy(Fields::CONTROL, &from.control, control);
        fields.copy(Fields::SKIN, &from.skin, skin);
        fields.copy(Fields::MORPH_WEIGHTS, &from.morph_weights, morph_weights);
    }
}

pub(crate) fn validate_aspect(aspect: f64) -> Result<(), Invalid> {
    Invalid::unless_finite("aspect ratio", aspect.is_finite())?;
    Invalid::unless(aspect > 0.0, "the aspect ratio must be above zero")
}

pub(crate) fn validate_morph_weights(weights: &[f32]) -> Result<(), Invalid> {
    Invalid::unless_finite("morph weight", weights.iter().all(|weight| weight.is_finite()))
}
