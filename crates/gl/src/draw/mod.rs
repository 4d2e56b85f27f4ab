//! What the passes share: from a draw list's batches to GL's draw calls.

mod batches;
mod caps;
mod color_map;
mod features;
mod filter;
mod frame_uniforms;
mod layer;
mod light_grid;
mod material_uniforms;
mod pipeline;
mod projection;
mod slice;
mod style;
mod uploaded;

use std::sync::Arc;

pub(crate) use batches::{BatchRenderer, PassSetup};
pub(crate) use caps::{Caps, is_capped};
pub(crate) use light_grid::{GRID_CELLS, MAX_PLAIN_LIGHTS};
pub(crate) use material_uniforms::environment_rows;
use pleach_draw::DrawList;
use pleach_mesh::Mesh;
pub(crate) use projection::Projection;
pub(crate) use slice::{Progress, Slice};
pub(crate) use uploaded::UploadedList;

use crate::device::Device;
use crate::host::HostSettings;
use crate::resources::{ListBuffers, MeshPool, Meshes, Panoramas, Patterns, Slot, Textures};
use crate::shaders::{Fullscreen, Programs};
use crate::{GlError, RenderStats};

/// What every pass draws with.
pub(crate) struct Gpu {
    pub device: Arc<Device>,
    pub fullscreen: Fullscreen,
    meshes: Meshes,
    pool: MeshPool,
    patterns: Patterns,
    textures: Textures,
    panoramas: Panoramas,
    programs: Programs,
    cap_square: Arc<Mesh>,
    /// Working space: the slots of a mixed batch, and the capped batches of a pass.
    slots: Vec<Slot>,
    capped: Vec<usize>,
    /// Those of the frame that is being drawn.
    pub host: HostSettings,
    /// Made for the first overlay. Each is uploaded in its turn.
    pub overlay_buffers: Option<ListBuffers>,
    /// The part of that frame that is drawn.
    pub slice: Slice,
    /// The work of that frame so far.
    pub stats: RenderStats,
}

impl Gpu {
    pub(crate) fn new(device: Arc<Device>) -> Result<Self, GlError> {
        Ok(Self {
            fullscreen: Fullscreen::new(&device)?,
            meshes: Meshes::default(),
            pool: MeshPool::default(),
            patterns: Patterns::default(),
            slots: Vec::new(),
            capped: Vec::new(),
            textures: Textures::default(),
            panoramas: Panoramas::default(),
            programs: Programs::default(),
            cap_square: Arc::new(caps::unit_square()),
            host: HostSettings::default(),
            overlay_buffers: None,
            slice: Slice::default(),
            stats: RenderStats::default(),
            device,
        })
    }

    /// Binds a list's panorama, if it has one.
    pub(crate) fn bind_panorama(&mut self, list: &DrawList) -> Result<(), GlError> {
        if let Some(panorama) = &list.panorama {
            self.stats.bytes_uploaded += self.panoramas.bind(&self.device, panorama)?;
        }
        Ok(())
    }

    /// Deletes what the scene has let go of.
    pub(crate) fn release_unused(&mut self) {
        self.meshes.release_unused();
        self.pool.release_unused();
        self.textures.release_unused();
        self.panoramas.release_unused();
        self.programs.release_unused();
    }
}
