//! The depth textures that the shadow pass draws in.

use std::sync::Arc;

use glow::HasContext;

use super::framebuffer::finish_framebuffer;
use super::{ListBuffers, Owned, Unit};
use crate::GlError;
use crate::device::Device;

/// How GL samples the maps if it compares depths, and if shaders read them.
const COMPARED: [(u32, u32); 4] = sampling(glow::LINEAR, glow::COMPARE_REF_TO_TEXTURE);
const READ: [(u32, u32); 4] = sampling(glow::NEAREST, glow::NONE);

const fn sampling(filter: u32, mode: u32) -> [(u32, u32); 4] {
    [
        (glow::TEXTURE_MIN_FILTER, filter),
        (glow::TEXTURE_MAG_FILTER, filter),
        (glow::TEXTURE_COMPARE_MODE, mode),
        (glow::TEXTURE_COMPARE_FUNC, glow::GEQUAL),
    ]
}

/// The shadow maps of one view, and the casters of each.
#[derive(Default)]
pub(crate) struct ShadowMaps {
    array: Option<DepthArray>,
    casters: Vec<ListBuffers>,
    /// Whether the maps are those of the list that the view has uploaded.
    pub are_current: bool,
}

impl ShadowMaps {
    /// Makes room for `count` maps of this size. With no maps, there is still a texture to bind.
    pub(crate) fn reserve(
        &mut self,
        device: &Arc<Device>,
        size: u32,
        count: usize,
        are_soft: bool,
    ) -> Result<(), GlError> {
        let fits = |array: &DepthArray| array.size == size && array.layers.len() >= count;
        if count == 0 && self.array.is_none() {
            self.array = Some(DepthArray::new(device, 1, 1)?);
        } else if count > 0 && !self.array.as_ref().is_some_and(fits) {
            self.array = None;
            self.array = Some(DepthArray::new(device, size, count)?);
        }
        let name = self.array.as_ref().map(|array| array.texture.name());
        // SAFETY: see `Device`.
        Unit::ShadowMaps.bind_and_edit(device, name, None, || unsafe {
            for (parameter, value) in if are_soft { READ } else { COMPARED } {
                device.tex_parameter_i32(Unit::ShadowMaps.target(), parameter, value as i32);
            }
        });
        while self.casters.len() < count {
            self.casters.push(ListBuffers::new(device)?);
        }
        Ok(())
    }

    /// Binds a map that there is room for, clears it, and gives the buffers for its casters.
    pub(crate) fn begin(&mut self, device: &Device, map: usize) -> &mut ListBuffers {
        if let Some(DepthArray { size, layers, .. }) = &self.array {
            // SAFETY: see `Device`.
            unsafe {
                device.bind_framebuffer(glow::FRAMEBUFFER, Some(layers[map].name()));
                device.viewport(0, 0, *size as i32, *size as i32);
                device.clear(glow::DEPTH_BUFFER_BIT);
            }
        }
        // The casters go by the revision of their view's list, whatever their own.
        self.casters[map].invalidate();
        &mut self.casters[map]
    }

    /// Binds the maps for shaders to read.
    pub(crate) fn bind(&self, device: &Device) {
        if let Some(array) = &self.array {
            Unit::ShadowMaps.bind(device, Some(array.texture.name()));
        }
    }

    /// Gives up the memory.
    pub(crate) fn empty(&mut self, device: &Device) {
        self.are_current = false;
        if self.array.take().is_some() {
            self.casters.iter_mut().for_each(|buffers| buffers.empty(device));
        }
    }
}

/// Square maps of one size, as the layers of one texture.
struct DepthArray {
    size: u32,
    layers: Vec<Owned<glow::Framebuffer>>,
    texture: Owned<glow::Texture>,
}

impl DepthArray {
    fn new(device: &Arc<Device>, size: u32, count: usize) -> Result<Self, GlError> {
        device.check_size([size; 2].into())?;
        let texture = Owned::new(device)?;
        let name = Some(texture.name());
        let target = Unit::ShadowMaps.target();
        // SAFETY: there are no pixels to read, and no unpack buffer is bound.
        Unit::ShadowMaps.bind_and_edit(device, name, None, || unsafe {
            device.tex_image_3d(
                target,
                0,
                glow::DEPTH_COMPONENT32F as i32,
                size as i32,
                size as i32,
                count as i32,
                0,
                glow::DEPTH_COMPONENT,
                glow::FLOAT,
                glow::PixelUnpackData::Slice(None),
            );
        });
        let layer = |index| {
            let framebuffer = Owned::new(device)?;
            let target = glow::FRAMEBUFFER;
            // SAFETY: see `Device`.
            unsafe {
                device.bind_framebuffer(target, Some(framebuffer.name()));
                device.framebuffer_texture_layer(target, glow::DEPTH_ATTACHMENT, name, 0, index);
            }
            finish_framebuffer(device, false).map(|()| framebuffer)
        };
        let layers = (0..count as i32).map(layer).collect::<Result<_, _>>()?;
        Ok(Self { size, layers, texture })
    }
}
