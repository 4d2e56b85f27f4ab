//! Text labels: a picture of some text, on quads that are sized in pixels.

use std::ops::RangeInclusive;

use pleach_graph::{AlphaMode, Billboard, Child, Control, Fill, Material, Node, Texture, Wrap};
use pleach_math::glam::IVec2;
use pleach_math::{Color, Vec2, Vec3};
use pleach_mesh::{MeshBuilder, MeshError};

use crate::DENSITY;
use crate::brush::Brush;
use crate::glyph::Type;
use crate::layout::Layout;
use crate::picture::Picture;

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

    /// Its brush, and the colour that tints what that paints. Labels of all colours share their
    /// tiles where they can, which is where a tint leaves the backing as it is.
    fn brush(&self) -> (Brush, Color) {
        let is_dark = self.color.rgb().dot([0.2126, 0.7152, 0.0722].into()) < 0.1;
        let contrast = if is_dark { Color::WHITE } else { Color::BLACK };
        let backing = self.backing.unwrap_or(Backing::Halo(contrast));
        let (ink, tint) = match backing {
            Backing::Halo(behind) | Backing::Panel(behind) if behind.rgb() != Vec3::ZERO => {
                (self.color, Color::WHITE)
            }
            _ => (Color::WHITE.with_alpha(self.color.a), self.color.with_alpha(1.0)),
        };
        let of = Type { em: DENSITY * self.size, is_dark };
        let halo = DENSITY * (self.size / 10.0).clamp(1.25, 3.0);
        (Brush { of, ink, backing, halo }, tint)
    }

    fn layout(&self, brush: &Brush) -> Result<Layout, MeshError> {
        within("size", self.size, 1.0..=256.0, "pixels")?;
        let length = self.text.chars().count() as f32;
        within("length", length, 0.0..=Self::MAX_LENGTH as f32, "characters")?;
        let is_panel = matches!(brush.backing, Backing::Panel(_));
        let margin = if is_panel { 0.3 * brush.of.em } else { brush.halo };
        let layout = Layout::new(&self.text, brush.of, margin + 1.0, self.anchor.x.clamp(0.0, 1.0));
        let size = layout.size.as_vec2() / DENSITY;
        within("width", size.x, 0.0..=Self::MAX_SIDE, "pixels")?;
        within("height", size.y, 0.0..=Self::MAX_SIDE, "pixels")?;
        Ok(layout)
    }

    /// A quad on whole pixels for each of the picture's rectangles.
    fn quads(&self, layout: &Layout, picture: &Picture) -> MeshBuilder {
        let size = layout.size.as_vec2() / DENSITY;
        let top_left = (self.offset - self.anchor * size).round() + Vec2::Y * size.y;
        let image_size = picture.image.pixels().0.size().as_vec2();
        let mut positions = Vec::new();
        let mut uvs = Vec::new();
        for (&[min, max], corner) in picture.rectangles.iter().zip(&picture.corners) {
            for step in [IVec2::Y, IVec2::ONE, IVec2::X, IVec2::ZERO].map(|it| it * (max - min)) {
                let at = (min + step).as_vec2() / DENSITY;
                positions.push((top_left + Vec2::new(at.x, -at.y)).extend(0.0));
                uvs.push((corner + step.as_uvec2()).as_vec2() / image_size);
            }
        }
        uvs.shrink_to_fit();
        let starts = (0..positions.len() as u32).step_by(4);
        MeshBuilder::triangles(positions)
            .normals(vec![Vec3::Z; uvs.len()])
            .uvs(uvs)
            .indices(starts.flat_map(|start| [0, 1, 2, 0, 2, 3].map(|corner| start + corner)))
            .two_sided(true)
            .name("label")
    }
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

impl From<Label> for Node {
    fn from(label: Label) -> Self {
        let (brush, tint) = label.brush();
        let layout = match label.layout(&brush) {
            Ok(layout) => layout,
            Err(fault) => return Node::mesh(Err(fault)),
        };
        let picture = Picture::new(&layout, &brush);
        let quads = label.quads(&layout, &picture);
        let texture = Texture::from(picture.image).wrap(Wrap::Clamp).mipmaps(false);
        Node::mesh(quads)
            .name(label.name.unwrap_or_else(|| format!("{} label", label.text)))
            .control(Control::Billboard(Billboard::Pixels))
            .material(Material::unlit(Color::WHITE).texture(texture).alpha(AlphaMode::Blend))
            .color(tint)
            .fill(Fill::Faces)
            .sections(&[])
    }
}

impl From<Label> for Child {
    fn from(label: Label) -> Self {
        Node::from(label).into()
    }
}
