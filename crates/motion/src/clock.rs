//! The scene's time, kept on its root so that a command knows when it is given.

use pleach_graph::{Attachment, Scene};

use crate::Result;

/// The length of a fixed step, in seconds.
pub const STEP_SECONDS: f64 = 1.0 / 60.0;

/// The time of a step. Dividing gives the very number that a caller's `frame / 60.0` does.
pub(crate) fn time_of_step(step: u64) -> f64 {
    step as f64 / STEP_SECONDS.recip()
}

/// How many steps have been taken by a time, counting the one at zero and forgiving rounding.
pub(crate) fn steps_by(seconds: f64) -> u64 {
    (seconds / STEP_SECONDS + 1.000_001) as u64
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Clock {
    pub(crate) seconds: f64,
    /// Whether a fixed step is running. What it commands is taken back before a replay.
    pub(crate) stepping: bool,
}

impl Attachment for Clock {}

impl Clock {
    pub(crate) fn of(scene: &Scene) -> Self {
        let root = scene.node(scene.root()).ok();
        root.and_then(|root| root.attachment().copied()).unwrap_or_default()
    }

    pub(crate) fn set(self, scene: &mut Scene) -> Result<()> {
        let mut root = scene.edit(scene.root())?;
        match root.attachment_mut() {
            Some(clock) => *clock = self,
            None => _ = root.attach(self),
        }
        Ok(())
    }
}

/// A steady change from one value to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fade {
    pub(crate) start: f64,
    pub(crate) seconds: f64,
}

impl Fade {
    /// How much of it is done, from 0 to 1. A fade that takes no time is done at all times.
    pub(crate) fn progress(self, now: f64) -> f64 {
        if self.seconds == 0.0 || now >= self.start + self.seconds {
            1.0
        } else {
            ((now - self.start) / self.seconds).max(0.0)
        }
    }
}
