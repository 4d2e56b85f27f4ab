//! Materials: how a surface reflects light.

/// A row's condition, from the name of one of [`Physical`]'s methods or from nothing.
macro_rules! needs {
    () => {
        None
    };
    ($method:ident) => {
        Some(Physical::$method)
    };
}

mod factors;
mod gltf;
mod maps;
mod physical;
mod shader;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use factors::MaterialFactor;
pub use gltf::GltfProperty;
pub use maps::{ColorSpace, MapKind, MaterialMap};
pub use physical::Physical;
use pleach_math::Color;
pub use shader::Shader;

use crate::{Texture, hash_floats};

/// The formula that lights a surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shading {
    /// The diffuse and emissive colours, exactly, whatever the lights.
    Unlit,
    /// Ambient, diffuse and emissive light: matt.
    Lambert,
    /// Lambert with a Blinn-Phong highlight.
    BlinnPhong,
    /// glTF's metallic-roughness model, tone-mapped. It ignores the ambient and specular colours.
    Physical(Box<Physical>),
    /// The user's own GLSL.
    Custom(Shader),
}

impl Shading {
    /// Whether a built-in formula lights it.
    pub fn is_lit(&self) -> bool {
        match self {
            Self::Lambert | Self::BlinnPhong | Self::Physical(_) => true,
            Self::Unlit | Self::Custom(_) => false,
        }
    }
}

/// What a surface's alpha does. Alpha is the product of the colour's, the texture's and the
/// vertices'. An opacity below 1 blends in every mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// `Blend` if the colour, the texture or a vertex is translucent, and `Opaque` otherwise.
    Auto,
    /// Alpha is ignored.
    Opaque,
    /// Fragments whose alpha is below this are cut out, and the rest are opaque.
    Cutout(f32),
    /// The surface is blended over what is behind it, back to front.
    Blend,
    /// The surface's colour, times its alpha, is added to what is behind it: fire and glow.
    Add,
}

/// How a surface reflects light. A scene stores equal materials once.
///
/// ```
/// use pleach_draw::Material;
/// use pleach_math::Color;
///
/// let brass = Material::blinn_phong(Color::srgb_hex(0xb5a642)).specular(Color::WHITE, 80.0);
/// let matt_brass = Material { specular: Some(Color::BLACK), ..brass.clone() };
/// assert_ne!(brass, matt_brass);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// A name for outlines and the inspector.
    pub name: Option<Arc<str>>,
    /// The lighting formula.
    pub shading: Shading,
    /// The base colour.
    pub diffuse: Color,
    /// The colour under ambient light. `None` follows the base colour.
    pub ambient: Option<Color>,
    /// The colour of highlights. `None` is a quarter of the base colour.
    pub specular: Option<Color>,
    /// The Blinn-Phong exponent: the higher, the tighter the highlight.
    pub shininess: f32,
    /// Light that the surface gives off. It may exceed 1, and lights nothing else.
    pub emissive: Color,
    /// A picture that multiplies the diffuse and ambient colours.
    pub texture: Option<Texture>,
    /// What alpha does.
    pub alpha: AlphaMode,
    /// Whether back faces are drawn, even if the mesh is one-sided.
    pub two_sided: bool,
    /// The width of lines and the diameter of points, in logical pixels.
    pub line_width: f32,
    /// JSON that a file held about the material. Pleach does not use it, and a save writes it back.
    pub metadata: Option<Arc<str>>,
}

impl Material {
    /// A surface with highlights. This is what a plain colour gives.
    pub const fn blinn_phong(color: Color) -> Self {
        Self {
            name: None,
            shading: Shading::BlinnPhong,
            diffuse: color,
            ambient: None,
            specular: None,
            shininess: 32.0,
            emissive: Color::BLACK,
            texture: None,
            alpha: AlphaMode::Auto,
            two_sided: false,
            line_width: 1.0,
            metadata: None,
        }
    }

    /// A matt surface.
    pub fn lambert(color: Color) -> Self {
        Self { shading: Shading::Lambert, ..Self::blinn_phong(color) }
    }

    /// A physically based surface. `metallic` and `roughness` run from 0 to 1; for maps, see
    /// [`Physical`].
    pub fn physical(color: Color, metallic: f32, roughness: f32) -> Self {
        Self::blinn_phong(color).shading(Physical { metallic, roughness, ..Physical::default() })
    }

