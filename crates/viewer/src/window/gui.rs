//! Joins the inspector to a window's events and to its GL context.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::epaint::ClippedShape;
use egui::{Context, TexturesDelta, ViewportId};
use pleach_gl::{Renderer, glow};
use pleach_graph::Failure;
use pleach_math::UVec2;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::inspector::PANEL;
use crate::stage::{Stage, Step, Update};
use crate::{Inspector, ViewerError};

pub(super) struct Gui {
    context: Context,
    state: egui_winit::State,
    painter: egui_glow::Painter,
    /// What the last pass drew, and the textures that GL has yet to be told of.
    shapes: Vec<ClippedShape>,
    textures: TexturesDelta,
    /// Where the picture's lower left corner is, from the window's.
    pub(super) origin: [i32; 2],
    /// When the panels want another step, even if nothing happens.
    pub(super) wake_at: Option<Instant>,
}

impl Gui {
    pub(super) fn new(window: &Window, gl: Arc<glow::Context>) -> Result<Self, Failure> {
        let painter = egui_glow::Painter::new(gl, "", None, false).map_err(ViewerError::window)?;
        let (context, scale) = (Context::default(), Some(window.scale_factor() as f32));
        let side = Some(painter.max_texture_side());
        let state =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, window, scale, None, side);
        let (shapes, textures, origin, wake_at) = Default::default();
        Ok(Self { context, state, painter, shapes, textures, origin, wake_at })
    }

    /// Says whether the event needs a step.
    pub(super) fn hear(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.state.on_window_event(window, event).repaint
    }

    pub(super) fn step(
        &mut self,
        window: &Window,
        inspector: &mut Inspector,
        stage: &mut Stage,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        let mut outcome = Ok(Step { redraw: false, again: false });
        let output = self.context.run_ui(self.state.take_egui_input(window), |ui| {
            outcome = inspector.step(ui, stage, real_seconds, update);
        });
        self.textures.append(output.textures_delta);
        self.state.handle_platform_output(window, output.platform_output);
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|root| root.repaint_delay);
        self.wake_at = Instant::now().checked_add(delay.unwrap_or(Duration::MAX));

        let (corner, size) = inspector.viewport(output.pixels_per_point);
        self.origin = [corner.x, window.inner_size().height as i32 - corner.y - size.y as i32];
        let has_changed = std::mem::replace(&mut self.shapes, output.shapes) != self.shapes;
        let redraw = has_changed || !self.textures.is_empty() || inspector.files.wants_screenshot;
        outcome.map(|step| Step { redraw: step.redraw || redraw, ..step })
    }

    /// Fills what neither the picture nor a panel may reach.
    pub(super) fn clear(&self, size: UVec2) {
        self.painter.clear(size.into(), PANEL.to_normalized_gamma_f32());
    }

    /// Draws the panels over the picture, once any screenshot of that has been taken.
    pub(super) fn paint(
        &mut self,
        inspector: &mut Inspector,
        renderer: &Renderer,
        size: UVec2,
    ) -> Result<(), Failure> {
        let scale = self.context.pixels_per_point();
        if std::mem::take(&mut inspector.files.wants_screenshot) {
            inspector.save_screenshot(&renderer.read_picture(
                None,
                self.origin,
                inspector.viewport(scale).1,
            )?);
            self.wake_at = Some(Instant::now());
        }
        let primitives = self.context.tessellate(self.shapes.clone(), scale);
        self.painter.paint_and_update_textures(size.into(), scale, &primitives, &mut self.textures);
        Ok(())
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.textures.clear();
        self.painter.destroy();
    }
}
