//! What a node or a path says about how things look, and how that is inherited.

mod layers;
mod look;
mod validate;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use layers::Layers;
pub use look::Surface;
pub(crate) use look::{ColorOwner, Look, Taken};
use pleach_math::{Color, HalfSpace};
pub(crate) use validate::Validate;

use crate::field::Fields;
use crate::store::hash_floats;
use crate::{
    CapStyle, ColorMap, Dashes, EdgeStyle, Fill, Invalid, MAX_SECTIONS, Material, Texture,
};

/// The settings of one node or one path. Each is inherited separately, and `None` inherits.
///
/// From strongest to weakest: a path's setting; the highest node that [overrides](Self::overrides);
/// a node's own setting, for its own content; a mesh part's material; the nearest ancestor's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Appearance {
    /// The ambient and diffuse colour, a quarter of which is the specular colour. Between it and a
    /// material the nearer wins, and on one node it recolours the material.
    pub color: Option<Color>,
    /// The material.
    pub material: Option<Arc<Material>>,
    /// The texture. It replaces an inherited colour, and is tinted only by a colour or material
    /// that is set with it or below it.
    pub texture: Option<Arc<Texture>>,
    /// What colours the meshes and instances that have its scalar. It beats any colour but an
    /// override's or a path's that is stronger than itself.
    pub color_map: Option<Arc<ColorMap>>,
    /// From 0, invisible, to 1, solid.
    pub opacity: Option<f32>,
    /// Faces, edges or both.
    pub fill: Option<Fill>,
    /// Which edges the fill draws, and how.
    pub edges: Option<Arc<EdgeStyle>>,
    /// How the caps of sections look.
    pub caps: Option<Arc<CapStyle>>,
    /// The dashes of meshes of lines.
    pub dashes: Option<Dashes>,
    /// Of two faces in one plane, that with the higher number shows. By default it is 0.
    pub decal: Option<u8>,
    /// Up to six half-spaces, in the node's own space, outside which surfaces are cut away. An
    /// empty list spares a subtree from the inherited cut.
    pub sections: Option<Arc<[HalfSpace]>>,
    /// Whether it is drawn over all that is not, whatever their depths. It then has no shadows.
    pub on_top: Option<bool>,
    /// The layers that it is in, which views and picks may leave out.
    pub layers: Option<Layers>,
    /// A hidden node hides its subtree. A path can hide its subtree, or show it whatever the nodes
    /// say.
    pub visible: Option<bool>,
    /// Whether a node's settings beat those below it.
    pub overrides: bool,
}

