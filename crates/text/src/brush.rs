//! Painting a tile: its glyphs, and what is behind them.

use std::hash::{Hash, Hasher};

use pleach_graph::Pixels;
use pleach_math::{Color, UVec2};

use crate::Backing;
use crate::coverage::Coverage;
use crate::glyph::{Glyph, Type};
use crate::layout::Tile;

pub(crate) struct Brush {
    pub of: Type,
    pub ink: Color,
    pub backing: Backing,
    /// The width of a halo, in texels.
    pub halo: f32,
}

impl Brush {
    /// How far from its ink a glyph shows.
    pub(crate) fn reach(&self) -> i32 {
        if let Backing::Halo(_) = self.backing { self.halo.ceil() as i32 } else { 0 }
    }

    pub(crate) fn paint(&self, tile: &Tile) -> Pixels {
        let reach = self.reach();
        let mut ink = Coverage::new((tile.size + 2 * reach).as_uvec2());
        for &(character, pen) in &tile.glyphs {
            Glyph::new(character, self.of).draw(pen + reach, &mut ink);
        }
        let halo = (reach > 0).then(|| ink.spread(self.halo));
        let behind = self.behind();
        let size = tile.size.as_uvec2();
        let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        let rgba = texels.map(|texel| texel + reach as u32).flat_map(|at| {
            let cover = halo.as_ref().map_or(1.0, |halo| halo.at(at));
            over(self.ink.with_alpha(self.ink.a * ink.at(at)), behind.with_alpha(behind.a * cover))
        });
        Pixels::new(size.x, size.y, Vec::from_iter(rgba)).expect("a tile is never empty")
    }

    fn behind(&self) -> Color {
        match self.backing {
            Backing::None => self.ink.with_alpha(0.0),
            Backing::Halo(color) | Backing::Panel(color) => color,
        }
    }
}

impl Hash for Brush {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.ink, self.behind()].map(Color::to_srgb8).hash(state);
        (self.of.em.to_bits(), self.of.is_dark, self.reach()).hash(state);
    }
}

/// One colour laid over another. Where neither shows, the lower keeps its hue, so that filtering
/// leaves no fringe.
fn over(top: Color, under: Color) -> [u8; 4] {
    let alpha = top.a + under.a * (1.0 - top.a);
    under.lerp(top, top.a / alpha.max(f32::MIN_POSITIVE)).with_alpha(alpha).to_srgb8()
}
