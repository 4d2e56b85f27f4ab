//! Appearance, materials and textures.

use super::{Rgba, is_default};

words! {
    Fill for pleach_graph::Fill { "faces" = Faces, "wireframe" = Wireframe, "facesAndEdges" = FacesAndEdges }
    Wrap for pleach_graph::Wrap { "repeat" = Repeat, "mirror" = Mirror, "clamp" = Clamp }
    Filter for pleach_graph::Filter { "nearest" = Nearest, "linear" = Linear }
    UvSet for pleach_graph::UvSet { "first" = First, "second" = Second }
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
