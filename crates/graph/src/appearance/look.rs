//! The rules of inheritance: what the settings along a path add up to.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use pleach_math::{Color, HalfSpace};

use super::{Appearance, Layers};
use crate::control::Branch;
use crate::id::Row;
use crate::store::hash_floats;
use crate::{AlphaMode, CapStyle, ColorMap, Dashes, EdgeStyle, Fill, Material, Style, Texture};

/// How strong a setting is, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    #[default]
    Inherited,
    Part,
    Own,
    Override,
    Path,
}

impl Rank {
    /// Whether a setting of this rank replaces one from further up the path. Among equals the
    /// nearer wins, except that the highest override does.
    fn beats(self, above: Self) -> bool {
        self > above || (self == above && self != Self::Override)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Setting<T> {
    value: Option<T>,
    rank: Rank,
}

impl<T> Default for Setting<T> {
    fn default() -> Self {
        Self { value: None, rank: Rank::Inherited }
    }
}

impl<T> Setting<T> {
    /// Takes `value` if there is one and it is strong enough, and says whether it did.
    fn offer(&mut self, value: Option<T>, rank: Rank) -> bool {
        let taken = value.is_some() && rank.beats(self.rank);
        if taken {
            *self = Self { value, rank };
        }
        taken
    }
}

/// Which of some settings count.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken {
    pub(crate) color: bool,
    pub(crate) material: bool,
    pub(crate) texture: bool,
    pub(crate) color_map: bool,
    pub(crate) opacity: bool,
    pub(crate) fill: bool,
    pub(crate) edges: bool,
    pub(crate) caps: bool,
    pub(crate) dashes: bool,
    pub(crate) decal: bool,
    pub(crate) on_top: bool,
    pub(crate) layers: bool,
}

/// What has set a colour on a row itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorOwner {
    Node,
    Path,
}

/// Section planes, and the row whose space they are in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sections {
    pub(crate) planes: Arc<[HalfSpace]>,
    pub(crate) row: Row,
}

/// All that a row inherits, apart from its transform. Rows that look alike share one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Look {
    color: Setting<Color>,
    /// Whose the colour is, if it is the row's own. Only its alpha is kept here then, so that the
    /// rows of a heat map share one look, and one way of being drawn.
    color_owner: Option<ColorOwner>,
    material: Setting<Arc<Material>>,
    texture: Setting<Arc<Texture>>,
    color_map: Setting<Arc<ColorMap>>,
    opacity: Setting<f32>,
    fill: Setting<Fill>,
    edges: Setting<Arc<EdgeStyle>>,
    caps: Setting<Arc<CapStyle>>,
    dashes: Setting<Dashes>,
    decal: Setting<u8>,
    sections: Setting<Sections>,
    on_top: Setting<bool>,
    layers: Setting<Layers>,
    /// Whether the material's own texture, if it has one, is shown rather than `texture`.
    material_beats_texture: bool,
    hidden_by_node: bool,
    visible_by_path: Option<bool>,
    /// What the switches, levels of detail and billboards above make of the row.
    pub(crate) branch: Branch,
    /// What the opacity is multiplied by, if other rows are isolated.
    pub(crate) ghosting: Option<f32>,
}

/// How one mesh part looks on one path, with everything inherited.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface<'a> {
    /// The base colour, before opacity.
    pub color: Color,
    /// The material, whose own diffuse colour and texture give way to the two fields here.
    pub material: &'a Arc<Material>,
    /// The texture that multiplies the base colour.
    pub texture: Option<&'a Texture>,
    /// What takes the place of those two's red, green and blue, where there is its scalar.
    pub color_map: Option<&'a Arc<ColorMap>>,
    /// Whether a colour took over from the material, so that ambient and specular follow it.
    pub recolored: bool,
    /// The opacity, with the weights of cross-fading switches in it.
    pub opacity: f32,
    /// Faces, edges or both.
    pub fill: Fill,
    /// How edges, caps, lines and decals are drawn.
    pub style: Style,
}

impl Surface<'_> {
    /// The base colour's alpha, where the material heeds it, times the opacity.
    pub fn alpha(&self) -> f32 {
        let heeded = self.material.alpha != AlphaMode::Opaque;
        if heeded { self.color.a * self.opacity } else { self.opacity }
    }

    /// Whether it is blended over what is behind it, on a mesh that has or lacks vertex colours that
    /// are less than opaque.
    pub fn is_blended(&self, has_translucent_vertices: bool) -> bool {
        let is_translucent = |texture: &Texture| texture.image.pixels().0.is_translucent();
        match self.material.alpha {
            AlphaMode::Blend | AlphaMode::Add => true,
            AlphaMode::Opaque | AlphaMode::Cutout(_) => self.opacity < 1.0,
            AlphaMode::Auto => {
                self.opacity < 1.0
                    || self.color.a < 1.0
                    || has_translucent_vertices
                    || self.texture.is_some_and(is_translucent)
            }
        }
    }
}

