//! Reading a framebuffer, whatever the host's pixel storage.

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use glow::HasContext;
use pleach_math::UVec2;

use super::PixelStore;
use super::bindings::CAN_READ_BINDINGS;
use crate::GlError;
use crate::device::Device;

/// A quarter of a pixel.
pub(crate) trait Channel: Pod {
    /// GL's format and type for four of them.
    const LAYOUT: (u32, u32);
}

impl Channel for u8 {
    const LAYOUT: (u32, u32) = (glow::RGBA, glow::UNSIGNED_BYTE);
}

impl Channel for u32 {
    const LAYOUT: (u32, u32) = (glow::RGBA_INTEGER, glow::UNSIGNED_INT);
}

/// Reads a rectangle, top row first, and leaves the context as it was.
pub(crate) fn read_pixels<C: Channel>(
    device: &Device,
    framebuffer: Option<glow::Framebuffer>,
    [x, y]: [i32; 2],
    size: UVec2,
) -> Result<Vec<[C; 4]>, GlError> {
    device.check_size(size)?;
    let mut pixels = vec![<[C; 4]>::zeroed(); size.element_product() as usize];
    let [width, height] = size.as_ivec2().to_array();
    let (format, kind) = C::LAYOUT;
    // An error that the host has left behind must not fail the read.
    device.take_error();
    // SAFETY: with tight rows and no pack buffer, GL writes four channels for each pixel.
    unsafe {
        let framebuffer_binding =
            || device.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
        let buffer_binding = || device.get_parameter_buffer(glow::PIXEL_PACK_BUFFER_BINDING);
        let host_framebuffer = CAN_READ_BINDINGS.then(framebuffer_binding).flatten();
        let host_buffer = CAN_READ_BINDINGS.then(buffer_binding).flatten();
        let host_packing = PixelStore::PACK.read(device);
        PixelStore::PACK.write(device, PixelStore::TIGHT_ROWS);
        device.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer);
        device.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        let bytes = glow::PixelPackData::Slice(Some(cast_slice_mut(&mut pixels)));
        device.read_pixels(x, y, width, height, format, kind, bytes);
        device.bind_framebuffer(glow::READ_FRAMEBUFFER, host_framebuffer);
        device.bind_buffer(glow::PIXEL_PACK_BUFFER, host_buffer);
        PixelStore::PACK.write(device, host_packing);
    }
    device.check_errors("reading pixels back")?;
    // GL's rows run upwards.
    pixels.reverse();
    pixels.chunks_exact_mut(size.x as usize).for_each(<[_]>::reverse);
    Ok(pixels)
}
