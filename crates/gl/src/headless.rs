//! A GL context that needs no display, with a renderer in it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use glow::HasContext;
use pleach_draw::DrawList;
use pleach_math::{Color, UVec2};

use crate::context::{self, Context};
use crate::draw::is_plain_copy;
use crate::host::Borrowed;
use crate::resources::{Owned, Painting, color_target};
use crate::{Api, GlError, ObjectCounts, Picture, RenderStats, Renderer, Survey, Target};

/// Draws pictures with no window, on any thread.
///
/// On Linux it uses EGL, which needs no display, or else GLX. On Windows it uses WGL in a hidden
/// window, and on macOS CGL.
///
/// Each call makes its context current on the calling thread and leaves it so. A program that has
/// a context of its own on that thread must make that one current again afterwards.
pub struct Headless {
    output: Option<Output>,
    renderer: Renderer,
    gl: Arc<glow::Context>,
    context: Box<dyn Context>,
    target: Target,
    stats: RenderStats,
}

/// The framebuffer that pictures are read from.
struct Output {
    size: UVec2,
    framebuffer: Owned<glow::Framebuffer>,
    _color: Owned<glow::Texture>,
}

impl Headless {
    /// Desktop GL on the first device that has it, or else GLES.
    pub fn new() -> Result<Self, GlError> {
        Self::with_api(Api::Desktop).or_else(|error| Self::with_api(Api::Es).map_err(|_| error))
    }

    /// This kind of GL, on the first device that has it.
    pub fn with_api(api: Api) -> Result<Self, GlError> {
        let context = context::open(api)?;
        let address_of = |name: &_| context.address_of(name);
        // SAFETY: the context is current, and every use of the renderer makes it current first.
        let (gl, renderer) = unsafe {
            let gl = Arc::new(glow::Context::from_loader_function_cstr(address_of));
            (Arc::clone(&gl), Renderer::new(gl)?.with_clip_control(address_of))
        };
        let (target, stats) = Default::default();
        Ok(Self { output: None, renderer, gl, context, target, stats })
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
        if insets.peek().is_none() && is_plain_copy(&self.renderer.device, &self.target) {
            let painting = self.paint(list)?;
            return self.renderer.read_picture(Some(painting.framebuffer), [0, 0], list.size);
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
        self.paint(list).map(|_| self.stats)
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
    pub fn gl(&self) -> Result<&Arc<glow::Context>, GlError> {
        self.make_current().map(|()| &self.gl)
    }

    fn paint(&mut self, list: &DrawList) -> Result<Painting, GlError> {
        self.make_current()?;
        let device = Arc::clone(&self.renderer.device);
        let _host = Borrowed::new(&device);
        let (painting, outcome) = self.renderer.paint(list, &self.target)?;
        self.stats = outcome?;
        Ok(painting)
    }

    fn make_current(&self) -> Result<(), GlError> {
        self.context.make_current().map_err(|cause| GlError::NoContext(cause.to_string()))
    }

    /// A framebuffer of this size in which no earlier picture can show through.
    fn blank_output(&mut self, size: UVec2) -> Result<glow::Framebuffer, GlError> {
        let device = &self.renderer.device;
        device.check_size(size)?;
        let _host = Borrowed::new(device);
        let output = match self.output.take().filter(|output| output.size == size) {
            Some(output) => output,
            None => {
                let (framebuffer, _color) = color_target(device, size, glow::RGBA8)?;
                Output { size, framebuffer, _color }
            }
        };
        let framebuffer = self.output.insert(output).framebuffer.name();
        // SAFETY: see `Device`.
        unsafe {
            device.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            device.clear(glow::COLOR_BUFFER_BIT);
        }
        Ok(framebuffer)
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // The objects go with the context. Deleting them by name could reach another's.
        self.renderer.device.is_lost.store(true, Ordering::Relaxed);
    }
}
