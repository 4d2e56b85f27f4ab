//! The inspector in a viewer's window: egui, joined to the window's events and its GL context.

use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Context, TexturesDelta, Theme, ViewportCommand, ViewportId};
use pleach_gl::{Renderer, Target, glow};
use pleach_graph::{Failure, Scene};
use pleach_viewer::{
    Action, Event, Frame, Overlay, Step, Update, ViewerError, ViewerWith, Viewport,
};
use web_time::Instant;
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::window::Window;

use crate::Inspector;
#[cfg(target_family = "wasm")]
use crate::files::page;
use crate::widgets::theme;

/// A [viewer](ViewerWith) that has the inspector round its picture.
pub type Viewer = ViewerWith<InspectorOverlay>;

/// An [`Inspector`] in a [`Viewer`]'s window.
pub struct InspectorOverlay {
    inspector: Inspector,
    context: Context,
    state: egui_winit::State,
    painter: egui_glow::Painter,
    /// What the last pass drew.
    shapes: Vec<ClippedShape>,
    /// The textures that GL has yet to be told of.
    textures: TexturesDelta,
    wake_at: Option<Instant>,
}

impl Overlay for InspectorOverlay {
    type Setup = Inspector;

    const ACTIONS: &[Action] = &[Action::ToggleInspector, Action::NextGizmo];

    fn open(
        inspector: Inspector,
        window: &Window,
        gl: Arc<glow::Context>,
    ) -> Result<Self, Failure> {
        let painter = egui_glow::Painter::new(gl, "", None, false);
        let painter = painter.map_err(|error| ViewerError::Window(error.to_string()))?;
        let context = Context::default();
        context.set_theme(Theme::Dark);
        context.options_mut(|options| {
            // The application's update runs inside a pass, and once for each step is enough.
            options.max_passes = std::num::NonZeroUsize::MIN;
            // A slow picture may be drawn between a press and its release, which is still a click.
            options.input_options.max_click_duration = f64::INFINITY;
            options.zoom_with_keyboard = false;
        });
        let scale = Some(window.scale_factor() as f32);
        let side = Some(painter.max_texture_side());
        let state =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, window, scale, None, side);
        Ok(Self {
            inspector,
            context,
            state,
            painter,
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
            wake_at: None,
        })
    }

    fn close(mut self) -> Inspector {
        self.inspector.forget_textures();
        std::mem::take(&mut self.inspector)
    }

    fn wait_for_scene(inspector: &mut Inspector, scene: &mut Scene) -> Result<(), Failure> {
        if let Some(opening) = inspector.files.opening.take() {
            *scene = inspector.files.adopt(opening.finish()?);
        }
        Ok(())
    }

    fn on_window_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        // egui takes Command for Control only on macOS.
        if let WindowEvent::ModifiersChanged(held) = event
            && held.state().super_key()
            && !cfg!(target_os = "macos")
        {
            let held =
                WindowEvent::ModifiersChanged((held.state() | ModifiersState::CONTROL).into());
            return self.state.on_window_event(window, &held).repaint;
        }
        self.state.on_window_event(window, event).repaint
    }

    fn route(&mut self, event: Event, frame: &Frame) -> Option<Event> {
        self.inspector.route(event, &self.context, frame)
    }

    fn step(
        &mut self,
        window: &Window,
        viewport: &mut Viewport,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        #[cfg(target_family = "wasm")]
        self.state.egui_input_mut().events.extend(page::pasted());
        let mut outcome = Ok(Step::default());
        let output = self.context.run_ui(self.state.take_egui_input(window), |ui| {
            outcome = self.inspector.step(ui, viewport, real_seconds, update);
        });
        self.textures.append(output.textures_delta);
        let root = output.viewport_output.get(&ViewportId::ROOT);
        let wants_paste =
            root.is_some_and(|root| root.commands.contains(&ViewportCommand::RequestPaste));
        cfg_select! {
            target_family = "wasm" => {
                page::use_clipboard(&output.platform_output, wants_paste);
                let is_unsaved = self.inspector.has_unsaved_edits(&viewport.scene);
                self.inspector.files.page.end_step(|| viewport.remote(), is_unsaved);
            }
            _ => {
                let text = wants_paste.then(|| self.state.clipboard_text()).flatten();
                self.state.egui_input_mut().events.extend(text.map(egui::Event::Paste));
            }
        }
        self.state.handle_platform_output(window, output.platform_output);
        self.wake_at = root.and_then(|root| Instant::now().checked_add(root.repaint_delay));

        let mut step = outcome?;
        step.redraw |= std::mem::replace(&mut self.shapes, output.shapes) != self.shapes;
        step.redraw |= !self.textures.is_empty();
        Ok(step)
    }

    fn wake_at(&self) -> Option<Instant> {
        self.wake_at
    }

    fn draw(
        &mut self,
        window: &Window,
        viewport: &mut Viewport,
        renderer: &mut Renderer,
    ) -> Result<(), Failure> {
        let size: [u32; 2] = window.inner_size().into();
        let scale = self.context.pixels_per_point();
        // For the pixels that neither the picture nor a panel reaches.
        self.painter.clear(size, theme::PANEL.to_normalized_gamma_f32());

        // GL measures from the lower left.
        let (corner, picture) = self.inspector.pixel_area(scale);
        let origin = [corner.x, size[1] as i32 - corner.y - picture.y as i32];
        viewport.draw(renderer, Target { origin, ..Target::default() })?;

        let primitives = self.context.tessellate(self.shapes.clone(), scale);
        self.painter.paint_and_update_textures(size, scale, &primitives, &mut self.textures);
        Ok(())
    }

    fn title(&self, given: &str, scene: &Scene) -> String {
        self.inspector.title(given, scene)
    }
}

impl Drop for InspectorOverlay {
    fn drop(&mut self) {
        self.textures.clear();
        self.painter.destroy();
    }
}
