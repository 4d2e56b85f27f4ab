//! One step of a run and its picture, the same in any window and with none.

mod meter;
mod pacer;
mod refiner;

use std::sync::Arc;

use pleach_gl::{GlError, Picture, RenderStats, Renderer, Target};
use pleach_graph::{Failure, PathId, Revision, Scene};
use web_time::Instant;

use self::meter::Meter;
pub(crate) use self::pacer::Pacer;
use self::refiner::Refiner;
use crate::bindings::{actions, key_actions};
use crate::remote::Inbox;
use crate::{Action, Clock, Event, Frame, Remote, Trigger};

/// After a sleep or a stall, flying makes up no more real time than this.
const LONGEST_FLIGHT: f64 = 0.1;

/// An application's update function.
pub type Update<'a> = dyn FnMut(&mut Scene, &mut Frame) -> Result<(), Failure> + 'a;

/// A viewer with no window: a scene, and the clock, input, camera and draw lists that show it.
///
/// A host gives it events, steps it, and draws it with a renderer of its own.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_mesh::Cube;
/// use pleach_viewer::{Event, Viewport};
///
/// let mut scene = Scene::new();
/// scene.add(scene.root(), Node::mesh(Cube::default()))?;
/// let mut viewport = Viewport::new(scene);
/// viewport.handle(Event::Resized([800, 600].into(), 1.0));
/// assert!(viewport.step(0.0, &mut |_, _| Ok(()))?.redraw);
/// assert!(!viewport.step(0.1, &mut |_, _| Ok(()))?.redraw);
/// # Ok::<(), pleach_graph::Failure>(())
/// ```
pub struct Viewport {
    /// The scene. It may be edited, or replaced, between steps.
    pub scene: Scene,
    /// All else that the update function is given.
    pub frame: Frame,
    /// Whether the camera is waiting for the scene to have something to frame.
    pub(crate) must_frame: bool,
    /// A camera of the scene to start from.
    pub(crate) opening_camera: Option<PathId>,
    pub(crate) meter: Meter,
    pub(crate) refiner: Refiner,
    /// Where the last picture was drawn.
    target: Target,
    inbox: Inbox,
    /// The scene as the last step left it.
    revision: Option<Revision>,
    /// The revisions of the last step's draw lists, and where they went.
    lists: Vec<(u64, Target)>,
    /// How many times the size of the view the screenshot that is wanted is.
    screenshot_scale: Option<f64>,
    screenshot: Option<Result<Picture, GlError>>,
}

/// What a step leaves to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The picture must be drawn again.
    pub redraw: bool,
    /// There must be another step soon, even if nothing happens.
    pub again: bool,
}

impl Viewport {
    /// A viewport that will frame `scene` from three quarters.
    pub fn new(scene: Scene) -> Self {
        let mut frame = Frame::default();
        frame.controls.track(&scene);
        Self {
            scene,
            frame,
            must_frame: true,
            opening_camera: None,
            meter: Meter::default(),
            refiner: Refiner::default(),
            target: Target::default(),
            inbox: Inbox::default(),
            revision: None,
            lists: Vec::new(),
            screenshot_scale: None,
            screenshot: None,
        }
    }

    /// A handle for other threads.
    pub fn remote(&self) -> Remote {
        self.inbox.remote()
    }

    /// Sets what a [`Remote`] calls, on its own thread, to ask for a step.
    pub fn on_wake(&mut self, wake: impl Fn() + Send + 'static) {
        self.inbox.on_arrival(wake);
    }

    /// Takes in an event, for the next step.
    pub fn handle(&mut self, event: Event) {
        let Frame { input, view, controls, .. } = &mut self.frame;
        input.handle(event);
        if let Event::Resized(size, pixel_scale) = event {
            view.set_size(size);
            view.set_pixel_scale(pixel_scale as f32);
            controls.set_aspect(view.aspect());
        }
    }

    /// Lets `real_seconds` pass, runs the queued edits, the motion and the update, moves the camera,
    /// and makes the draw lists.
    pub fn step(&mut self, real_seconds: f64, update: &mut Update<'_>) -> Result<Step, Failure> {
        self.step_with_motion_result(real_seconds, |scene, frame, motion| {
            motion?;
            update(scene, frame)
        })
    }

