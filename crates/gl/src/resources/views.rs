//! What is kept for each of the views that a renderer draws in turn.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use bytemuck::cast_slice;
use foldhash::HashMap;
use glow::HasContext;
use pleach_graph::{DrawList, Instance};

use super::{Canvas, CanvasFormat, Owned};
use crate::GlError;
use crate::device::Device;

/// How many draw lists stay uploaded. With more views in a frame than this, some upload each time.
const VIEWS: usize = 16;

/// After so many draws of other lists, a view is taken to be closed and gives up its memory.
const PATIENCE: u64 = 256;

/// The buffers of one draw list.
pub(crate) struct View {
    pub instances: Owned<glow::Buffer>,
    pub frame: Owned<glow::Buffer>,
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
            Ok(View { instances: Owned::new(device)?, frame: Owned::new(device)?, tenant: None })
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
    ) -> Result<(&View, &Canvas, bool), GlError> {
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
        Ok((&self.views[index], canvas, is_current))
    }

    fn release_unused(&mut self, device: &Device, wanted: CanvasFormat) {
        for view in &mut self.views {
            if view.tenant.take_if(|tenant| self.draws - tenant.last_draw > PATIENCE).is_some() {
                view.upload(device, [&[], &[]], &[]);
            }
        }
        let tenants = || self.views.iter().filter_map(|view| view.tenant);
        self.canvases
            .retain(|&kept, _| kept == wanted || tenants().any(|user| user.format == kept));
    }
}

impl View {
    /// Replaces the buffers' contents, and says how many bytes that took.
    pub(crate) fn upload(
        &self,
        device: &Device,
        instances: [&[Instance]; 2],
        frame: &[u8],
    ) -> usize {
        let [first, second] = instances.map(cast_slice::<_, u8>);
        let (target, bytes) = (glow::ARRAY_BUFFER, first.len() + second.len());
        // SAFETY: GL reads each slice within its length.
        unsafe {
            device.bind_buffer(target, Some(self.frame.name()));
            device.buffer_data_u8_slice(target, frame, glow::STREAM_DRAW);
            // Asking for new storage spares a wait for the GPU to finish with the old.
            device.bind_buffer(target, Some(self.instances.name()));
            device.buffer_data_size(target, bytes as i32, glow::STREAM_DRAW);
            device.buffer_sub_data_u8_slice(target, 0, first);
            device.buffer_sub_data_u8_slice(target, first.len() as i32, second);
        }
        bytes + frame.len()
    }
}
