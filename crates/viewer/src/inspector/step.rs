//! The inspector round one step of a viewer: panels, then the scene's own step, then the overlay.

use egui::{Rect, Ui};
use pleach_graph::{Failure, Scene};
use pleach_math::glam::IVec2;
use pleach_math::{UVec2, Vec2};

use super::Inspector;
use super::files::{Discard, FileRequest};
use crate::stage::{Posed, Stage, Step, Update};
use crate::{Event, Frame};

impl Inspector {
    /// Does what [`Stage::step`] does, in the area that the panels leave.
    pub(crate) fn step(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        let area = self.panels(ui, &mut stage.scene, &mut stage.frame);
        let (_, size) = self.viewport(ui.pixels_per_point());
        stage.handle(Event::Resized(size, ui.pixels_per_point().into()));
        stage.frame.extras.begin((!self.is_hidden).then(|| (ui.ctx().clone(), area)));

        let mut placed = self.editor.placed(&stage.scene);
        let step = stage.step_judging(real_seconds, &mut |scene, frame, posed| {
            self.run_app(scene, frame, posed, update)?;
            if self.editor.hold(scene, std::mem::take(&mut placed), &mut frame.clock)? {
                self.readout.tell("Paused, because the animation moves this node");
            }
            Ok(())
        })?;

        let Stage { scene, frame, .. } = stage;
        self.overlay(ui, area, scene, frame);
        if step.redraw {
            self.readout.expect_picture(ui.ctx(), frame);
        }
        if frame.exiting && !self.files.may_exit {
            frame.exiting = false;
            self.obey_file(FileRequest::Ask(Discard::Quit), scene, frame);
            ui.ctx().request_repaint();
        }
        Ok(step)
    }

    /// The picture's top left corner and its size, in physical pixels.
    pub(crate) fn viewport(&self, pixel_scale: f32) -> (IVec2, UVec2) {
        let area = self.area.unwrap_or(Rect::ZERO) * pixel_scale;
        let [start, end] = [area.min, area.max].map(|at| Vec2::new(at.x, at.y).round().as_ivec2());
        (start, (end - start).max(IVec2::ONE).as_uvec2())
    }

    /// Runs the application's update, which never sees the selection's highlight.
    fn run_app(
        &mut self,
        scene: &mut Scene,
        frame: &mut Frame,
        posed: Posed,
        update: &mut Update<'_>,
    ) -> Result<(), Failure> {
        if let Some(own) = frame.extras.highlight.take() {
            frame.view.highlights_mut().pop_if(|last| *last == own);
        }
        // The user can take back an edit, a file or a time that the application cannot cope with.
        let is_users_doing = self.editor.has_edited
            || self.files.has_replaced_scene
            || matches!(posed, Err(pleach_motion::Error::TooManySteps { .. }));
        let outcome = match posed {
            Err(error) => Err(("animation", error.into())),
            // An update is written for the scene that it came with.
            Ok(()) if self.files.has_replaced_scene => Ok(()),
            Ok(()) => update(scene, frame).map_err(|failure| ("application", failure)),
        };
        self.readout.failure = match outcome {
            Ok(()) => None,
            Err((what, failure)) if is_users_doing => Some(format!("The {what} fails: {failure}")),
            Err((_, failure)) => return Err(failure),
        };
        let selection = frame.selection().filter(|_| !self.is_hidden);
        frame.extras.highlight = self.marker.highlight(selection);
        frame.view.highlights_mut().extend(frame.extras.highlight);
        Ok(())
    }
}
