//! What is kept for each of the views that a renderer draws in turn.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use pleach_draw::DrawList;

use super::{ListBuffers, SceneFormat, SceneTarget, ShadowMaps};
use crate::GlError;
use crate::device::Device;

/// How many draw lists stay uploaded. With more views in a frame than this, some upload each time.
const VIEWS: usize = 16;

/// After so many draws of other lists, a view is taken to be closed and gives up its memory.
const MAX_IDLE_DRAWS: u64 = 256;

/// The buffers and shadow maps of one draw list.
pub(crate) struct View {
    pub buffers: ListBuffers,
    pub shadow_maps: ShadowMaps,
    last_use: Option<LastUse>,
}

/// What tells which view a list is from. A wrong guess costs only an upload.
#[derive(Clone, Copy)]
struct LastUse {
    revision: u64,
    /// A view refills one list in place, so a new revision has the same address.
    address: usize,
    format: SceneFormat,
    draw: u64,
}

/// A least-recently-used cache of views, and the scene targets that they share.
pub(crate) struct Views {
    views: Vec<View>,
    targets: HashMap<SceneFormat, SceneTarget>,
    draws: u64,
}

impl Views {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        let view = |_| {
            let buffers = ListBuffers::new(device)?;
            Ok(View { buffers, shadow_maps: ShadowMaps::default(), last_use: None })
        };
        let views = (0..VIEWS).map(view).collect::<Result<_, GlError>>()?;
        Ok(Self { views, targets: HashMap::default(), draws: 0 })
    }

    /// The view and the target to draw `list` with.
    pub(crate) fn claim(
        &mut self,
        device: &Arc<Device>,
        list: &DrawList,
        format: SceneFormat,
    ) -> Result<(&mut View, &mut SceneTarget), GlError> {
        self.draws += 1;
        let revision = list.revision;
        let address = std::ptr::from_ref(list).addr();
        // The same revision is best, then the same address, then an unused view, then the oldest.
        let rank = |&index: &usize| match self.views[index].last_use {
            Some(last) => (last.revision != revision, last.address != address, last.draw),
            None => (true, true, 0),
        };
        let index = (0..VIEWS).min_by_key(rank).unwrap_or_default();
        self.views[index].last_use = Some(LastUse { revision, address, format, draw: self.draws });
        self.release_unused(device);
        let target = match self.targets.entry(format) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(SceneTarget::new(device, format)?),
        };
        Ok((&mut self.views[index], target))
    }

    fn release_unused(&mut self, device: &Device) {
        for view in &mut self.views {
            if view.last_use.take_if(|last| self.draws - last.draw > MAX_IDLE_DRAWS).is_some() {
                view.buffers.empty(device);
                view.shadow_maps.empty(device);
            }
        }
        let uses = || self.views.iter().filter_map(|view| view.last_use);
        self.targets.retain(|&format, _| uses().any(|last| last.format == format));
    }
}
