//! The key that specialises the shaders, so that a batch pays only for what it uses.

use std::fmt::Write;

use pleach_graph::{MAX_LIGHTS, MAX_SECTIONS};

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
    /// The vertex stage gives the finished colour, encoded as sRGB.
    Encoded = "ENCODED",
    /// The formula has highlights.
    BlinnPhong = "BLINN_PHONG",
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
}

/// A set of features and a number of lights: one GL program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    features: u32,
    lights: u8,
}

impl Variant {
    #[must_use]
    pub(crate) fn with(self, feature: Feature, on: bool) -> Self {
        Self { features: self.features | u32::from(on) << feature as u32, ..self }
    }

    #[must_use]
    pub(crate) fn with_lights(self, count: usize) -> Self {
        Self { lights: count.min(MAX_LIGHTS) as u8, ..self }
    }

    pub(crate) fn has(self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 == 1
    }

    /// The variant as GLSL macros.
    pub(super) fn defines(self) -> String {
        let switches =
            (0..).zip(NAMES).map(|(bit, &name)| (name, self.features as usize >> bit & 1));
        let numbers = [
            ("LIGHT_COUNT", self.lights.into()),
            ("MAX_LIGHTS", MAX_LIGHTS),
            ("MAX_SECTIONS", MAX_SECTIONS),
        ];
        switches.chain(numbers).fold(String::new(), |mut text, (name, value)| {
            _ = writeln!(text, "#define {name} {value}");
            text
        })
    }
}
