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
    /// The index of refraction, from 1 up. It sets how much what is not metal reflects, and how far a
    /// volume bends light. The default, 1.5, reflects 4%.
    pub ior: f32,

    /// The share of the light that enters the surface which passes through it, tinted by the base
    /// colour and blurred by the roughness. Glass has 1.
    pub transmission: f32,
    /// Linear. Its red multiplies `transmission`.
    pub transmission_map: Option<Texture>,
    /// How far that light goes inside, in the mesh's own units. At 0 the surface is a thin wall, and
    /// bends nothing.
    pub thickness: f32,
    /// Linear. Its green multiplies `thickness`.
    pub thickness_map: Option<Texture>,
    /// What white light has become after `attenuation_distance` inside.
    pub attenuation_color: Color,
    /// In the world's units. By default it is infinite, and nothing is absorbed.
    pub attenuation_distance: f32,
    /// How far a volume parts colours: 20 divided by its Abbe number. Crown glass has 0.33.
    pub dispersion: f32,

    /// How much of a layer of varnish lies over all the rest, from 0 to 1.
    pub clearcoat: f32,
    /// Linear. Its red multiplies `clearcoat`.
    pub clearcoat_map: Option<Texture>,
    /// That layer's own roughness.
    pub clearcoat_roughness: f32,
    /// Linear. Its green multiplies `clearcoat_roughness`.
    pub clearcoat_roughness_map: Option<Texture>,
    /// Linear. That layer's normals. It does not follow `normal_map`.
    pub clearcoat_normal_map: Option<Texture>,
    /// A factor on the slopes of that map.
    pub clearcoat_normal_scale: f32,

    /// The colour of the light that the fibres of a cloth scatter. Black is none.
    pub sheen_color: Color,
    /// sRGB. It multiplies `sheen_color`.
    pub sheen_color_map: Option<Texture>,
    /// From 0, a sheen only at the outline, to 1, one all over.
    pub sheen_roughness: f32,
    /// Linear. Its alpha multiplies `sheen_roughness`.
    pub sheen_roughness_map: Option<Texture>,

    /// How much a thin film, as of oil or soap, colours the reflection, from 0 to 1.
    pub iridescence: f32,
    /// Linear. Its red multiplies `iridescence`.
    pub iridescence_map: Option<Texture>,
    /// The film's index of refraction.
    pub iridescence_ior: f32,
    /// The film's thickness in nanometres, where its map is 0.
    pub iridescence_thickness_min: f32,
    /// Its thickness where its map is 1, or if it has none.
    pub iridescence_thickness_max: f32,
    /// Linear. Its green chooses between those two.
    pub iridescence_thickness_map: Option<Texture>,

    /// How much highlights are drawn out along one direction, as on brushed metal, from 0 to 1.
    pub anisotropy: f32,
    /// That direction, in radians counter-clockwise from the mesh's tangent.
    pub anisotropy_rotation: f32,
    /// Linear. Its red and green are a direction in tangent space, which the rotation turns, and its
    /// blue multiplies `anisotropy`.
    pub anisotropy_map: Option<Texture>,
}

impl Physical {
    /// The metallic-roughness, normal, occlusion and emissive maps, in that order.
    /// [`MaterialMap::ALL`](crate::MaterialMap::ALL) has every map.
    pub fn maps(&self) -> [Option<&Texture>; 4] {
        [&self.metallic_roughness_map, &self.normal_map, &self.occlusion_map, &self.emissive_map]
            .map(Option::as_ref)
    }

    /// Whether light passes through it.
    pub fn has_transmission(&self) -> bool {
        self.transmission > 0.0
    }

    /// Whether that light is bent and absorbed on its way.
    pub fn has_volume(&self) -> bool {
        self.has_transmission() && self.thickness > 0.0
    }

    /// Whether it has a clear coat.
    pub fn has_clearcoat(&self) -> bool {
        self.clearcoat > 0.0
    }

    /// Whether it has a sheen.
    pub fn has_sheen(&self) -> bool {
        self.sheen_color.rgb().max_element() > 0.0
    }

    /// Whether it has a thin film.
    pub fn has_iridescence(&self) -> bool {
        self.iridescence > 0.0
    }

    /// Whether its roughness depends on the direction.
    pub fn has_anisotropy(&self) -> bool {
        self.anisotropy > 0.0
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
            ior: 1.5,
            transmission: 0.0,
            transmission_map: None,
            thickness: 0.0,
            thickness_map: None,
            attenuation_color: Color::WHITE,
            attenuation_distance: f32::INFINITY,
            dispersion: 0.0,
            clearcoat: 0.0,
            clearcoat_map: None,
            clearcoat_roughness: 0.0,
            clearcoat_roughness_map: None,
            clearcoat_normal_map: None,
            clearcoat_normal_scale: 1.0,
            sheen_color: Color::BLACK,
            sheen_color_map: None,
            sheen_roughness: 0.0,
            sheen_roughness_map: None,
            iridescence: 0.0,
            iridescence_map: None,
            iridescence_ior: 1.3,
            iridescence_thickness_min: 100.0,
            iridescence_thickness_max: 400.0,
            iridescence_thickness_map: None,
            anisotropy: 0.0,
            anisotropy_rotation: 0.0,
            anisotropy_map: None,
        }
    }
}

impl From<Physical> for Shading {
    fn from(physical: Physical) -> Self {
        Self::Physical(Box::new(physical))
    }
}
