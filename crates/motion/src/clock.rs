//! The scene's time, kept on its root so that a command knows when it is given.

use pleach_graph::{Attachment, Scene};

use crate::Result;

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

/// Gives a [`Scene`] its time.
pub trait SceneTime {
    /// The time in seconds that the scene was last [advanced](crate::Motion::advance_to) to.
    fn seconds(&self) -> f64;
}

impl SceneTime for Scene {
    fn seconds(&self) -> f64 {
        Clock::of(self).seconds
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
