//! Materials and their textures.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use pleach_graph::{
    AlphaMode, Image, MapKind, Material, MaterialFactor, MaterialMap, Sampler, Shading, Texture,
    UvSet,
};
use pleach_math::glam::Affine2;
use pleach_math::{Vec2, Vec3, Vec4};

use super::data::Data;
use super::index::Index;
use super::metadata::Metadata;
use super::schema::{self, Document, Key, TextureUse};
use super::sources::{Sources, describe};
use super::{legacy, units};
use crate::error::Locate;
use crate::job::Job;
use crate::{Cause, Warning};

/// A material, and how a primitive's UVs are bound to it.
pub(super) struct Binding {
    pub material: Arc<Material>,
    /// Which `TEXCOORD` sets are to be the mesh's first and second.
    pub uv_sets: [usize; 2],
    /// The sets that its textures read.
    pub uv_sets_read: IndexSet<usize>,
}

pub(super) struct Materials {
    listed: Vec<Binding>,
    default: Binding,
}

impl Materials {
    pub(super) fn get(&self, index: Option<Index<schema::Material>>) -> Result<&Binding, Cause> {
        index.map_or(Ok(&self.default), |index| index.pick(&self.listed))
    }
}

/// The images that materials show. The rest are not even read.
pub(super) fn images_used(document: &Document) -> Result<IndexSet<Index<schema::Image>>, Cause> {
    let mut images = IndexSet::new();
    for (index, material) in Index::<schema::Material>::all(document) {
        for (_, used) in material.textures().at(index)? {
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
    let mut reader = Reader { data, images, roughness_maps: HashMap::default(), job };
    let listed = Index::all(document).map(|(index, material)| reader.material(material).at(index));
    let listed = listed.collect::<Result<_, _>>()?;
    Ok(Materials { listed, default: reader.material(&schema::Material::default())? })
}

struct Reader<'a, 'job> {
    data: &'a Data<'a>,
    images: HashMap<Index<schema::Image>, Image>,
    /// By the image and the bits of the factor that give the glossiness.
    roughness_maps: HashMap<(Image, u32), Image>,
    job: &'a mut Job<'job>,
}

impl Reader<'_, '_> {
    fn material(&mut self, source: &schema::Material) -> Result<Binding, Cause> {
        let textures = source.textures()?;
        let sets: IndexSet<usize> = textures.iter().map(|(_, used)| used.uv_set()).collect();
        let uv_sets = match sets.iter().all(|&set| set < 2) {
            true => [0, 1],
            false => [sets[0], sets.get_index(1).copied().unwrap_or(0)],
        };
        let mut material = self.untextured(source);
        let mut metadata = Metadata::default();
        metadata.keep("material", None, &source.extras);
        for (map, used) in &textures {
            let mut texture = self.texture(used, uv_sets)?;
            if let (Some(texture), Some(factor)) =
                (&mut texture, legacy::glossiness(source, map.kind))
            {
                texture.image = self.roughness_map(&texture.image, factor)?;
            }
            // Without the map that confines it, a glow would cover the whole surface.
            if texture.is_none() && map.kind == MapKind::Emissive {
                material.emissive = Vec4::W.into();
            }
            if !map.set(&mut material, texture) {
                self.job.ignore(format!("the {} map of an unlit material", map.name));
            }
            self.keep_notes(map, used, &mut metadata)?;
        }
        self.report_surplus_images(&material);
        units::convert_material(&mut material, self.job);
        material.metadata = self.data.carry(&metadata)?;
        Ok(Binding { material: Arc::new(material), uv_sets, uv_sets_read: sets })
    }

    fn roughness_map(&mut self, image: &Image, factor: f32) -> Result<Image, Cause> {
        Ok(match self.roughness_maps.entry((image.clone(), factor.to_bits())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                new.insert(legacy::roughness_map(image, factor, self.job)?).clone()
            }
        })
    }

    fn report_surplus_images(&mut self, material: &Material) {
        let source = |map: &MaterialMap| {
            map.get(material).map(|own| (own.image.id(), own.sampler, map.color_space))
        };
        let most = MaterialMap::MAX_IMAGES;
        if HashSet::from_iter(MaterialMap::ALL.iter().filter_map(source)).len() > most {
            let how =
                format!("a material has more than {most} images, and is drawn with that many");
            self.job.warn(Warning::Repaired(how));
        }
    }

    fn untextured(&mut self, source: &schema::Material) -> Material {
        let mut diffuse = [1.0; 4];
        self.numbers(source, Key::BASE_COLOR, 0.0..=1.0, &mut diffuse);
        let mut material = Material {
            name: source.name.as_deref().map(Into::into),
            shading: Shading::Unlit,
            diffuse: Vec4::from(diffuse).into(),
            alpha: match source.alpha_mode {
                schema::AlphaMode::Opaque => AlphaMode::Opaque,
                schema::AlphaMode::Mask => AlphaMode::Cutout(source.alpha_cutoff.unwrap_or(0.5)),
                schema::AlphaMode::Blend => AlphaMode::Blend,
            },
            two_sided: source.double_sided,
            ..Material::default()
        };
        if source.value(Key::UNLIT).is_some() {
            return material;
        }

        let mut physical = schema::Material::default_physical();
        for factor in MaterialFactor::ALL {
            let range = factor.range.clone();
            self.numbers(source, factor.gltf.into(), range, factor.get_mut(&mut physical));
        }
        let mut glow = [0.0; 3];
        let mut strength = [1.0];
        self.numbers(source, Key::EMISSIVE, 0.0..=f32::MAX, &mut glow);
        self.numbers(source, Key::EMISSIVE_STRENGTH, 0.0..=f32::MAX, &mut strength);
        material.emissive = (Vec3::from(glow) * strength[0]).min(Vec3::MAX).extend(1.0).into();
        material.shading(physical)
    }

    /// Reads a factor or a colour over its default. One that is wrong is no reason to refuse a file.
    fn numbers(
        &mut self,
        source: &schema::Material,
        key: Key,
        range: std::ops::RangeInclusive<f32>,
        numbers: &mut [f32],
    ) {
        let Some(value) = source.value(key) else { return };
        let given = value.as_array().map_or(std::slice::from_ref(value), |list| list);
        let mut is_sound = given.len() == numbers.len();
        for (number, given) in numbers.iter_mut().zip(given) {
            let given = given.as_f64().map(|given| given as f32);
            *number = given.unwrap_or(*number).clamp(*range.start(), *range.end());
            is_sound &= given == Some(*number);
        }
        if !is_sound {
            let how =
                format!("a material's {} is not valid, so the nearest valid one is used", key.1);
            self.job.warn(Warning::Repaired(how));
        }
    }

    fn texture(&mut self, used: &TextureUse, sets: [usize; 2]) -> Result<Option<Texture>, Cause> {
        let document = self.data.document;
        let texture = used.index.get(document)?;
        let sampler = texture.sampler.map(|index| index.get(document)).transpose()?;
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
        let sampler = sampler.map_or_else(Sampler::default, Sampler::from);
        let image = self.images.get(&image).cloned();
        Ok(image.map(|image| Texture { image, sampler, uv_transform, uv_set }))
    }

    /// Keeps the names and extras of a map's texture, sampler and image.
    fn keep_notes(
        &self,
        map: &MaterialMap,
        used: &TextureUse,
        metadata: &mut Metadata,
    ) -> Result<(), Cause> {
        let document = self.data.document;
        let kind = |object| Metadata::kind_in_map(map, object);
        let texture = used.index.get(document)?;
        metadata.keep(&kind("texture"), texture.name.as_deref(), &texture.extras);
        if let Some(index) = texture.sampler {
            let sampler = index.get(document)?;
            metadata.keep(&kind("sampler"), sampler.name.as_deref(), &sampler.extras);
        }
        if let Some(index) = texture.image() {
            let image = index.get(document)?;
            metadata.keep(&kind("image"), image.name.as_deref(), &image.extras);
        }
        Ok(())
    }
}