static DEFAULT_MATERIAL: LazyLock<Arc<Material>> = LazyLock::new(Arc::default);

impl Look {
    /// The look of `row`, a child of this look's row, given that row's colour and the settings of its
    /// own node and path.
    pub(crate) fn child(
        &self,
        color_above: Option<Color>,
        node: &Appearance,
        path: Option<&Appearance>,
        row: Row,
    ) -> Self {
        let mut look = self.clone();
        look.color.value = color_above;
        let [by_node, by_path] = look.descend(node, path, row);
        let (owner, own) = match by_path.color {
            true => (ColorOwner::Path, path.and_then(|path| path.color)),
            false => (ColorOwner::Node, node.color.filter(|_| by_node.color)),
        };
        let own = look.color.value.and(own);
        look.color_owner = own.map(|_| owner);
        look.color.value = own.map(|own| Color::WHITE.with_alpha(own.a)).or(look.color.value);
        look
    }

    #[inline(always)]
    pub(crate) fn color_owner(&self) -> Option<ColorOwner> {
        self.color_owner
    }

    /// The colour that the settings add up to, unless it has an [owner](Self::color_owner).
    #[inline(always)]
    pub(crate) fn color(&self) -> Option<Color> {
        self.color.value
    }

    /// Becomes the look of a child, and says what it took from the node and from the path.
    pub(crate) fn descend(
        &mut self,
        node: &Appearance,
        path: Option<&Appearance>,
        row: Row,
    ) -> [Taken; 2] {
        // What was the parent's own is only inherited here, and so gives way to a part's material.
        let Self {
            color,
            material,
            texture,
            opacity,
            fill,
            edges,
            caps,
            dashes,
            decal,
            sections,
            ..
        } = self;
        let ranks = [
            &mut color.rank,
            &mut material.rank,
            &mut texture.rank,
            &mut self.color_map.rank,
            &mut opacity.rank,
            &mut fill.rank,
            &mut edges.rank,
            &mut caps.rank,
            &mut dashes.rank,
            &mut decal.rank,
            &mut sections.rank,
            &mut self.on_top.rank,
            &mut self.layers.rank,
        ];
        for rank in ranks {
            if *rank == Rank::Own {
                *rank = Rank::Inherited;
            }
        }
        let by_node =
            self.apply(node, if node.overrides { Rank::Override } else { Rank::Own }, row);
        self.hidden_by_node |= node.visible == Some(false);
        let by_path = path.map(|path| {
            self.visible_by_path = path.visible.or(self.visible_by_path);
            self.apply(path, Rank::Path, row)
        });
        [by_node, by_path.unwrap_or_default()]
    }

    /// The precedence rule: lays the settings of one node or path, all of one rank, over this look.
    ///
    /// Most settings go by [`Rank::beats`] alone. Colour, material and texture
    /// contest one another too, since a material brings a colour and perhaps a texture of its own.
    /// They are taken in the order material, texture, colour, so that on one node the later wins.
    fn apply(&mut self, settings: &Appearance, rank: Rank, row: Row) -> Taken {
        // Against what came from above, before this call replaces any of it.
        let beats_material = rank.beats(self.material.rank);
        let beats_color = rank.beats(self.color.rank);

        // A material's own colour and texture have its rank. With no colour set, its colour shows.
        // The texture from above is kept, for a later material that has none.
        let material = self.material.offer(settings.material.clone(), rank);
        if material {
            if beats_color {
                self.color = Setting::default();
            }
            self.material_beats_texture = rank.beats(self.texture.rank);
        }

        let texture = self.texture.offer(settings.texture.clone(), rank);
        if texture && beats_material {
            self.material_beats_texture = false;
        }

        // A texture must not be tinted by the colour or the material above it, so it acts as white,
        // unless a material that came with it gives the tint. Like any colour, that has to beat both.
        let whitens = texture && settings.material.is_none();
        let color = beats_material && beats_color && (settings.color.is_some() || whitens);
        if color {
            self.color = match settings.color {
                Some(color) => Setting { value: Some(color), rank },
                // Nobody asked for the white, so it must not gain strength: whatever could have
                // replaced the old colour, such as a part's material, can replace it.
                None if self.color.rank < Rank::Override => {
                    Setting { value: Some(Color::WHITE), rank: Rank::Inherited }
                }
                None => Setting { value: Some(Color::WHITE), rank: self.color.rank },
            };
        }

        let color_map = self.color_map.offer(settings.color_map.clone(), rank);
        let opacity = self.opacity.offer(settings.opacity, rank);
        let fill = self.fill.offer(settings.fill, rank);
        let edges = self.edges.offer(settings.edges.clone(), rank);
        let caps = self.caps.offer(settings.caps.clone(), rank);
        let dashes = self.dashes.offer(settings.dashes, rank);
        let decal = self.decal.offer(settings.decal, rank);
        // With no planes it is in no row's space, so that labels can share a look.
        let in_space = |planes: Arc<[_]>| Sections {
            row: if planes.is_empty() { Row::ROOT } else { row },
            planes,
        };
        self.sections.offer(settings.sections.clone().map(in_space), rank);
        let on_top = self.on_top.offer(settings.on_top, rank);
        let layers = self.layers.offer(settings.layers, rank);
        Taken {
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
            on_top,
            layers,
        }
    }

