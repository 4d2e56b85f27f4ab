//! How much of each texel some text covers.

use pleach_math::UVec2;
use pleach_math::glam::IVec2;

/// How much of each texel is covered, from 0 to 1, top row first.
pub(crate) struct Coverage {
    size: UVec2,
    values: Vec<f32>,
}

impl Coverage {
    pub(crate) fn new(size: UVec2) -> Self {
        Self { size, values: vec![0.0; size.element_product() as usize] }
    }

    pub(crate) fn at(&self, at: UVec2) -> f32 {
        self.values[(at.y * self.size.x + at.x) as usize]
    }

    pub(crate) fn raise(&mut self, at: IVec2, value: f32) {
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
