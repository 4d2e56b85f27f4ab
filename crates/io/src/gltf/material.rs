//! Materials and their textures.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexSet;
use pleach_graph::{
    AlphaMode, Filter, Image, Material, Physical, Sampler, Shading, Texture, UvSet, Wrap,
};
use pleach_math::glam::Affine2;
use pleach_math::{Color, Vec2, Vec3, Vec4};

use super::data::Data;
use super::index::{Index, Whole};
use super::schema::{self, Document, TextureUse};
use super::sources::{Sources, describe};
use crate::Cause;
use crate::error::Locate;
use crate::job::Job;

/// A material, and which of a primitive's `TEXCOORD` sets are to be its mesh's first and second.
pub(super) struct Look {
    pub material: Arc<Material>,
    pub uv_sets: [usize; 2],
}

pub(super) struct Materials {
    listed: Vec<Look>,
    default: Look,
}

impl Materials {
    pub(super) fn get(&self, index: Option<Index<schema::Material>>) -> Result<&Look, Cause> {
        index.map_or(Ok(&self.default), |index| index.pick(&self.listed))
    }
}

/// The images that materials show. The rest are not even read.
pub(super) fn images_used(document: &Document) -> Result<IndexSet<Index<schema::Image>>, Cause> {
    let mut images = IndexSet::new();
    for (index, material) in Index::<schema::Material>::all(document) {
        for used in material.textures() {
            images.extend(used.index.get(document).at(index)?.image());
        }
    }
    Ok(images)
}

pub(super) fn read_all(data: &Data, sources: &Sources, job: &mut Job) -> Result<Materials, Cause> {
    let document = data.document;
    let used = images_used(document)?;
    let mut files = Vec::new();
    for &index in &used {
        let image = index.get(document)?;
        let bytes = match image.buffer_view {
            Some(view) => Ok(data.view(view).at(index)?),
            None => sources.image(index).unwrap_or_else(|| Err("it has no data".into())),
        };
        files.push((describe(index, image.uri.as_deref()), bytes));
    }
    let images = used.into_iter().zip(job.decode_images(&files)?);
    let images = images.filter_map(|(index, image)| Some((index, image?))).collect();
    let mut reader = Reader { document, images, job };
    let listed = Index::all(document).map(|(index, material)| reader.look(material).at(index));
    let listed = listed.collect::<Result<_, _>>()?;
    Ok(Materials { listed, default: reader.look(&schema::Material::default())? })
}

struct Reader<'a, 'job> {
    document: &'a Document,
    images: HashMap<Index<schema::Image>, Image>,
    job: &'a mut Job<'job>,
}

impl Reader<'_, '_> {
    fn look(&mut self, source: &schema::Material) -> Result<Look, Cause> {
        let sets: IndexSet<usize> = source.textures().map(TextureUse::uv_set).collect();
        let uv_sets = match sets.iter().all(|&set| set < 2) {
            true => [0, 1],
            false => [sets[0], sets.get_index(1).copied().unwrap_or(usize::MAX)],
        };
        let mut texture = |used: &Option<TextureUse>| match used {
            Some(used) => self.texture(used, uv_sets),
            None => Ok(None),
        };
        let share = |factor: Option<f32>| factor.unwrap_or(1.0).clamp(0.0, 1.0);
        let schema::Material { pbr, normal_texture, occlusion_texture, extensions, .. } = source;
        let physical = Physical {
            metallic: share(pbr.metallic_factor),
            roughness: share(pbr.roughness_factor),
            metallic_roughness_map: texture(&pbr.metallic_roughness_texture)?,
            normal_map: texture(normal_texture)?,
            normal_scale: normal_texture.as_ref().and_then(|map| map.scale).unwrap_or(1.0),
            occlusion_map: texture(occlusion_texture)?,
            occlusion_strength: share(occlusion_texture.as_ref().and_then(|map| map.strength)),
            emissive_map: texture(&source.emissive_texture)?,
            ..Physical::default()
        };
        // Without the map that confines it, a glow would cover the whole surface.
        let is_mapped = physical.emissive_map.is_some() == source.emissive_texture.is_some();
        let strength = extensions.emission.emissive_strength.unwrap_or(1.0) * f32::from(is_mapped);
        let (shading, emissive) = match extensions.unlit {
            Some(_) => (Shading::Unlit, Vec3::ZERO),
            None => (physical.into(), Vec3::from(source.emissive_factor) * strength),
        };
        let material = Material {
            name: source.name.as_deref().map(Into::into),
            shading,
            diffuse: pbr.base_color_factor.map_or(Color::WHITE, |color| Vec4::from(color).into()),
            emissive: emissive.extend(1.0).into(),
            texture: texture(&pbr.base_color_texture)?,
            alpha: match source.alpha_mode {
                schema::AlphaMode::Opaque => AlphaMode::Opaque,
                schema::AlphaMode::Mask => AlphaMode::Cutout(source.alpha_cutoff.unwrap_or(0.5)),
                schema::AlphaMode::Blend => AlphaMode::Blend,
            },
            two_sided: source.double_sided,
            ..Material::default()
        };
        Ok(Look { material: Arc::new(material), uv_sets })
    }

    fn texture(&mut self, used: &TextureUse, sets: [usize; 2]) -> Result<Option<Texture>, Cause> {
        let texture = used.index.get(self.document)?;
        let sampler = texture.sampler.map(|index| index.get(self.document)).transpose()?;
        let Some(image) = texture.image() else {
            self.job.miss(used.index.to_string(), "it has no image that can be read");
            return Ok(None);
        };
        let uv_set = match sets.iter().position(|&set| set == used.uv_set()) {
            Some(0) => UvSet::First,
            Some(_) => UvSet::Second,
            None => {
                self.job.miss(used.index.to_string(), "a material can use only two sets of UVs");
                return Ok(None);
            }
        };
        let schema::TextureTransform { offset, rotation, scale, .. } = used.extensions.transform;
        // The rotation is counter-clockwise as seen, and v runs down.
        let scale = scale.map_or(Vec2::ONE, Vec2::from);
        let uv_transform = Affine2::from_scale_angle_translation(scale, -rotation, offset.into());
        let sampler = sampler.map_or_else(Sampler::default, read_sampler);
        Ok(self.images.get(&image).cloned().map(|image| Texture {
            image,
            sampler,
            uv_transform,
            uv_set,
        }))
    }
}

fn read_sampler(source: &schema::Sampler) -> Sampler {
    use Filter::{Linear, Nearest};
    let (minify, mipmaps) = match source.min_filter.0 {
        9728 => (Nearest, None),
        9729 => (Linear, None),
        9984 => (Nearest, Some(Nearest)),
        9985 => (Linear, Some(Nearest)),
        9986 => (Nearest, Some(Linear)),
        _ => (Linear, Some(Linear)),
    };
    let wrap = [source.wrap_s, source.wrap_t].map(|Whole(code)| match code {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let magnify = if source.mag_filter.0 == 9728 { Nearest } else { Linear };
    Sampler { wrap, magnify, minify, mipmaps, ..Sampler::default() }
}

impl schema::Material {
    fn textures(&self) -> impl Iterator<Item = &TextureUse> {
        let Self { pbr, normal_texture, occlusion_texture, emissive_texture, .. } = self;
        let maps =
            [&pbr.metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture];
        pbr.base_color_texture.iter().chain(maps.into_iter().flatten())
    }
}

impl TextureUse {
    fn uv_set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).0
    }
}

impl schema::Texture {
    fn image(&self) -> Option<Index<schema::Image>> {
        self.extensions.webp.source.or(self.source)
    }
}
