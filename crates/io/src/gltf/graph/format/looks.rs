//! Appearance, materials and textures.

use super::{Rgba, is_default};

words! {
    Wrap for pleach_graph::Wrap { "repeat" = Repeat, "mirror" = Mirror, "clamp" = Clamp }
    Filter for pleach_graph::Filter { "nearest" = Nearest, "linear" = Linear }
    UvSet for pleach_graph::UvSet { "first" = First, "second" = Second }
}

/// A fill, by its keyword.
#[derive(Clone, Copy, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(try_from = "String", into = "&str")]
pub(in crate::gltf::graph) struct Fill(pub pleach_graph::Fill);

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
        opacity?: Option<f32>,
        fill?: Option<Fill>,
        sections?: Option<Vec<Section>>,
        visible?: Option<bool>,
        overrides?: bool,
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
    }

    struct Physical {
        metallic: f32,
        roughness: f32,
        metallic_roughness_map?: Option<Texture>,
        normal_map?: Option<Texture>,
        normal_scale: f32,
        occlusion_map?: Option<Texture>,
        occlusion_strength: f32,
        emissive_map?: Option<Texture>,
    }

    struct Shader {
        fragment: String,
        vertex?: Option<String>,
        uniforms?: Vec<(String, [f32; 4])>,
    }

    struct Texture {
        /// A glTF image.
        image: usize,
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
        Physical(Box<Physical>),
        Custom(Shader),
    }

    enum Alpha {
        Auto,
        Opaque,
        Cutout(f32),
        Blend,
        Add,
    }
}
