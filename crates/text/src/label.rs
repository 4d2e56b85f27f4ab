//! Text labels: a picture of some text on a quad that is sized in pixels.

use std::ops::RangeInclusive;

use pleach_graph::{
    AlphaMode, Billboard, Child, Control, Fill, Material, Node, Pixels, Texture, Wrap,
};
use pleach_math::{Color, Vec2};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MeshError};

use crate::DENSITY;
use crate::coverage::{Coverage, Layout};

/// Text that faces the camera, keeps its size on screen, and follows the path that it is put under.
///
/// It becomes one node, with a [name](Self::name). Like any [`Billboard::Pixels`], it is hidden by
/// what is in front of it, and left out of bounds, rays and collisions.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_math::Color;
/// use pleach_mesh::Sphere;
/// use pleach_text::Label;
///
/// let name = Label::new("Mars").size(16.0).color(Color::ORANGE).offset([0.0, 20.0]);
/// let mut scene = Scene::new();
/// scene.add(scene.root(), Node::mesh(Sphere::default()).child(name))?;
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Label {
    text: String,
    name: Option<String>,
    size: f32,
    color: Color,
    offset: Vec2,
    anchor: Vec2,
    backing: Option<Backing>,
}

/// What is behind a label's text, so that it reads on any background.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Backing {
    /// Nothing.
    None,
    /// An outline round each letter.
    Halo(Color),
    /// A rectangle round all the text.
    Panel(Color),
}

impl Label {
    /// The most logical pixels that a label may be wide or high.
    pub const MAX_SIDE: f32 = 2048.0;

    /// The most characters that a label may have.
    pub const MAX_LENGTH: usize = 1 << 16;

    /// White text of 14 pixels with a halo, centred on its path. Lines end at `\n`.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            name: None,
            size: 14.0,
            color: Color::WHITE,
            offset: Vec2::ZERO,
            anchor: Vec2::splat(0.5),
            backing: None,
        }
    }

    /// Names the label's node. By default the label "Mars" is named `Mars label`, so that a search
    /// for `Mars` finds the planet alone.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the font size in logical pixels, from 1 to 256.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour of the text.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Moves the label right and up the screen, in logical pixels.
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets the point of the label that lies on its path, from (0, 0) at the bottom left to (1, 1)
    /// at the top right. Lines are aligned to match.
    pub fn anchor(self, anchor: impl Into<Vec2>) -> Self {
        Self { anchor: anchor.into(), ..self }
    }

    /// Sets what is behind the text, instead of a halo of black or white, whichever contrasts.
    pub fn backing(self, backing: Backing) -> Self {
        Self { backing: Some(backing), ..self }
    }

    fn paint(&self) -> Result<Pixels, MeshError> {
        within("size", self.size, 1.0..=256.0, "pixels")?;
        let length = self.text.chars().count() as f32;
        within("length", length, 0.0..=Self::MAX_LENGTH as f32, "characters")?;
        let is_dark = self.color.rgb().dot([0.2126, 0.7152, 0.0722].into()) < 0.1;
        let contrast = if is_dark { Color::WHITE } else { Color::BLACK };
        let backing = self.backing.unwrap_or(Backing::Halo(contrast));
        let halo = DENSITY * (self.size / 10.0).clamp(1.25, 3.0);
        let margin = if let Backing::Panel(_) = backing { 0.3 * DENSITY * self.size } else { halo };

        // Texels are averaged in linear light, which thins dark strokes and thickens light ones.
        let boldness = if is_dark { 0.07 } else { 0.03 };
        let layout = Layout::new(&self.text, DENSITY * self.size, boldness, margin + 1.0);
        within("width", layout.size.x / DENSITY, 0.0..=Self::MAX_SIDE, "pixels")?;
        within("height", layout.size.y / DENSITY, 0.0..=Self::MAX_SIDE, "pixels")?;
        let ink = layout.draw(self.anchor.x.clamp(0.0, 1.0));
        let (behind, cover) = match backing {
            Backing::None => (self.color.with_alpha(0.0), None),
            Backing::Halo(color) => (color, Some(ink.spread(halo))),
            Backing::Panel(color) => (color, None),
        };
        let Coverage { size, values } = &ink;
        let texels = values.iter().enumerate().flat_map(|(at, ink)| {
            let cover = cover.as_ref().map_or(1.0, |cover| cover.values[at]);
            over(self.color.with_alpha(self.color.a * ink), behind.with_alpha(behind.a * cover))
        });
        Ok(Pixels::new(size.x, size.y, texels.collect::<Vec<_>>())
            .expect("a margin is never empty"))
    }

    /// A quad whose corners are on whole pixels.
    fn quad(&self, size: Vec2) -> MeshBuilder {
        let origin = (self.offset - self.anchor * size).round();
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        MeshBuilder::triangles(corners.map(|corner| (origin + corner * size).extend(0.0)))
            .uvs(corners.map(|corner| [corner.x, 1.0 - corner.y]))
            .indices([0, 1, 2, 0, 2, 3])
            .two_sided(true)
            .name("label")
    }
}

/// One colour laid over another. Where neither shows, the lower keeps its hue, so that filtering
/// leaves no fringe.
fn over(top: Color, under: Color) -> [u8; 4] {
    let alpha = top.a + under.a * (1.0 - top.a);
    under.lerp(top, top.a / alpha.max(f32::MIN_POSITIVE)).with_alpha(alpha).to_srgb8()
}

fn within(
    name: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
    unit: &str,
) -> Result<(), MeshError> {
    if range.contains(&value) {
        return Ok(());
    }
    let expected = format!("from {} to {} {unit}", range.start(), range.end());
    Err(MeshError::Parameter { shape: "label", name, value, expected })
}

/// Carries a fault to the moment when the node is added, as every builder does.
struct Refused(MeshError);

impl IntoMesh for Refused {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        Err(self.0)
    }
}

impl From<Label> for Node {
    fn from(label: Label) -> Self {
        let pixels = match label.paint() {
            Ok(pixels) => pixels,
            Err(fault) => return Node::mesh(Refused(fault)),
        };
        let quad = label.quad(pixels.size().as_vec2() / DENSITY);
        let texture = Texture::from(pixels).wrap(Wrap::Clamp).mipmaps(false);
        Node::mesh(quad)
            .name(label.name.unwrap_or_else(|| format!("{} label", label.text)))
            .control(Control::Billboard(Billboard::Pixels))
            .material(Material::unlit(Color::WHITE).texture(texture).alpha(AlphaMode::Blend))
            .fill(Fill::Faces)
            .sections(&[])
    }
}

impl From<Label> for Child {
    fn from(label: Label) -> Self {
        Node::from(label).into()
    }
}
