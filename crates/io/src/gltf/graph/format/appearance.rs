//! Appearance, materials and textures.

use std::collections::BTreeMap;

use super::{Index, Rgba, Text, schema};

words! {
    Wrap for pleach_graph::Wrap { "repeat" = Repeat, "mirror" = Mirror, "clamp" = Clamp }
    Filter for pleach_graph::Filter { "nearest" = Nearest, "linear" = Linear }
    UvSet for pleach_graph::UvSet { "first" = First, "second" = Second }
}

/// A fill, by its keyword.
#[derive(Clone, Copy, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "String", into = "&str")]
pub(in crate::gltf) struct Fill(pub pleach_graph::Fill);

impl From<Fill> for &str {
    fn from(Fill(fill): Fill) -> Self {
        fill.keyword()
    }
}

impl TryFrom<String> for Fill {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let known = pleach_graph::Fill::ALL.iter().find(|fill| fill.keyword() == word);
        known.map(|&fill| Self(fill)).ok_or_else(|| format!("unknown fill {word:?}"))
    }
}

records! {
    struct Appearance {
        color?: Option<Rgba>,
        material?: Option<usize>,
        texture?: Option<Box<Texture>>,
        color_map?: Option<Box<ColorMap>>,
        opacity?: Option<f32>,
        fill?: Option<Fill>,
        edges?: Option<Box<Edges>>,
        caps?: Option<Box<Caps>>,
        dashes?: Option<[f32; 2]>,
        decal?: Option<u8>,
        sections?: Option<Vec<Section>>,
        on_top?: Option<bool>,
        layers?: Option<u32>,
        visible?: Option<bool>,
        overrides?: bool,
    }

    struct ColorMap {
        scalar: String,
        range: [f32; 2],
        palette: Palette,
        missing: Rgba,
    }

    struct Edges {
        /// In radians.
        crease: f64,
        silhouettes?: bool,
        color?: Option<Rgba>,
        width?: Option<f32>,
    }

    struct Caps {
        outline?: bool,
        hatching?: Option<f32>,
        color?: Option<Rgba>,
    }

    struct Section {
        normal: [f64; 3],
        offset: f64,
    }

    struct Material {
        name?: Option<String>,
        shading: Shading,
        diffuse: Rgba,
        ambient?: Option<Rgba>,
        specular?: Option<Rgba>,
        shininess: f32,
        emissive: Rgba,
        texture?: Option<Texture>,
        alpha: Alpha,
        two_sided?: bool,
        line_width: f32,
        metadata?: Option<Text>,
    }

    struct Variants {
        /// At least one.
        names: Vec<Text>,
        chosen?: Option<usize>,
        parts: Vec<PartVariants>,
    }

    struct PartVariants {
        default?: Option<usize>,
        /// Each is a place in `names`, and a material.
        materials?: Vec<(usize, usize)>,
    }

    struct Shader {
        fragment: String,
        vertex?: Option<String>,
        uniforms?: Vec<(String, [f32; 4])>,
    }

    struct Texture {
        image: Index<schema::Image>,
        wrap: [Wrap; 2],
        magnify: Filter,
        minify: Filter,
        mipmaps?: Option<Filter>,
        anisotropy: u8,
        uv_transform: [f32; 6],
        uv_set: UvSet,
    }
}

choices! {
    enum Shading {
        Unlit,
        Lambert,
        BlinnPhong,
        Physical(BTreeMap<String, PhysicalMember>),
        Custom(Shader),
    }

    #[serde(untagged)]
    enum PhysicalMember {
        Number(f32),
        Color([f32; 3]),
        Map(Texture),
    }

    #[serde(untagged)]
    enum Palette {
        Named(String),
        Colors(Vec<Rgba>),
    }

    enum Alpha {
        Auto,
        Opaque,
        Cutout(f32),
        Blend,
        Add,
    }
}

/// The members of a physical shading that each version added, which are the fields of the library's
/// tables of maps and factors in camel case. The first version's factors are always there.
const PHYSICAL_MEMBERS: [&[&str]; super::VERSION as usize] = [
    &[
        "metallic",
        "roughness",
        "normalScale",
        "occlusionStrength",
        "metallicRoughnessMap",
        "normalMap",
        "occlusionMap",
        "emissiveMap",
    ],
    &[
        "specular",
        "specularColor",
        "specularMap",
        "specularColorMap",
        "ior",
        "transmission",
        "transmissionMap",
        "thickness",
        "thicknessMap",
        "attenuationColor",
        "attenuationDistance",
        "dispersion",
        "clearcoat",
        "clearcoatMap",
        "clearcoatRoughness",
        "clearcoatRoughnessMap",
        "clearcoatNormalMap",
        "clearcoatNormalScale",
        "sheenColor",
        "sheenColorMap",
        "sheenRoughness",
        "sheenRoughnessMap",
        "iridescence",
        "iridescenceMap",
        "iridescenceIor",
        "iridescenceThicknessMin",
        "iridescenceThicknessMax",
        "iridescenceThicknessMap",
        "anisotropy",
        "anisotropyRotation",
        "anisotropyMap",
    ],
];

pub(in crate::gltf::graph) fn first_version_with(member: &str) -> Option<u64> {
    (1..).zip(PHYSICAL_MEMBERS).find(|(_, added)| added.contains(&member)).map(|row| row.0)
}

/// The member that holds a field of the library's tables.
pub(in crate::gltf::graph) fn member_for(field: &str) -> Option<&'static str> {
    let letters = || field.bytes().filter(|&letter| letter != b'_');
    let mut members = PHYSICAL_MEMBERS.into_iter().flatten().copied();
    members.find(|member| member.bytes().map(|it| it.to_ascii_lowercase()).eq(letters()))
}

impl Appearance {
    pub(super) fn has_style(&self) -> bool {
        self.fill == Some(Fill(pleach_graph::Fill::HiddenLine))
            || self.color_map.is_some()
            || self.edges.is_some()
            || self.caps.is_some()
            || self.dashes.is_some()
            || self.decal.is_some()
            || self.on_top.is_some()
            || self.layers.is_some()
    }
}

impl Material {
    pub(super) fn physical_members(&self) -> impl Iterator<Item = &String> {
        let members = if let Shading::Physical(all) = &self.shading { Some(all) } else { None };
        members.into_iter().flat_map(BTreeMap::keys)
    }
}

#[cfg(test)]
mod tests {
    use pleach_graph::{MaterialFactor, MaterialMap};

    #[test]
    fn every_map_and_factor_is_in_some_version() {
        let maps = MaterialMap::ALL.iter().filter(|map| map.is_physical()).map(|map| map.field);
        for field in maps.chain(MaterialFactor::ALL.iter().map(|factor| factor.field)) {
            assert!(super::member_for(field).is_some(), "{field} needs a new version");
        }
    }
}
