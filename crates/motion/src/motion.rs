//! The one call that moves a scene to a time.

use pleach_graph::Scene;

use crate::Result;
use crate::clock::Clock;
use crate::error::finite;
use crate::rig::Rigs;

/// Runs a scene's clips.
#[derive(Default)]
pub struct Motion {
    rigs: Rigs,
    moving: bool,
}

impl Motion {
    /// A motion that has not run yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Poses the scene as it is at a time.
    pub fn advance_to(&mut self, scene: &mut Scene, seconds: f64) -> Result<()> {
        Clock { seconds: finite("time", seconds)?, stepping: false }.set(scene)?;
        self.moving = self.rigs.pose(scene, seconds, |_| true);
        Ok(())
    }

    /// Whether a later time may give another picture.
    pub fn is_moving(&self) -> bool {
        self.moving
    }
}
