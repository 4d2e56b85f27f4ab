//! Materials, textures and images.

use pleach_graph::{Filter, MaterialMap, Physical, Wrap};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::View;
use crate::Cause;
use crate::error::malformed;
use crate::extras::Json;
use crate::gltf::index::{Index, Whole};

/// The keys that lead from a material to one of its properties: those of the objects on the way,
/// and then its own.
#[derive(Clone, Copy)]
pub(in crate::gltf) struct Key(pub &'static [&'static str], pub &'static str);

impl Key {
    pub(in crate::gltf) const BASE_COLOR: Self = Self(&["pbrMetallicRoughness"], "baseColorFactor");
    pub(in crate::gltf) const EMISSIVE: Self = Self(&[], "emissiveFactor");
    pub(in crate::gltf) const EMISSIVE_STRENGTH: Self =
        Self(&["extensions", "KHR_materials_emissive_strength"], "emissiveStrength");
    pub(in crate::gltf) const UNLIT: Self = Self(&["extensions"], "KHR_materials_unlit");
}

impl From<pleach_graph::GltfProperty> for Key {
    fn from(property: pleach_graph::GltfProperty) -> Self {
        Self(property.parents, property.name)
    }
}

objects! {
    #[derive(Default)]
    struct Material {
        name?: Option<String>,
        alpha_mode?: AlphaMode,
        alpha_cutoff?: Option<f32>,
        double_sided?: bool,
        extras?: Option<Json>,
        /// Colours, factors and maps, whose [`Key`]s are in the tables of maps and factors.
        #[serde(flatten)]
        properties: Map<String, Value>,
    }

    #[derive(Default)]
    struct Variants {
        variants?: Vec<Variant>,
    }

    struct Variant {
        #[serde(default)]
        name: String,
    }

    /// The materials that a primitive has in some of the variants.
    #[derive(Clone, Default)]
    struct Mappings {
        mappings?: Vec<Mapping>,
    }

    #[derive(Clone)]
    struct Mapping {
        material: Index<Material>,
        variants: Vec<Index<Variant>>,
    }

    /// A material's use of a texture.
    struct TextureUse {
        index: Index<Texture>,
        tex_coord?: Whole,
        extensions?: TextureUseExtensions,
    }

    #[derive(Default)]
    struct TextureUseExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform?: TextureTransform,
    }

    #[derive(Default)]
    struct TextureTransform {
        offset?: [f32; 2],
        rotation?: f32,
        scale?: Option<[f32; 2]>,
        tex_coord?: Option<Whole>,
    }

    #[derive(Default)]
    struct Texture {
        name?: Option<String>,
        source?: Option<Index<Image>>,
        sampler?: Option<Index<Sampler>>,
        extensions?: TextureExtensions,
        extras?: Option<Json>,
    }

    #[derive(Default)]
    struct TextureExtensions {
        #[serde(rename = "EXT_texture_webp")]
        webp?: OtherSource,
        #[serde(rename = "KHR_texture_basisu")]
        basisu?: OtherSource,
    }

    #[derive(Default)]
    struct OtherSource {
        source?: Option<Index<Image>>,
    }

    /// Each number is one of OpenGL's codes, or 0 if the file leaves it open.
    #[derive(Default)]
    struct Sampler {
        name?: Option<String>,
        mag_filter?: Whole,
        min_filter?: Whole,
        wrap_s?: Whole,
        wrap_t?: Whole,
        extras?: Option<Json>,
    }

    #[derive(Default)]
    struct Image {
        name?: Option<String>,
        uri?: Option<String>,
        buffer_view?: Option<Index<View>>,
        #[serde(skip_deserializing)]
        mime_type?: String,
        extras?: Option<Json>,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(in crate::gltf) enum AlphaMode {
    #[default]
    Opaque,
    Mask,
    Blend,
}

impl Material {
    /// What factors that are left out mean: a rough metal.
    pub(in crate::gltf) fn default_physical() -> Physical {
        Physical { metallic: 1.0, ..Physical::default() }
    }

    pub(in crate::gltf) fn value(&self, key: impl Into<Key>) -> Option<&Value> {
        let Key(parents, name) = key.into();
        let parent = parents.iter().try_fold(&self.properties, |at, &key| at.get(key)?.as_object());
        parent?.get(name).filter(|value| !value.is_null())
    }

    pub(in crate::gltf) fn get<T: DeserializeOwned>(
        &self,
        key: impl Into<Key>,
    ) -> Result<Option<T>, Cause> {
        let key = key.into();
        let parsed = self.value(key).map(T::deserialize).transpose();
        parsed.map_err(|error| malformed!("its {}: {}", key.1, crate::gltf::explain(&error)))
    }

    pub(in crate::gltf) fn set(&mut self, key: impl Into<Key>, value: impl Serialize) {
        let Key(parents, name) = key.into();
        let parent = parents.iter().try_fold(&mut self.properties, |at, &key| {
            at.entry(key).or_insert_with(|| Map::new().into()).as_object_mut()
        });
        if let Some(parent) = parent {
            parent.insert(name.into(), serde_json::json!(value));
        }
    }

    pub(in crate::gltf) fn textures(
        &self,
    ) -> Result<Vec<(&'static MaterialMap, TextureUse)>, Cause> {
        let mut textures = Vec::new();
        for map in MaterialMap::ALL {
            textures.extend(self.get(map.gltf)?.map(|used| (map, used)));
        }
        Ok(textures)
    }

    /// The names of its extensions.
    pub(in crate::gltf) fn extensions(&self) -> impl Iterator<Item = &String> {
        self.properties.get("extensions").and_then(Value::as_object).into_iter().flat_map(Map::keys)
    }
}

impl TextureUse {
    pub(in crate::gltf) fn uv_set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).0
    }
}

