//! How rows of pixels are laid out in memory on their way to and from GL.

use glow::HasContext;

use crate::device::Device;

/// The parameters for one direction: the alignment, the row length, and the pixels and rows to skip.
pub(super) struct PixelStore([u32; 4]);

impl PixelStore {
    pub(super) const UNPACK: Self = Self([
        glow::UNPACK_ALIGNMENT,
        glow::UNPACK_ROW_LENGTH,
        glow::UNPACK_SKIP_PIXELS,
        glow::UNPACK_SKIP_ROWS,
    ]);

    pub(super) const PACK: Self = Self([
        glow::PACK_ALIGNMENT,
        glow::PACK_ROW_LENGTH,
        glow::PACK_SKIP_PIXELS,
        glow::PACK_SKIP_ROWS,
    ]);

    /// GL's initial values, with which RGBA rows follow each other with no gap.
    pub(super) const TIGHT_ROWS: [i32; 4] = [4, 0, 0, 0];

    pub(super) fn read(&self, device: &Device) -> [i32; 4] {
        // SAFETY: each of these parameters is one number.
        self.0.map(|name| unsafe { device.get_parameter_i32(name) })
    }

    pub(super) fn write(&self, device: &Device, values: [i32; 4]) {
        for (name, value) in self.0.into_iter().zip(values) {
            // SAFETY: see `Device`.
            unsafe { device.pixel_store_i32(name, value) };
        }
    }
}
