//! From a view and a camera to a draw list.

mod batcher;
mod cull;
mod facing;
mod guides;
mod highlighted;
mod lights;
mod measures;
mod particles;
mod poses;
mod recipes;
mod shadows;
mod sight;
mod state;

use std::time::Instant;

pub use guides::Guide;
pub(crate) use measures::Measures;
pub use state::{FrameStats, Highlight, ViewState};

use crate::store::next_revision;
use crate::{DrawList, PathId, Result, View};

impl View<'_> {
    /// The paths with meshes or particles that the camera sees, in no particular order.
    pub fn cull(self, state: &mut ViewState) -> Result<&[PathId]> {
        state.settings.validate()?;
        let start = Instant::now();
        state.culler.cull(self, &state.settings);
        state.stats.cull = start.elapsed();
        state.stats.visible = state.culler.visible.len();
        Ok(&state.culler.visible)
    }

    /// What a renderer needs to draw the camera's picture. If neither the scene nor `state` has
    /// changed since the last call, it is the same list, at no cost.
    pub fn draw_list(self, state: &mut ViewState) -> Result<&DrawList> {
        state.stats.update = self.stats();
        if state.listed == Some(self.revision())
            && state.listed_settings == state.settings
            && !state.lacks_levels()
        {
            (state.stats.cull, state.stats.list) = Default::default();
            return Ok(&state.list);
        }
        self.cull(state)?;
        let start = Instant::now();
        let ViewState { settings, culler, batcher, shadows, detail, list, .. } = state;
        list.revision = next_revision();
        (list.camera, list.size) = (settings.camera, settings.size);
        list.pixel_scale = settings.pixel_scale;
        lights::gather(self, settings, culler, list);
        let sight = sight::Sight::new(settings);
        batcher.fill(self, settings, Some(&sight), &culler.visible, list);
        shadows.fill(self, settings, (culler, batcher), list);
        detail.select(list, settings.detail);
        guides::append(settings, &sight, self.root_path(), list);

        state.listed = Some(self.revision());
        state.listed_settings.copy(&state.settings);
        state.stats.list = start.elapsed();
        (state.stats.batches, state.stats.instances) = (list.batches.len(), list.instances.len());
        Ok(&state.list)
    }
}