    /// A thin, smooth wall of glass, which tints what is seen through it. For a solid or a frosted
    /// one, see [`Physical::transmission`].
    pub fn glass(tint: Color) -> Self {
        let physical = Physical { roughness: 0.0, transmission: 1.0, ..Physical::default() };
        Self::blinn_phong(tint).shading(physical)
    }

    /// A surface that shows exactly `color`.
    pub fn unlit(color: Color) -> Self {
        Self { shading: Shading::Unlit, ..Self::blinn_phong(color) }
    }

    /// A surface shaded by the user's own GLSL.
    pub fn custom(shader: Shader) -> Self {
        Self { shading: Shading::Custom(shader), ..Self::default() }
    }

    /// Names the material.
    #[must_use]
    pub fn name(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the lighting formula.
    #[must_use]
    pub fn shading(self, shading: impl Into<Shading>) -> Self {
        Self { shading: shading.into(), ..self }
    }

    /// Sets the colour under ambient light.
    #[must_use]
    pub fn ambient(self, color: Color) -> Self {
        Self { ambient: Some(color), ..self }
    }

    /// Sets the colour and tightness of highlights.
    #[must_use]
    pub fn specular(self, color: Color, shininess: f32) -> Self {
        Self { specular: Some(color), shininess, ..self }
    }

    /// Sets the light that the surface gives off.
    #[must_use]
    pub fn emissive(self, emissive: Color) -> Self {
        Self { emissive, ..self }
    }

    /// Sets the picture that multiplies the base colour.
    #[must_use]
    pub fn texture(self, texture: impl Into<Texture>) -> Self {
        Self { texture: Some(texture.into()), ..self }
    }

    /// Sets what alpha does.
    #[must_use]
    pub fn alpha(self, alpha: AlphaMode) -> Self {
        Self { alpha, ..self }
    }

    /// Draws back faces too.
    #[must_use]
    pub fn two_sided(self) -> Self {
        Self { two_sided: true, ..self }
    }

    /// Sets the width of lines and the diameter of points, in logical pixels.
    #[must_use]
    pub fn line_width(self, line_width: f32) -> Self {
        Self { line_width, ..self }
    }

    /// Every texture that the material uses.
    pub fn textures(&self) -> impl Iterator<Item = &Texture> {
        MaterialMap::of(self).iter().filter_map(|map| map.get(self))
    }

    /// Whether it is physically based, and [transmits](Physical::transmission) light.
    #[inline]
    pub fn is_glass(&self) -> bool {
        self.as_physical().is_some_and(Physical::has_transmission)
    }

    /// The parameters of its shading, if that is physically based.
    #[inline]
    pub fn as_physical(&self) -> Option<&Physical> {
        match &self.shading {
            Shading::Physical(physical) => Some(physical),
            _ => None,
        }
    }

    /// Those parameters, to change.
    pub fn as_physical_mut(&mut self) -> Option<&mut Physical> {
        match &mut self.shading {
            Shading::Physical(physical) => Some(physical),
            _ => None,
        }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::blinn_phong(Color::LIGHT_GREY)
    }
}

impl From<&Material> for Material {
    fn from(material: &Material) -> Self {
        material.clone()
    }
}

/// Covers every field that has more than a few values, as a scene finds its materials by this.
impl Hash for Material {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let colors = [Some(self.diffuse), self.ambient, self.specular, Some(self.emissive)];
        for color in colors.into_iter().flatten() {
            hash_floats(bytemuck::cast_ref::<_, [f32; 4]>(&color), state);
        }
        hash_floats(&[self.shininess, self.line_width], state);
        self.name.hash(state);
        self.metadata.hash(state);
        self.texture.hash(state);
        if let AlphaMode::Cutout(threshold) = self.alpha {
            hash_floats(&[threshold], state);
        }
        if let Shading::Custom(shader) = &self.shading {
            shader.hash(state);
        }
        if let Some(physical) = self.as_physical() {
            for factor in MaterialFactor::ALL {
                hash_floats(factor.get(physical), state);
            }
            for map in MaterialMap::ALL.iter().filter(|map| map.is_physical()) {
                map.get(self).hash(state);
            }
        }
    }
}
