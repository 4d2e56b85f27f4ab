//! Legends: what a picture's colours mean, at its edge.

use pleach_graph::{Child, Fill, Material, Node, ScreenAnchor};
use pleach_math::{Color, Vec2};
use pleach_mesh::MeshBuilder;

use crate::Label;

/// In logical pixels.
const MARGIN: f32 = 16.0;
const SWATCH: f32 = 14.0;
const GAP: f32 = 8.0;
const ROW: f32 = SWATCH + GAP;
const SHORTEST_SCALE: f32 = 160.0;

/// A column of colours with their meanings, [on the screen](Node::on_screen).
///
/// ```
/// use pleach_graph::{Scene, ScreenAnchor};
/// use pleach_math::Color;
/// use pleach_text::Legend;
///
/// let legend = Legend::new(ScreenAnchor::TopRight)
///     .heading("Stress, MPa")
///     .scale([Color::BLUE, Color::YELLOW, Color::RED], ["0", "100", "200"])
///     .entry(Color::LIGHT_GREY, "Not solved");
/// let mut scene = Scene::new();
/// scene.add(scene.root(), legend)?;
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Legend {
    anchor: ScreenAnchor,
    text_color: Color,
    items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
enum Item {
    Heading(String),
    Entry(Color, String),
    /// Both from the bottom up.
    Scale(Vec<Color>, Vec<String>),
}

impl Legend {
    /// An empty legend at a corner or an edge of the picture. What is added goes down from its top.
    pub fn new(anchor: ScreenAnchor) -> Self {
        Self { anchor, text_color: Color::WHITE, items: Vec::new() }
    }

    /// Sets the colour of the text, which is white by default.
    pub fn text_color(self, text_color: Color) -> Self {
        Self { text_color, ..self }
    }

    /// Adds a line of text.
    pub fn heading(mut self, text: impl Into<String>) -> Self {
        self.items.push(Item::Heading(text.into()));
        self
    }

    /// Adds a square of one colour, and a line that says what it means.
    pub fn entry(mut self, color: Color, text: impl Into<String>) -> Self {
        self.items.push(Item::Entry(color, text.into()));
        self
    }

    /// Adds a bar that blends through some colours as [`Color::lerp`] does, with texts beside it.
    /// Both are evenly spaced, from the bottom up.
    pub fn scale(
        mut self,
        colors: impl IntoIterator<Item = Color>,
        ticks: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let ticks = ticks.into_iter().map(Into::into).collect();
        self.items.push(Item::Scale(colors.into_iter().collect(), ticks));
        self
    }

    /// 1 where its text runs to the right of its colours, and -1 where to the left.
    fn inward(&self) -> f32 {
        if self.anchor.place().x == 1.0 { -1.0 } else { 1.0 }
    }

    /// Text that starts some way in from the legend's outer side.
    fn text(&self, text: &str, indent: f32, y: f32) -> Node {
        let label = Label::new(text).color(self.text_color);
        let label = label.anchor([0.5 - 0.5 * self.inward(), 0.5]);
        label.offset([self.inward() * indent, y]).into()
    }

    fn bar(&self, colors: &[Color], bottom: f32, height: f32) -> Node {
        let colors = if let &[only] = colors { &[only; 2][..] } else { colors };
        let steps = colors.len().saturating_sub(1);
        let corners = (0..colors.len()).flat_map(|step| {
            let y = bottom + height * step as f32 / steps as f32;
            [[0.0, y, 0.0], [self.inward() * SWATCH, y, 0.0]]
        });
        let indices = (0..steps as u32).flat_map(|step| [0, 1, 2, 2, 1, 3].map(|at| 2 * step + at));
        let colors = colors.iter().flat_map(|&color| [color; 2]);
        let mesh = MeshBuilder::triangles(corners).colors(colors).indices(indices).two_sided(true);
        Node::mesh(mesh).material(Material::unlit(Color::WHITE)).fill(Fill::Faces)
    }
}

impl Item {
    fn height(&self) -> f32 {
        match self {
            Self::Heading(_) | Self::Entry(..) => SWATCH,
            Self::Scale(_, ticks) => SHORTEST_SCALE.max(ROW * ticks.len() as f32) + SWATCH,
        }
    }
}

impl From<Legend> for Node {
    fn from(legend: Legend) -> Self {
        let mut nodes = Vec::new();
        let mut top = 0.0;
        for item in &legend.items {
            let bottom = top - item.height();
            let middle = bottom + SWATCH / 2.0;
            match item {
                Item::Heading(text) => nodes.push(legend.text(text, 0.0, middle)),
                Item::Entry(color, text) => {
                    nodes.extend([
                        legend.bar(&[*color], bottom, SWATCH),
                        legend.text(text, ROW, middle),
                    ]);
                }
                Item::Scale(colors, ticks) => {
                    let length = item.height() - SWATCH;
                    let step = length / (ticks.len().max(2) - 1) as f32;
                    nodes.push(legend.bar(colors, middle, length));
                    let ticks = ticks.iter().zip(0_u16..);
                    nodes.extend(
                        ticks.map(|(text, nth)| {
                            legend.text(text, ROW, middle + step * f32::from(nth))
                        }),
                    );
                }
            }
            top = bottom - GAP;
        }
        let place = legend.anchor.place().as_vec2();
        let height = -top - GAP;
        let corner = MARGIN * (1.0 - 2.0 * place) + Vec2::Y * height * (1.0 - place.y);
        Node::on_screen(legend.anchor)
            .name("legend")
            .translate(corner.round().extend(0.0))
            .children(nodes)
    }
}

impl From<Legend> for Child {
    fn from(legend: Legend) -> Self {
        Node::from(legend).into()
    }
}
