//! The figures of a frame.

use std::fmt;
use std::time::Duration;

use pleach_gl::{ObjectCounts, RenderStats};
use pleach_graph::FrameStats;

/// What the last picture took. It displays as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ViewerStats {
    /// How many pictures have been drawn.
    pub pictures: u64,
    /// The time in the scene's motion and the update function, less the scene's updates.
    pub app: Duration,
    /// All the scene's updates since the step before, culling and the draw list.
    pub scene: FrameStats,
    /// The time in GL calls. A GPU may go on working after them.
    pub draw: Duration,
    /// Draws, triangles and uploads.
    pub gl: RenderStats,
    /// The GL objects that are held.
    pub objects: ObjectCounts,
}

impl fmt::Display for ViewerStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FrameStats { update, cull, list, visible, batches, .. } = self.scene;
        let times = [
            ("app", self.app),
            ("update", update.time),
            ("cull", cull),
            ("list", list),
            ("draw", self.draw),
        ];
        for (name, time) in times {
            write!(f, "{name} {:.1} ms, ", time.as_secs_f64() * 1e3)?;
        }
        write!(f, "moved {}, visible {visible}, batches {batches}", update.moved)
    }
}
