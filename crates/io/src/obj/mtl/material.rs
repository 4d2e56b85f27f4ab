//! From an MTL definition to a material: Blinn-Phong, or physical if it has what only that can show.

use pleach_graph::{AlphaMode, Image, Material, Physical, Shading, Texture};
use pleach_math::{Color, Vec3};

use super::bake::{Baker, Channel, Recipe};
use super::parse::{Definition, Map, Slot};
use crate::job::Job;
use crate::text::quote_name;
use crate::{Cause, highlight};

pub(super) struct Converter<'a, 'job> {
    job: &'a mut Job<'job>,
    baker: Baker,
    /// Whether every material says that it cannot be seen.
    is_all_clear: bool,
    made_opaque: usize,
    dimmed: usize,
}

impl<'a, 'job> Converter<'a, 'job> {
    pub(super) fn new<'d>(
        job: &'a mut Job<'job>,
        mut all: impl Iterator<Item = &'d Definition>,
    ) -> Self {
        let is_all_clear = all.all(|definition| definition.dissolve == Some(0.0));
        Self { job, baker: Baker::default(), is_all_clear, made_opaque: 0, dimmed: 0 }
    }

    pub(super) fn report(self) {
        self.job.repaired(self.made_opaque, "invisible material", "made {} opaque");
        self.job.repaired(
            self.dimmed,
            "material",
            "dimmed the highlight of {} with an Ns below 10",
        );
    }

    /// `Ka` is no colour here: exporters fill it with 0 or 1, and mean the diffuse one.
    pub(super) fn material(&mut self, definition: &Definition) -> Result<Material, Cause> {
        let mut material = self.base(definition)?;
        // Many exporters name the texture again for the ambient colour, which it multiplies anyway.
        let diffuse_file = definition.map(Slot::Diffuse).map(|map| &map.file);
        if definition.ambient_map.as_ref().is_some_and(|file| Some(file) != diffuse_file) {
            self.job.ignore("the material statement \"map_Ka\"");
        }
        material.emissive = match definition.map(Slot::Emissive) {
            None => definition.emissive.map_or(Color::BLACK, linear),
            Some(Map { image: None, .. }) => Color::BLACK,
            Some(_) => unless_black(definition.emissive).map_or(Color::WHITE, linear),
        };
        if is_physical(definition) {
            return Ok(material.shading(self.physical(definition)?));
        }
        material.specular = definition.specular.map(linear);
        if is_matt(definition) {
            material.shading = Shading::Lambert;
        }
        if let Some(exponent) = definition.shininess {
            self.dimmed += usize::from(highlight::set_shininess(&mut material, exponent));
        }
        Ok(material)
    }

    /// The base colour, its texture and their alpha.
    fn base(&mut self, definition: &Definition) -> Result<Material, Cause> {
        let map = loaded(definition, Slot::Diffuse);
        // Some exporters write black for a colour that a texture has taken the place of.
        let given = match definition.map(Slot::Diffuse) {
            Some(_) => unless_black(definition.diffuse),
            None => definition.diffuse,
        };
        let usual = if map.is_some() { Color::WHITE } else { Color::LIGHT_GREY };
        let opacity = self.opacity(definition);
        let mut material = Material::blinn_phong(given.map_or(usual, linear).with_alpha(opacity));
        material.texture = map.map(|(map, image)| texture(map, image.clone()));

        let Some((mask, image)) = loaded(definition, Slot::Opacity) else { return Ok(material) };
        let base = map.map(|(_, image)| image.clone());
        let is_base = base.as_ref() == Some(image);
        let has_alpha = is_base || image.pixels().0.is_translucent();
        let channel =
            mask.channel.unwrap_or(if has_alpha { Channel::Alpha } else { Channel::Grey });
        let masked = match channel {
            Channel::Alpha if is_base => image.clone(),
            _ => self
                .baker
                .bake(Recipe::Masked { base, mask: (image.clone(), channel) }, self.job)?,
        };
        // Leaves and fences overlap within one mesh, where blending cannot sort them.
        if opacity == 1.0 && self.baker.is_cutout(&masked) {
            material.alpha = AlphaMode::Cutout(0.5);
        }
        let placed = map.map_or(mask, |(map, _)| map);
        self.check_placed_alike(placed, mask);
        Ok(material.texture(texture(placed, masked)))
    }

    fn opacity(&mut self, definition: &Definition) -> f32 {
        let opacity = definition.dissolve.or(definition.transparency.map(|it| 1.0 - it));
        if opacity != Some(0.0) {
            return opacity.unwrap_or(1.0);
        }
        // A mask takes the number's place, as a texture does a black colour's.
        if definition.map(Slot::Opacity).is_some() {
            return 1.0;
        }
        // Exporters differ on which end of `Tr`, and even of `d`, is opaque.
        if definition.dissolve.is_none() || self.is_all_clear {
            self.made_opaque += 1;
            return 1.0;
        }
        0.0
    }

    /// This undoes what Blender does to write a physical material as MTL. A map replaces its number.
    fn physical(&mut self, definition: &Definition) -> Result<Physical, Cause> {
        let mean = |color: Vec3| color.element_sum() / 3.0;
        let plain = |slot| loaded(definition, slot).map(|(map, image)| texture(map, image.clone()));
        let from_exponent = definition.shininess.map(|ns| 1.0 - (ns / 1000.0).min(1.0).sqrt());
        let is_mirror = definition.illumination == Some(3.0);
        let from_ambient = definition.ambient.filter(|_| is_mirror).map(|ka| mean(ka).min(1.0));
        let mut physical = Physical {
            roughness: definition.roughness.or(from_exponent).unwrap_or(0.5),
            metallic: definition.metallic.or(from_ambient).unwrap_or(0.0),
            emissive_map: plain(Slot::Emissive),
            specular_color_map: plain(Slot::Specular),
            ..Physical::default()
        };
        if physical.specular_color_map.is_none() {
            // A `Ks` of one half is the usual reflectance of 4%.
            let given = definition.specular.map(|ks| (2.0 * mean(ks)).min(1.0));
            physical.specular = if is_matt(definition) { 0.0 } else { given.unwrap_or(1.0) };
        }
        if let Some((map, image)) = loaded(definition, Slot::Normal) {
            let image = if map.is_borrowed && !self.baker.is_normal_map(image) {
                let heights = (image.clone(), map.channel.unwrap_or(Channel::Grey));
                self.baker.bake(Recipe::Normals { heights, wrap: map.wrap }, self.job)?
            } else {
                image.clone()
            };
            physical.normal_map = Some(texture(map, image));
            physical.normal_scale = map.bump_multiplier;
        }
        self.set_metallic_roughness_map(&mut physical, definition)?;
        Ok(physical)
    }

    fn set_metallic_roughness_map(
        &mut self,
        physical: &mut Physical,
        definition: &Definition,
    ) -> Result<(), Cause> {
        let maps = [Slot::Roughness, Slot::Metallic].map(|slot| loaded(definition, slot));
        let Some(&(placed, _)) = maps.iter().flatten().next() else { return Ok(()) };
        maps.iter().flatten().for_each(|(map, _)| self.check_placed_alike(placed, map));
        let [roughness, metallic] = maps.map(|map| {
            map.map(|(map, image)| (image.clone(), map.channel.unwrap_or(Channel::Grey)))
        });
        if roughness.is_some() {
            physical.roughness = 1.0;
        }
        if metallic.is_some() {
            physical.metallic = 1.0;
        }
        let packed =
            self.baker.bake(Recipe::MetallicRoughness { roughness, metallic }, self.job)?;
        physical.metallic_roughness_map = Some(texture(placed, packed));
        Ok(())
    }

    /// Maps that are merged into one image can be laid in only one way.
    fn check_placed_alike(&mut self, placed: &Map, other: &Map) {
        if placed.uv_transform != other.uv_transform {
            let what = format!("the scale and offset of {}", quote_name(&other.file));
            self.job.miss(what, format!("it is laid as {} is", quote_name(&placed.file)));
        }
    }
}

