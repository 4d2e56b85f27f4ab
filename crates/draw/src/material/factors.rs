//! The table of a physically based material's numbers, which does for them what the table of maps
//! does for its textures.

use std::ops::RangeInclusive;
use std::slice;

use pleach_math::Color;

use super::Physical;
use super::gltf::{GltfProperty, METALLIC_ROUGHNESS, SPECULAR};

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
    get: fn(&Physical) -> &[f32],
    get_mut: fn(&mut Physical) -> &mut [f32],
}

const UNIT: RangeInclusive<f32> = 0.0..=1.0;
const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
const FINITE: RangeInclusive<f32> = f32::MIN..=f32::MAX;

const NORMAL_TEXTURE: &[&str] = &["normalTexture"];
const OCCLUSION_TEXTURE: &[&str] = &["occlusionTexture"];

macro_rules! factors {
    ($($field:ident: $name:literal, $range:ident, $parents:ident $key:literal;)*) => {
        impl MaterialFactor {
            /// Every factor.
            pub const ALL: &[Self] = &[$(Self {
                name: $name,
                field: stringify!($field),
                range: $range,
                gltf: GltfProperty::new($parents, $key),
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
        for (value, factor) in (2u8..).zip(MaterialFactor::ALL) {
            assert!(factor.get(&physical).iter().all(|own| factor.range.contains(own)));
            factor.get_mut(&mut physical).fill(value.into());
        }
        let wanted = Physical {
            metallic: 2.0,
            roughness: 3.0,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 4.0,
            occlusion_map: None,
            occlusion_strength: 5.0,
            emissive_map: None,
            specular: 6.0,
            specular_map: None,
            specular_color: Color::linear(7.0, 7.0, 7.0),
            specular_color_map: None,
        };
        assert_eq!(physical, wanted);
    }
}
