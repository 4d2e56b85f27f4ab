//! The renderer: a draw list in, a picture in the host's framebuffer out.

use std::ffi::{CStr, c_void};
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

use glow::HasContext;
use pleach_draw::{DrawList, OverlayKind};
use pleach_math::{Color, UVec2};

use crate::device::Device;
use crate::draw::{Caps, Gpu, Progress, Projection, Slice, UploadedList, is_capped};
use crate::host::{Restore, StateGuard};
use crate::passes::{Frame, id_buffer};
use crate::resources::{
    Attachment, Format, Framebuffer, ListBuffers, SceneFormat, SlicedPictures, Views,
};
use crate::{
    DeviceInfo, GlError, HostDepth, ObjectCounts, Picture, RenderStats, SliceStats, Survey,
};

/// Where a picture goes, and what it is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The framebuffer, or `None` for the window's. It needs only colour, and gets sRGB values
    /// whether or not its format says so.
    pub framebuffer: Option<glow::Framebuffer>,
    /// The lower left corner of the picture in the framebuffer. Its size is the draw list's.
    pub origin: [i32; 2],
    /// The colour behind the scene. Where it is translucent, what the framebuffer held shows
    /// through, with alpha premultiplied.
    pub background: Color,
    /// Samples for each pixel, or as many as GL has. 0 and 1 turn multisampling off.
    pub samples: u32,
    /// How the framebuffer's depth buffer holds distances, if the scene is to be tested against it and
    /// written in it. The background then goes only where that buffer is clear.
    pub depth: Option<HostDepth>,
}

impl Default for Target {
    /// The window's lower left, on dark grey, with 4 samples.
    fn default() -> Self {
        let background = Color::linear(0.012, 0.014, 0.018);
        Self { framebuffer: None, origin: [0, 0], background, samples: 4, depth: None }
    }
}

/// Draws lists in one GL context, and keeps their meshes, textures and programs there.
///
/// It sets all the state that it relies on, and leaves the context as it found it. On the web it
/// leaves no objects bound.
pub struct Renderer {
    gpu: Gpu,
    views: Views,
    sliced: SlicedPictures,
    caps: Caps,
    /// Made by the first survey, and empty between surveys.
    survey_buffers: Option<ListBuffers>,
    restore: Restore,
}

impl Renderer {
    /// A renderer for a context of OpenGL 3.3 or OpenGL ES 3.0, or later.
    ///
    /// # Safety
    /// `gl` must be current on this thread now, and whenever the renderer is used or dropped. Once
    /// that cannot be, [abandon](Self::abandon) the renderer.
    pub unsafe fn new(gl: Arc<glow::Context>) -> Result<Self, GlError> {
        // SAFETY: the caller's promise.
        let device = Arc::new(unsafe { Device::new(gl) }?);
        Ok(Self {
            views: Views::new(&device)?,
            sliced: SlicedPictures::default(),
            gpu: Gpu::new(device)?,
            caps: Caps::default(),
            survey_buffers: None,
            restore: Restore::Host,
        })
    }

    /// Lets the renderer use `glClipControl`, which glow does not load, if the context has it.
    ///
    /// Views that reach from near to very far are then drawn faster. A host that changes the clip
    /// control itself must call this, so that the renderer can set and restore it.
    ///
    /// # Safety
    /// `address_of` must give the addresses of this context's functions.
    #[must_use]
    pub unsafe fn with_clip_control(self, address_of: impl FnOnce(&CStr) -> *const c_void) -> Self {
        // SAFETY: the caller's promise.
        unsafe { self.gpu.device.load_clip_control(address_of) };
        self
    }

    /// Makes each draw leave GL's state as a new context has it, in place of as it was, and pay no
    /// heed to the scissor test.
    ///
    /// That spares about a hundred state queries a draw, for a host that sets all the state it needs
    /// before its own draws and does not call `glProvokingVertex`.
    #[must_use]
    pub fn without_saving_state(self) -> Self {
        Self { restore: Restore::Initial, ..self }
    }

