//! A frame, as a list of passes.
//!
//! Each pass has a file, which says when it is needed, what it draws in, and which shader bits it
//! asks for. It takes GL in the state that a frame starts from, and leaves it so but for bindings.

mod background;
mod blended;
mod depth_copy;
mod depth_shading;
mod glass;
mod host_depth;
pub(crate) mod id_buffer;
mod opaque;
mod outline;
mod overlays;
pub(crate) mod present;
mod resolve;
mod shadow;
mod solid;

use crate::draw::{Gpu, PassSetup, UploadedList};
use crate::resources::{SceneTarget, ShadowMaps};
use crate::shaders::Features;
use crate::{GlError, Target};

/// The passes of a picture, in order.
const PICTURE: &[Pass] = &[
    shadow::PASS,
    host_depth::PASS,
    opaque::PASS,
    solid::PASS,
    depth_copy::PASS,
    depth_shading::PASS,
    background::PASS,
    glass::PASS,
    blended::PASS,
    overlays::PASS,
    resolve::PASS,
    present::PASS,
];

struct Pass {
    /// What an error calls it.
    name: &'static str,
    is_needed: fn(&Frame) -> bool,
    run: fn(&mut Frame) -> Result<(), GlError>,
}

/// What the passes of one picture read and write.
pub(crate) struct Frame<'a> {
    pub gpu: &'a mut Gpu,
    pub uploaded: UploadedList<'a>,
    pub shadow_maps: &'a mut ShadowMaps,
    pub scene: &'a mut SceneTarget,
    /// The depths of the opaque surfaces, once they have been copied.
    pub opaque_depth: Option<glow::Texture>,
    /// Those of the host, likewise.
    host_depths: Option<host_depth::HostDepths>,
    has_glass: bool,
    /// Whether the picture of what is behind that glass is bound.
    has_backdrop: bool,
    /// Whether it is that picture that is being drawn.
    is_behind_glass: bool,
    pub target: &'a Target,
    /// Whether the picture goes on to the target's framebuffer, or stays in the scene's.
    pub presents: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(
        gpu: &'a mut Gpu,
        uploaded: UploadedList<'a>,
        shadow_maps: &'a mut ShadowMaps,
        scene: &'a mut SceneTarget,
        target: &'a Target,
        presents: bool,
    ) -> Self {
        Self {
            gpu,
            uploaded,
            shadow_maps,
            scene,
            opaque_depth: None,
            host_depths: None,
            has_glass: uploaded.list().batches.iter().any(|batch| batch.material.is_glass()),
            has_backdrop: false,
            is_behind_glass: false,
            target,
            presents,
        }
    }

    /// Runs every pass that is needed, and gives the first error. What can be drawn still is.
    pub(crate) fn run(&mut self) -> Result<(), GlError> {
        self.run_passes(PICTURE)
    }

    fn run_passes(&mut self, passes: &[Pass]) -> Result<(), GlError> {
        let mut outcome = Ok(());
        for Pass { name, is_needed, run } in passes {
            if is_needed(self) && !self.gpu.slice.has_ended() {
                outcome = outcome.and(run(self)).and(self.gpu.device.check_errors(name));
            }
        }
        outcome
    }

    /// Runs only the last pass, for a scene target that holds the picture already.
    pub(crate) fn present(&mut self) -> Result<(), GlError> {
        (present::PASS.run)(self).and(self.gpu.device.check_errors(present::PASS.name))
    }

    /// The same frame, to draw in another target only what is behind the nearest glass.
    fn behind_glass<'b>(&'b mut self, scene: &'b mut SceneTarget) -> Frame<'b> {
        Frame {
            gpu: self.gpu,
            shadow_maps: self.shadow_maps,
            scene,
            host_depths: None,
            is_behind_glass: true,
            ..*self
        }
    }

    /// For a pass that comes after the opaque surfaces, and may draw glass.
    fn setup(&self) -> PassSetup {
        let mut setup = PassSetup::new(&self.uploaded);
        setup.features.set(Features::BEHIND_GLASS, self.is_behind_glass);
        setup.has_opaque_depth = self.opaque_depth.is_some();
        setup.has_backdrop = self.has_backdrop;
        setup
    }

    /// Binds the scene target to draw surfaces in, and the shadow maps that they read.
    fn bind_scene(&self) {
        self.scene.drawn().bind(&self.gpu.device);
        self.shadow_maps.bind(&self.gpu.device);
    }
}
