//! The table of a physically based material's numbers, which does for them what the table of maps
//! does for its textures.

use std::ops::RangeInclusive;
use std::slice;

use pleach_math::Color;

use super::Physical;
use super::gltf::{
    ANISOTROPY, CLEARCOAT, DISPERSION, GltfProperty, IOR, IRIDESCENCE, METALLIC_ROUGHNESS, SHEEN,
    SPECULAR, TRANSMISSION, VOLUME,
};

/// One of the numbers or colours of a [`Physical`].
#[derive(Debug)]
pub struct MaterialFactor {
    /// Its name in plain words.
    pub name: &'static str,
    /// The name of its field. In GLSL it is `pl_<field>_factor`.
    pub field: &'static str,
    /// The values that a scene accepts, for each component.
    pub range: RangeInclusive<f32>,
    /// Where glTF keeps it.
    pub gltf: GltfProperty,
    needs: Option<fn(&Physical) -> bool>,
    get: fn(&Physical) -> &[f32],
    get_mut: fn(&mut Physical) -> &mut [f32],
}

const UNIT: RangeInclusive<f32> = 0.0..=1.0;
const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
const POSITIVE: RangeInclusive<f32> = f32::MIN_POSITIVE..=f32::INFINITY;
const FROM_ONE: RangeInclusive<f32> = 1.0..=f32::MAX;
const FINITE: RangeInclusive<f32> = f32::MIN..=f32::MAX;

const NORMAL_TEXTURE: &[&str] = &["normalTexture"];
const OCCLUSION_TEXTURE: &[&str] = &["occlusionTexture"];
const CLEARCOAT_NORMAL_TEXTURE: &[&str] = &[CLEARCOAT[0], CLEARCOAT[1], "clearcoatNormalTexture"];

macro_rules! factors {
    ($($field:ident: $name:literal, $range:ident, $parents:ident $key:literal $(if $needs:ident)?;)*) => {
        impl MaterialFactor {
            /// Every factor.
            pub const ALL: &[Self] = &[$(Self {
                name: $name,
                field: stringify!($field),
                range: $range,
                gltf: GltfProperty::new($parents, $key),
                needs: needs!($($needs)?),
                get: |own| own.$field.components(),
                get_mut: |own| own.$field.components_mut(),
            },)*];
        }
    };
}

factors! {
    metallic: "metallic factor", UNIT, METALLIC_ROUGHNESS "metallicFactor";
    roughness: "roughness", UNIT, METALLIC_ROUGHNESS "roughnessFactor";
    normal_scale: "normal scale", FINITE, NORMAL_TEXTURE "scale";
    occlusion_strength: "occlusion strength", UNIT, OCCLUSION_TEXTURE "strength";
    specular: "specular factor", UNIT, SPECULAR "specularFactor";
    specular_color: "specular colour", NOT_NEGATIVE, SPECULAR "specularColorFactor";
    ior: "refractive index", FROM_ONE, IOR "ior";
    transmission: "transmission", UNIT, TRANSMISSION "transmissionFactor";
    thickness: "thickness", NOT_NEGATIVE, VOLUME "thicknessFactor" if has_transmission;
    attenuation_color: "attenuation colour", UNIT, VOLUME "attenuationColor" if has_volume;
    attenuation_distance: "attenuation distance", POSITIVE, VOLUME "attenuationDistance" if has_volume;
    dispersion: "dispersion", NOT_NEGATIVE, DISPERSION "dispersion" if has_volume;
    clearcoat: "clear coat", UNIT, CLEARCOAT "clearcoatFactor";
    clearcoat_roughness: "coat roughness", UNIT, CLEARCOAT "clearcoatRoughnessFactor" if has_clearcoat;
    clearcoat_normal_scale: "coat normal scale", FINITE, CLEARCOAT_NORMAL_TEXTURE "scale" if has_clearcoat;
    sheen_color: "sheen colour", UNIT, SHEEN "sheenColorFactor";
    sheen_roughness: "sheen roughness", UNIT, SHEEN "sheenRoughnessFactor" if has_sheen;
    iridescence: "iridescence", UNIT, IRIDESCENCE "iridescenceFactor";
    iridescence_ior: "film index", FROM_ONE, IRIDESCENCE "iridescenceIor" if has_iridescence;
    iridescence_thickness_min: "thinnest film", NOT_NEGATIVE,
        IRIDESCENCE "iridescenceThicknessMinimum" if has_iridescence;
    iridescence_thickness_max: "thickest film", NOT_NEGATIVE,
        IRIDESCENCE "iridescenceThicknessMaximum" if has_iridescence;
    anisotropy: "anisotropy", UNIT, ANISOTROPY "anisotropyStrength";
    anisotropy_rotation: "anisotropy rotation", FINITE, ANISOTROPY "anisotropyRotation" if has_anisotropy;
}

impl MaterialFactor {
    /// Its value: one number, or a colour's linear red, green and blue.
    #[inline]
    pub fn get<'a>(&self, physical: &'a Physical) -> &'a [f32] {
        (self.get)(physical)
    }

    /// Its value, to change.
    pub fn get_mut<'a>(&self, physical: &'a mut Physical) -> &'a mut [f32] {
        (self.get_mut)(physical)
    }

    /// Whether what it belongs to is turned on: a coat's roughness does nothing without a coat.
    pub fn applies_to(&self, physical: &Physical) -> bool {
        self.needs.is_none_or(|is_on| is_on(physical))
    }
}

trait Components {
    fn components(&self) -> &[f32];
    fn components_mut(&mut self) -> &mut [f32];
}

impl Components for f32 {
    fn components(&self) -> &[f32] {
        slice::from_ref(self)
    }

    fn components_mut(&mut self) -> &mut [f32] {
        slice::from_mut(self)
    }
}

impl Components for Color {
    fn components(&self) -> &[f32] {
        &bytemuck::cast_ref::<_, [f32; 4]>(self)[..3]
    }

    fn components_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_mut::<_, [f32; 4]>(self)[..3]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_cover_every_number() {
        let mut physical = Physical::default();
        for factor in MaterialFactor::ALL {
            assert!(factor.get(&physical).iter().all(|own| factor.range.contains(own)));
            factor.get_mut(&mut physical).fill(7.0);
        }
        let text = format!("{physical:?}").replace("a: 1.0", "").replace("7.0", "");
        assert!(!text.contains(char::is_numeric) && !text.contains("inf"), "{text}");
    }
}
