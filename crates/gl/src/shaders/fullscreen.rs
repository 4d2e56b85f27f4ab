//! Running a fragment shader on every pixel of the viewport.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use bytemuck::cast_slice;
use foldhash::HashMap;
use glow::HasContext;
use pleach_math::Vec4;

use super::glsl;
use super::link::{Dialect, Source, link};
use crate::GlError;
use crate::device::Device;
use crate::resources::Owned;

/// A fragment shader that is specialised by one number. Its `pl_texture` is on unit 0.
pub(crate) struct FullscreenShader {
    /// The macro that holds the number. No two shaders have the same one.
    pub parameter: &'static str,
    pub text: &'static str,
    pub dialect: Dialect,
}

impl FullscreenShader {
    pub(crate) const fn new(parameter: &'static str, text: &'static str) -> Self {
        Self { parameter, text, dialect: Dialect::Portable }
    }
}

/// What a shader's colour does to the one that is there.
#[derive(Clone, Copy)]
pub(crate) enum Blend {
    /// It is premultiplied by its alpha.
    Over,
    Add,
    /// Its alpha multiplies the colour, and the alpha that is there stays.
    /// It is drawn only where its depth passes this test.
    Multiply(u32),
}

pub(crate) struct Fullscreen {
    /// Core GL draws nothing without a vertex array, even an empty one.
    no_vertices: Owned<glow::VertexArray>,
    programs: HashMap<(&'static str, u32), Linked>,
}

/// A program, and where its `pl_uniforms` is.
type Linked = (Owned<glow::Program>, Option<glow::UniformLocation>);

impl Fullscreen {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        Ok(Self { no_vertices: Owned::new(device)?, programs: HashMap::default() })
    }

    /// Draws one triangle that covers the viewport. `uniforms` is the shader's `pl_uniforms`.
    pub(crate) fn draw(
        &mut self,
        device: &Arc<Device>,
        &FullscreenShader { parameter, text, dialect }: &FullscreenShader,
        value: u32,
        uniforms: &[Vec4],
    ) -> Result<(), GlError> {
        let (program, location) = match self.programs.entry((parameter, value)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let vertex = Source::ours(dialect, glsl!("fullscreen.vertex").into());
                let fragment =
                    Source::ours(dialect, format!("#define {parameter} {value}\n{text}"));
                let program = link(device, vertex, [fragment])?;
                // SAFETY: see `Device`.
                let location =
                    unsafe { device.get_uniform_location(program.name(), "pl_uniforms") };
                new.insert((program, location))
            }
        };
        // SAFETY: GL reads the slice within its length, and the draw reads no vertex buffer.
        unsafe {
            device.use_program(Some(program.name()));
            // WebGL refuses an empty list.
            if !uniforms.is_empty() {
                device.uniform_4_f32_slice(location.as_ref(), cast_slice(uniforms));
            }
            device.bind_sampler(0, None);
            device.bind_vertex_array(Some(self.no_vertices.name()));
            device.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        Ok(())
    }

    /// The same blended, and writing no depth.
    pub(crate) fn blend(
        &mut self,
        device: &Arc<Device>,
        shader: &FullscreenShader,
        value: u32,
        uniforms: &[Vec4],
        blend: Blend,
    ) -> Result<(), GlError> {
        // SAFETY: see `Device`.
        unsafe {
            match blend {
                Blend::Over => device.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA),
                Blend::Add => device.blend_func(glow::ONE, glow::ONE),
                Blend::Multiply(_) => {
                    device.blend_func_separate(glow::ZERO, glow::SRC_ALPHA, glow::ZERO, glow::ONE)
                }
            }
        }
        let set = |blends: bool, depth_test: u32| {
            device.switch(glow::BLEND, blends);
            device.switch(glow::DEPTH_TEST, depth_test != glow::ALWAYS);
            // SAFETY: see `Device`.
            unsafe {
                device.depth_func(depth_test);
                device.depth_mask(!blends);
            }
        };
        set(true, if let Blend::Multiply(test) = blend { test } else { glow::ALWAYS });
        let outcome = self.draw(device, shader, value, uniforms);
        set(false, glow::GEQUAL);
        outcome
    }
}
