//! Surfaces as glTF's materials and textures.

use pleach_graph::{AlphaMode, Filter, Physical, Sampler, Shading, Surface, Texture, UvSet, Wrap};
use pleach_math::glam::Affine2;
use pleach_math::{Color, Vec2, Vec4};
use serde_json::{Value, json};

use super::content::split_brightness;
use super::document::{Document, representable, short};

/// What a mesh adds to a surface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub two_sided: bool,
    pub translucent: bool,
}

/// How many sets of UVs a primitive must have for a surface.
pub(super) fn uv_sets(surface: &Surface) -> usize {
    let maps = surface.material.as_physical().into_iter().flat_map(Physical::maps).flatten();
    maps.chain(surface.texture).map(|texture| uv_set(texture) + 1).max().unwrap_or(0)
}

fn uv_set(texture: &Texture) -> usize {
    usize::from(texture.uv_set == UvSet::Second)
}

impl Document {
    pub(super) fn add_material(&mut self, surface: &Surface, mesh: Traits) -> usize {
        let material = surface.material;
        let physical = match &material.shading {
            Shading::Physical(physical) => Physical::clone(physical),
            // The roughness whose highlight is as wide.
            Shading::BlinnPhong => Physical {
                roughness: (2.0 / (material.shininess + 2.0)).powf(0.25),
                ..Physical::default()
            },
            Shading::Unlit | Shading::Lambert | Shading::Custom(_) => Physical::default(),
        };
        let is_unlit = material.shading == Shading::Unlit;
        let (base, glow) = match is_unlit {
            true => (surface.color.rgb() + material.emissive.rgb(), Color::BLACK),
            false => (surface.color.rgb(), material.emissive),
        };
        let (glow, strength) = split_brightness(glow);
        let (mode, cutoff) = alpha_mode(surface, mesh);
        let json = json!({
            "name": material.name.as_deref().map(short),
            "pbrMetallicRoughness": {
                "baseColorFactor": base.extend(surface.alpha()).clamp(Vec4::ZERO, Vec4::ONE).to_array(),
                "baseColorTexture": self.map(surface.texture, None),
                "metallicFactor": physical.metallic,
                "roughnessFactor": physical.roughness,
                "metallicRoughnessTexture": self.map(physical.metallic_roughness_map.as_ref(), None),
            },
            "normalTexture":
                self.map(physical.normal_map.as_ref(), Some(("scale", physical.normal_scale))),
            "occlusionTexture": self.map(
                physical.occlusion_map.as_ref(),
                Some(("strength", physical.occlusion_strength)),
            ),
            "emissiveTexture": self.map(physical.emissive_map.as_ref(), None),
            "emissiveFactor": (glow != [0.0; 3]).then_some(glow),
            "alphaMode": mode,
            "alphaCutoff": cutoff,
            "doubleSided": (material.two_sided || mesh.two_sided).then_some(true),
            "extensions": {
                "KHR_materials_unlit": is_unlit.then(|| self.uses("KHR_materials_unlit", json!({}))),
                "KHR_materials_emissive_strength": (strength > 1.0).then(|| {
                    self.uses("KHR_materials_emissive_strength", json!({ "emissiveStrength": strength }))
                }),
            },
        });
        self.materials.add(json)
    }

    fn map(&mut self, texture: Option<&Texture>, factor: Option<(&str, f32)>) -> Option<Value> {
        let texture = texture?;
        let (source, sampler) = (self.image(&texture.image), sampler(texture.sampler));
        let index =
            self.textures.add(json!({ "source": source, "sampler": self.samplers.add(sampler) }));
        let transform = (texture.uv_transform != Affine2::IDENTITY)
            .then(|| self.uses("KHR_texture_transform", uv_transform(texture.uv_transform)));
        let mut map = json!({
            "index": index,
            "texCoord": uv_set(texture),
            "extensions": { "KHR_texture_transform": transform },
        });
        if let Some((name, factor)) = factor {
            map[name] = factor.into();
        }
        Some(map)
    }

    fn uses(&mut self, extension: &'static str, value: Value) -> Value {
        self.extensions_used.insert(extension);
        value
    }
}

fn alpha_mode(surface: &Surface, mesh: Traits) -> (Option<&'static str>, Option<f32>) {
    match surface.material.alpha {
        _ if surface.is_blended(mesh.translucent) => (Some("BLEND"), None),
        AlphaMode::Cutout(cutoff) => (Some("MASK"), Some(cutoff)),
        _ => (None, None),
    }
}

/// glTF's transform has no shear. Its rotation is counter-clockwise as seen, and v runs down.
fn uv_transform(transform: Affine2) -> Value {
    let (u, v) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    let along = u.try_normalize().or((-v.perp()).try_normalize()).unwrap_or(Vec2::X);
    json!({
        "offset": transform.translation.to_array(),
        "rotation": -along.to_angle(),
        "scale": ([along.dot(u), along.perp_dot(v)].map(representable)),
    })
}

fn sampler(sampler: Sampler) -> Value {
    let linear = |filter| u32::from(filter == Filter::Linear);
    let [wrap_s, wrap_t] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => 10497,
        Wrap::Mirror => 33648,
        Wrap::Clamp => 33071,
    });
    let minify = sampler.mipmaps.map_or(9728, |levels| 9984 + 2 * linear(levels));
    json!({
        "magFilter": 9728 + linear(sampler.magnify),
        "minFilter": minify + linear(sampler.minify),
        "wrapS": wrap_s,
        "wrapT": wrap_t,
    })
}
