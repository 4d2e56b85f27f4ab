//! One character at one size, measured in texels.

use ab_glyph::{Font, FontArc, GlyphId, OutlinedGlyph, PxScaleFont, ScaleFont};
use pleach_math::Vec2;
use pleach_math::glam::IVec2;

use crate::coverage::Coverage;
use crate::fonts;

/// The share of an em by which the built-in face is too light for small text.
const THINNESS: f32 = 0.03;

/// Texels are averaged in linear light, which thins dark strokes by about this share of an em.
const DARK_THINNING: f32 = 0.04;

/// The size and weight of some text.
#[derive(Clone, Copy)]
pub(crate) struct Type {
    pub em: f32,
    pub is_dark: bool,
}

impl Type {
    pub(crate) fn scaled(self, font: FontArc) -> PxScaleFont<FontArc> {
        let height = self.em * font.height_unscaled() / font.units_per_em().unwrap_or(1e3);
        font.into_scaled(height)
    }
}

pub(crate) struct Glyph {
    font: PxScaleFont<FontArc>,
    id: GlyphId,
    is_built_in: bool,
    /// It is made bolder by being smeared this far to the right.
    smear: f32,
}

impl Glyph {
    pub(crate) fn new(character: char, of: Type) -> Self {
        let fallback = fonts::fallback(character);
        let is_built_in = fallback.is_none();
        let font = of.scaled(fallback.unwrap_or_else(|| fonts::built_in().clone()));
        let boldness = THINNESS * f32::from(is_built_in) + DARK_THINNING * f32::from(of.is_dark);
        Self { id: font.glyph_id(character), font, is_built_in, smear: boldness * of.em }
    }

    /// How far the pen moves, if this is the glyph that comes `next`.
    pub(crate) fn advance(&self, next: Option<&Self>) -> f32 {
        let next = next.filter(|next| next.is_built_in && self.is_built_in);
        let kerning = next.map_or(0.0, |next| self.font.kern(self.id, next.id));
        self.font.h_advance(self.id) + self.smear + kerning
    }

    /// The corners of the box around its ink, from the pen. A space has none.
    pub(crate) fn bounds(&self) -> Option<[IVec2; 2]> {
        let bounds = self.outline(0.0)?.px_bounds();
        let min = Vec2::new(bounds.min.x, bounds.min.y);
        let max = Vec2::new(bounds.max.x + self.smear.ceil(), bounds.max.y);
        Some([min.as_ivec2(), max.as_ivec2()])
    }

    pub(crate) fn draw(&self, pen: IVec2, ink: &mut Coverage) {
        for outline in [0.0, 0.5, 1.0].into_iter().filter_map(|it| self.outline(it * self.smear)) {
            let corner = outline.px_bounds().min;
            let corner = pen + Vec2::new(corner.x, corner.y).as_ivec2();
            outline.draw(|x, y, value| ink.raise(corner + IVec2::new(x as i32, y as i32), value));
        }
    }

    fn outline(&self, shift: f32) -> Option<OutlinedGlyph> {
        self.font.outline_glyph(self.id.with_scale_and_position(self.font.scale, (shift, 0.0)))
    }
}
