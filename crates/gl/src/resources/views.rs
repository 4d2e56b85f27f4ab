//! What is kept for each of the views that a renderer draws in turn.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use pleach_draw::DrawList;

use super::{Buffers, Canvas, CanvasFormat, Shadows};
use crate::GlError;
use crate::device::Device;

/// How many draw lists stay uploaded. With more views in a frame than this, some upload each time.
const VIEWS: usize = 16;

/// After so many draws of other lists, a view is taken to be closed and gives up its memory.
const PATIENCE: u64 = 256;

/// The buffers and shadow maps of one draw list.
pub(crate) struct View {
    pub buffers: Buffers,
    pub shadows: Shadows,
    tenant: Option<Tenant>,
}

#[derive(Clone, Copy)]
struct Tenant {
    /// A view refills one list in place, so the address tells which view a new revision is from.
    /// A wrong guess costs only an upload.
    address: usize,
    /// The list's revision, and its length in case a list made by hand has kept the revision.
    revision: (u64, usize),
    format: CanvasFormat,
    last_draw: u64,
}

/// A fixed set of views, and the canvases that they share.
pub(crate) struct Views {
    views: Vec<View>,
    canvases: HashMap<CanvasFormat, Canvas>,
    draws: u64,
}

impl Views {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        let view = |_| {
            Ok(View { buffers: Buffers::new(device)?, shadows: Shadows::default(), tenant: None })
        };
        let views = (0..VIEWS).map(view).collect::<Result<_, GlError>>()?;
        Ok(Self { views, canvases: HashMap::default(), draws: 0 })
    }

    /// The view and canvas for `list`, and whether the view holds that revision already.
    pub(crate) fn claim(
        &mut self,
        device: &Arc<Device>,
        list: &DrawList,
        format: CanvasFormat,
    ) -> Result<(&mut View, &Canvas, bool), GlError> {
        self.draws += 1;
        let (address, revision) =
            (std::ptr::from_ref(list).addr(), (list.revision, list.instances.len()));
        let preference = |&index: &usize| {
            self.views[index].tenant.map_or((true, true, 0), |tenant| {
                (tenant.revision != revision, tenant.address != address, tenant.last_draw)
            })
        };
        let index = (0..VIEWS).min_by_key(preference).unwrap_or_default();
        let previous = self.views[index].tenant.take();
        self.release_unused(device, format);
        let canvas = match self.canvases.entry(format) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Canvas::new(device, format)?),
        };
        self.views[index].tenant =
            Some(Tenant { address, revision, format, last_draw: self.draws });
        let is_current = previous.is_some_and(|tenant| tenant.revision == revision);
        Ok((&mut self.views[index], canvas, is_current))
    }

    fn release_unused(&mut self, device: &Device, wanted: CanvasFormat) {
        for view in &mut self.views {
            if view.tenant.take_if(|tenant| self.draws - tenant.last_draw > PATIENCE).is_some() {
                view.buffers.empty(device);
                view.shadows.empty(device);
            }
        }
        let tenants = || self.views.iter().filter_map(|view| view.tenant);
        self.canvases
            .retain(|&kept, _| kept == wanted || tenants().any(|user| user.format == kept));
    }
}

impl View {
    /// Notes that the view does not hold its list after all.
    pub(crate) fn spoil(&mut self) {
        self.tenant.iter_mut().for_each(|tenant| tenant.revision.1 = usize::MAX);
    }
}
