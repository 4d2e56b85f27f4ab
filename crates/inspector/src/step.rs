//! The inspector round one step of a viewport: the panels, the step, and then all over the picture.

use egui::{Rect, Ui};
use pleach_graph::{Failure, Scene};
use pleach_math::glam::IVec2;
use pleach_math::{UVec2, Vec2};
use pleach_viewer::{Event, Frame, Step, Update, Viewport};

use crate::Inspector;
use crate::files::{Discard, FileRequest};
use crate::widgets::theme;

const PAUSED: &str = "Paused, because the animation moves this node";

impl Inspector {
    /// Does what [`Viewport::step`] does, in the area that the panels leave.
    pub(crate) fn step(
        &mut self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        theme::scoped(ui, |ui| {
            self.receive_scene(ui.ctx(), &mut viewport.scene, &mut viewport.frame)?;
            let area = self.before_step(ui, viewport);
            if viewport.frame.clock().is_running()
                && self.editor.has_placed_posed_node(&viewport.scene)
            {
                viewport.frame.clock_mut().set_paused(true);
                self.readout.inform(PAUSED);
            }
            let placed = self.editor.placed(&viewport.scene);
            let step = viewport.step_with_motion_result(real_seconds, |scene, frame, motion| {
                self.run_update(scene, frame, motion, update)?;
                // Merely looking at the clock would keep the viewer awake.
                if !placed.is_empty() && self.editor.hold(scene, placed, frame.clock_mut())? {
                    self.readout.inform(PAUSED);
                }
                Ok(())
            })?;
            if step.redraw {
                self.readout.expect_picture(ui.ctx(), &viewport.frame);
            }
            self.after_step(ui, area, viewport);
            Ok(step)
        })
    }

    /// The picture's top left corner and its size, in physical pixels.
    pub(crate) fn pixel_area(&self, pixel_scale: f32) -> (IVec2, UVec2) {
        let area = self.area.unwrap_or(Rect::ZERO) * pixel_scale;
        let [start, end] = [area.min, area.max].map(|at| Vec2::new(at.x, at.y).round().as_ivec2());
        (start, (end - start).max(IVec2::ONE).as_uvec2())
    }

    /// Returns the picture's area.
    fn before_step(&mut self, ui: &mut Ui, viewport: &mut Viewport) -> Rect {
        if let Some(picture) = viewport.take_screenshot() {
            self.save_screenshot(picture);
        }
        let area = self.show_panels(ui, &mut viewport.scene, &mut viewport.frame);
        if std::mem::take(&mut self.files.wants_screenshot) {
            viewport.request_screenshot();
        }
        let (_, size) = self.pixel_area(ui.pixels_per_point());
        viewport.handle(Event::Resized(size, ui.pixels_per_point().into()));
        let pass = (!viewport.frame.is_inspector_hidden()).then(|| (ui.ctx().clone(), area));
        viewport.frame.app_ui_mut().begin(pass);
        area
    }

    fn after_step(&mut self, ui: &mut Ui, area: Rect, viewport: &mut Viewport) {
        let Viewport { scene, frame, .. } = viewport;
        self.show_over_picture(ui, area, scene, frame);
        if frame.is_exiting() && !self.files.may_exit {
            frame.cancel_exit();
            self.apply_file_request(FileRequest::Ask(Discard::Quit), scene, frame);
            ui.ctx().request_repaint();
        }
        self.files.document.watch(|| viewport.remote());
    }

    /// Runs the application's update, which never sees the inspector's highlights.
    fn run_update(
        &mut self,
        scene: &mut Scene,
        frame: &mut Frame,
        motion: pleach_motion::Result<()>,
        update: &mut Update<'_>,
    ) -> Result<(), Failure> {
        self.marker.remove_highlights(frame);
        // The user can take back an edit, a file or a time that the application cannot cope with.
        let is_recoverable = self.editor.has_edited
            || self.files.has_replaced_scene
            || matches!(motion, Err(pleach_motion::Error::TooManySteps { .. }));
        let outcome = match motion {
            Err(error) => Err(("animation", error.into())),
            // An update is written for the scene that it came with.
            Ok(()) if self.files.lacks_own_scene() => Ok(()),
            Ok(()) => update(scene, frame).map_err(|failure| ("application", failure)),
        };
        self.readout.failure = match outcome {
            Ok(()) => None,
            Err((what, failure)) if is_recoverable => Some(format!("The {what} fails: {failure}")),
            Err((_, failure)) => return Err(failure),
        };
        let tools = self.tools.highlights(scene, frame);
        self.marker.add_highlights(scene, frame, tools);
        Ok(())
    }
}
