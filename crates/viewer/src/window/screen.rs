//! A window with a GL context and a renderer in it.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use pleach_gl::{DeviceInfo, Renderer, glow};
use pleach_graph::{Failure, OneLine};
use pleach_math::UVec2;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::context;
use crate::{Frame, Overlay, ViewerError, Viewport};

pub(super) struct Screen<O: Overlay> {
    // Dropped in this order: each needs those after it.
    pub(super) overlay: O,
    renderer: Renderer,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub(super) window: Window,
    /// The least time from one step to the next.
    pub(super) interval: Duration,
    size: UVec2,
    title: String,
}

impl<O: Overlay> Screen<O> {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        title: &str,
        size: UVec2,
        setup: O::Setup,
    ) -> Result<Self, Failure> {
        let title = OneLine(title).to_string();
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let (window, surface, context) = context::open(event_loop, &attributes)?;
        // Without it, steps still keep to `interval`.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));

        let display = context.display();
        let address_of = |name: &_| display.get_proc_address(name);
        // SAFETY: the context is current, and these are its functions.
        let gl = Arc::new(unsafe { glow::Context::from_loader_function_cstr(address_of) });
        // SAFETY: the context is current, and is made so again before the renderer draws or drops.
        let renderer = unsafe { Renderer::new(gl.clone())?.with_clip_control(address_of) };
        let renderer = renderer.without_saving_state();
        let overlay = O::open(setup, &window, gl)?;
        Ok(Self {
            overlay,
            renderer,
            surface,
            context,
            window,
            interval: Duration::ZERO,
            size,
            title,
        })
    }

    pub(super) fn device(&self) -> &DeviceInfo {
        self.renderer.device()
    }

    /// The system chooses a window's device. Another than the option's is an error. Another than the
    /// environment's, which may be meant for other programs, is worth a warning.
    pub(super) fn check_device(&self, option: Option<String>) -> Result<(), ViewerError> {
        let device = self.device();
        let check = |choice: String| match device.is_chosen_by(&choice, 0) {
            true => Ok(()),
            false => Err(ViewerError::Device { choice, device: device.clone() }),
        };
        if let Some(choice) = option {
            return check(choice);
        }
        if let Some(Err(error)) = DeviceInfo::chosen_by_environment().map(check) {
            _ = writeln!(io::stderr(), "warning: {}: {error}", DeviceInfo::VARIABLE);
        }
        Ok(())
    }

    /// Catches up with the window's size and monitor, and returns the size in physical pixels.
    pub(super) fn fit_window(&mut self) -> UVec2 {
        self.window.resize_surface(&self.surface, &self.context);
        let monitor =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let hertz = monitor.map_or(0.0, |millihertz| f64::from(millihertz) / 1e3).max(60.0);
        // A little early, so that waiting for the display sets the pace wherever it can.
        self.interval = Duration::from_secs_f64(0.9 / hertz);
        self.size = <[u32; 2]>::from(self.window.inner_size()).into();
        self.size
    }

    pub(super) fn show_title(&mut self, title: &str, frame: &Frame) {
        let paused = if frame.clock.is_paused() { "paused" } else { "" };
        let parts: Vec<_> =
            [title, frame.status(), paused].into_iter().filter(|part| !part.is_empty()).collect();
        let title = OneLine(parts.join(" | ")).to_string();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub(super) fn draw(&mut self, viewport: &mut Viewport) -> Result<(), Failure> {
        if self.size.min_element() == 0 {
            return Ok(());
        }
        self.make_current()?;
        let start = Instant::now();
        self.overlay.draw(&self.window, viewport, &mut self.renderer)?;
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.context).map_err(ViewerError::window)?;
        let Frame { pacer, view, .. } = &mut viewport.frame;
        // A finer picture is only copied, which says nothing of the rate.
        if let (Some(pacer), []) = (pacer, viewport.refiner.shown()) {
            pacer.note_picture(view.draw_list(), start.elapsed());
        }
        Ok(())
    }

    /// Says whether there is now a finer picture to draw.
    pub(super) fn draw_slice(&mut self, viewport: &mut Viewport) -> Result<bool, Failure> {
        self.make_current()?;
        Ok(viewport.draw_slice(&mut self.renderer)?)
    }

    /// The update function may have used a context of its own.
    fn make_current(&self) -> Result<(), ViewerError> {
        if self.context.is_current() {
            return Ok(());
        }
        self.context.make_current(&self.surface).map_err(ViewerError::window)
    }
}

impl<O: Overlay> Drop for Screen<O> {
    fn drop(&mut self) {
        _ = self.make_current();
    }
}