    /// The surface of a mesh part that may have a material of its own, in a row that has this colour.
    pub(crate) fn surface<'a>(
        &'a self,
        color: Option<Color>,
        part: Option<&'a Arc<Material>>,
    ) -> Surface<'a> {
        let (surface, shown) = self.resolve(part);
        let color = color.filter(|_| shown.color);
        Surface { color: color.unwrap_or(surface.color), ..surface }
    }

    /// Whether that surface has the row's own colour.
    pub(crate) fn shows_own_color(&self, part: Option<&Arc<Material>>) -> bool {
        self.color_owner.is_some() && self.resolve(part).1.color
    }

    /// That surface, but for a colour of the row's own, and which of the settings show in it.
    #[inline]
    pub(crate) fn resolve<'a>(&'a self, part: Option<&'a Arc<Material>>) -> (Surface<'a>, Taken) {
        // A part's material is one more setting, of a rank between the inherited and the node's own.
        let part = part.filter(|_| Rank::Part.beats(self.material.rank));
        let material = part.or(self.material.value.as_ref()).unwrap_or(&DEFAULT_MATERIAL);
        let color = self.color.value.filter(|_| part.is_none() || self.color.rank > Rank::Part);
        let material_beats_texture =
            part.map_or(self.material_beats_texture, |_| Rank::Part.beats(self.texture.rank));
        let texture = self.texture.value.as_deref();
        let texture = texture.filter(|_| !(material_beats_texture && material.texture.is_some()));
        let is_outranked = self.forces_color() && self.color.rank > self.color_map.rank;
        let color_map = self.color_map.value.as_ref().filter(|_| !is_outranked);
        let shown = Taken {
            color: color.is_some(),
            material: part.is_none(),
            texture: texture.is_some(),
            color_map: color_map.is_some(),
            opacity: true,
            fill: true,
            edges: true,
            caps: true,
            dashes: true,
            decal: true,
            on_top: true,
            layers: true,
        };
        let surface = Surface {
            color: color.unwrap_or(material.diffuse),
            material,
            texture: texture.or(material.texture.as_ref()),
            color_map,
            recolored: color.is_some() && (material.ambient.or(material.specular)).is_some(),
            opacity: self.opacity.value.unwrap_or(1.0)
                * self.branch.weight
                * self.ghosting.unwrap_or(1.0),
            fill: self.fill.value.unwrap_or_default(),
            style: self.style(),
        };
        (surface, shown)
    }

    /// Whether an override or a path has set the colour, which then beats those that come of data.
    pub(crate) fn forces_color(&self) -> bool {
        self.color.rank >= Rank::Override
    }

    fn style(&self) -> Style {
        let mut style = Style::default();
        style.edges = self.edges.value.as_deref().copied().unwrap_or_default();
        style.caps = self.caps.value.as_deref().copied().unwrap_or_default();
        style.dashes = self.dashes.value.unwrap_or_default();
        style.decal = self.decal.value.unwrap_or_default();
        style
    }

    pub(crate) fn material(&self) -> Option<&Arc<Material>> {
        self.material.value.as_ref()
    }

    pub(crate) fn sections(&self) -> Option<&Sections> {
        self.sections.value.as_ref().filter(|sections| !sections.planes.is_empty())
    }

    /// That includes all that is on the screen.
    #[inline]
    pub(crate) fn is_on_top(&self) -> bool {
        self.on_top.value == Some(true) || self.branch.on_screen
    }

    #[inline]
    pub(crate) fn layers(&self) -> Layers {
        self.layers.value.unwrap_or_default()
    }

    /// Whether the row is neither hidden, switched off nor left out of an isolation.
    #[inline]
    pub(crate) fn is_visible(&self) -> bool {
        self.visible_by_path.unwrap_or(!self.hidden_by_node)
            && self.branch.weight > 0.0
            && self.ghosting != Some(0.0)
    }
}

/// A scene's materials and textures are interned, so their addresses tell them apart.
impl Hash for Look {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Color { r, g, b, a } = self.color.value.unwrap_or(Color::TRANSPARENT);
        hash_floats(&[r, g, b, a, self.opacity.value.unwrap_or(1.0), self.branch.weight], state);
        self.layers.value.hash(state);
        self.material.value.as_ref().map(Arc::as_ptr).hash(state);
        self.texture.value.as_ref().map(Arc::as_ptr).hash(state);
        self.color_map.value.iter().for_each(|map| map.hash(state));
        self.sections.value.as_ref().map(|sections| sections.row).hash(state);
        (&self.edges.value, &self.caps.value, self.dashes.value, self.decal.value).hash(state);
    }
}
