//! The user's own GLSL, as text and numbers. Compiling it is the renderer's job.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pleach_math::Vec4;

use crate::hash_floats;

/// GLSL that shades a surface in place of the built-in formulas. Its meshes are still instanced.
///
/// `docs/shaders.md` lists the functions to define and what they are given.
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    /// GLSL that defines `shade`, which gives each fragment its colour.
    pub fragment: Arc<str>,
    /// GLSL that defines `displace`, which moves each vertex in the mesh's own space.
    pub vertex: Option<Arc<str>>,
    /// Values for `uniform`s, by name. A `float`, `vec2` or `vec3` takes the leading components.
    pub uniforms: Vec<(Arc<str>, Vec4)>,
}

impl Shader {
    /// A shader from GLSL that defines `shade`.
    pub fn new(fragment: impl Into<Arc<str>>) -> Self {
        Self { fragment: fragment.into(), vertex: None, uniforms: Vec::new() }
    }

    /// Adds GLSL that defines `displace`.
    #[must_use]
    pub fn vertex(self, vertex: impl Into<Arc<str>>) -> Self {
        Self { vertex: Some(vertex.into()), ..self }
    }

    /// Gives a `uniform` its value. A new value does not recompile the shader.
    #[must_use]
    pub fn uniform(mut self, name: &str, value: impl Into<Vec4>) -> Self {
        match self.uniforms.iter_mut().find(|(known, _)| **known == *name) {
            Some((_, old)) => *old = value.into(),
            None => self.uniforms.push((name.into(), value.into())),
        }
        self
    }
}

impl Hash for Shader {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.fragment, &self.vertex).hash(state);
        for (name, value) in &self.uniforms {
            name.hash(state);
            hash_floats(value.as_ref(), state);
        }
    }
}
