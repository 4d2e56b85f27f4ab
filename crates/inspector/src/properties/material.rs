//! The fields of a material.

use egui::Ui;
use pleach_graph::{Material, MaterialFactor, MaterialMap, Physical, Shading};
use pleach_math::Color;

use crate::text::capitalized;
use crate::widgets::form::{checkbox, number, pick, row, slider};
use crate::widgets::swatch::swatch;

pub(super) fn fields(ui: &mut Ui, material: &mut Material) -> bool {
    let physical = material.as_physical().cloned();
    let physical =
        physical.unwrap_or(Physical { metallic: 0.0, roughness: 0.5, ..Physical::default() });
    let mut kinds = vec![
        (Shading::Unlit, "Unlit"),
        (Shading::Lambert, "Lambert"),
        (Shading::BlinnPhong, "Blinn-Phong"),
        (physical.into(), "Physically based"),
    ];
    if let Shading::Custom(_) = material.shading {
        kinds.push((material.shading.clone(), "Custom shader"));
    }
    let has_new_shading = pick(ui, "Shading", &mut material.shading, &kinds);
    let factors = Vec::from_iter(MaterialFactor::ALL.iter().filter(|it| has_effect(it, material)));
    let is_tuned = match &mut material.shading {
        Shading::BlinnPhong => slider(ui, "Shininess", &mut material.shininess, 1.0..=256.0, ""),
        Shading::Physical(physical) => {
            factors.into_iter().fold(false, |changed, it| factor_field(ui, it, physical) | changed)
        }
        _ => false,
    };
    let glows = row(ui, "Emissive", |ui| swatch(ui, "Emissive", &mut material.emissive));
    has_new_shading | is_tuned | glows | checkbox(ui, "Two-sided", &mut material.two_sided)
}

/// A factor that belongs to a map or a layer, as the normal scale does, does nothing without that.
fn has_effect(factor: &MaterialFactor, material: &Material) -> bool {
    let owner = MaterialMap::ALL.iter().find(|map| factor.gltf.parents.contains(&map.gltf.name));
    owner.is_none_or(|map| map.get(material).is_some())
        && material.as_physical().is_some_and(|physical| factor.applies_to(physical))
}

fn factor_field(ui: &mut Ui, factor: &MaterialFactor, physical: &mut Physical) -> bool {
    let label = capitalized(factor.name.trim_end_matches(" factor"));
    let range = f64::from(*factor.range.start())..=f64::from(*factor.range.end());
    match factor.get_mut(physical) {
        [red, green, blue] => {
            let mut color = Color::linear(*red, *green, *blue);
            let changed = row(ui, &label, |ui| swatch(ui, &label, &mut color));
            [*red, *green, *blue] = color.rgb().into();
            changed
        }
        numbers => numbers.iter_mut().fold(false, |changed, value| {
            let is_bounded = *factor.range.end() < f32::MAX;
            let is_set = if is_bounded {
                slider(ui, &label, value, range.clone(), "")
            } else {
                number(ui, &label, value, range.clone())
            };
            changed | is_set
        }),
    }
}
