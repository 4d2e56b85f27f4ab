//! Random choices that repeat in each lap, and a salt that never does.

use fastrand::Rng;
use pleach::prelude::*;

#[derive(Default)]
pub(crate) struct Dice {
    choices: Rng,
    salts: u32,
}

impl Dice {
    pub(crate) fn restart(&mut self, seed: u64) {
        self.choices.seed(seed);
    }

    /// A number that has not been given before, to make something that no cache has seen. It must
    /// not change what is chosen or seen.
    pub(crate) fn salt(&mut self) -> u32 {
        self.salts += 1;
        self.salts
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        self.choices.usize(..end)
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn choose<T, const N: usize>(&mut self, options: [T; N]) -> T {
        options.into_iter().nth(self.below(N)).expect("the index is below the length")
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.choices.f64()
    }

    pub(crate) fn point(&mut self, reach: f64) -> DVec3 {
        [(); 3].map(|()| self.between(-reach, reach)).into()
    }

    pub(crate) fn angle(&mut self) -> Angle {
        deg(self.between(-180.0, 180.0))
    }

    pub(crate) fn color(&mut self) -> Color {
        Color::srgb_hex(self.choices.u32(..1 << 24))
    }
}
