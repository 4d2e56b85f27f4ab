//! A draw list's instances, poses and frame uniforms, as GL holds them.

use std::sync::Arc;

use bytemuck::cast_slice;
use glow::HasContext;
use pleach_draw::{DrawList, Instance};

use super::data_textures::{DataTexture, PoseTexture, Texel};
use super::{Owned, Unit};
use crate::GlError;
use crate::device::Device;

/// Vertex arrays remember the instance buffer by name, so these last as long as their renderer.
pub(crate) struct ListBuffers {
    instances: Owned<glow::Buffer>,
    frame_uniforms: Owned<glow::Buffer>,
    poses: PoseTexture,
    light_grid: Option<DataTexture>,
    /// What the buffers hold: the list that has this key, and then these bytes.
    key: Option<ListKey>,
    held_extra_instances: Vec<u8>,
    held_frame_uniforms: Vec<u8>,
}

/// A list's fields are public, so it can change and keep its revision. It may then be drawn stale,
/// but must never send GL past the end of a buffer, so every length is in the key too.
#[derive(Clone, Copy, PartialEq)]
struct ListKey {
    revision: u64,
    instances: usize,
    poses: usize,
}

impl ListBuffers {
    pub(crate) fn new(device: &Arc<Device>) -> Result<Self, GlError> {
        Ok(Self {
            instances: Owned::new(device)?,
            frame_uniforms: Owned::new(device)?,
            poses: PoseTexture::default(),
            light_grid: None,
            key: None,
            held_extra_instances: Vec::new(),
            held_frame_uniforms: Vec::new(),
        })
    }

    /// Makes the buffers hold as many instances and poses as `list` has, then `extra_instances`, and
    /// the frame's uniforms. Says how many bytes were uploaded: none, if it held them already.
    pub(crate) fn update(
        &mut self,
        device: &Arc<Device>,
        list: &DrawList,
        extra_instances: &[Instance],
        frame_uniforms: &[u8],
    ) -> Result<usize, GlError> {
        let extra_instances = cast_slice(extra_instances);
        let key = Some(ListKey {
            revision: list.revision,
            instances: list.instances.len(),
            poses: list.poses.len(),
        });
        if self.key == key
            && self.held_extra_instances == extra_instances
            && self.held_frame_uniforms == frame_uniforms
        {
            return Ok(0);
        }
        self.invalidate();
        let instances = cast_slice(&list.instances);
        let instance_bytes = instances.len() + extra_instances.len();
        i32::try_from(instance_bytes).map_err(|_| GlError::BufferSize(instance_bytes))?;
        self.fill(device, instances, extra_instances, frame_uniforms);
        let pose_bytes = self.poses.upload(device, list)?;
        device.check_errors("uploading a draw list")?;

        self.key = key;
        extra_instances.clone_into(&mut self.held_extra_instances);
        frame_uniforms.clone_into(&mut self.held_frame_uniforms);
        Ok(instance_bytes + pose_bytes + frame_uniforms.len())
    }

    /// Gives the shaders these texels as `pl_light_grid`, and says how many bytes that was.
    pub(crate) fn set_light_grid(
        &mut self,
        device: &Arc<Device>,
        texels: &[Texel],
    ) -> Result<usize, GlError> {
        let key = self.key.take();
        let texture = DataTexture::new(device, Unit::LightGrid, texels.len())?;
        let bytes = self.light_grid.insert(texture).write(device, 0, texels)?;
        self.key = key;
        Ok(bytes)
    }

    /// Makes the next update upload, whatever it is given.
    pub(super) fn invalidate(&mut self) {
        self.key = None;
    }

    /// Gives up the memory, and keeps the buffers' names.
    pub(crate) fn empty(&mut self, device: &Device) {
        self.fill(device, &[], &[], &[]);
        self.poses = PoseTexture::default();
        self.light_grid = None;
        self.invalidate();
        self.held_extra_instances = Vec::new();
    }

    pub(crate) fn instances(&self) -> glow::Buffer {
        self.instances.name()
    }

    /// Binds the frame's uniforms the poses and the lights.
    pub(crate) fn bind(&self, device: &Device) {
        let block = Some(self.frame_uniforms.name());
        // SAFETY: see `Device`.
        unsafe { device.bind_buffer_base(glow::UNIFORM_BUFFER, 0, block) };
        self.poses.bind(device);
        self.light_grid.iter().for_each(|texture| texture.bind(device));
    }

    fn fill(&self, device: &Device, instances: &[u8], extra: &[u8], frame_uniforms: &[u8]) {
        let target = glow::ARRAY_BUFFER;
        // SAFETY: GL reads each slice within its length.
        unsafe {
            device.bind_buffer(target, Some(self.frame_uniforms.name()));
            device.buffer_data_u8_slice(target, frame_uniforms, glow::STREAM_DRAW);
            // Orphaning the old storage spares a wait for the GPU to finish with it.
            device.bind_buffer(target, Some(self.instances.name()));
            device.buffer_data_size(
                target,
                (instances.len() + extra.len()) as i32,
                glow::STREAM_DRAW,
            );
            device.buffer_sub_data_u8_slice(target, 0, instances);
            device.buffer_sub_data_u8_slice(target, instances.len() as i32, extra);
        }
    }
}