    /// As [`step`](Self::step), but the update is told how the motion fared, and may carry on if
    /// that failed.
    pub fn step_with_motion_result(
        &mut self,
        real_seconds: f64,
        update: impl FnOnce(&mut Scene, &mut Frame, pleach_motion::Result<()>) -> Result<(), Failure>,
    ) -> Result<Step, Failure> {
        if self.revision.is_none() {
            self.start()?;
        }
        self.frame.clock.advance(real_seconds);
        self.apply_keys();
        // A new scene may have another up axis, which is no move of the camera.
        let controls = self.frame.controls.track(&self.scene).clone();
        let was_sought = self.run_update(update)?;
        // An update that moves the camera has chosen the view.
        self.must_frame &= self.frame.controls == controls;

        let known_camera = self.frame.controls.camera();
        let is_flying = self.move_camera(real_seconds.min(LONGEST_FLIGHT));
        let has_new_lists = self.make_lists()?;
        self.meter.end_step(&self.scene, has_new_lists.then(|| self.frame.view.stats()));
        self.refine(has_new_lists, real_seconds)?;

        let frame = &mut self.frame;
        let view = self.scene.update();
        // The update may depend on the camera, so it sees every move before a sleep.
        let is_behind =
            was_sought || *frame.view.camera() != known_camera || frame.motion.is_behind(&view);
        let has_changed = self.revision.replace(view.revision()) != Some(view.revision());
        let is_animated = frame.clock.is_running()
            && (frame.read_clock.get() || has_changed || frame.motion.is_moving());
        let is_unsettled = frame.view.lacks_levels() || self.refiner.is_waiting();
        Ok(Step {
            redraw: has_new_lists || self.screenshot_scale.is_some(),
            again: std::mem::take(&mut frame.wants_update)
                || is_animated
                || is_flying
                || is_behind
                || is_unsettled,
        })
    }

    /// Draws the last step's main view at `target`, and its insets over that. The background is the
    /// frame's, made opaque.
    pub fn draw(&mut self, renderer: &mut Renderer, target: Target) -> Result<(), Failure> {
        let start = Instant::now();
        let frame = &mut self.frame;
        if frame.device.as_ref() != Some(renderer.device()) {
            frame.device = Some(renderer.device().clone());
        }
        self.target = Target { background: frame.background.with_alpha(1.0), ..target };
        let mut gl = RenderStats::default();
        for (index, (list, target)) in frame.lists(self.target).enumerate() {
            let finer = self.refiner.shown().get(index);
            gl += renderer.draw(finer.map_or(list, Arc::as_ref), &target)?;
        }
        self.meter.end_picture(&mut frame.stats, start.elapsed(), gl, renderer.object_counts());

        if let Some(scale) = self.screenshot_scale.take() {
            self.screenshot = Some(match scale {
                1.0 => renderer.read_picture(target.framebuffer, target.origin, frame.view.size()),
                _ => self.draw_scaled(renderer, scale)?,
            });
            self.remote().wake()?;
        }
        Ok(())
    }

    /// Has the next draw read its picture back, and then wake the viewport.
    pub fn request_screenshot(&mut self) {
        self.request_scaled_screenshot(1.0);
    }

    /// The same for an exact picture that is `scale` times as large, with lines and labels in proportion.
    pub fn request_scaled_screenshot(&mut self, scale: f64) {
        self.screenshot_scale = Some(scale);
    }

    /// The picture that was [asked for](Self::request_screenshot), once it has been drawn.
    pub fn take_screenshot(&mut self) -> Option<Result<Picture, GlError>> {
        self.screenshot.take()
    }

    /// Draws a slice of a finer picture, if one is under way, and says whether that is now whole.
    pub(crate) fn draw_slice(&mut self, renderer: &mut Renderer) -> Result<bool, GlError> {
        self.refiner.draw_slice(renderer, self.frame.lists(self.target).map(|(_, target)| target))
    }

    /// Has the next step draw again, for a renderer that is new.
    pub(crate) fn forget_pictures(&mut self) {
        self.lists.clear();
        self.refiner.restart(0.0);
    }

    /// Leaves the views as they were.
    fn draw_scaled(
        &mut self,
        renderer: &mut Renderer,
        scale: f64,
    ) -> Result<Result<Picture, GlError>, Failure> {
        let view = &mut self.frame.view;
        let size = view.size();
        let pixel_scale = view.pixel_scale();
        let tolerance = view.tolerance();
        let scaled = (size.as_dvec2() * scale).round().as_uvec2();
        view.set_size(scaled);
        view.set_pixel_scale(pixel_scale * scale as f32);
        view.set_tolerance(0.0);
        let target = Target { origin: [0, 0], ..self.target };
        let listed = self.frame.make_lists(self.scene.update());
        let picture = listed.map(|()| renderer.draw_picture(scaled, self.frame.lists(target)));
        let view = &mut self.frame.view;
        view.set_size(size);
        view.set_pixel_scale(pixel_scale);
        view.set_tolerance(tolerance);
        self.make_lists()?;
        Ok(picture?)
    }

