//! Where an emitter has lately been.

use std::collections::VecDeque;

use pleach_math::Transform;

use super::Emitter;
use crate::STEP_SECONDS;
use crate::clock::time_of_step;

/// An emitter's world transform at each of the last few fixed steps.
#[derive(Default)]
pub(super) struct Trail {
    places: VecDeque<Transform>,
    /// The step of the first place.
    first: u64,
}

impl Trail {
    /// How many steps cover the births of all that are alive, with one to spare at each end.
    pub(super) fn steps_for(emitter: &Emitter) -> u64 {
        ((emitter.lifetime / STEP_SECONDS).ceil() + 3.0) as u64
    }

    pub(super) fn clear(&mut self) {
        self.places.clear();
    }

    pub(super) fn record(&mut self, step: u64, place: Transform, keep: u64) {
        if step != self.first + self.places.len() as u64 {
            self.places.clear();
            self.first = step;
        }
        while self.places.len() as u64 >= keep.max(1) {
            self.places.pop_front();
            self.first += 1;
        }
        self.places.push_back(place);
    }

    /// The times of the first and the last place.
    pub(super) fn times(&self) -> Option<(f64, f64)> {
        let last = self.first + self.places.len().checked_sub(1)? as u64;
        Some((time_of_step(self.first), time_of_step(last)))
    }

    /// Where the emitter was at a time. After the last step, it was on its way to where it is now.
    pub(super) fn at(&self, seconds: f64, now: f64, here: &Transform) -> Transform {
        let index = ((seconds / STEP_SECONDS) as u64).saturating_sub(self.first) as usize;
        let index = index.min(self.places.len() - 1);
        let start = time_of_step(self.first + index as u64);
        let (to, end) = match self.places.get(index + 1) {
            Some(next) => (next, start + STEP_SECONDS),
            None => (here, now),
        };
        let share =
            if end > start { ((seconds - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 };
        let from = &self.places[index];
        Transform {
            linear: from.linear + (to.linear - from.linear) * share as f32,
            translation: from.translation + (to.translation - from.translation) * share,
        }
    }
}
