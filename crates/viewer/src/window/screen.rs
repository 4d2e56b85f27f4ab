//! A window or a canvas, with a renderer and an overlay in it.

use std::io::{self, Write};

use pleach_gl::{DeviceInfo, Renderer};
use pleach_graph::{Failure, OneLine};
use pleach_math::UVec2;
use web_time::{Duration, Instant};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::system::Surface;
use crate::{Frame, Overlay, ViewerError, Viewport};

pub(super) struct Screen<O: Overlay> {
    // Dropped in this order: each needs those after it.
    pub(super) overlay: O,
    renderer: Renderer,
    pub(super) surface: Surface,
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
        let (surface, gl, renderer) = Surface::open(event_loop, &title, size)?;
        let renderer = renderer.without_saving_state();
        let overlay = O::open(setup, &surface.window, gl)?;
        Ok(Self { overlay, renderer, surface, interval: Duration::ZERO, size, title })
    }

    /// Frees what is in the context, and gives back what the overlay can be opened with again.
    pub(super) fn close(self) -> O::Setup {
        _ = self.surface.make_current();
        self.overlay.close()
    }

    pub(super) fn window(&self) -> &Window {
        &self.surface.window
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
        self.surface.fit_window();
        let monitor =
            self.window().current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let hertz = monitor.map_or(0.0, |millihertz| f64::from(millihertz) / 1e3).max(60.0);
        // A little early, so that waiting for the display sets the pace wherever it can.
        self.interval = Duration::from_secs_f64(0.9 / hertz);
        self.size = <[u32; 2]>::from(self.window().inner_size()).into();
        self.size
    }

    pub(super) fn is_empty(&self) -> bool {
        self.size.min_element() == 0
    }

    pub(super) fn show_title(&mut self, title: &str, frame: &Frame) {
        let paused = if frame.clock.is_paused() { "paused" } else { "" };
        let parts: Vec<_> =
            [title, frame.status(), paused].into_iter().filter(|part| !part.is_empty()).collect();
        let title = OneLine(parts.join(" | ")).to_string();
        if title != self.title {
            self.surface.set_title(&title);
            self.title = title;
        }
    }

    pub(super) fn draw(&mut self, viewport: &mut Viewport) -> Result<(), Failure> {
        if self.is_empty() {
            return Ok(());
        }
        self.surface.make_current()?;
        let start = Instant::now();
        self.overlay.draw(&self.surface.window, viewport, &mut self.renderer)?;
        self.surface.present()?;
        let Frame { pacer, view, .. } = &mut viewport.frame;
        // A finer picture is only copied, which says nothing of the rate.
        if let (Some(pacer), []) = (pacer, viewport.refiner.shown()) {
            pacer.note_picture(view.draw_list(), || {
                self.surface.wait_for_picture(&self.renderer);
                start.elapsed()
            });
        }
        Ok(())
    }

    /// Says whether there is now a finer picture to draw.
    pub(super) fn draw_slice(&mut self, viewport: &mut Viewport) -> Result<bool, Failure> {
        self.surface.make_current()?;
        Ok(viewport.draw_slice(&mut self.renderer)?)
    }
}
