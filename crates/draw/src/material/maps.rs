//! The table of a material's textures. Shaders, readers, writers and editors loop over it, so a new
//! map is a field and a row.

use super::gltf::{
    ANISOTROPY, CLEARCOAT, GltfProperty, IRIDESCENCE, MATERIAL, METALLIC_ROUGHNESS, SHEEN,
    SPECULAR, TRANSMISSION, VOLUME,
};
use super::{Material, Physical};
use crate::Texture;

/// What the bytes of a map's red, green and blue mean. Alpha is always linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColorSpace {
    /// Colours, encoded as sRGB.
    Srgb,
    /// Numbers from 0 to 1.
    Linear,
}

/// One of the textures that a [`Material`] can have.
#[derive(Debug)]
pub struct MaterialMap {
    /// Which map this is. As a number, it is the row's index in [`ALL`](Self::ALL).
    pub kind: MapKind,
    /// Its name in plain words.
    pub name: &'static str,
    /// The name of its field. GLSL has the sampler `pl_<field>`, if the macro `<FIELD>` is 1.
    pub field: &'static str,
    /// What its bytes mean.
    pub color_space: ColorSpace,
    /// Where glTF keeps it.
    pub gltf: GltfProperty,
    needs: Option<fn(&Physical) -> bool>,
    access: Access,
}

#[derive(Debug)]
enum Access {
    Material,
    Physical(fn(&Physical) -> &Option<Texture>, fn(&mut Physical) -> &mut Option<Texture>),
}

macro_rules! maps {
    ($($kind:ident: $owner:ident.$field:ident, $name:literal, $space:ident, $parents:ident $key:literal $(if $needs:ident)?;)*) => {
        /// Names a row of [`MaterialMap::ALL`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum MapKind {
            $(#[doc = concat!("[`", stringify!($owner), "::", stringify!($field), "`].")] $kind,)*
        }

        impl MaterialMap {
            /// Every map, with the base colour's first.
            pub const ALL: &[Self] = &[$(Self {
                kind: MapKind::$kind,
                name: $name,
                field: stringify!($field),
                color_space: ColorSpace::$space,
                gltf: GltfProperty::new($parents, $key),
                needs: needs!($($needs)?),
                access: maps!(@access $owner.$field),
            },)*];
        }
    };
    (@access Material.texture) => { Access::Material };
    (@access Physical.$field:ident) => { Access::Physical(|own| &own.$field, |own| &mut own.$field) };
}

maps! {
    BaseColor: Material.texture, "base colour", Srgb, METALLIC_ROUGHNESS "baseColorTexture";
    MetallicRoughness: Physical.metallic_roughness_map, "metallic-roughness", Linear,
        METALLIC_ROUGHNESS "metallicRoughnessTexture";
    Normal: Physical.normal_map, "normal", Linear, MATERIAL "normalTexture";
    Occlusion: Physical.occlusion_map, "occlusion", Linear, MATERIAL "occlusionTexture";
    Emissive: Physical.emissive_map, "emissive", Srgb, MATERIAL "emissiveTexture";
    Specular: Physical.specular_map, "specular", Linear, SPECULAR "specularTexture";
    SpecularColor: Physical.specular_color_map, "specular colour", Srgb,
        SPECULAR "specularColorTexture";
    Transmission: Physical.transmission_map, "transmission", Linear,
        TRANSMISSION "transmissionTexture" if has_transmission;
    Thickness: Physical.thickness_map, "thickness", Linear, VOLUME "thicknessTexture" if has_volume;
    Clearcoat: Physical.clearcoat_map, "clear coat", Linear,
        CLEARCOAT "clearcoatTexture" if has_clearcoat;
    ClearcoatRoughness: Physical.clearcoat_roughness_map, "coat roughness", Linear,
        CLEARCOAT "clearcoatRoughnessTexture" if has_clearcoat;
    ClearcoatNormal: Physical.clearcoat_normal_map, "coat normal", Linear,
        CLEARCOAT "clearcoatNormalTexture" if has_clearcoat;
    SheenColor: Physical.sheen_color_map, "sheen colour", Srgb,
        SHEEN "sheenColorTexture" if has_sheen;
    SheenRoughness: Physical.sheen_roughness_map, "sheen roughness", Linear,
        SHEEN "sheenRoughnessTexture" if has_sheen;
    Iridescence: Physical.iridescence_map, "iridescence", Linear,
        IRIDESCENCE "iridescenceTexture" if has_iridescence;
    IridescenceThickness: Physical.iridescence_thickness_map, "film thickness", Linear,
        IRIDESCENCE "iridescenceThicknessTexture" if has_iridescence;
    Anisotropy: Physical.anisotropy_map, "anisotropy", Linear,
        ANISOTROPY "anisotropyTexture" if has_anisotropy;
}

