//! A GL texture for each image, and a GL sampler for each way of sampling.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glow::HasContext;
use image::{ImageBuffer, Rgba, imageops};
use pleach_draw::{Filter, Pixels, Sampler, Texture, WeakImage, Wrap};
use pleach_math::UVec2;

use super::mipmaps::halve;
use super::{Owned, Unit};
use crate::GlError;
use crate::device::Device;

#[derive(Default)]
pub(crate) struct Textures {
    /// By id, and whether the image is read as sRGB.
    images: HashMap<(u64, bool), Uploaded>,
    samplers: HashMap<Sampler, Owned<glow::Sampler>>,
}

struct Uploaded {
    image: WeakImage,
    texture: Owned<glow::Texture>,
    revision: Option<u64>,
    has_mipmaps: bool,
}

impl Textures {
    /// Binds `texture` to a unit, and says how many bytes had to be uploaded.
    pub(crate) fn bind(
        &mut self,
        device: &Arc<Device>,
        unit: Unit,
        texture: &Texture,
    ) -> Result<usize, GlError> {
        let uploaded = match self.images.entry((texture.image.id(), unit.holds_colors())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Uploaded {
                image: texture.image.downgrade(),
                texture: Owned::new(device)?,
                revision: None,
                has_mipmaps: false,
            }),
        };
        let sampler = match self.samplers.entry(texture.sampler) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(make_sampler(device, texture.sampler)?),
        };
        let (pixels, revision) = texture.image.pixels();
        let mut bytes = 0;
        unit.bind(device, uploaded.texture.name(), Some(sampler.name()), || {
            if uploaded.revision.replace(revision) != Some(revision) {
                bytes = upload(device, &pixels, unit.holds_colors());
                uploaded.has_mipmaps = false;
            }
            if texture.sampler.mipmaps.is_some() && !uploaded.has_mipmaps {
                add_mipmaps(device, &pixels, unit.holds_colors());
                uploaded.has_mipmaps = true;
            }
        });
        Ok(bytes)
    }

    /// Deletes the textures of images that are gone.
    pub(crate) fn release_unused(&mut self) {
        self.images.retain(|_, uploaded| uploaded.image.is_alive());
    }
}

/// Fills the bound texture, shrinking each side that is longer than GL allows.
fn upload(device: &Device, pixels: &Pixels, is_srgb: bool) -> usize {
    let (size, fitted) = (pixels.size(), pixels.size().min(UVec2::splat(device.max_side)));
    let shrunk = ImageBuffer::<Rgba<u8>, _>::from_raw(size.x, size.y, pixels.rgba())
        .filter(|_| fitted != size)
        .map(|image| imageops::thumbnail(&image, fitted.x, fitted.y));
    let rgba = shrunk.as_deref().unwrap_or(pixels.rgba());
    // SAFETY: `rgba` has four bytes for each pixel of `fitted`.
    unsafe { store(device, 0, fitted, format(is_srgb), Some(rgba)) };
    rgba.len()
}

/// Gives the bound texture, which holds these pixels, its other levels.
fn add_mipmaps(device: &Device, pixels: &Pixels, is_srgb: bool) {
    if !device.is_llvmpipe || pixels.size().max_element() > device.max_side {
        // SAFETY: see `Device`.
        return unsafe { device.generate_mipmap(glow::TEXTURE_2D) };
    }
    let first = halve(pixels.size(), pixels.rgba(), is_srgb);
    let levels = std::iter::successors(first, |(size, rgba)| halve(*size, rgba, is_srgb));
    for (level, (size, rgba)) in (1..).zip(levels) {
        // SAFETY: `rgba` has four bytes for each pixel of `size`.
        unsafe { store(device, level, size, format(is_srgb), Some(&rgba)) };
    }
}

fn format(is_srgb: bool) -> u32 {
    if is_srgb { glow::SRGB8_ALPHA8 } else { glow::RGBA8 }
}

/// Gives a level of the bound texture new storage.
///
/// # Safety
/// `rgba` has four bytes for each pixel, and unpacking is at its defaults.
pub(super) unsafe fn store(
    device: &Device,
    level: i32,
    size: UVec2,
    format: u32,
    rgba: Option<&[u8]>,
) {
    let (target, [width, height]) = (glow::TEXTURE_2D, size.as_ivec2().to_array());
    let (layout, kind, data) =
        (glow::RGBA, glow::UNSIGNED_BYTE, glow::PixelUnpackData::Slice(rgba));
    // SAFETY: the caller's promise.
    unsafe {
        device.tex_image_2d(target, level, format as i32, width, height, 0, layout, kind, data)
    };
}

fn make_sampler(device: &Arc<Device>, sampler: Sampler) -> Result<Owned<glow::Sampler>, GlError> {
    let [along_u, along_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
    });
    let filter = |within, between| match (within, between) {
        (Filter::Nearest, None) => glow::NEAREST,
        (Filter::Linear, None) => glow::LINEAR,
        (Filter::Nearest, Some(Filter::Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
        (Filter::Linear, Some(Filter::Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
        (Filter::Nearest, Some(Filter::Linear)) => glow::NEAREST_MIPMAP_LINEAR,
        (Filter::Linear, Some(Filter::Linear)) => glow::LINEAR_MIPMAP_LINEAR,
    };
    let parameters = [
        (glow::TEXTURE_WRAP_S, along_u),
        (glow::TEXTURE_WRAP_T, along_v),
        (glow::TEXTURE_MAG_FILTER, filter(sampler.magnify, None)),
        (glow::TEXTURE_MIN_FILTER, filter(sampler.minify, sampler.mipmaps)),
    ];
    let made = Owned::new(device)?;
    // SAFETY: see `Device`.
    unsafe {
        for (parameter, value) in parameters {
            device.sampler_parameter_i32(made.name(), parameter, value as i32);
        }
        if let Some(most) = device.max_anisotropy {
            let samples = f32::from(sampler.anisotropy).min(most).max(1.0);
            device.sampler_parameter_f32(made.name(), glow::TEXTURE_MAX_ANISOTROPY, samples);
        }
    }
    Ok(made)
}
