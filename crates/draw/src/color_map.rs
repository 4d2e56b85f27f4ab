//! Colour maps: from a named scalar to colours.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use pleach_math::Color;

use crate::hash_floats;

/// The colours that a [`ColorMap`] blends through.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Palette {
    /// From violet through teal to yellow, evenly brighter all the way.
    #[default]
    Viridis,
    /// From black through red to pale yellow.
    Inferno,
    /// From blue through magenta to yellow.
    Plasma,
    /// From blue to yellow, and much the same to the colour-blind.
    Cividis,
    /// A smooth rainbow, which tells the most values apart.
    Turbo,
    /// From blue through white to red, for values either side of a middle.
    BlueRed,
    /// From black to white.
    Grey,
    /// From 2 to [`MAX_COLORS`](Self::MAX_COLORS) of your own, evenly spaced. Their alpha is not used.
    Custom(Arc<[Color]>),
}

/// The steps that a named palette is sampled in. It is even, so that there is a colour in the middle.
const STEPS: u8 = 48;

/// Those of [`Palette::NAMED`], in its order.
static NAMED_COLORS: LazyLock<[Vec<Color>; 7]> = LazyLock::new(|| {
    let sample = |gradient: colorous::Gradient| {
        let shares = (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        let samples = shares.map(move |share| gradient.eval_continuous(share));
        samples.map(|colorous::Color { r, g, b }| Color::srgb8(r, g, b))
    };
    [
        sample(colorous::VIRIDIS).collect(),
        sample(colorous::INFERNO).collect(),
        sample(colorous::PLASMA).collect(),
        sample(colorous::CIVIDIS).collect(),
        sample(colorous::TURBO).collect(),
        sample(colorous::RED_BLUE).rev().collect(),
        sample(colorous::GREYS).rev().collect(),
    ]
});

impl Palette {
    /// The most colours that a palette may have.
    pub const MAX_COLORS: usize = 64;

    /// The built-in palettes, with the words for them in files and on command lines.
    pub const NAMED: [(Self, &str); 7] = [
        (Self::Viridis, "viridis"),
        (Self::Inferno, "inferno"),
        (Self::Plasma, "plasma"),
        (Self::Cividis, "cividis"),
        (Self::Turbo, "turbo"),
        (Self::BlueRed, "blue-red"),
        (Self::Grey, "grey"),
    ];

    /// The built-in palette with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find_map(|(palette, own)| (own == name).then_some(palette))
    }

    /// Its name, unless it is a custom one.
    pub fn name(&self) -> Option<&'static str> {
        self.position().map(|position| Self::NAMED[position].1)
    }

    /// Evenly spaced, from the lowest value's to the highest's.
    pub fn colors(&self) -> &[Color] {
        match self {
            Self::Custom(colors) => colors,
            _ => self.position().map_or(&[], |position| &NAMED_COLORS[position]),
        }
    }

    fn position(&self) -> Option<usize> {
        Self::NAMED.iter().position(|(named, _)| named == self)
    }
}

impl FromIterator<Color> for Palette {
    fn from_iter<I: IntoIterator<Item = Color>>(colors: I) -> Self {
        Self::Custom(colors.into_iter().collect())
    }
}

/// Colours each vertex, point or instance by its value of a scalar. What has no such scalar is left
/// as it is.
///
/// ```
/// use pleach_draw::{ColorMap, Palette};
/// use pleach_math::Color;
///
/// let heat = ColorMap::new("temperature", 20.0..=80.0).palette(Palette::Grey);
/// assert_eq!([heat.color(-5.0), heat.color(80.0)], [Color::BLACK, Color::WHITE]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct ColorMap {
    /// The scalar's name.
    pub scalar: Arc<str>,
    /// The values of the first and the last colour. Those beyond take the nearer.
    pub range: RangeInclusive<f32>,
    /// The colours.
    pub palette: Palette,
    /// The colour where the scalar is NaN.
    pub missing: Color,
}

impl ColorMap {
    /// Shows this range of a scalar in viridis, and NaN in grey.
    pub fn new(scalar: impl Into<Arc<str>>, range: RangeInclusive<f32>) -> Self {
        Self { scalar: scalar.into(), range, palette: Palette::default(), missing: Color::GREY }
    }

    /// Sets the range.
    pub fn range(self, range: RangeInclusive<f32>) -> Self {
        Self { range, ..self }
    }

    /// Sets the colours.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// Sets the colour where the scalar is NaN.
    pub fn missing(self, missing: Color) -> Self {
        Self { missing, ..self }
    }

    /// How many of the palette's steps there are to a unit of the scalar.
    pub fn steps_per_unit(&self) -> f32 {
        let steps = self.palette.colors().len().saturating_sub(1) as f64;
        let width = f64::from(*self.range.end()) - f64::from(*self.range.start());
        // A range of one value is a threshold.
        (steps / width).min(f32::MAX.into()) as f32
    }

    /// The colour of a value.
    pub fn color(&self, value: f32) -> Color {
        self.lookup()(value)
    }

    /// A function that gives the [colours](Self::color) of many values more quickly.
    pub fn lookup(&self) -> impl Fn(f32) -> Color {
        let colors = self.palette.colors();
        let last = colors.len().saturating_sub(1);
        let steps_per_unit = self.steps_per_unit();
        move |value| {
            let step = ((value - self.range.start()) * steps_per_unit).clamp(0.0, last as f32);
            let below = step as usize;
            let color = match colors.get(below) {
                Some(color) if !step.is_nan() => {
                    color.lerp(colors[last.min(below + 1)], step - below as f32)
                }
                _ => self.missing,
            };
            color.with_alpha(1.0)
        }
    }
}

impl From<&ColorMap> for ColorMap {
    fn from(map: &ColorMap) -> Self {
        map.clone()
    }
}

impl Hash for ColorMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.scalar.hash(state);
        hash_floats(&[*self.range.start(), *self.range.end()], state);
        hash_floats(bytemuck::cast_slice(self.palette.colors()), state);
    }
}
