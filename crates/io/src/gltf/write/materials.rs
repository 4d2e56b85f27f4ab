//! Surfaces as glTF's materials and textures.

use std::sync::LazyLock;

use pleach_graph::{
    AlphaMode, MapKind, Material, MaterialFactor, MaterialMap, Physical, Pixels, Shading, Surface,
    Texture, UvSet,
};
use pleach_math::glam::Affine2;
use pleach_math::{Vec2, Vec4};
use serde_json::Map;

use super::content::split_brightness;
use super::document::{Document, representable, short};
use crate::gltf::index::{Index, Whole};
use crate::gltf::metadata::{Metadata, Notes};
use crate::gltf::schema::{self, Key, TextureTransform, TextureUse, TextureUseExtensions};

/// What a mesh adds to a surface.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Traits {
    pub two_sided: bool,
    pub translucent: bool,
    pub has_tangents: bool,
}

/// The maps that a surface shows. Its base colour's may be inherited, and not its material's.
fn maps<'a>(surface: &Surface<'a>) -> impl Iterator<Item = (&'static MaterialMap, &'a Texture)> {
    let Surface { material, texture, .. } = *surface;
    MaterialMap::ALL.iter().filter_map(move |map| {
        Some((map, if map.kind == MapKind::BaseColor { texture } else { map.get(material) }?))
    })
}

/// How many sets of UVs a primitive must have for a surface.
pub(super) fn uv_sets(surface: &Surface) -> usize {
    let of_maps = maps(surface).map(|(_, texture)| uv_set(texture) + 1);
    of_maps.fold(usize::from(needs_tangents(surface.material)), usize::max)
}

/// glTF works tangents out only for a material that has a normal map.
fn needs_tangents(material: &Material) -> bool {
    material.as_physical().is_some_and(|own| {
        let is_anisotropic =
            own.has_anisotropy() || own.anisotropy_rotation != 0.0 || own.anisotropy_map.is_some();
        own.normal_map.is_none() && (is_anisotropic || own.clearcoat_normal_map.is_some())
    })
}

static FLAT_NORMALS: LazyLock<Texture> =
    LazyLock::new(|| Pixels::new(1, 1, [128, 128, 255, 255]).expect("it is one pixel").into());

fn uv_set(texture: &Texture) -> usize {
    usize::from(texture.uv_set == UvSet::Second)
}

impl Document {
    pub(super) fn add_material(
        &mut self,
        surface: &Surface,
        mesh: Traits,
    ) -> Index<schema::Material> {
        let own = surface.material;
        let mut metadata = self.notes.open(own.metadata.as_deref());
        let (alpha_mode, alpha_cutoff) = alpha_mode(surface, mesh);
        let mut material = schema::Material {
            name: own.name.as_deref().map(|name| short(name).into()),
            alpha_mode,
            alpha_cutoff,
            double_sided: own.two_sided || mesh.two_sided,
            extras: metadata.take("material").extras,
            properties: Map::new(),
        };
        set_colors(&mut material, surface);
        for (map, texture) in maps(surface) {
            material.set(map.gltf, self.texture_use(map, texture, &mut metadata));
        }
        if needs_tangents(own) && !mesh.has_tangents {
            let map = MapKind::Normal.map();
            material.set(map.gltf, self.texture_use(map, &FLAT_NORMALS, &mut metadata));
        }
        set_factors(&mut material, &nearest_physical(own));
        self.extensions_used.extend(material.extensions().cloned());
        self.add(material)
    }

    fn texture_use(
        &mut self,
        map: &MaterialMap,
        texture: &Texture,
        metadata: &mut Metadata,
    ) -> TextureUse {
        let mut notes = |object| metadata.take(&Metadata::kind_in_map(map, object));
        let source = Some(self.image(&texture.image, notes("image")));
        let Notes { name, extras, .. } = notes("sampler");
        let sampler = Some(self.add(schema::Sampler { name, extras, ..texture.sampler.into() }));
        let Notes { name, extras, .. } = notes("texture");
        let index =
            self.add(schema::Texture { name, source, sampler, extras, ..Default::default() });
        let mut extensions = TextureUseExtensions::default();
        if texture.uv_transform != Affine2::IDENTITY {
            self.extensions_used.insert("KHR_texture_transform".into());
            extensions.transform = uv_transform(texture.uv_transform);
        }
        TextureUse { index, tex_coord: Whole(uv_set(texture)), extensions }
    }
}

fn set_colors(material: &mut schema::Material, surface: &Surface) {
    let mut base = surface.color.rgb();
    let emissive = surface.material.emissive;
    let (glow, strength) = split_brightness(emissive);
    if surface.material.shading == Shading::Unlit {
        material.set(Key::UNLIT, Map::new());
        base += emissive.rgb();
    } else if glow != [0.0; 3] {
        material.set(Key::EMISSIVE, glow);
        if strength > 1.0 {
            material.set(Key::EMISSIVE_STRENGTH, strength);
        }
    }
    let base = base.extend(surface.alpha()).clamp(Vec4::ZERO, Vec4::ONE);
    material.set(Key::BASE_COLOR, base.to_array());
}

fn nearest_physical(material: &Material) -> Physical {
    match &material.shading {
        Shading::Physical(physical) => Physical::clone(physical),
        // The roughness whose highlight is as wide.
        Shading::BlinnPhong => Physical {
            roughness: (2.0 / (material.shininess + 2.0)).powf(0.25),
            ..Physical::default()
        },
        _ => Physical::default(),
    }
}

/// The maps must be in place, since some factors are kept in them.
fn set_factors(material: &mut schema::Material, physical: &Physical) {
    let default = schema::Material::default_physical();
    for factor in MaterialFactor::ALL {
        let lacks_map = |map: &MaterialMap| {
            factor.gltf.parents.last() == Some(&map.gltf.name) && material.value(map.gltf).is_none()
        };
        match factor.get(physical) {
            value if value == factor.get(&default) || MaterialMap::ALL.iter().any(lacks_map) => {}
            [number] => material.set(factor.gltf, number),
            color => material.set(factor.gltf, color),
        }
    }
}

fn alpha_mode(surface: &Surface, mesh: Traits) -> (schema::AlphaMode, Option<f32>) {
    match surface.material.alpha {
        _ if surface.is_blended(mesh.translucent) => (schema::AlphaMode::Blend, None),
        AlphaMode::Cutout(cutoff) => (schema::AlphaMode::Mask, Some(cutoff)),
        _ => (schema::AlphaMode::Opaque, None),
    }
}

/// glTF's transform has no shear. Its rotation is counter-clockwise as seen, and v runs down.
fn uv_transform(transform: Affine2) -> TextureTransform {
    let u = transform.matrix2.x_axis;
    let v = transform.matrix2.y_axis;
    let along = u.try_normalize().or((-v.perp()).try_normalize()).unwrap_or(Vec2::X);
    TextureTransform {
        offset: transform.translation.into(),
        rotation: -along.to_angle(),
        scale: Some([along.dot(u), along.perp_dot(v)].map(representable)),
        tex_coord: None,
    }
}
