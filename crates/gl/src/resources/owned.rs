//! GL objects that are counted, and deleted when dropped.

use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

use glow::HasContext;

use crate::device::Device;
use crate::{GlError, ObjectCounts};

/// The name of one kind of GL object.
pub(crate) trait Object: Copy {
    fn create(device: &Device) -> Result<Self, String>;
    fn delete(self, device: &Device);
    fn count(counts: &mut ObjectCounts) -> &mut usize;
}

macro_rules! objects {
    ($($kind:ident or $web_kind:ident: $create:ident, $delete:ident, $count:ident;)*) => {$(
        impl Object for cfg_select! { target_family = "wasm" => { glow::$web_kind } _ => { glow::$kind } } {
            fn create(device: &Device) -> Result<Self, String> {
                // SAFETY: see `Device`.
                unsafe { device.$create() }
            }

            fn delete(self, device: &Device) {
                // SAFETY: see `Device`.
                unsafe { device.$delete(self) }
            }

            fn count(counts: &mut ObjectCounts) -> &mut usize {
                &mut counts.$count
            }
        }
    )*};
}

objects! {
    NativeBuffer or WebBufferKey: create_buffer, delete_buffer, buffers;
    NativeVertexArray or WebVertexArrayKey: create_vertex_array, delete_vertex_array, vertex_arrays;
    NativeTexture or WebTextureKey: create_texture, delete_texture, textures;
    NativeSampler or WebSamplerKey: create_sampler, delete_sampler, samplers;
    NativeProgram or WebProgramKey: create_program, delete_program, programs;
    NativeFramebuffer or WebFramebufferKey: create_framebuffer, delete_framebuffer, framebuffers;
    NativeRenderbuffer or WebRenderbufferKey: create_renderbuffer, delete_renderbuffer, renderbuffers;
}

/// A GL object that lives as long as this value.
pub(crate) struct Owned<T: Object> {
    name: T,
    device: Arc<Device>,
}

impl<T: Object> Owned<T> {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        let name = T::create(device).map_err(GlError::Driver)?;
        *T::count(&mut device.counts.lock().unwrap_or_else(PoisonError::into_inner)) += 1;
        Ok(Self { name, device: Arc::clone(device) })
    }

    pub(crate) fn name(&self) -> T {
        self.name
    }
}

impl<T: Object> Drop for Owned<T> {
    fn drop(&mut self) {
        if !self.device.is_lost.load(Ordering::Relaxed) {
            self.name.delete(&self.device);
        }
        *T::count(&mut self.device.counts.lock().unwrap_or_else(PoisonError::into_inner)) -= 1;
    }
}