impl MapKind {
    /// Its row of the table.
    #[inline]
    pub const fn map(self) -> &'static MaterialMap {
        &MaterialMap::ALL[self as usize]
    }
}

impl MaterialMap {
    /// The most images that one material is drawn with. OpenGL ES 3.0 has 16 texture units, and
    /// shadows, glass and the rest take six. Maps that sample one image in the same way count once.
    /// Past the limit, the later rows are left out, and their factors apply alone.
    pub const MAX_IMAGES: usize = 10;

    /// The rows that a material's shading has a place for.
    #[inline]
    pub fn of(material: &Material) -> &'static [Self] {
        if material.as_physical().is_some() { Self::ALL } else { &Self::ALL[..1] }
    }

    /// Whether what it belongs to is turned on: a coat's normals do nothing without a coat.
    pub fn applies_to(&self, physical: &Physical) -> bool {
        self.needs.is_none_or(|is_on| is_on(physical))
    }

    /// Whether only a [`Physical`] material can have this map.
    pub const fn is_physical(&self) -> bool {
        matches!(self.access, Access::Physical(..))
    }

    /// The material's texture for this map.
    #[inline]
    pub fn get<'a>(&self, material: &'a Material) -> Option<&'a Texture> {
        match self.access {
            Access::Material => material.texture.as_ref(),
            Access::Physical(get, _) => get(material.as_physical()?).as_ref(),
        }
    }

    /// The material's field for this map, unless its shading has none.
    pub fn get_mut<'a>(&self, material: &'a mut Material) -> Option<&'a mut Option<Texture>> {
        match self.access {
            Access::Material => Some(&mut material.texture),
            Access::Physical(_, get_mut) => material.as_physical_mut().map(get_mut),
        }
    }

    /// Sets or clears the map, and says whether the material's shading has a place for it.
    #[must_use]
    pub fn set(&self, material: &mut Material, texture: Option<Texture>) -> bool {
        self.get_mut(material).map(|field| *field = texture).is_some()
    }
}

#[cfg(test)]
mod tests {
    use pleach_math::Color;

    use super::*;
    use crate::Pixels;

    fn texture() -> Option<Texture> {
        Some(Pixels::new(1, 1, [0; 4]).unwrap().into())
    }

    #[test]
    fn each_row_has_a_field_of_its_own_and_each_field_a_row() {
        let mut material = Material::physical(Color::WHITE, 0.0, 1.0);
        for (index, map) in MaterialMap::ALL.iter().enumerate() {
            let texture = texture();
            assert_eq!(map.get(&material), None);
            assert!(map.set(&mut material, texture.clone()));
            assert_eq!(map.kind.map().get(&material), texture.as_ref());
            assert_eq!(material.textures().count(), index + 1);
        }
        assert!(!format!("{material:?}").contains("_map: None"), "{material:?}");
    }

    #[test]
    fn other_shadings_have_only_a_base_colour_map() {
        for map in MaterialMap::ALL {
            assert_eq!(map.set(&mut Material::default(), texture()), !map.is_physical());
            assert_eq!(map.is_physical(), map.kind != MapKind::BaseColor);
        }
    }

    #[test]
    fn a_map_knows_its_gltf_extension() {
        assert_eq!(MapKind::Specular.map().gltf.extension(), Some("KHR_materials_specular"));
        assert_eq!(MapKind::BaseColor.map().gltf.extension(), None);
    }
}
