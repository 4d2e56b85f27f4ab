//! Running a fragment shader on every pixel of the viewport.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glow::HasContext;

use super::glsl;
use super::link::{Source, link};
use crate::GlError;
use crate::device::Device;
use crate::resources::Owned;

/// A fragment shader that is specialised by one number, and samples the texture on unit 0.
pub(crate) struct FullscreenShader {
    /// The macro that holds the number. No two shaders have the same one.
    pub parameter: &'static str,
    pub text: &'static str,
}

pub(crate) struct Fullscreen {
    /// Core GL draws nothing without a vertex array, even an empty one.
    no_vertices: Owned<glow::VertexArray>,
    programs: HashMap<(&'static str, u32), Owned<glow::Program>>,
}

impl Fullscreen {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        Ok(Self { no_vertices: Owned::new(device)?, programs: HashMap::default() })
    }

    /// Draws one triangle that covers the viewport.
    pub(crate) fn draw(
        &mut self,
        device: &Arc<Device>,
        &FullscreenShader { parameter, text }: &FullscreenShader,
        value: u32,
    ) -> Result<(), GlError> {
        let program = match self.programs.entry((parameter, value)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let vertex = Source { ours: glsl!("fullscreen.vertex").into(), user: None };
                let ours = format!("#define {parameter} {value}\n{text}");
                new.insert(link(device, vertex, Source { ours, user: None })?)
            }
        };
        // SAFETY: the draw reads no vertex buffer.
        unsafe {
            device.use_program(Some(program.name()));
            device.bind_sampler(0, None);
            device.bind_vertex_array(Some(self.no_vertices.name()));
            device.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        Ok(())
    }
}