    /// The scene is framed as it is at zero, so that the view is the same at any starting time.
    fn start(&mut self) -> Result<(), Failure> {
        self.frame.motion.advance_to(&mut self.scene, 0.0)?;
        let view = self.scene.update();
        let controls = &mut self.frame.controls;
        self.must_frame = self.must_frame && !controls.fit(view, view.occurrences());
        if let Some(path) = self.opening_camera {
            controls.look_through(&view, path)?;
            self.must_frame = false;
        }
        self.frame.view.set_camera(controls.camera());
        self.revision = Some(view.revision());
        Ok(())
    }

    fn apply_keys(&mut self) {
        let Frame { input, bindings, clock, exiting, .. } = &mut self.frame;
        for action in key_actions(bindings, input, input.pressed()) {
            match action {
                Action::TogglePause => clock.set_paused(!clock.is_paused()),
                Action::ScaleSpeed(factor) => clock.set_speed(clock.speed() * factor),
                Action::Restart => {
                    clock.seek(0.0);
                    clock.set_speed(Clock::default().speed());
                }
                Action::Exit => *exiting = true,
                _ => {}
            }
        }
    }

    /// Says whether the update set the time, which the scene then has yet to show.
    fn run_update(
        &mut self,
        update: impl FnOnce(&mut Scene, &mut Frame, pleach_motion::Result<()>) -> Result<(), Failure>,
    ) -> Result<bool, Failure> {
        let Self { scene, frame, .. } = self;
        let start = Instant::now();
        let totals = scene.update_totals();
        self.inbox.take().into_iter().try_for_each(|edit| edit(scene, frame))?;
        let seconds = frame.clock.seconds();
        let motion = frame.motion.advance_to(scene, seconds);
        // A camera that follows must be level with the scene, or a click would miss what it follows.
        frame.view.set_camera(frame.controls.track(scene).camera());
        frame.read_clock.set(false);
        update(scene, frame, motion)?;
        frame.clock.mark(seconds);
        self.meter.app = start.elapsed().saturating_sub(scene.update_totals().since(totals).time);
        Ok(frame.clock.seconds() != seconds)
    }

    /// Uses up the input, and says whether the camera is flying.
    fn move_camera(&mut self, real_seconds: f64) -> bool {
        self.pick_pivot();
        let view = self.scene.update();
        let Frame { controls, input, bindings, view: state, .. } = &mut self.frame;
        self.must_frame = self.must_frame && !controls.fit(view, view.occurrences());
        let is_flying = controls.track(&view).steer(view, input, bindings, real_seconds);
        input.end_frame();
        state.set_camera(controls.camera());
        is_flying
    }

    fn pick_pivot(&mut self) {
        let Self { scene, frame, .. } = self;
        let started = frame.input.drags().iter().rfind(|drag| {
            let mut actions = actions(&frame.bindings, Trigger::Drag(drag.button, drag.modifier));
            drag.is_first && actions.any(|action| action == Action::OrbitPicked)
        });
        if let Some(&drag) = started {
            let (queries, pick) = frame.aim(drag.origin);
            let hit = queries.pick(scene.update(), pick.filter(&|at| !at.is_on_screen()));
            frame.controls.set_pivot(hit.map(|hit| hit.point));
        }
    }

    /// Says whether they give another picture than the last step's did.
    fn make_lists(&mut self) -> Result<bool, Failure> {
        let view = self.scene.update();
        let frame = &mut self.frame;
        frame.pacer.take_if(|pacer| pacer.is_overruled(&frame.view));
        if let Some(pacer) = &mut frame.pacer {
            pacer.step(view, &mut frame.view)?;
        }
        frame.make_lists(view)?;
        let main = Target { background: frame.background, ..Target::default() };
        let lists = frame.lists(main).map(|(list, target)| (list.revision, target)).collect();
        Ok(std::mem::replace(&mut self.lists, lists) != self.lists)
    }

    /// Drops the finer pictures if there is a new one, or else starts the next when it is due.
    fn refine(&mut self, has_new_lists: bool, real_seconds: f64) -> Result<(), Failure> {
        let frame = &mut self.frame;
        let usual = frame.view.tolerance();
        let Some(pacer) = &frame.pacer else {
            self.refiner.restart(0.0);
            return Ok(());
        };
        if has_new_lists {
            self.refiner.restart(usual);
        } else if let Some(shown) = self.refiner.wait(real_seconds) {
            let finer = pacer.finer_than(shown, frame.view.draw_list());
            frame.view.set_tolerance(finer);
            frame.make_lists(self.scene.update())?;
            let lists = frame.lists(self.target).map(|(list, _)| Arc::new(list.clone()));
            self.refiner.start_draft(lists.collect(), finer);
            // The views keep their quick lists, so that no change leads to a slow picture.
            frame.view.set_tolerance(usual);
            self.make_lists()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
