//! The values that one parameter of a curve or surface can have.

use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub min: f64,
    pub max: f64,
    /// Whether its ends are the same place, so that it wraps around.
    pub is_closed: bool,
}

impl Span {
    pub(crate) const TURN: Self = Self { min: 0.0, max: TAU, is_closed: true };
    pub(crate) const ENDLESS: Self = Self::open(f64::NEG_INFINITY, f64::INFINITY);

    pub(crate) const fn open(min: f64, max: f64) -> Self {
        Self { min, max, is_closed: false }
    }

    pub(crate) fn length(self) -> f64 {
        self.max - self.min
    }

    pub(crate) fn at(self, fraction: f64) -> f64 {
        self.min + fraction * self.length()
    }

    /// The value in the span that stands for `t`.
    pub(crate) fn confine(self, t: f64) -> f64 {
        match self.is_closed && !(self.min..=self.max).contains(&t) {
            true => self.min + (t - self.min).rem_euclid(self.length()),
            false => t.max(self.min).min(self.max),
        }
    }

    /// The shortest step from one value to another.
    pub(crate) fn step(self, from: f64, to: f64) -> f64 {
        match self.is_closed {
            true => to - from - ((to - from) / self.length()).round() * self.length(),
            false => to - from,
        }
    }
}
