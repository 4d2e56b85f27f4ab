//! A GL texture for each panorama.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glow::HasContext;
use pleach_draw::{Panorama, PanoramaLevel, WeakPanorama};

use super::{Owned, Unit};
use crate::GlError;
use crate::device::Device;

#[derive(Default)]
pub(crate) struct Panoramas(HashMap<u64, (WeakPanorama, Owned<glow::Texture>)>);

impl Panoramas {
    /// Binds a panorama to its unit, and says how many bytes had to be uploaded.
    pub(crate) fn bind(
        &mut self,
        device: &Arc<Device>,
        panorama: &Panorama,
    ) -> Result<usize, GlError> {
        let new = match self.0.entry(panorama.id()) {
            Entry::Vacant(new) => new,
            Entry::Occupied(known) => {
                Unit::Panorama.bind(device, Some(known.get().1.name()));
                return Ok(0);
            }
        };
        let texture = Owned::new(device)?;
        let fill = || upload(device, panorama.levels());
        let bytes = Unit::Panorama.bind_and_edit(device, Some(texture.name()), None, fill);
        device.check_errors("uploading a panorama")?;
        new.insert((panorama.downgrade(), texture));
        Ok(bytes)
    }

    pub(crate) fn release_unused(&mut self) {
        self.0.retain(|_, (panorama, _)| panorama.is_alive());
    }
}

/// Fills the bound texture with the levels that GL has room for.
fn upload(device: &Device, levels: &[PanoramaLevel]) -> usize {
    let levels = &levels[levels.partition_point(|level| level.size.x > device.max_side)..];
    let parameters = [
        (glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR),
        (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        (glow::TEXTURE_MAX_LEVEL, levels.len() as u32 - 1),
    ];
    // SAFETY: a panorama's level has a number for each texel, and unpacking is at its defaults.
    unsafe {
        for (parameter, value) in parameters {
            device.tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32);
        }
        for (index, level) in (0..).zip(levels) {
            device.tex_image_2d(
                glow::TEXTURE_2D,
                index,
                glow::RGB9_E5 as i32,
                level.size.x as i32,
                level.size.y as i32,
                0,
                glow::RGB,
                glow::UNSIGNED_INT_5_9_9_9_REV,
                glow::PixelUnpackData::Slice(Some(bytemuck::cast_slice(&level.texels))),
            );
        }
    }
    levels.iter().map(|level| size_of_val(&level.texels[..])).sum()
}
