//! The fields of a material.

use egui::Ui;
use pleach_graph::{Material, Physical, Shading};

use crate::inspector::form::{pick, row, slider, tick};
use crate::inspector::swatch::swatch;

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
    let is_reshaded = pick(ui, "Shading", &mut material.shading, &kinds);
    let is_tuned = match &mut material.shading {
        Shading::BlinnPhong => slider(ui, "Shininess", &mut material.shininess, 1.0..=256.0, ""),
        Shading::Physical(physical) => {
            slider(ui, "Metallic", &mut physical.metallic, 0.0..=1.0, "")
                | slider(ui, "Roughness", &mut physical.roughness, 0.0..=1.0, "")
        }
        Shading::Unlit | Shading::Lambert | Shading::Custom(_) => false,
    };
    let glows = row(ui, "Emissive", |ui| swatch(ui, "Emissive", &mut material.emissive));
    is_reshaded | is_tuned | glows | tick(ui, "Two-sided", &mut material.two_sided)
}
