//! From a view and a camera to a draw list.

mod batcher;
mod cache;
mod census;
mod cull;
mod facing;
mod guides;
mod highlighted;
mod instances;
mod lights;
mod measures;
mod overlays;
mod particles;
mod poses;
mod shadows;
mod sight;
mod state;

use web_time::{Duration, Instant};

pub use guides::Guide;
pub use lights::LightWarning;
pub use state::{FrameStats, Highlight, ViewState};

use crate::store::next_revision;
use crate::{DrawList, PathId, Result, View};

impl View<'_> {
    /// The paths with meshes or particles that the camera sees, in no particular order.
    pub fn cull(self, state: &mut ViewState) -> Result<&[PathId]> {
        state.viewpoint.settings.validate()?;
        let start = Instant::now();
        state.culler.cull(self, &state.viewpoint);
        state.stats.cull = start.elapsed();
        state.stats.visible = state.culler.visible.len();
        Ok(&state.culler.visible)
    }

    /// What a renderer needs to draw the camera's picture. If neither the scene nor `state` has
    /// changed since the last call, it is the same list, at no cost.
    pub fn draw_list(self, state: &mut ViewState) -> Result<&DrawList> {
        state.stats.update = self.stats();
        if state.listed == Some(self.revision())
            && state.listed_settings == state.viewpoint.settings
            && !state.lacks_levels()
        {
            state.stats.cull = Duration::ZERO;
            state.stats.list = Duration::ZERO;
            return Ok(&state.list);
        }
        self.cull(state)?;
        let start = Instant::now();
        let ViewState {
            viewpoint, culler, batcher, lights, shadows, overlays, detail, list, ..
        } = state;
        list.revision = next_revision();
        list.camera = viewpoint.camera;
        list.size = viewpoint.size;
        list.pixel_scale = viewpoint.pixel_scale;
        list.lighting = viewpoint.lighting;
        lights.gather(self, viewpoint, culler, list);
        overlays.fill(self, viewpoint, culler, batcher, &mut list.overlays);
        let sight = sight::Sight::new(viewpoint);
        batcher.fill(self, viewpoint, Some(&sight), &culler.visible, list);
        shadows.fill(self, viewpoint, culler, batcher, list);
        detail.select(list, viewpoint.detail);
        guides::append(viewpoint, &sight, self.root_path(), list);

        state.listed = Some(self.revision());
        state.listed_settings.copy(&state.viewpoint.settings);
        state.stats.list = start.elapsed();
        state.stats.batches = list.batches.len();
        state.stats.instances = list.instances.len();
        Ok(&state.list)
    }
}
