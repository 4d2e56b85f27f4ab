//! A window with a GL context and a renderer in it.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use pleach_gl::{Renderer, Target, glow};
use pleach_graph::Failure;
use pleach_math::UVec2;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::context;
use super::gui::Gui;
use crate::stage::Stage;
use crate::text::one_line;
use crate::{Frame, Inspector, ViewerError};

pub(super) struct Screen {
    // Dropped in this order: each needs those after it.
    pub(super) gui: Gui,
    renderer: Renderer,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub(super) window: Window,
    /// The least time from one step to the next.
    pub(super) interval: Duration,
    size: UVec2,
    title: String,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        title: &str,
        size: UVec2,
    ) -> Result<Self, Failure> {
        let title = one_line(title).into_owned();
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let (window, surface, context) = context::open(event_loop, &attributes)?;
        // Without it, steps still keep to `interval`.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));

        let display = context.display();
        let address_of = |name: &_| display.get_proc_address(name);
        // SAFETY: the context is current, and is made so again before the renderer draws or drops.
        let (renderer, gl) = unsafe {
            let gl = Arc::new(glow::Context::from_loader_function_cstr(address_of));
            (Renderer::new(gl.clone())?.with_clip_control(address_of), gl)
        };
        let gui = Gui::new(&window, gl)?;
        Ok(Self { gui, renderer, surface, context, window, interval: Duration::ZERO, size, title })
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
        let title = one_line(&parts.join(" | ")).into_owned();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub(super) fn draw(
        &mut self,
        stage: &mut Stage,
        inspector: &mut Inspector,
    ) -> Result<(), Failure> {
        if self.size.min_element() == 0 {
            return Ok(());
        }
        self.make_current()?;
        self.gui.clear(self.size);
        let (start, background) = (Instant::now(), stage.frame.background.with_alpha(1.0));
        let target = Target { background, origin: self.gui.origin, ..Target::default() };
        let mut stats = self.renderer.draw(stage.frame.view.draw_list(), &target)?;
        for (list, target) in stage.frame.inset_lists(target) {
            stats += self.renderer.draw(list, &target)?;
        }
        stage.record_picture(start.elapsed(), stats, self.renderer.object_counts());
        self.gui.paint(inspector, &self.renderer, self.size)?;
        self.window.pre_present_notify();
        Ok(self.surface.swap_buffers(&self.context).map_err(ViewerError::window)?)
    }

    /// The update function may have used a context of its own.
    fn make_current(&self) -> Result<(), ViewerError> {
        if self.context.is_current() {
            return Ok(());
        }
        self.context.make_current(&self.surface).map_err(ViewerError::window)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = self.make_current();
    }
}