fn is_physical(definition: &Definition) -> bool {
    let slots = [Slot::Normal, Slot::Specular, Slot::Emissive, Slot::Roughness, Slot::Metallic];
    definition.roughness.or(definition.metallic).is_some()
        || slots.into_iter().any(|slot| loaded(definition, slot).is_some())
}

fn is_matt(definition: &Definition) -> bool {
    definition.illumination.is_some_and(|model| model < 2.0)
}

/// A map with its image, if that could be had.
fn loaded(definition: &Definition, slot: Slot) -> Option<(&Map, &Image)> {
    let map = definition.map(slot)?;
    Some((map, map.image.as_ref()?))
}

fn texture(map: &Map, image: Image) -> Texture {
    Texture::from(image).uv_transform(map.uv_transform).wrap(map.wrap)
}

fn unless_black(color: Option<Vec3>) -> Option<Vec3> {
    color.filter(|&color| color != Vec3::ZERO)
}

/// Past 1, where sRGB ends, a number is a strength.
fn linear(srgb: Vec3) -> Color {
    let strength = srgb.max_element().max(1.0);
    let [r, g, b] = (srgb / strength).to_array();
    let [r, g, b] = (Color::srgb(r, g, b).rgb() * strength).to_array();
    Color::linear(r, g, b)
}
