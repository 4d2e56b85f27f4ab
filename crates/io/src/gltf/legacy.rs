//! Specular-glossiness materials, which are read as the metallic-roughness ones that look the same.
//!
//! A dielectric with an infinite index reflects everything, so `KHR_materials_specular`'s colour is then
//! the whole of its reflectance.

use pleach_graph::{Image, MapKind, Pixels};
use serde_json::Value;

use super::schema::{Key, Material};
use crate::Cause;
use crate::job::Job;

const EXTENSION: Key = Key(&["extensions"], "KHR_materials_pbrSpecularGlossiness");
const MEMBERS: &[&str] = &["extensions", EXTENSION.1];
const MAP: Key = Key(MEMBERS, "specularGlossinessTexture");

const IOR: Key = Key(&["extensions", "KHR_materials_ior"], "ior");
const SPECULAR_COLOR: Key = Key(&["extensions", "KHR_materials_specular"], "specularColorFactor");
const METALLIC: Key = Key(Key::BASE_COLOR.0, "metallicFactor");
const ROUGHNESS: Key = Key(Key::BASE_COLOR.0, "roughnessFactor");

/// It reflects 99.96%. `KHR_materials_ior` writes infinity as 0.
const INFINITE_IOR: f32 = 1e4;

/// Rewrites a material's JSON. Its metallic-roughness map is then still [`glossiness`].
pub(super) fn translate(material: &mut Material) {
    if material.value(IOR).and_then(Value::as_f64) == Some(0.0) {
        material.set(IOR, INFINITE_IOR);
    }
    if !is_legacy(material) {
        return;
    }
    // Those are a fallback for readers that lack the extension.
    material.properties.remove(Key::BASE_COLOR.0[0]);
    let moves = [
        (Key(MEMBERS, "diffuseFactor"), Key::BASE_COLOR),
        (Key(MEMBERS, "diffuseTexture"), MapKind::BaseColor.map().gltf.into()),
        (Key(MEMBERS, "specularFactor"), SPECULAR_COLOR),
        (MAP, MapKind::SpecularColor.map().gltf.into()),
        (MAP, MapKind::MetallicRoughness.map().gltf.into()),
    ];
    for (old, new) in moves {
        if let Some(value) = material.value(old).cloned() {
            material.set(new, value);
        }
    }
    let roughness = if material.value(MAP).is_some() { 1.0 } else { 1.0 - factor(material) };
    material.set(ROUGHNESS, roughness);
    material.set(METALLIC, 0.0);
    material.set(IOR, INFINITE_IOR);
}

/// Unlit has no use for either model, and keeps the base colour of the usual one.
fn is_legacy(material: &Material) -> bool {
    material.value(EXTENSION).is_some() && material.value(Key::UNLIT).is_none()
}

fn factor(material: &Material) -> f32 {
    let given = material.value(Key(MEMBERS, "glossinessFactor")).and_then(Value::as_f64);
    given.map_or(1.0, |given| given as f32)
}

/// The factor on a map's alpha, if that is where the material's glossiness is.
pub(super) fn glossiness(material: &Material, map: MapKind) -> Option<f32> {
    (map == MapKind::MetallicRoughness && is_legacy(material)).then(|| factor(material))
}

/// A metallic-roughness map, from one whose alpha times `factor` is the glossiness.
pub(super) fn roughness_map(image: &Image, factor: f32, job: &mut Job) -> Result<Image, Cause> {
    let (pixels, _) = image.pixels();
    let size = pixels.size();
    job.spend_pixels(size.as_u64vec2().element_product())?;
    let roughness = |gloss: u8| (255.5 - factor * f32::from(gloss)) as u8;
    let (rgba, _) = pixels.rgba().as_chunks::<4>();
    let rgba = Vec::from_iter(rgba.iter().map(|&[.., gloss]| [255, roughness(gloss), 255, 255]));
    let pixels = Pixels::new(size.x, size.y, rgba.into_flattened());
    Ok(Image::new(pixels.map_err(pleach_graph::Error::from)?))
}
