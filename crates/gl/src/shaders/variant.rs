//! The key that specialises the shaders, so that a batch pays only for what it uses.

use std::fmt::Write;

use pleach_draw::{MAX_LIGHTS, MAX_SECTIONS, MAX_SHADOW_PASSES};

use crate::resources::TABLE_WIDTH;

macro_rules! features {
    ($($(#[$doc:meta])* $feature:ident = $name:literal,)*) => {
        /// Something that the shaders can do. In GLSL it is a macro that is 0 or 1.
        #[derive(Clone, Copy)]
        pub(crate) enum Feature {
            $($(#[$doc])* $feature,)*
        }

        const NAMES: &[&str] = &[$($name),*];
    };
}

features! {
    /// The geometry is [`Form::Strokes`](crate::resources::Form::Strokes).
    Strokes = "STROKES",
    /// The geometry is points.
    Points = "POINTS",
    /// The vertices have normals.
    Normals = "NORMALS",
    /// The vertices have texture coordinates.
    Uvs = "UVS",
    /// The vertices have a second set, and a texture uses it.
    SecondUvs = "SECOND_UVS",
    /// The vertices have tangents, and a normal map uses them.
    Tangents = "TANGENTS",
    /// Each instance has a pose.
    Posed = "POSED",
    /// The poses' morphs apply to the mesh.
    Morphed = "MORPHED",
    /// Each fragment takes its normal from its triangle as it is drawn.
    Refaceted = "REFACETED",
    /// The vertices' colours tint the base colour.
    VertexColors = "VERTEX_COLORS",
    /// The user's `displace` moves the vertices.
    Displaced = "DISPLACED",
    /// A texture multiplies the base colour.
    Textured = "TEXTURED",
    /// The user's `shade` gives the colour.
    Custom = "CUSTOM",
    /// A built-in formula answers the lights.
    Lit = "LIT",
    /// Each triangle's normal is that of its last vertex.
    Faceted = "FACETED",
    /// Every fragment of a triangle gets the same light, which the vertex stage works out.
    EvenlyLit = "EVENLY_LIT",
    /// The shaders encode the colour as sRGB, in place of GL.
    Encoded = "ENCODED",
    /// The vertex stage does so, since it knows the finished colour.
    EncodedEarly = "ENCODED_EARLY",
    /// The formula has highlights.
    BlinnPhong = "BLINN_PHONG",
    /// The formula is physically based.
    Physical = "PHYSICAL",
    /// A texture multiplies its metallic and roughness factors.
    MetallicRoughnessMap = "METALLIC_ROUGHNESS_MAP",
    /// A texture bends its normals.
    NormalMap = "NORMAL_MAP",
    /// A texture dims its environment.
    OcclusionMap = "OCCLUSION_MAP",
    /// That texture is the metallic-roughness map, so one sample gives all three.
    PackedOcclusion = "PACKED_OCCLUSION",
    /// A texture multiplies its emissive colour.
    EmissiveMap = "EMISSIVE_MAP",
    /// Some of the lights have shadow maps.
    Shadows = "SHADOWS",
    /// The colour is a dark shade of the base colour.
    Outline = "OUTLINE",
    /// Some of the lights are point or spot lights.
    LocalLights = "LOCAL_LIGHTS",
    /// Back faces turn their normals round.
    TwoSided = "TWO_SIDED",
    /// Fragments with a low alpha are discarded.
    Cutout = "CUTOUT",
    /// Each instance's alpha is its opacity.
    Blended = "BLENDED",
    /// The shaded alpha, with the texture's and the vertices' in it, is the opacity.
    SurfaceAlpha = "SURFACE_ALPHA",
    /// Section planes cut the surface.
    Sections = "SECTIONS",
    /// Fragments work out their own depth.
    WritesDepth = "WRITES_DEPTH",
    /// Fragments give their instance and their distance, in place of a colour.
    Surveyed = "SURVEYED",
}

/// A set of features and numbers of lights and of joints for each vertex: one GL program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    features: u64,
    lights: u8,
    influences: u8,
}

impl Variant {
    #[must_use]
    pub(crate) fn with(self, feature: Feature, on: bool) -> Self {
        Self { features: self.features | u64::from(on) << feature as u32, ..self }
    }

    #[must_use]
    pub(crate) fn with_lights(self, count: usize) -> Self {
        Self { lights: count.min(MAX_LIGHTS) as u8, ..self }
    }

    #[must_use]
    pub(crate) fn with_influences(self, influences: u8) -> Self {
        Self { influences, ..self }
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 == 1
    }

    /// The variant as GLSL macros.
    pub(super) fn defines(self) -> String {
        let switches =
            (0..).zip(NAMES).map(|(bit, &name)| (name, (self.features >> bit & 1) as usize));
        let numbers = [
            ("LIGHT_COUNT", self.lights.into()),
            ("INFLUENCES", self.influences.into()),
            ("TABLE_WIDTH", TABLE_WIDTH),
            ("MAX_SHADOW_PASSES", MAX_SHADOW_PASSES),
            ("MAX_LIGHTS", MAX_LIGHTS),
            ("MAX_SECTIONS", MAX_SECTIONS),
        ];
        switches.chain(numbers).fold(String::new(), |mut text, (name, value)| {
            _ = writeln!(text, "#define {name} {value}");
            text
        })
    }
}
