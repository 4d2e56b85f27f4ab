//! Cutting a draw into GL's calls between flushes, and the uniforms that go by each one's first instance.

use std::ops::Range;

use glow::HasContext;
use pleach_draw::Batch;

use super::backlog::Backlog;
use super::{BatchRenderer, DRAW_WORK};
use crate::device::Device;

/// The instances of a draw that are still to come.
pub(super) struct Calls {
    rest: Range<usize>,
    triangles: usize,
    /// That of the call before.
    last_work: usize,
}

impl Calls {
    /// Each instance has this many triangles.
    pub(super) fn new(instances: Range<usize>, triangles: usize) -> Self {
        Self { rest: instances, triangles, last_work: 0 }
    }

    /// The instances of the next call.
    #[inline]
    pub(super) fn next(&mut self, device: &Device, backlog: &mut Backlog) -> Option<Range<usize>> {
        backlog.add(device, self.last_work);
        // On a GPU the first call is the whole.
        let room = backlog.room(device).div_ceil(self.triangles.max(1));
        let call = self.rest.start..self.rest.start + room.min(self.rest.len());
        self.rest.start = call.end;
        self.last_work = DRAW_WORK + call.len() * self.triangles;
        (!call.is_empty()).then_some(call)
    }
}

/// Those of the program in use.
pub(super) struct InstanceUniforms {
    first_instance: Option<glow::UniformLocation>,
    /// With its value for the first instance of the list, were that in the batch.
    pose: Option<(glow::UniformLocation, [i32; 4])>,
}

impl BatchRenderer<'_> {
    pub(super) fn instance_uniforms(&self, batch: &Batch) -> InstanceUniforms {
        let first = batch.poses.start as i32 - batch.instances.start as i32;
        let pose = self
            .deformation_counts
            .map(|[vertices, channels, targets]| [first, vertices, channels, targets]);
        let [first_instance, location] = [&self.first_instance, &self.pose].map(Clone::clone);
        InstanceUniforms { first_instance, pose: location.zip(pose) }
    }
}

impl InstanceUniforms {
    #[inline]
    pub(super) fn set(&self, device: &Device, instance: usize) {
        let instance = instance as i32;
        // SAFETY: see `Device`.
        unsafe {
            if let Some((location, [first, vertices, channels, targets])) = &self.pose {
                device.uniform_4_i32(
                    Some(location),
                    first + instance,
                    *vertices,
                    *channels,
                    *targets,
                );
            }
            if let Some(location) = &self.first_instance {
                device.uniform_1_i32(Some(location), instance);
            }
        }
    }
}
