//! Copying a finished canvas into the host's framebuffer.

use std::sync::Arc;

use glow::HasContext;

use crate::device::Device;
use crate::resources::{Owned, Painting, blit};
use crate::shaders::{SRGB, Source, link};
use crate::{GlError, Target};

const VERTEX: &str = include_str!("../glsl/present.vertex.glsl");
const FRAGMENT: &str = include_str!("../glsl/present.fragment.glsl");
const RESOLVE: &str = include_str!("../glsl/resolve.fragment.glsl");

pub(crate) struct Presenter {
    /// Core GL draws nothing without a vertex array, even an empty one.
    no_vertices: Owned<glow::VertexArray>,
    /// For a target that stores what it is given, and one that encodes it as sRGB.
    programs: [Option<Owned<glow::Program>>; 2],
    /// The program that averages samples, and how many.
    resolver: Option<(Owned<glow::Program>, u32)>,
}

impl Presenter {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        Ok(Self { no_vertices: Owned::new(device)?, programs: [None, None], resolver: None })
    }

    /// Covers the viewport with the mean of so many samples of the bound multisampled texture.
    pub(crate) fn average(&mut self, device: &Arc<Device>, samples: u32) -> Result<(), GlError> {
        let (program, _) = match &mut self.resolver {
            Some(known) if known.1 == samples => known,
            other => {
                let defines = format!("#define SAMPLES {samples}\n");
                other.insert((link_cover(device, &[&defines, RESOLVE])?, samples))
            }
        };
        cover(device, program, &self.no_vertices);
        Ok(())
    }

    /// Lays a painting over its rectangle of the target, within the host's scissor if it has one.
    pub(crate) fn present(
        &mut self,
        device: &Arc<Device>,
        Painting { size, framebuffer, texture }: Painting,
        target: &Target,
        scissors: bool,
    ) -> Result<(), GlError> {
        // SAFETY: see `Device`.
        unsafe {
            device.bind_framebuffer(glow::DRAW_FRAMEBUFFER, target.framebuffer);
            let encodes = keeps_encoding(device, target);
            device.switch(glow::SCISSOR_TEST, scissors);
            if is_plain_copy(device, target) && device.get_parameter_i32(glow::SAMPLE_BUFFERS) == 0
            {
                blit(device, framebuffer, size, target.origin);
                return Ok(());
            }
            let program = match &mut self.programs[usize::from(encodes)] {
                Some(program) => program,
                unbuilt => {
                    let defines = format!("#define TARGET_ENCODES {}\n", u8::from(encodes));
                    unbuilt.insert(link_cover(device, &[&defines, SRGB, FRAGMENT])?)
                }
            };
            device.viewport(target.origin[0], target.origin[1], size.x as i32, size.y as i32);
            device.disable(glow::DEPTH_TEST);
            device.switch(glow::BLEND, target.background.a < 1.0);
            device.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            device.bind_texture(glow::TEXTURE_2D, Some(texture));
            cover(device, program, &self.no_vertices);
        }
        Ok(())
    }
}

/// Whether a painting's bytes may be taken as they are.
///
/// A GPU runs the shader in no time, and drivers disagree on what a copy does to sRGB. In software
/// the shader is slow, and Mesa's desktop GL is known to copy the bytes.
pub(crate) fn is_plain_copy(device: &Device, target: &Target) -> bool {
    device.is_llvmpipe && !device.is_es && target.background.a >= 1.0
}

fn link_cover(device: &Arc<Device>, fragment: &[&str]) -> Result<Owned<glow::Program>, GlError> {
    link(device, Source { parts: &[VERTEX], user: None }, Source { parts: fragment, user: None })
}

/// Runs a program on every pixel of the viewport.
fn cover(device: &Device, program: &Owned<glow::Program>, no_vertices: &Owned<glow::VertexArray>) {
    // SAFETY: the draw reads no vertex buffer.
    unsafe {
        device.use_program(Some(program.name()));
        device.bind_sampler(0, None);
        device.bind_vertex_array(Some(no_vertices.name()));
        device.draw_arrays(glow::TRIANGLES, 0, 3);
    }
}

/// Turns the bound target's sRGB encoding off, and says if it stays on, as it may in GLES.
fn keeps_encoding(device: &Device, target: &Target) -> bool {
    if !device.is_es {
        device.switch(glow::FRAMEBUFFER_SRGB, false);
        return false;
    }
    let attachment = target.framebuffer.map_or(glow::BACK, |_| glow::COLOR_ATTACHMENT0);
    let parameter = glow::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING;
    // SAFETY: the parameter is one number.
    let encoding = unsafe {
        device.get_framebuffer_attachment_parameter_i32(
            glow::DRAW_FRAMEBUFFER,
            attachment,
            parameter,
        )
    };
    encoding as u32 == glow::SRGB
}
