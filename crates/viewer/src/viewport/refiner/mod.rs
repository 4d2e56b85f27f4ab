//! Settling towards the exact picture once all is still, in slices between which input is answered.

use std::sync::Arc;

use pleach_gl::{GlError, Renderer, Target};
use pleach_graph::DrawList;
use web_time::Instant;

/// The seconds without a change after which all is still. A hand pauses for less.
const PAUSE: f64 = 0.25;
/// The seconds that a slice should take.
const SLICE: f64 = 0.025;
/// With fewer primitives than this, a slice would be mostly overhead.
const SMALLEST_SLICE: f64 = 20_000.0;

/// The lists of one picture: the main view's, and then the insets'.
pub(super) type Lists = Vec<Arc<DrawList>>;

#[derive(Default)]
pub(crate) struct Refiner {
    /// That of the picture on show.
    tolerance: f32,
    still_for: f64,
    /// The finest picture that is whole, if one has been drawn since the last change.
    shown: Lists,
    draft: Option<Draft>,
    slice_size: f64,
}

/// A finer picture that is being drawn off screen.
struct Draft {
    lists: Lists,
    tolerance: f32,
    /// How many of the lists have been drawn.
    done: usize,
}

impl Refiner {
    /// Drops all the finer pictures, as there is a new one with this tolerance.
    pub(super) fn restart(&mut self, tolerance: f32) {
        *self = Self { tolerance, slice_size: self.slice_size, ..Self::default() };
    }

    /// Whether it needs steps, to find out when the next finer picture is due.
    pub(super) fn is_waiting(&self) -> bool {
        self.tolerance > 0.0 && self.draft.is_none()
    }

    /// Lets time pass. If a finer picture is due, gives the tolerance that it must improve on.
    pub(super) fn wait(&mut self, real_seconds: f64) -> Option<f32> {
        self.still_for += real_seconds;
        (self.is_waiting() && self.still_for >= PAUSE).then_some(self.tolerance)
    }

    pub(super) fn start_draft(&mut self, lists: Lists, tolerance: f32) {
        self.draft = Some(Draft { lists, tolerance, done: 0 });
    }

    /// Whether there are slices to draw.
    pub(crate) fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// What to draw in place of the last step's lists, or else nothing.
    pub(crate) fn shown(&self) -> &[Arc<DrawList>] {
        &self.shown
    }

    /// Draws one slice, and says whether there is now a finer picture to show.
    pub(super) fn draw_slice(
        &mut self,
        renderer: &mut Renderer,
        mut targets: impl Iterator<Item = Target>,
    ) -> Result<bool, GlError> {
        let Some(draft) = &mut self.draft else { return Ok(false) };
        let target = targets.nth(draft.done).unwrap_or_default();
        let size = self.slice_size.max(SMALLEST_SLICE);
        let start = Instant::now();
        if renderer.draw_slice(&draft.lists[draft.done], &target, size as usize)?.is_last {
            draft.done += 1;
        } else {
            // Gradually, since one slice may be slow for an upload, or quick for being hidden.
            self.slice_size = size * (SLICE / start.elapsed().as_secs_f64()).clamp(0.5, 1.5);
        }
        let Some(whole) = self.draft.take_if(|draft| draft.done == draft.lists.len()) else {
            return Ok(false);
        };
        self.shown = whole.lists;
        self.tolerance = whole.tolerance;
        Ok(true)
    }
}

#[cfg(test)]
mod tests;
