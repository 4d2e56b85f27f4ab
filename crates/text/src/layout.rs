//! Setting text in lines, and cutting it into tiles that other labels have too.
//!
//! Halos and kerned letters overlap their neighbours, so a quad for each glyph would have to be
//! blended in order. A tile runs from the middle of one glyph to the middle of the next instead, and
//! holds all that shows there.

use ab_glyph::ScaleFont;
use pleach_math::Vec2;
use pleach_math::glam::IVec2;

use crate::glyph::{Glyph, Type};
use crate::{DENSITY, fonts};

/// A label with more would not be a small mesh, and would need a draw of its own.
const MOST_TILES: usize = 31;

/// Lines of glyphs, measured in texels from the top left.
pub(crate) struct Layout {
    /// The size of the picture, which is a whole number of logical pixels.
    pub size: IVec2,
    lines: Vec<Line>,
}

struct Line {
    top: i32,
    /// Those that have ink.
    glyphs: Vec<Placed>,
}

struct Placed {
    character: char,
    pen: IVec2,
    bounds: [IVec2; 2],
}

/// All that decides the picture in a rectangle of a layout.
#[derive(Hash)]
pub(crate) struct Tile {
    pub size: IVec2,
    /// The characters that reach it, each with its pen from the tile's corner.
    pub glyphs: Vec<(char, IVec2)>,
}

/// Rounds up to a whole logical pixel.
fn whole(texels: f32) -> f32 {
    (texels / DENSITY).ceil() * DENSITY
}

impl Layout {
    /// Lines are aligned from the left at 0 to the right at 1.
    pub(crate) fn new(text: &str, of: Type, margin: f32, align: f32) -> Self {
        let font = of.scaled(fonts::built_in().clone());
        let margin = whole(margin);
        let height = whole(font.height());
        let set = Vec::from_iter(text.lines().map(|line| set(line, of)));
        let width = whole(set.iter().map(|(_, width)| *width).fold(0.0, f32::max));
        let size = Vec2::new(width, height * set.len() as f32) + 2.0 * margin;
        let place = |(index, (mut glyphs, own_width)): (usize, (Vec<Placed>, f32))| {
            let top = margin + height * index as f32;
            let indent = (margin + align * (width - own_width)).round();
            let origin = Vec2::new(indent, top + whole(font.ascent())).as_ivec2();
            for glyph in &mut glyphs {
                glyph.pen += origin;
                glyph.bounds = glyph.bounds.map(|corner| corner + origin);
            }
            Line { top: if index == 0 { 0 } else { top as i32 }, glyphs }
        };
        Self { size: size.as_ivec2(), lines: set.into_iter().enumerate().map(place).collect() }
    }

    /// Rectangles on whole logical pixels that cover the picture, as their corners. There are none
    /// if it has too many lines, or no line.
    pub(crate) fn cut(&self) -> Vec<[IVec2; 2]> {
        let Some(most @ 2..) = MOST_TILES.checked_div(self.lines.len()) else { return Vec::new() };
        let bottoms = self.lines.iter().skip(1).map(|line| line.top).chain([self.size.y]);
        let mut rectangles = Vec::new();
        for (line, bottom) in self.lines.iter().zip(bottoms) {
            let middle = |glyph: &Placed| (glyph.bounds[0].x + glyph.bounds[1].x) as f32 / 2.0;
            let step = line.glyphs.len().div_ceil(most - 1).max(1);
            let cuts = line.glyphs.iter().step_by(step).map(|glyph| whole(middle(glyph)) as i32);
            let mut left = 0;
            for right in cuts.chain([self.size.x]).map(|cut| cut.min(self.size.x)) {
                if right > left {
                    rectangles.push([IVec2::new(left, line.top), IVec2::new(right, bottom)]);
                    left = right;
                }
            }
        }
        rectangles
    }

    /// The tile of a rectangle, where a glyph shows as far as `reach` from its ink.
    pub(crate) fn tile(&self, [min, max]: [IVec2; 2], reach: i32) -> Tile {
        let shows = |glyph: &&Placed| {
            glyph.bounds[0].cmplt(max + reach).all() && glyph.bounds[1].cmpgt(min - reach).all()
        };
        let glyphs = self.lines.iter().flat_map(|line| &line.glyphs).filter(shows);
        Tile { size: max - min, glyphs: glyphs.map(|it| (it.character, it.pen - min)).collect() }
    }
}

/// One line's glyphs from the start of its baseline, and its width.
fn set(text: &str, of: Type) -> (Vec<Placed>, f32) {
    let characters = text.chars().map(|character| if character == '\t' { ' ' } else { character });
    let mut glyphs = characters.map(|character| (character, Glyph::new(character, of))).peekable();
    let mut placed = Vec::new();
    let mut width = 0.0;
    while let Some((character, glyph)) = glyphs.next() {
        let pen = IVec2::new(width as i32, 0);
        if let Some(bounds) = glyph.bounds() {
            placed.push(Placed { character, pen, bounds: bounds.map(|corner| corner + pen) });
        }
        // Whole steps make a pair of letters the same wherever it is.
        width += glyph.advance(glyphs.peek().map(|(_, next)| next)).round();
    }
    (placed, width)
}
