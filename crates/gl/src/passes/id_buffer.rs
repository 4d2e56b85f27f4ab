//! The one pass of a survey: draws each fragment's instance and depth in an id buffer.

use glow::HasContext;
use pleach_draw::AlphaMode;

use crate::draw::{BatchRenderer, Gpu, PassSetup, UploadedList};
use crate::host::read_pixels;
use crate::resources::{Attachment, Format, Framebuffer};
use crate::shaders::Features;
use crate::{GlError, Survey};

/// The depth goes in the colour too, as an integer, since GLES 3.0 cannot draw floats or read depth.
const ATTACHMENTS: [Attachment; 2] = [
    Attachment::Renderbuffer(Format::TWO_INTEGERS),
    Attachment::Renderbuffer(Format::DEPTH_STENCIL),
];

pub(crate) fn run(gpu: &mut Gpu, uploaded: UploadedList) -> Result<Survey, GlError> {
    let list = uploaded.list();
    let id_buffer = Framebuffer::new(&gpu.device, list.size, 0, &ATTACHMENTS)?;
    draw(gpu, uploaded)?;
    gpu.device.check_errors("the id pass")?;

    let pixels = read_pixels::<u32>(&gpu.device, Some(id_buffer.name()), [0, 0], list.size)?;
    let path = |instance: u32| list.paths.get(uploaded.owner(instance as usize)?).copied();
    let seen = pixels.iter().map(|&[id, depth, ..]| match id.checked_sub(1) {
        Some(instance) => (f32::from_bits(depth), path(instance)),
        None => (f32::INFINITY, None),
    });
    Ok(Survey::new(list.size, seen))
}

/// Clears the id buffer that is bound, and draws in it.
pub(super) fn draw(gpu: &mut Gpu, uploaded: UploadedList) -> Result<(), GlError> {
    let list = uploaded.list();
    // SAFETY: GL reads the four numbers of a colour.
    unsafe {
        gpu.device.clear_buffer_u32_slice(glow::COLOR, 0, &[0; 4]);
        gpu.device.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    }

    let mut setup = PassSetup { blends: false, ..PassSetup::new(&uploaded) };
    setup.features |= Features::ID_BUFFER;
    // The lights stay, as a user's shader may work its alpha out from them.
    setup.lights.has_shadows = false;
    let hides = |&index: &usize| list.batches[index].material.alpha != AlphaMode::Add;
    BatchRenderer::new(gpu, uploaded, setup).draw((0..list.batches.len()).filter(hides))
}
