//! The programs that have been built, and those that could not be.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use foldhash::HashMap;
use pleach_draw::Shader;

use super::Variant;
use super::program::Program;
use crate::device::Device;
use crate::{GlError, ShaderError};

/// A failure is kept too, so that a bad shader is not compiled again each frame.
type Variants = HashMap<Variant, Result<Program, ShaderError>>;

#[derive(Default)]
pub(crate) struct Programs {
    built_in: Variants,
    custom: Vec<Custom>,
}

/// The programs built from one user's text. They are found by the text and not its address, since
/// a user may make the shader anew to change a uniform.
struct Custom {
    fragment: String,
    vertex: Option<String>,
    last_user: Weak<str>,
    variants: Variants,
}

impl Programs {
    pub(crate) fn get(
        &mut self,
        device: &Arc<Device>,
        variant: Variant,
        shader: Option<&Shader>,
    ) -> Result<&mut Program, GlError> {
        let variants = match shader {
            Some(shader) => self.variants_of(shader),
            None => &mut self.built_in,
        };
        let built = match variants.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(match Program::new(device, variant, shader) {
                Err(GlError::Shader(error)) => Err(error),
                other => Ok(other?),
            }),
        };
        built.as_mut().map_err(|error| error.clone().into())
    }

    /// Deletes the programs of users' shaders that are gone.
    pub(crate) fn release_unused(&mut self) {
        self.custom.retain(|custom| custom.last_user.strong_count() > 0);
    }

    fn variants_of(&mut self, shader: &Shader) -> &mut Variants {
        let (fragment, vertex) = (&*shader.fragment, shader.vertex.as_deref());
        let last_user = Arc::downgrade(&shader.fragment);
        let same = |known: &Custom| known.fragment == fragment && known.vertex.as_deref() == vertex;
        let custom = match self.custom.iter().position(same) {
            Some(index) => &mut self.custom[index],
            None => self.custom.push_mut(Custom {
                fragment: fragment.to_owned(),
                vertex: vertex.map(str::to_owned),
                last_user: last_user.clone(),
                variants: Variants::default(),
            }),
        };
        custom.last_user = last_user;
        &mut custom.variants
    }
}
