//! The text of the program that draws meshes, for one variant.

use pleach_draw::{
    IN_PLANE, MAX_SECTIONS, MAX_SHADOW_PASSES, MaterialFactor, MaterialMap, Palette, Physical,
    Shader,
};

use super::link::{Dialect, Source};
use super::{Features, SOLID_ALPHA, Variant};
use crate::draw::{GRID_CELLS, MAX_PLAIN_LIGHTS};
use crate::resources::{DATA_TEXTURE_WIDTH, SceneTarget};

/// The files of `glsl/` with these names, joined in this order.
macro_rules! glsl {
    ($($name:literal),* $(,)?) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/glsl/", $name, ".glsl"))),*)
    };
}
pub(crate) use glsl;

const VERTEX: &str = glsl!(
    "common",
    "color_map",
    "srgb",
    "lights",
    "lighting",
    "fetch",
    "pose",
    "pull",
    "place",
    "strokes",
    "vertex",
);

const FRAGMENT: &str = glsl!(
    "common",
    "color_map",
    "srgb",
    "spiral",
    "spline",
    "soft_shadows",
    "shadows",
    "studio",
    "panorama",
    "environment",
    "lights",
    "lighting",
    "maps",
    "brdf",
    "tone_map",
    "specular",
    "clearcoat",
    "sheen",
    "iridescence",
    "anisotropy",
    "backdrop",
    "volume",
    "transmission",
    "physical",
    "opaque_depth",
    "cap_lines",
    "peeled",
    "ordering",
    "fragment",
);

const STORE: &str = glsl!("fragment_lists", "store.fragment");

pub(super) fn vertex(variant: Variant, shader: Option<&Shader>) -> Source<'_> {
    Source {
        dialect: Dialect::Portable,
        ours: defines(variant, "out") + "#define SHADING_STAGE 0\n" + VERTEX,
        user: shader.and_then(|shader| shader.vertex.as_deref()),
    }
}

pub(super) fn fragment(
    variant: Variant,
    shader: Option<&Shader>,
) -> impl Iterator<Item = Source<'_>> {
    let shader = shader.filter(|_| variant.features.contains(Features::CUSTOM));
    let main = Source {
        dialect: Dialect::Portable,
        ours: defines(variant, "in")
            + "#define SHADING_STAGE 1\n"
            + &maps(variant)
            + &factors()
            + FRAGMENT,
        user: shader.map(|shader| &*shader.fragment),
    };
    let stores = variant.features.contains(Features::FRAGMENT_LISTS);
    [main].into_iter().chain(stores.then(|| Source::ours(Dialect::Gl45, STORE.into())))
}

/// The variant as macros, for a stage whose varyings have this qualifier.
fn defines(variant: Variant, varying: &str) -> String {
    let switch = |name: &str, on: bool| format!("#define {name} {}\n", u8::from(on));
    let features = Features::all().iter_names();
    let features = features.map(|(name, feature)| switch(name, variant.features.contains(feature)));
    let maps = MaterialMap::ALL.iter();
    let maps = maps.map(|map| switch(&map.field.to_uppercase(), variant.maps.contains(map.kind)));
    let numbers = [
        ("ANY_MAP", usize::from(!variant.maps.is_empty())),
        ("LIGHT_COUNT", variant.lights.into()),
        ("INFLUENCES", variant.influences.into()),
        ("DATA_TEXTURE_WIDTH", DATA_TEXTURE_WIDTH),
        ("MAP_COUNT", MaterialMap::ALL.len()),
        ("GRID_CELLS", GRID_CELLS),
        ("MAX_PLAIN_LIGHTS", MAX_PLAIN_LIGHTS),
        ("MAX_PALETTE_COLORS", Palette::MAX_COLORS),
        ("MAX_PEELS", SceneTarget::MAX_PEELS),
        ("MAX_SECTIONS", MAX_SECTIONS),
        ("MAX_SHADOW_PASSES", MAX_SHADOW_PASSES),
    ];
    let numbers = numbers.map(|(name, value)| format!("#define {name} {value}\n"));
    let others = format!(
        "#define SOLID_ALPHA {SOLID_ALPHA}\n#define IN_PLANE {IN_PLANE:e}\n#define VARYING {varying}\n"
    );
    features.chain(maps).chain(numbers).chain([others]).collect()
}

/// The samplers, and for each map in use a name for its sampler and one for its coordinates.
fn maps(Variant { maps, .. }: Variant) -> String {
    let samplers = (0..maps.slot_count()).map(|slot| format!("uniform sampler2D pl_map_{slot};\n"));
    let names = MaterialMap::ALL.iter().filter_map(|&MaterialMap { kind, field, .. }| {
        let slot = maps.slot(kind)?;
        let row = kind as usize;
        Some(format!("#define pl_{field} pl_map_{slot}\n#define pl_{field}_uv pl_map_uv({row})\n"))
    });
    samplers.chain(names).collect()
}

/// A vector for each factor, and a name for the part of it that is used.
fn factors() -> String {
    let physical = Physical::default();
    let names = MaterialFactor::ALL.iter().enumerate().map(|(index, factor)| {
        let swizzle = &"xyzw"[..factor.get(&physical).len()];
        format!("#define pl_{}_factor pl_factors[{index}].{swizzle}\n", factor.field)
    });
    let array = format!("uniform vec4 pl_factors[{}];\n", MaterialFactor::ALL.len());
    [array].into_iter().chain(names).collect()
}

#[test]
fn our_own_text_is_ascii() {
    assert!(VERTEX.is_ascii() && FRAGMENT.is_ascii());
}
