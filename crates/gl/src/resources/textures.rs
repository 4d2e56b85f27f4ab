//! A GL texture for each image, and a GL sampler for each way of sampling.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glow::HasContext;
use image::{ImageBuffer, Rgba, imageops};
use pleach_draw::{ColorSpace, Filter, MaterialMap, Pixels, Sampler, Texture, WeakImage, Wrap};
use pleach_math::UVec2;

use super::mipmaps::halve;
use super::{Owned, Unit};
use crate::GlError;
use crate::device::{CpuMipmaps, Device};

#[derive(Default)]
pub(crate) struct Textures {
    /// By the image's id, and how its bytes are read.
    images: HashMap<(u64, ColorSpace), GpuImage>,
    samplers: HashMap<Sampler, Owned<glow::Sampler>>,
}

struct GpuImage {
    image: WeakImage,
    texture: Owned<glow::Texture>,
    revision: Option<u64>,
    has_mipmaps: bool,
}

impl Textures {
    /// Binds `texture` to the unit of a map's slot, and says how many bytes had to be uploaded.
    pub(crate) fn bind(
        &mut self,
        device: &Arc<Device>,
        slot: u8,
        map: &MaterialMap,
        texture: &Texture,
    ) -> Result<usize, GlError> {
        let uploaded = match self.images.entry((texture.image.id(), map.color_space)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(GpuImage {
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
        let needs_pixels = uploaded.revision != Some(revision);
        let has_mipmaps = uploaded.has_mipmaps && !needs_pixels;
        let needs_mipmaps = texture.sampler.mipmaps.is_some() && !has_mipmaps;
        let name = Some(uploaded.texture.name());
        Unit::Map(slot).bind_and_edit(device, name, Some(sampler.name()), || {
            if !needs_pixels && !needs_mipmaps {
                return Ok(0);
            }
            uploaded.revision = None;
            let base = Level::fitted(&pixels, device.max_side);
            if needs_pixels {
                upload(device, 0, &base, map.color_space);
            }
            if needs_mipmaps {
                add_mipmaps(device, &base, map.color_space);
            }
            device.check_errors("uploading a texture")?;
            uploaded.revision = Some(revision);
            uploaded.has_mipmaps = needs_mipmaps;
            Ok(if needs_pixels { base.rgba.len() } else { 0 })
        })
    }

    /// Deletes the textures of images that are gone.
    pub(crate) fn release_unused(&mut self) {
        self.images.retain(|_, uploaded| uploaded.image.is_alive());
    }
}

/// One level of a texture.
struct Level<'a> {
    size: UVec2,
    rgba: Cow<'a, [u8]>,
}

impl<'a> Level<'a> {
    /// An image, with each side that is longer than GL allows shrunk.
    fn fitted(pixels: &'a Pixels, max_side: u32) -> Self {
        let full = pixels.size();
        let size = full.min(UVec2::splat(max_side));
        let shrunk = ImageBuffer::<Rgba<u8>, _>::from_raw(full.x, full.y, pixels.rgba())
            .filter(|_| size != full)
            .map(|image| imageops::thumbnail(&image, size.x, size.y).into_raw());
        Self { size, rgba: shrunk.map_or(pixels.rgba().into(), Cow::Owned) }
    }
}

/// Gives the bound texture, whose first level is `base`, its other levels.
fn add_mipmaps(device: &Device, base: &Level, space: ColorSpace) {
    let is_srgb = space == ColorSpace::Srgb;
    let is_on_cpu = match device.driver.cpu_mipmaps {
        CpuMipmaps::None => false,
        CpuMipmaps::Srgb => is_srgb,
        CpuMipmaps::All => true,
    };
    if !is_on_cpu {
        // SAFETY: see `Device`.
        return unsafe { device.generate_mipmap(glow::TEXTURE_2D) };
    }
    let next = |level: &Level| {
        let (size, rgba) = halve(level.size, &level.rgba, is_srgb)?;
        Some(Level { size, rgba: rgba.into() })
    };
    for (index, level) in (1..).zip(std::iter::successors(next(base), next)) {
        upload(device, index, &level, space);
    }
}

/// Fills a level of the bound texture.
fn upload(device: &Device, index: i32, level: &Level, space: ColorSpace) {
    let format = match space {
        ColorSpace::Srgb => glow::SRGB8_ALPHA8,
        ColorSpace::Linear => glow::RGBA8,
    };
    // SAFETY: a level has four bytes for each pixel, and unpacking is at its defaults.
    unsafe {
        device.tex_image_2d(
            glow::TEXTURE_2D,
            index,
            format as i32,
            level.size.x as i32,
            level.size.y as i32,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            glow::PixelUnpackData::Slice(Some(&level.rgba)),
        );
    }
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
