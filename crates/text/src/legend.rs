//! Legends: what a picture's colours mean, at its edge.

use pleach_graph::{Child, ColorMap, Fill, Material, Node, ScreenAnchor};
use pleach_math::{Color, Vec2};
use pleach_mesh::MeshBuilder;

use crate::Label;
use crate::ticks::ticks;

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
    /// Colours from the bottom up, and texts with their shares of the way up.
    Scale(Vec<Color>, Vec<(f32, String)>),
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
        let texts = Vec::from_iter(ticks.into_iter().map(Into::into));
        let steps = (texts.len().max(2) - 1) as f32;
        let ticks = texts.into_iter().enumerate().map(|(nth, text)| (nth as f32 / steps, text));
        self.items.push(Item::Scale(colors.into_iter().collect(), ticks.collect()));
        self
    }

    /// Adds a bar of a colour map's palette, with round numbers of its range beside it.
    pub fn color_map(mut self, map: &ColorMap) -> Self {
        let [low, high] = [map.range.start(), map.range.end()].map(|&end| f64::from(end));
        let share = |value: f64| if low < high { (value - low) / (high - low) } else { 0.0 };
        let ticks =
            ticks(low, high, 5).into_iter().map(|(value, text)| (share(value) as f32, text));
        let colors = map.palette.colors().iter().map(|color| color.with_alpha(1.0));
        self.items.push(Item::Scale(colors.collect(), ticks.collect()));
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
                    nodes.push(legend.bar(colors, middle, length));
                    for (share, text) in ticks {
                        nodes.push(legend.text(text, ROW, middle + length * share));
                    }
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
