//! A draw list's instances, poses and constants, as GL holds them.

use std::sync::Arc;

use bytemuck::cast_slice;
use glow::HasContext;
use pleach_draw::{DrawList, Instance};

use super::Owned;
use super::tables::Poses;
use crate::GlError;
use crate::device::Device;

pub(crate) struct Buffers {
    pub instances: Owned<glow::Buffer>,
    frame: Owned<glow::Buffer>,
    poses: Poses,
}

impl Buffers {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        let (instances, frame) = (Owned::new(device)?, Owned::new(device)?);
        Ok(Self { instances, frame, poses: Poses::default() })
    }

    /// Takes a list's instances and then `more`, and says how many bytes all this took.
    pub(crate) fn upload(
        &mut self,
        device: &Arc<Device>,
        list: &DrawList,
        more: &[Instance],
        frame: &[u8],
    ) -> Result<usize, GlError> {
        Ok(self.fill(device, [&list.instances, more], frame) + self.poses.upload(device, list)?)
    }

    /// Gives up the memory, and keeps the buffers' names, which vertex arrays remember.
    pub(crate) fn empty(&mut self, device: &Device) {
        self.fill(device, [&[], &[]], &[]);
        self.poses = Poses::default();
    }

    /// Binds the constants and the poses.
    pub(crate) fn bind(&self, device: &Device) {
        // SAFETY: see `Device`.
        unsafe { device.bind_buffer_base(glow::UNIFORM_BUFFER, 0, Some(self.frame.name())) };
        self.poses.bind(device);
    }

    fn fill(&self, device: &Device, instances: [&[Instance]; 2], frame: &[u8]) -> usize {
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
