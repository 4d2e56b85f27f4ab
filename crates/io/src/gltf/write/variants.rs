//! `KHR_materials_variants`. A primitive's own material is the one that is showing.

use foldhash::HashMap;
use pleach_graph::{Occurrence, Source, Surface};

use super::document::{Document, short};
use crate::Variants;
use crate::gltf::schema;

/// The position in the file's one list of each name of each model, by the address of that model's names.
#[derive(Default)]
pub(super) struct VariantNames(HashMap<usize, Vec<usize>>);

impl VariantNames {
    pub(super) fn position(
        &mut self,
        own: &Variants,
        variant: usize,
        document: &mut Document,
    ) -> usize {
        let list = || {
            document.extensions_used.insert("KHR_materials_variants".into());
            let names = own.names.iter().map(|name| schema::Variant { name: short(name).into() });
            names.map(|name| document.add(name).position()).collect()
        };
        self.0.entry(own.names.as_ptr().addr()).or_insert_with(list)[variant]
    }
}

/// How a part that looks like `shown` looks in each variant that it needs a mapping for. There are none
/// if another material than its own is showing.
pub(super) fn other_surfaces<'a>(
    at: Occurrence<'a>,
    variants: &'a Variants,
    part: usize,
    shown: Surface<'a>,
) -> Vec<(usize, Surface<'a>)> {
    let sources = at.sources(at.node().content().parts().get(part));
    let Some(own) = variants.parts.get(part).filter(|_| sources.material == Source::Part) else {
        return Vec::new();
    };
    let surface = |variant: usize| {
        let mut surface = shown;
        if variants.chosen != Some(variant) {
            surface.material = own.for_variant(Some(variant))?;
            if sources.color == Source::Part {
                surface.color = surface.material.diffuse;
            }
            if shown.texture == shown.material.texture.as_ref() {
                surface.texture = surface.material.texture.as_ref();
            }
        }
        Some((variant, surface))
    };
    // Readers fall back on the primitive's own material, which must then be the default one.
    match variants.chosen.is_some_and(|chosen| own.materials.contains_key(&chosen)) {
        true => (0..variants.names.len()).filter_map(surface).collect(),
        false => own.materials.keys().copied().filter_map(surface).collect(),
    }
}