    /// The device that draws.
    pub fn device(&self) -> &DeviceInfo {
        &self.gpu.device.info
    }

    /// Draws `list` into `target`, within the scissor rectangle if the scissor test is on.
    ///
    /// For several views in a frame, call it once for each. If a batch cannot be drawn, as when its
    /// shader does not compile or GL runs out of memory, the rest of the picture still is, and the
    /// error is returned.
    pub fn draw(&mut self, list: &DrawList, target: &Target) -> Result<RenderStats, GlError> {
        self.draw_frame(list, target, true).map(|_| self.gpu.stats)
    }

    /// Waits until GL has drawn all that it has been given, as `glFinish` does not in a browser.
    pub fn finish(&self) {
        self.gpu.device.wait();
    }

    /// Draws about `primitives` more of a list's triangles and points, off screen, and waits for GL
    /// to finish them. A picture that takes seconds can so be drawn between a window's events.
    ///
    /// After the [last slice](SliceStats::is_last), a [`draw`](Self::draw) of that very list with the
    /// same background and samples only copies the picture. It is kept until the list is dropped.
    pub fn draw_slice(
        &mut self,
        list: &Arc<DrawList>,
        target: &Target,
        primitives: usize,
    ) -> Result<SliceStats, GlError> {
        let _guard = self.begin(list)?;
        let format = self.scene_format(list, target);
        let Self { gpu, views, sliced, caps, .. } = self;
        let picture = sliced.find_or_start(&gpu.device, list, format, target.background)?;
        if let Some(next) = &mut picture.next {
            let (view, _) = views.claim(&gpu.device, list, format)?;
            let projection = Projection::new(list, gpu.device.has_clip_control());
            let uploaded =
                UploadedList::new(gpu, list, &projection, &mut view.buffers, Some(caps))?;
            // If the view has been given to another list, its shadow maps have gone.
            let start = if uploaded.is_new { Progress::default() } else { std::mem::take(next) };
            gpu.slice = Slice::begin(&gpu.device, start, primitives);
            let shadow_maps = &mut view.shadow_maps;
            shadow_maps.are_current = false;
            let scene = &mut picture.scene;
            let outcome = Frame::new(gpu, uploaded, shadow_maps, scene, target, false).run();
            picture.next = std::mem::take(&mut gpu.slice).finish(&gpu.device);
            shadow_maps.are_current &= picture.next.is_none();
            gpu.device.wait();
            outcome?;
        }
        Ok(SliceStats { stats: gpu.stats, is_last: picture.next.is_none() })
    }

    /// Reads the rectangle whose lower left is `origin` from a framebuffer, or with `None` from the
    /// window's back buffer. It must have 8-bit colour, and one sample for each pixel.
    pub fn read_picture(
        &self,
        framebuffer: Option<glow::Framebuffer>,
        origin: [i32; 2],
        size: impl Into<UVec2>,
    ) -> Result<Picture, GlError> {
        Picture::read(&self.gpu.device, framebuffer, origin, size.into())
    }

    /// Draws lists over one another off screen, and reads back a picture of this size, which may be
    /// larger than any window. Their targets' framebuffers and depths are ignored.
    pub fn draw_picture<'a>(
        &mut self,
        size: UVec2,
        lists: impl IntoIterator<Item = (&'a DrawList, Target)>,
    ) -> Result<Picture, GlError> {
        let device = Arc::clone(&self.gpu.device);
        device.check_size(size)?;
        let _guard = StateGuard::new(&device, self.restore);
        let output =
            Framebuffer::new(&device, size, 0, &[Attachment::Renderbuffer(Format::BYTES)])?;
        let framebuffer = Some(output.name());
        output.bind(&device);
        // SAFETY: see `Device`.
        unsafe { device.clear(glow::COLOR_BUFFER_BIT) };
        // The guard has the host's state, so the draws need not save it again.
        let restore = std::mem::replace(&mut self.restore, Restore::Initial);
        let drawn = lists.into_iter().try_for_each(|(list, target)| {
            self.draw(list, &Target { framebuffer, depth: None, ..target }).map(drop)
        });
        self.restore = restore;
        drawn.and_then(|()| self.read_picture(framebuffer, [0, 0], size))
    }

