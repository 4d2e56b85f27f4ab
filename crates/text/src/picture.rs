//! A label's picture: tiles of the atlas or, if it is large, an image of its own.

use pleach_graph::Image;
use pleach_math::UVec2;
use pleach_math::glam::IVec2;

use crate::atlas::{self, Placement};
use crate::brush::Brush;
use crate::layout::Layout;

/// Rectangles that cover a layout, and the top left corner of each in an image.
pub(crate) struct Picture {
    pub rectangles: Vec<[IVec2; 2]>,
    pub image: Image,
    pub corners: Vec<UVec2>,
}

impl Picture {
    pub(crate) fn new(layout: &Layout, brush: &Brush) -> Self {
        Self::in_atlas(layout, brush).unwrap_or_else(|| Self::alone(layout, brush))
    }

    fn in_atlas(layout: &Layout, brush: &Brush) -> Option<Self> {
        let rectangles = Some(layout.cut()).filter(|cut| !cut.is_empty())?;
        // Filtering reads one texel beyond each side.
        let tile = |&[min, max]: &[IVec2; 2]| layout.tile([min - 1, max + 1], brush.reach());
        let tiles = Vec::from_iter(rectangles.iter().map(tile));
        let Placement { image, corners } = atlas::place(&tiles, brush)?;
        Some(Self { rectangles, image, corners: corners.iter().map(|corner| corner + 1).collect() })
    }

    fn alone(layout: &Layout, brush: &Brush) -> Self {
        let whole = [IVec2::ZERO, layout.size];
        let image = Image::new(brush.paint(&layout.tile(whole, brush.reach())));
        Self { rectangles: vec![whole], image, corners: vec![UVec2::ZERO] }
    }
}

#[cfg(test)]
mod tests {
    use pleach_math::Color;

    use super::*;
    use crate::Backing;
    use crate::glyph::Type;

    /// The texels of a picture's rectangles, put together.
    fn assembled(picture: &Picture, size: IVec2) -> Vec<Option<[u8; 4]>> {
        let (pixels, _) = picture.image.pixels();
        let mut texels = vec![None; size.element_product() as usize];
        for (&[min, max], corner) in picture.rectangles.iter().zip(&picture.corners) {
            for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
                let from = corner + (at - min).as_uvec2();
                let texel =
                    pixels.rgba().as_chunks().0[(from.y * pixels.size().x + from.x) as usize];
                assert_eq!(texels[(at.y * size.x + at.x) as usize].replace(texel), None);
            }
        }
        texels
    }

    #[test]
    fn tiles_add_up_to_the_whole_picture() {
        let long = "A line that is too long to have a tile for each pair";
        for backing in [Backing::None, Backing::Halo(Color::BLUE), Backing::Panel(Color::RED)] {
            for text in ["AVATAR fjord, ill. Type", "gjy\nÅÉÎ e\u{301}\n\n.", " ", long] {
                let of = Type { em: 28.0, is_dark: text.len() % 2 == 0 };
                let brush = Brush { of, ink: Color::WHITE, backing, halo: 2.8 };
                let layout = Layout::new(text, of, 4.0, 0.5);
                let tiled = Picture::in_atlas(&layout, &brush).unwrap();
                let whole = Picture::alone(&layout, &brush);
                assert!(tiled.rectangles.len() < 32);
                assert!(assembled(&tiled, layout.size) == assembled(&whole, layout.size), "{text}");
            }
        }
    }
}
