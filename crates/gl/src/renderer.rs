//! The renderer: a draw list in, a picture in the host's framebuffer out.

use std::ffi::{CStr, c_void};
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};

use pleach_draw::{DrawList, Instance, InstancePose, MAX_SHADOW_PASSES};
use pleach_math::{Color, UVec2};

use crate::device::Device;
use crate::draw::{Caches, Caps, Frame, Pass, Presenter, Projection, draw_shadows, is_capped};
use crate::host::Borrowed;
use crate::resources::{Buffers, CanvasFormat, Painting, Sheet, Views};
use crate::{GlError, ObjectCounts, Picture, RenderStats, Survey};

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
}

impl Default for Target {
    /// The window's lower left, on dark grey, with 4 samples.
    fn default() -> Self {
        let background = Color::linear(0.012, 0.014, 0.018);
        Self { framebuffer: None, origin: [0, 0], background, samples: 4 }
    }
}

/// Draws lists in one GL context, and keeps their meshes, textures and programs there.
///
/// It sets all the state that it relies on, and leaves the context as it found it.
pub struct Renderer {
    pub(crate) device: Arc<Device>,
    views: Views,
    caches: Caches,
    caps: Caps,
    presenter: Presenter,
    /// Made by the first survey, and empty between surveys.
    survey_buffers: Option<Buffers>,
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
        let (views, presenter) = (Views::new(&device)?, Presenter::new(&device)?);
        let (caches, survey_buffers) = Default::default();
        Ok(Self { device, views, caches, caps: Caps::new(), presenter, survey_buffers })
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
        unsafe { self.device.load_clip_control(address_of) };
        self
    }

    /// Draws `list` into `target`, within the scissor rectangle if the scissor test is on.
    ///
    /// For several views in a frame, call it once for each. If a batch cannot be drawn, as when its
    /// shader does not compile, the rest of the picture still is, and the error is returned.
    pub fn draw(&mut self, list: &DrawList, target: &Target) -> Result<RenderStats, GlError> {
        let device = Arc::clone(&self.device);
        let host = Borrowed::new(&device);
        let (painting, outcome) = self.paint(list, target)?;
        self.presenter.present(&device, painting, target, host.scissors)?;
        outcome
    }

    /// Reads the rectangle whose lower left is `origin` from a framebuffer, or with `None` from the
    /// window's back buffer. It must have 8-bit colour, and one sample for each pixel.
    pub fn read_picture(
        &self,
        framebuffer: Option<glow::Framebuffer>,
        origin: [i32; 2],
        size: impl Into<UVec2>,
    ) -> Result<Picture, GlError> {
        Picture::read(&self.device, framebuffer, origin, size.into())
    }

    /// Finds the depth and the path that each pixel of `list` shows. It waits for GL to finish.
    pub fn survey(&mut self, list: &DrawList) -> Result<Survey, GlError> {
        let (device, caps) = (&self.device, &mut self.caps);
        let _host = Borrowed::new(device);
        device.check_size(list.size)?;
        check_ranges(list)?;
        caps.find(list);
        let buffers = match &mut self.survey_buffers {
            Some(buffers) => buffers,
            none => none.insert(Buffers::new(device)?),
        };
        let sheet = Sheet::begin(device, list.size)?;
        let projection = Projection::new(list, device.clip_control.get().is_some());
        buffers.upload(device, list, &caps.squares, Frame::new(list, &projection).bytes(list))?;
        // SAFETY: the buffers hold these instances, and the batches' ranges have been checked.
        let pass = unsafe { Pass::new(device, &mut self.caches, list, &projection, caps, buffers) };
        let outcome = pass.survey();
        buffers.empty(device);
        self.caches.release_unused();
        outcome?;
        Ok(Survey::new(list, caps, &sheet.read(device)?))
    }

    /// Drops the renderer with no GL call, for when its context has been lost or destroyed.
    ///
    /// An ordinary drop would delete its objects' names from whichever context is current, where
    /// they name something else. The scene holds nothing of GL, so a new renderer carries on.
    pub fn abandon(self) {
        self.device.is_lost.store(true, Ordering::Relaxed);
    }

    /// How many GL objects the renderer holds. What a scene lets go of is freed by the next draw.
    pub fn object_counts(&self) -> ObjectCounts {
        *self.device.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Draws on a canvas, in a borrowed context. Gives the picture, and how the batches fared.
    pub(crate) fn paint(
        &mut self,
        list: &DrawList,
        target: &Target,
    ) -> Result<(Painting, Result<RenderStats, GlError>), GlError> {
        let device = &self.device;
        device.check_size(list.size)?;
        check_ranges(list)?;
        if list.shadows.len() > MAX_SHADOW_PASSES {
            return Err(GlError::ShadowCount(list.shadows.len()));
        }
        list.shadows.iter().try_for_each(|pass| check_ranges(&pass.casters))?;
        self.caps.find(list);
        let samples = target.samples.min(device.max_samples);
        let format = CanvasFormat {
            size: list.size,
            samples: if samples > 1 { samples } else { 0 },
            stencil: list.batches.iter().any(is_capped),
        };
        let projection = Projection::new(list, device.clip_control.get().is_some());
        let (view, canvas, is_current) = self.views.claim(device, list, format)?;
        let (mut stats, mut outcome) = (RenderStats::default(), Ok(()));
        if !is_current {
            let frame = Frame::new(list, &projection);
            let uploaded = view.buffers.upload(device, list, &self.caps.squares, frame.bytes(list));
            stats.bytes_uploaded = uploaded.inspect_err(|_| view.spoil())?;
            let tools = (&mut self.caches, &self.caps);
            outcome = draw_shadows(device, tools, list, &mut view.shadows, &mut stats)
                .inspect_err(|_| view.spoil());
        }
        canvas.begin(device, target.background);
        view.shadows.bind(device);
        // SAFETY: the view holds these instances, and the batches' ranges have been checked.
        let pass = unsafe {
            Pass::new(device, &mut self.caches, list, &projection, &self.caps, &view.buffers)
        };
        let outcome = outcome.and(pass.paint()).map(|drawn| {
            stats += drawn;
            stats
        });
        self.caches.release_unused();
        Ok((canvas.resolve(device, |samples| self.presenter.average(device, samples))?, outcome))
    }
}

/// A list's fields are public, and GL must never be sent past the end of a buffer.
fn check_ranges(list: &DrawList) -> Result<(), GlError> {
    let bytes = list.instances.len() * size_of::<Instance>();
    i32::try_from(bytes).map_err(|_| GlError::BufferSize(bytes))?;
    let is_sound = |pose: &InstancePose| {
        list.joints.get(pose.joints.clone()).is_some()
            && list.morphs.get(pose.morphs.clone()).is_some()
    };
    let broken = list.batches.iter().position(|batch| {
        list.instances.get(batch.instances.clone()).is_none()
            || list.sections.get(batch.sections.clone()).is_none()
            || list.poses.get(batch.poses.clone()).is_none_or(|poses| {
                !(poses.is_empty()
                    || (poses.len() == batch.instances.len() && poses.iter().all(is_sound)))
            })
    });
    broken.map_or(Ok(()), |batch| Err(GlError::BatchRange(batch)))
}
