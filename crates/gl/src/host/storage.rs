//! The host's storage buffers, which only a frame with fragment lists has to save.

use std::sync::Arc;

use glow::HasContext;

use super::bindings::buffer_named;
use crate::device::Device;

const TARGET: u32 = glow::SHADER_STORAGE_BUFFER;
const BINDING: u32 = glow::SHADER_STORAGE_BUFFER_BINDING;

/// Puts back the bindings that we use when it is dropped.
pub(crate) struct StorageBindings {
    device: Arc<Device>,
    general: Option<glow::Buffer>,
    /// The buffer, offset and size at each index.
    indexed: [[i32; 3]; 2],
}

impl StorageBindings {
    pub(crate) fn save(device: &Arc<Device>) -> Self {
        let names = [BINDING, glow::SHADER_STORAGE_BUFFER_START, glow::SHADER_STORAGE_BUFFER_SIZE];
        // SAFETY: each of these parameters is one number.
        unsafe {
            let read = |index| names.map(|name| device.get_parameter_indexed_i32(name, index));
            let general = device.get_parameter_buffer(BINDING);
            Self { device: Arc::clone(device), general, indexed: [0, 1].map(read) }
        }
    }
}

impl Drop for StorageBindings {
    fn drop(&mut self) {
        // SAFETY: see `Device`.
        unsafe {
            for (index, [buffer, offset, size]) in (0..).zip(self.indexed) {
                let buffer = buffer_named(buffer);
                match size {
                    0 => self.device.bind_buffer_base(TARGET, index, buffer),
                    _ => self.device.bind_buffer_range(TARGET, index, buffer, offset, size),
                }
            }
            self.device.bind_buffer(TARGET, self.general);
        }
    }
}
