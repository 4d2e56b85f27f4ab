//! The parameters of metallic-roughness shading.

use pleach_math::Color;

use crate::{Shading, Texture};

/// What a physically based [`Material`](crate::Material) has besides its base and emissive colours.
/// The parameters are glTF's. The default is a rough surface that is not metal.
///
/// ```
/// use pleach_draw::{Material, Physical, Pixels};
/// use pleach_math::Color;
///
/// let flat = Pixels::new(1, 1, [128, 128, 255, 255])?;
/// let steel = Physical { metallic: 1.0, roughness: 0.3, normal_map: Some(flat.into()), ..Physical::default() };
/// let steel = Material::blinn_phong(Color::LIGHT_GREY).shading(steel);
/// assert_eq!(steel.textures().count(), 1);
/// # Ok::<(), pleach_draw::ImageError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Physical {
    /// From 0, paint or plastic, to 1, bare metal.
    pub metallic: f32,
    /// From 0, a mirror, to 1, matt.
    pub roughness: f32,
    /// Linear. Its blue multiplies `metallic` and its green `roughness`.
    pub metallic_roughness_map: Option<Texture>,
    /// Linear. Normals in tangent space: red is to the right in the image, and green is up.
    pub normal_map: Option<Texture>,
    /// A factor on the slopes of the normal map.
    pub normal_scale: f32,
    /// Linear. Its red is the share of ambient light and of the environment that arrives.
    pub occlusion_map: Option<Texture>,
    /// How much the occlusion map counts, from 0 to 1.
    pub occlusion_strength: f32,
    /// sRGB. It multiplies the material's emissive colour.
    pub emissive_map: Option<Texture>,
    /// How much what is not metal reflects, from 0, nothing at any angle, to 1.
    pub specular: f32,
    /// Linear. Its alpha multiplies `specular`.
    pub specular_map: Option<Texture>,
    /// A factor on the 4% that what is not metal reflects when it is seen head on. It may exceed 1.
    pub specular_color: Color,
    /// sRGB. It multiplies `specular_color`.
    pub specular_color_map: Option<Texture>,
}

impl Physical {
    /// The metallic-roughness, normal, occlusion and emissive maps, in that order.
    /// [`MaterialMap::ALL`](crate::MaterialMap::ALL) has every map.
    pub fn maps(&self) -> [Option<&Texture>; 4] {
        [&self.metallic_roughness_map, &self.normal_map, &self.occlusion_map, &self.emissive_map]
            .map(Option::as_ref)
    }
}

impl Default for Physical {
    fn default() -> Self {
        Self {
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            emissive_map: None,
            specular: 1.0,
            specular_map: None,
            specular_color: Color::WHITE,
            specular_color_map: None,
        }
    }
}

impl From<Physical> for Shading {
    fn from(physical: Physical) -> Self {
        Self::Physical(Box::new(physical))
    }
}
