//! Setting text, and working out how much of each texel it covers.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScaleFont, ScaleFont};
use pleach_math::glam::IVec2;
use pleach_math::{UVec2, Vec2};

use crate::DENSITY;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
});

/// Lines of glyphs, measured in texels.
pub(crate) struct Layout {
    /// The size of the picture, which is a whole number of logical pixels.
    pub size: Vec2,
    font: PxScaleFont<&'static FontRef<'static>>,
    lines: Vec<Line>,
    margin: f32,
    /// The face is too light for small text, so each glyph is smeared this far to the right.
    weight: f32,
}

#[derive(Default)]
struct Line {
    glyphs: Vec<(GlyphId, f32)>,
    width: f32,
}

/// Rounds up to a whole logical pixel.
fn whole(texels: f32) -> f32 {
    (texels / DENSITY).ceil() * DENSITY
}

impl Layout {
    pub(crate) fn new(text: &str, em: f32, boldness: f32, margin: f32) -> Self {
        let font = FONT.as_scaled(em * FONT.height_unscaled() / FONT.units_per_em().unwrap_or(1e3));
        let margin = whole(margin);
        let weight = em * boldness;
        let set = |text: &str| {
            let mut line = Line::default();
            for glyph in text.chars().map(|c| font.glyph_id(if c == '\t' { ' ' } else { c })) {
                line.width += line.glyphs.last().map_or(0.0, |&(last, _)| font.kern(last, glyph));
                line.glyphs.push((glyph, line.width));
                line.width += font.h_advance(glyph) + weight;
            }
            line
        };
        let lines: Vec<_> = text.lines().map(set).collect();
        let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let size =
            Vec2::new(whole(width), whole(font.height()) * lines.len() as f32) + 2.0 * margin;
        Self { size, font, lines, margin, weight }
    }

    /// Draws the lines, aligned from the left at 0 to the right at 1.
    pub(crate) fn draw(&self, align: f32) -> Coverage {
        let mut ink = Coverage::new(self.size.as_uvec2());
        let mut baseline = self.margin + whole(self.font.ascent());
        for line in &self.lines {
            let indent = self.margin + align * (self.size.x - 2.0 * self.margin - line.width);
            for (&(glyph, x), shift) in
                line.glyphs.iter().flat_map(|g| [0.0, 0.5, 1.0].map(|shift| (g, shift)))
            {
                let pen = ((indent + x).round() + shift * self.weight, baseline);
                let placed = glyph.with_scale_and_position(self.font.scale, pen);
                let Some(outline) = self.font.outline_glyph(placed) else { continue };
                let corner = outline.px_bounds().min;
                let corner = Vec2::new(corner.x, corner.y).as_ivec2();
                outline.draw(|x, y, value| ink.raise(corner + UVec2::new(x, y).as_ivec2(), value));
            }
            baseline += whole(self.font.height());
        }
        ink
    }
}

/// How much of each texel is covered, from 0 to 1, top row first.
pub(crate) struct Coverage {
    pub size: UVec2,
    pub values: Vec<f32>,
}

impl Coverage {
    fn new(size: UVec2) -> Self {
        Self { size, values: vec![0.0; size.element_product() as usize] }
    }

    fn raise(&mut self, at: IVec2, value: f32) {
        let at = at.as_uvec2();
        if at.cmplt(self.size).all() {
            let own = &mut self.values[(at.y * self.size.x + at.x) as usize];
            *own = own.max(value.min(1.0));
        }
    }

    /// What is within `radius` of the covered part, with a soft edge.
    pub(crate) fn spread(&self, radius: f32) -> Self {
        let mut halo = Self::new(self.size);
        let reach = radius.ceil() as i32;
        for (&value, at) in self.values.iter().zip(0..).filter(|&(&value, _)| value > 0.1) {
            let center = UVec2::new(at % self.size.x, at / self.size.x).as_ivec2();
            for step in
                (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)))
            {
                halo.raise(center + step, radius + value - step.as_vec2().length());
            }
        }
        halo
    }
}
