//! egui's usual plumbing.

use std::sync::Arc;

use egui::{Context, Ui, ViewportId};
use egui_glow::Painter;
use pleach::glow;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::Result;

/// egui, joined to a window and its context.
pub struct Gui {
    state: egui_winit::State,
    painter: Painter,
}

impl Gui {
    /// Sets it up.
    pub fn new(window: &Window, gl: &Arc<glow::Context>) -> Result<Self> {
        let state =
            egui_winit::State::new(Context::default(), ViewportId::ROOT, window, None, None, None);
        Ok(Self { state, painter: Painter::new(Arc::clone(gl), "", None, false)? })
    }

    /// Passes an event on.
    pub fn on_event(&mut self, window: &Window, event: &WindowEvent) {
        if self.state.on_window_event(window, event).repaint {
            window.request_redraw();
        }
    }

    /// Lays out `contents`, and paints them.
    pub fn draw(&mut self, window: &Window, mut contents: impl FnMut(&mut Ui) -> Result) -> Result {
        let context = self.state.egui_ctx().clone();
        let mut outcome = Ok(());
        let mut output =
            context.run_ui(self.state.take_egui_input(window), |ui| outcome = contents(ui));
        self.state.handle_platform_output(window, output.platform_output);

        let size = window.inner_size().into();
        let scale = output.pixels_per_point;
        let shapes = context.tessellate(output.shapes, scale);
        self.painter.paint_and_update_textures(size, scale, &shapes, &mut output.textures_delta);
        if context.has_requested_repaint() {
            window.request_redraw();
        }
        outcome
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
