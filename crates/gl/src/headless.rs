//! A GL context that needs no display, with a renderer in it.

use std::ffi::{CStr, c_void};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use glow::HasContext;
use pleach_draw::DrawList;
use pleach_math::{Color, UVec2};

use crate::context::{self, Context, Opened};
use crate::host::{Restore, StateGuard};
use crate::passes::present::is_plain_copy;
use crate::resources::{Attachment, Format, Framebuffer};
use crate::{
    Api, DeviceInfo, GlError, ObjectCounts, Picture, RenderStats, Renderer, Survey, Target,
};

/// Draws pictures with no window, on any thread.
///
/// On Linux it uses EGL, which needs no display, or else GLX. On Windows it uses WGL in a hidden
/// window, and on macOS CGL.
///
/// Each call makes its context current on the calling thread and leaves it so. A program that has
/// a context of its own on that thread must make that one current again afterwards.
pub struct Headless {
    /// What pictures are presented in, and read from.
    output: Option<Framebuffer>,
    renderer: Renderer,
    gl: Arc<glow::Context>,
    context: Box<dyn Context>,
    target: Target,
    stats: RenderStats,
}

impl Headless {
    /// Desktop GL, or else GLES, on the first device that has it.
    ///
    /// The environment variable `PLEACH_DEVICE` can [choose](Self::with_device) the device.
    pub fn new() -> Result<Self, GlError> {
        let choice = DeviceInfo::chosen_by_environment();
        with_either_api(|api| Self::open(api, choice.as_deref()))
    }

    /// The same, with only this kind of GL.
    pub fn with_api(api: Api) -> Result<Self, GlError> {
        Self::open(api, DeviceInfo::chosen_by_environment().as_deref())
    }

    /// Desktop GL, or else GLES, on the first of the [devices](Self::devices) that `choice`
    /// [names](DeviceInfo::is_chosen_by): by its position, or by part of its name or vendor.
    pub fn with_device(choice: &str) -> Result<Self, GlError> {
        with_either_api(|api| Self::open(api, Some(choice)))
    }

    /// The devices to choose among. Only EGL offers more than one. This opens a context on each, so
    /// afterwards none is current on this thread.
    pub fn devices() -> Result<Vec<DeviceInfo>, GlError> {
        with_either_api(context::devices)
    }

    fn open(api: Api, choice: Option<&str>) -> Result<Self, GlError> {
        let Opened { context, gl, .. } = context::open(api, choice)?;
        // SAFETY: the context is current, and every use of the renderer makes it current first.
        let renderer = unsafe {
            Renderer::new(Arc::clone(&gl))?.with_clip_control(|name| context.address_of(name))
        };
        Ok(Self {
            output: None,
            renderer: renderer.without_saving_state(),
            gl,
            context,
            target: Target::default(),
            stats: RenderStats::default(),
        })
    }

    /// The device that draws.
    pub fn device(&self) -> &DeviceInfo {
        self.renderer.device()
    }

    /// Sets the colour behind the scene, which may be transparent. The default is dark grey.
    pub fn set_background(&mut self, background: Color) -> &mut Self {
        self.target.background = background;
        self
    }

    /// Sets the samples for each pixel. The default is 4; 0 and 1 turn multisampling off.
    pub fn set_samples(&mut self, samples: u32) -> &mut Self {
        self.target.samples = samples;
        self
    }

    /// Draws `list` and reads the picture back.
    pub fn render(&mut self, list: &DrawList) -> Result<Picture, GlError> {
        self.render_with(list, [])
    }

    /// The same, with more lists drawn over it in turn. Their targets' framebuffers are ignored.
    pub fn render_with<'a>(
        &mut self,
        list: &DrawList,
        insets: impl IntoIterator<Item = (&'a DrawList, Target)>,
    ) -> Result<Picture, GlError> {
        let mut insets = insets.into_iter().peekable();
        if insets.peek().is_none() && is_plain_copy(&self.renderer.gpu().device, &self.target) {
            let resolved = self.draw_unpresented(list)?;
            return self.renderer.read_picture(Some(resolved), [0, 0], list.size);
        }
        self.make_current()?;
        let framebuffer = Some(self.blank_output(list.size)?);
        self.stats = self.renderer.draw(list, &Target { framebuffer, ..self.target })?;
        for (inset, target) in insets {
            self.stats += self.renderer.draw(inset, &Target { framebuffer, ..target })?;
        }
        self.renderer.read_picture(framebuffer, [0, 0], list.size)
    }

    /// Draws `list` and leaves the picture with GL, for timing with [`finish`](Self::finish).
    pub fn draw(&mut self, list: &DrawList) -> Result<RenderStats, GlError> {
        self.draw_unpresented(list).map(|_| self.stats)
    }

    /// Finds the depth and the path that each pixel of `list` shows.
    pub fn survey(&mut self, list: &DrawList) -> Result<Survey, GlError> {
        self.make_current()?;
        self.renderer.survey(list)
    }

    /// Waits until GL has drawn all that it was given.
    pub fn finish(&self) -> Result<(), GlError> {
        // SAFETY: the context has just been made current.
        self.gl().map(|gl| unsafe { gl.finish() })
    }

    /// The work that went into the last picture.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// How many GL objects are held.
    pub fn object_counts(&self) -> ObjectCounts {
        self.renderer.object_counts()
    }

    /// Makes the context current and gives it, for GL calls or a [`Renderer`] of your own.
    ///
    /// Each picture or survey puts GL's state back to what a new context has.
    pub fn gl(&self) -> Result<&Arc<glow::Context>, GlError> {
        self.make_current().map(|()| &self.gl)
    }

    /// The address of one of the context's GL functions, for those that glow does not load.
    pub fn address_of(&self, function: &CStr) -> *const c_void {
        self.context.address_of(function)
    }

    /// Draws, and gives the renderer's own framebuffer that holds the picture.
    fn draw_unpresented(&mut self, list: &DrawList) -> Result<glow::Framebuffer, GlError> {
        self.make_current()?;
        let resolved = self.renderer.draw_frame(list, &self.target, false)?;
        self.stats = self.renderer.gpu().stats;
        Ok(resolved)
    }

    fn make_current(&self) -> Result<(), GlError> {
        self.context.make_current().map_err(|cause| GlError::NoContext(cause.to_string()))
    }

    /// A framebuffer of this size in which no earlier picture can show through.
    fn blank_output(&mut self, size: UVec2) -> Result<glow::Framebuffer, GlError> {
        let device = &self.renderer.gpu().device;
        let _guard = StateGuard::new(device, Restore::Initial);
        let output = match self.output.take().filter(|output| output.size == size) {
            Some(output) => output,
            None => Framebuffer::new(device, size, 0, &[Attachment::Renderbuffer(Format::BYTES)])?,
        };
        output.bind(device);
        // SAFETY: see `Device`.
        unsafe { device.clear(glow::COLOR_BUFFER_BIT) };
        Ok(self.output.insert(output).name())
    }
}

/// Tries desktop GL and then GLES. If both fail, the first error is the more telling.
fn with_either_api<T>(attempt: impl Fn(Api) -> Result<T, GlError>) -> Result<T, GlError> {
    attempt(Api::Desktop).or_else(|error| attempt(Api::Es).map_err(|_| error))
}

impl Drop for Headless {
    fn drop(&mut self) {
        // The objects go with the context. Deleting them by name could reach another's.
        self.renderer.gpu().device.is_lost.store(true, Ordering::Relaxed);
    }
}