impl Texture {
    pub(in crate::gltf) fn image(&self) -> Option<Index<Image>> {
        self.images().next()
    }

    /// That image, and then its fallbacks.
    pub(in crate::gltf) fn images(&self) -> impl Iterator<Item = Index<Image>> + use<> {
        [self.extensions.webp.source, self.extensions.basisu.source, self.source]
            .into_iter()
            .flatten()
    }
}

/// Each list of codes starts with what a missing or unknown one means.
const WRAPS: &[(usize, Wrap)] =
    &[(10497, Wrap::Repeat), (33648, Wrap::Mirror), (33071, Wrap::Clamp)];
const MAGNIFY: &[(usize, Filter)] = &[(9729, Filter::Linear), (9728, Filter::Nearest)];
/// The filters within a mipmap level, and between levels.
const MINIFY: &[(usize, (Filter, Option<Filter>))] = &[
    (9987, (Filter::Linear, Some(Filter::Linear))),
    (9986, (Filter::Nearest, Some(Filter::Linear))),
    (9985, (Filter::Linear, Some(Filter::Nearest))),
    (9984, (Filter::Nearest, Some(Filter::Nearest))),
    (9729, (Filter::Linear, None)),
    (9728, (Filter::Nearest, None)),
];

fn decode<T: Copy>(codes: &[(usize, T)], Whole(code): Whole) -> T {
    codes.iter().find(|row| row.0 == code).unwrap_or(&codes[0]).1
}

fn encode<T: PartialEq>(codes: &[(usize, T)], value: T) -> Whole {
    Whole(codes.iter().find(|row| row.1 == value).unwrap_or(&codes[0]).0)
}

impl From<&Sampler> for pleach_graph::Sampler {
    fn from(source: &Sampler) -> Self {
        let (minify, mipmaps) = decode(MINIFY, source.min_filter);
        Self {
            wrap: [source.wrap_s, source.wrap_t].map(|code| decode(WRAPS, code)),
            magnify: decode(MAGNIFY, source.mag_filter),
            minify,
            mipmaps,
            ..Self::default()
        }
    }
}

impl From<pleach_graph::Sampler> for Sampler {
    fn from(own: pleach_graph::Sampler) -> Self {
        let [wrap_s, wrap_t] = own.wrap.map(|wrap| encode(WRAPS, wrap));
        Self {
            mag_filter: encode(MAGNIFY, own.magnify),
            min_filter: encode(MINIFY, (own.minify, own.mipmaps)),
            wrap_s,
            wrap_t,
            ..Self::default()
        }
    }
}
