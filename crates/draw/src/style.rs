//! The settings of a technical drawing: how edges, cuts, lines and decals are drawn.

use std::hash::{Hash, Hasher};

use pleach_math::{Angle, Color, deg};

use crate::hash_floats;

/// Which of a mesh's edges a [`Fill`](crate::Fill) draws, and how. Borders always are.
///
/// ```
/// use pleach_draw::EdgeStyle;
/// use pleach_math::{Color, deg};
///
/// let bold = EdgeStyle::default().crease(deg(45.0)).color(Color::BLUE).width(2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct EdgeStyle {
    /// An edge is a crease if the surface bends there by more than this. A wireframe has every fold.
    pub crease: Angle,
    /// Whether the edges are drawn where a smooth surface turns away from the camera.
    pub silhouettes: bool,
    /// `None` is a dark shade of the faces' colour, or in a wireframe that colour itself.
    pub color: Option<Color>,
    /// In logical pixels. `None` is the material's line width.
    pub width: Option<f32>,
}

impl Default for EdgeStyle {
    /// Creases of more than 30°, and silhouettes.
    fn default() -> Self {
        Self { crease: deg(30.0), silhouettes: true, color: None, width: None }
    }
}

impl EdgeStyle {
    /// Sets the bend past which an edge is a crease, from 0° to 180°.
    pub fn crease(self, crease: Angle) -> Self {
        Self { crease, ..self }
    }

    /// Sets whether silhouettes are drawn.
    pub fn silhouettes(self, silhouettes: bool) -> Self {
        Self { silhouettes, ..self }
    }

    /// Sets the colour. The opacity is the surface's.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets the width, in logical pixels.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }
}

/// How the caps of a section look. Their lines have the colour and width of the [edges](EdgeStyle).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct CapStyle {
    /// Whether a line runs round each cap.
    pub outline: bool,
    /// The space between lines of hatching, in logical pixels. Neighbours differ in slant or space.
    pub hatching: Option<f32>,
    /// `None` is each solid's own colour.
    pub color: Option<Color>,
}

impl Default for CapStyle {
    /// An outline, and no hatching.
    fn default() -> Self {
        Self { outline: true, hatching: None, color: None }
    }
}

impl CapStyle {
    /// Sets whether a line runs round each cap.
    pub fn outline(self, outline: bool) -> Self {
        Self { outline, ..self }
    }

    /// Hatches caps with lines that are this many logical pixels apart: 2 or more.
    pub fn hatching(self, spacing: f32) -> Self {
        Self { hatching: Some(spacing), ..self }
    }

    /// Sets the colour. The opacity is the solid's.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
}

/// The dashes of a mesh of lines, in the mesh's own units. They run on round the corners of a strip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dashes {
    /// The length of each dash.
    pub dash: f32,
    /// The length of the gap after it.
    pub gap: f32,
}

impl Dashes {
    /// No gaps.
    pub const SOLID: Self = Self { dash: 1.0, gap: 0.0 };
}

impl Default for Dashes {
    fn default() -> Self {
        Self::SOLID
    }
}

/// All those settings, as a surface has inherited them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// Its edges.
    pub edges: EdgeStyle,
    /// Its caps.
    pub caps: CapStyle,
    /// Its lines.
    pub dashes: Dashes,
    /// Of two faces in one plane, that with the higher number shows.
    pub decal: u8,
}

/// A scene refuses NaN.
impl Eq for Style {}

impl Hash for Style {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.edges, self.caps, self.dashes, self.decal).hash(state);
    }
}

impl Hash for EdgeStyle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Color { r, g, b, .. } = self.color.unwrap_or(Color::BLACK);
        hash_floats(&[r, g, b, self.width.unwrap_or(0.0), self.crease.radians() as f32], state);
    }
}

impl Hash for CapStyle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Color { r, g, b, .. } = self.color.unwrap_or(Color::BLACK);
        hash_floats(&[r, g, b, self.hatching.unwrap_or(0.0)], state);
    }
}

impl Hash for Dashes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_floats(&[self.dash, self.gap], state);
    }
}
