//! The depth textures that shadow passes draw on.

use std::sync::Arc;

use glow::HasContext;

use super::canvas::{bind_new_framebuffer, check_complete};
use super::{Buffers, Owned, Unit};
use crate::GlError;
use crate::device::Device;

const SAMPLING: [(u32, u32); 4] = [
    (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
    (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
    (glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE),
    (glow::TEXTURE_COMPARE_FUNC, glow::GEQUAL),
];

/// The shadow maps of one view, and the casters of each.
#[derive(Default)]
pub(crate) struct Shadows {
    maps: Option<Maps>,
    casters: Vec<Buffers>,
}

impl Shadows {
    /// Makes room for `count` maps of this size.
    pub(crate) fn prepare(
        &mut self,
        device: &Arc<Device>,
        size: u32,
        count: usize,
    ) -> Result<(), GlError> {
        if count == 0 {
            self.empty(device);
        } else if self
            .maps
            .as_ref()
            .is_none_or(|maps| maps.size != size || maps.layers.len() < count)
        {
            device.check_size([size; 2].into())?;
            self.maps = Some(Maps::new(device, size, count)?);
        }
        while self.casters.len() < count {
            self.casters.push(Buffers::new(device)?);
        }
        Ok(())
    }

    /// Binds a map that there is room for, clears it, and gives the buffers for its casters.
    pub(crate) fn begin(&mut self, device: &Device, map: usize) -> &mut Buffers {
        if let Some(Maps { size, layers, .. }) = &self.maps {
            // SAFETY: see `Device`.
            unsafe {
                device.bind_framebuffer(glow::FRAMEBUFFER, Some(layers[map].name()));
                device.viewport(0, 0, *size as i32, *size as i32);
                device.clear(glow::DEPTH_BUFFER_BIT);
            }
        }
        &mut self.casters[map]
    }

    /// Binds the maps for shaders to read.
    pub(crate) fn bind(&self, device: &Device) {
        self.maps
            .iter()
            .for_each(|maps| Unit::Shadows.bind(device, maps.texture.name(), None, || ()));
    }

    pub(super) fn empty(&mut self, device: &Device) {
        if self.maps.take().is_some() {
            self.casters.iter_mut().for_each(|buffers| buffers.empty(device));
        }
    }
}

/// Square maps of one size, as the layers of one texture.
struct Maps {
    size: u32,
    layers: Vec<Owned<glow::Framebuffer>>,
    texture: Owned<glow::Texture>,
}

impl Maps {
    fn new(device: &Arc<Device>, size: u32, count: usize) -> Result<Self, GlError> {
        let (texture, target) = (Owned::new(device)?, Unit::Shadows.target().0);
        let (format, side) = (glow::DEPTH_COMPONENT32F as i32, size as i32);
        let (layout, kind, data) =
            (glow::DEPTH_COMPONENT, glow::FLOAT, glow::PixelUnpackData::Slice(None));
        // SAFETY: there is no data to read, and no unpack buffer is bound.
        Unit::Shadows.bind(device, texture.name(), None, || unsafe {
            for (parameter, value) in SAMPLING {
                device.tex_parameter_i32(target, parameter, value as i32);
            }
            device.tex_image_3d(target, 0, format, side, side, count as i32, 0, layout, kind, data);
        });
        let layer = |index| {
            let (framebuffer, name) = (bind_new_framebuffer(device)?, Some(texture.name()));
            // SAFETY: GL reads the slice within its length.
            unsafe {
                device.framebuffer_texture_layer(
                    glow::FRAMEBUFFER,
                    glow::DEPTH_ATTACHMENT,
                    name,
                    0,
                    index,
                );
                device.draw_buffers(&[glow::NONE]);
                device.read_buffer(glow::NONE);
            }
            check_complete(device).map(|()| framebuffer)
        };
        let layers = (0..count as i32).map(layer).collect::<Result<_, _>>()?;
        Ok(Self { size, layers, texture })
    }
}
