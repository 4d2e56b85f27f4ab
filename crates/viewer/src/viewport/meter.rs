//! Gathers the figures of a step, until its picture is drawn.

use std::time::Duration;

use pleach_gl::{ObjectCounts, RenderStats};
use pleach_graph::{FrameStats, NodeId, Scene, UpdateStats};

use crate::ViewerStats;

#[derive(Default)]
pub(crate) struct Meter {
    pub(super) app: Duration,
    /// What it took to make the draw list that is to be drawn next.
    scene: FrameStats,
    /// The scene's root and its totals, as the last step left them.
    totals: Option<(NodeId, UpdateStats)>,
}

impl Meter {
    /// `listing` is the work of the step's draw list, if it made a new one. That knows of only the
    /// last update, and anything in the step may have called for others.
    pub(super) fn end_step(&mut self, scene: &Scene, listing: Option<FrameStats>) {
        let totals = scene.update_totals();
        let earlier = self.totals.replace((scene.root(), totals));
        if let Some(listing) = listing {
            self.scene = listing;
            self.scene.update = match earlier {
                Some((root, earlier)) if root == scene.root() => totals.since(earlier),
                _ => totals,
            };
        }
    }

    pub(crate) fn end_picture(
        &self,
        stats: &mut ViewerStats,
        draw: Duration,
        gl: RenderStats,
        objects: ObjectCounts,
    ) {
        let pictures = stats.pictures + 1;
        *stats = ViewerStats { pictures, app: self.app, scene: self.scene, draw, gl, objects };
    }
}
