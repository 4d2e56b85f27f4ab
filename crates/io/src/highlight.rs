//! The Blinn-Phong exponents that exporters write.

use pleach_graph::{Material, Shading};
use pleach_math::{Color, Vec3};

/// A Blinn-Phong highlight with an exponent below this is so wide that at full strength it would
/// bleach the whole surface. Exporters mean a rough one, so it fades to nothing at 0.
const WIDE_HIGHLIGHT: f32 = 10.0;

/// Returns whether it dimmed a specular colour that the file gave.
pub(crate) fn set_shininess(material: &mut Material, exponent: f32) -> bool {
    material.shininess = exponent.max(1.0);
    let strength = exponent / WIDE_HIGHLIGHT;
    let full = material.specular.map_or(material.diffuse.rgb() / 4.0, Color::rgb);
    let is_wide = strength < 1.0 && full != Vec3::ZERO && material.shading == Shading::BlinnPhong;
    let [r, g, b] = (full * strength).to_array();
    is_wide && material.specular.replace(Color::linear(r, g, b)).is_some()
}