impl Appearance {
    /// Whether everything is inherited.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.color.is_none() && self.is_at_most_color()
    }

    #[inline(always)]
    pub(crate) fn is_at_most_color(&self) -> bool {
        matches!(
            self,
            Self {
                color: _,
                material: None,
                texture: None,
                color_map: None,
                opacity: None,
                fill: None,
                edges: None,
                caps: None,
                dashes: None,
                decal: None,
                sections: None,
                on_top: None,
                layers: None,
                visible: None,
                overrides: false,
            }
        )
    }

    /// The fields in which two appearances differ.
    pub(crate) fn differences(&self, other: &Self) -> Fields {
        let Self {
            color,
            material,
            texture,
            color_map,
            opacity,
            fill,
            edges,
            caps,
            dashes,
            decal,
            sections,
            on_top,
            layers,
            visible,
            overrides,
        } = self;
        Fields::COLOR.if_unequal(color, &other.color)
            | Fields::MATERIAL.if_unequal(material, &other.material)
            | Fields::TEXTURE.if_unequal(texture, &other.texture)
            | Fields::COLOR_MAP.if_unequal(color_map, &other.color_map)
            | Fields::OPACITY.if_unequal(opacity, &other.opacity)
            | Fields::FILL.if_unequal(fill, &other.fill)
            | Fields::EDGES.if_unequal(edges, &other.edges)
            | Fields::CAPS.if_unequal(caps, &other.caps)
            | Fields::DASHES.if_unequal(dashes, &other.dashes)
            | Fields::DECAL.if_unequal(decal, &other.decal)
            | Fields::SECTIONS.if_unequal(sections, &other.sections)
            | Fields::ON_TOP.if_unequal(on_top, &other.on_top)
            | Fields::LAYERS.if_unequal(layers, &other.layers)
            | Fields::VISIBLE.if_unequal(visible, &other.visible)
            | Fields::OVERRIDES.if_unequal(overrides, &other.overrides)
    }

    /// Takes some fields from another appearance.
    pub(crate) fn copy_fields(&mut self, from: &Self, fields: Fields) {
        let Self {
            color,
            material,
            texture,
            color_map,
            opacity,
            fill,
            edges,
            caps,
            dashes,
            decal,
            sections,
            on_top,
            layers,
            visible,
            overrides,
        } = self;
        fields.copy(Fields::COLOR, &from.color, color);
        fields.copy(Fields::MATERIAL, &from.material, material);
        fields.copy(Fields::TEXTURE, &from.texture, texture);
        fields.copy(Fields::COLOR_MAP, &from.color_map, color_map);
        fields.copy(Fields::OPACITY, &from.opacity, opacity);
        fields.copy(Fields::FILL, &from.fill, fill);
        fields.copy(Fields::EDGES, &from.edges, edges);
        fields.copy(Fields::CAPS, &from.caps, caps);
        fields.copy(Fields::DASHES, &from.dashes, dashes);
        fields.copy(Fields::DECAL, &from.decal, decal);
        fields.copy(Fields::SECTIONS, &from.sections, sections);
        fields.copy(Fields::ON_TOP, &from.on_top, on_top);
        fields.copy(Fields::LAYERS, &from.layers, layers);
        fields.copy(Fields::VISIBLE, &from.visible, visible);
        fields.copy(Fields::OVERRIDES, &from.overrides, overrides);
    }

    /// Whether both have a colour, and the red, green or blue of it is all that they disagree on.
    #[inline]
    pub(crate) fn differs_only_in_hue(&self, other: &Self) -> bool {
        let Self {
            color,
            material,
            texture,
            color_map,
            opacity,
            fill,
            edges,
            caps,
            dashes,
            decal,
            sections,
            on_top,
            layers,
            visible,
            overrides,
        } = self;
        color.zip(other.color).is_some_and(|(own, other)| own != other && own.a == other.a)
            && (material, texture, sections) == (&other.material, &other.texture, &other.sections)
            && (edges, caps, dashes, decal)
                == (&other.edges, &other.caps, &other.dashes, &other.decal)
            && *color_map == other.color_map
            && (*on_top, *layers) == (other.on_top, other.layers)
            && (*opacity, *fill, *visible, *overrides)
                == (other.opacity, other.fill, other.visible, other.overrides)
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless_finite("colour", self.color.is_none_or(Color::is_finite))?;
        if let Some(opacity) = self.opacity {
            Invalid::unless_within("opacity", opacity, 0.0..=1.0)?;
        }
        if let Some(sections) = &self.sections {
            Invalid::unless(
                sections.len() <= MAX_SECTIONS,
                "there are more than six section planes",
            )?;
            for HalfSpace { normal, offset } in sections.iter() {
                Invalid::unless_finite("section plane", normal.is_finite() && offset.is_finite())?;
                Invalid::unless(normal.is_normalized(), "a section plane needs a unit normal")?;
            }
        }
        self.color_map.iter().try_for_each(|map| map.validate())?;
        self.edges.iter().try_for_each(|edges| edges.validate())?;
        self.caps.iter().try_for_each(|caps| caps.validate())?;
        self.dashes.iter().try_for_each(Dashes::validate)?;
        self.material.iter().try_for_each(|material| material.validate())?;
        self.texture.iter().try_for_each(|texture| texture.validate())
    }
}

/// Hashes as an appearance with only this colour does, so that one can be looked up by it.
pub(crate) struct ColorKey(pub(crate) Color);

impl Hash for ColorKey {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_floats(bytemuck::cast_ref::<_, [f32; 4]>(&self.0), state);
    }
}

impl Hash for Appearance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.color.iter().for_each(|&color| ColorKey(color).hash(state));
        hash_floats(self.opacity.as_slice(), state);
        self.material.iter().for_each(|material| material.hash(state));
        self.texture.iter().for_each(|texture| texture.hash(state));
        self.color_map.iter().for_each(|map| map.hash(state));
        self.edges.iter().for_each(|edges| edges.hash(state));
        self.caps.iter().for_each(|caps| caps.hash(state));
        self.dashes.iter().for_each(|dashes| dashes.hash(state));
        self.decal.iter().for_each(|decal| decal.hash(state));
        for plane in self.sections.as_deref().unwrap_or_default() {
            hash_floats(plane.normal.as_vec3().extend(plane.offset as f32).as_ref(), state);
        }
    }
}