    /// Finds the depth and the path that each pixel of `list` shows. It waits for GL to finish.
    pub fn survey(&mut self, list: &DrawList) -> Result<Survey, GlError> {
        let mut survey = self.survey_surfaces(list)?;
        for overlay in list.overlays.iter().filter(|overlay| overlay.kind == OverlayKind::OnTop) {
            survey.cover(&self.survey_surfaces(&overlay.list)?);
        }
        Ok(survey)
    }

    fn survey_surfaces(&mut self, list: &DrawList) -> Result<Survey, GlError> {
        let _guard = self.begin(list)?;
        let Self { gpu, caps, survey_buffers, .. } = self;
        let buffers = match survey_buffers {
            Some(buffers) => buffers,
            none => none.insert(ListBuffers::new(&gpu.device)?),
        };
        let projection = Projection::new(list, gpu.device.has_clip_control());
        let uploaded = UploadedList::new(gpu, list, &projection, buffers, Some(caps));
        let survey = uploaded.and_then(|uploaded| id_buffer::run(gpu, uploaded));
        buffers.empty(&gpu.device);
        gpu.release_unused();
        survey
    }

    /// Drops the renderer with no GL call, for when its context has been lost or destroyed.
    ///
    /// An ordinary drop would delete its objects' names from whichever context is current, where
    /// they name something else. The scene holds nothing of GL, so a new renderer carries on.
    pub fn abandon(self) {
        self.gpu.device.is_lost.store(true, Ordering::Relaxed);
    }

    /// How many GL objects the renderer holds. What a scene lets go of is freed by the next draw.
    pub fn object_counts(&self) -> ObjectCounts {
        *self.gpu.device.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(all(feature = "headless", not(target_family = "wasm")))]
    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Runs the passes of a picture. Gives the framebuffer of our own that now holds it.
    pub(crate) fn draw_frame(
        &mut self,
        list: &DrawList,
        target: &Target,
        presents: bool,
    ) -> Result<glow::Framebuffer, GlError> {
        let _guard = self.begin(list)?;
        let format = self.scene_format(list, target);
        let Self { gpu, views, sliced, caps, .. } = self;
        let (view, scene) = views.claim(&gpu.device, list, format)?;
        let projection = Projection::new(list, gpu.device.has_clip_control());
        let uploaded = UploadedList::new(gpu, list, &projection, &mut view.buffers, Some(caps))?;
        let shadow_maps = &mut view.shadow_maps;
        let kept = sliced
            .find(list, format, target.background)
            .filter(|it| it.next.is_none() && target.depth.is_none());
        let is_kept = kept.is_some();
        let scene = kept.map_or(scene, |picture| &mut picture.scene);
        shadow_maps.are_current &= !uploaded.is_new;
        let mut frame = Frame::new(gpu, uploaded, shadow_maps, scene, target, presents);
        let outcome = if is_kept { frame.present() } else { frame.run() };
        gpu.release_unused();
        outcome.map(|()| scene.resolved.name())
    }

    fn scene_format(&self, list: &DrawList, target: &Target) -> SceneFormat {
        let has_caps = |list: &DrawList| list.batches.iter().any(is_capped);
        let samples = target.samples.min(self.gpu.device.max_samples);
        SceneFormat {
            size: list.size,
            samples: if samples > 1 { samples } else { 0 },
            has_stencil: has_caps(list) || list.overlays.iter().any(|over| has_caps(&over.list)),
        }
    }

    /// Takes the context over, until the guard is dropped.
    fn begin(&mut self, list: &DrawList) -> Result<StateGuard, GlError> {
        self.gpu.device.check_size(list.size)?;
        let guard = StateGuard::new(&self.gpu.device, self.restore);
        self.gpu.host = guard.host_settings();
        self.gpu.stats = RenderStats::default();
        self.sliced.release_unused();
        Ok(guard)
    }
}
