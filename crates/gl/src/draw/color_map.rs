//! What a batch's colour map makes of each of its layers.

use pleach_draw::Palette;
use pleach_math::Vec4;

use super::layer::{Draw, Layer};

impl Draw<'_> {
    /// The position among its mesh's scalars of the one that gives it its colour.
    #[inline]
    pub(super) fn scalar_index(&self) -> Option<usize> {
        let index = self.batch.scalar_index()?;
        (matches!(self.layer, Layer::Whole | Layer::Edges) && self.ink().is_none()).then_some(index)
    }

    /// `pl_color_map` in `color_map.glsl`.
    pub(super) fn color_map_uniforms(&self) -> [Vec4; 2 + Palette::MAX_COLORS] {
        let mut uniforms = [Vec4::ZERO; _];
        if let Some(map) = &self.batch.color_map {
            let colors = map.palette.colors();
            let last = colors.len().clamp(2, Palette::MAX_COLORS) - 1;
            uniforms[0] = Vec4::new(*map.range.start(), map.steps_per_unit(), last as f32, 0.0);
            uniforms[1] = map.missing.into();
            uniforms[2..].iter_mut().zip(colors).for_each(|(own, &color)| *own = color.into());
        }
        uniforms
    }
}
