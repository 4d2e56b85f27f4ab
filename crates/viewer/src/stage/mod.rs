//! One step of a run, the same with a window and without.

use std::time::{Duration, Instant};

use pleach_gl::{ObjectCounts, RenderStats, Target};
use pleach_graph::{Failure, FrameStats, NodeId, PathId, Revision, Scene, UpdateStats};

use crate::bindings::{actions, key_actions};
use crate::remote::Inbox;
use crate::{Action, Clock, Event, Frame, Trigger, ViewerStats};

/// After a sleep or a stall, flying makes up no more real time than this.
const LONGEST_FLIGHT: f64 = 0.1;

pub(crate) type Update<'a> = dyn FnMut(&mut Scene, &mut Frame) -> Result<(), Failure> + 'a;

/// An update that is also told how posing the scene went, and may carry on if that failed.
type Judge<'a> = dyn FnMut(&mut Scene, &mut Frame, Posed) -> Result<(), Failure> + 'a;
pub(crate) type Posed = pleach_motion::Result<()>;

/// A scene with all that a viewer keeps about it, short of GL.
pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) frame: Frame,
    pub(crate) inbox: Inbox,
    /// Whether the camera is waiting for the scene to have something to frame.
    pub(crate) must_frame: bool,
    /// A camera of the scene to start from.
    pub(crate) opening_camera: Option<PathId>,
    revision: Option<Revision>,
    /// The draw lists of the last step, and where they went.
    picture: Vec<(u64, Target)>,
    /// What it took to make the draw list that is to be drawn next.
    scene_stats: FrameStats,
    /// The scene's root and its totals, as the last step left them.
    update_totals: Option<(NodeId, UpdateStats)>,
    app_time: Duration,
}

/// What a step leaves to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// The picture has changed.
    pub(crate) redraw: bool,
    /// There must be another step soon, even if nothing happens.
    pub(crate) again: bool,
}

impl Stage {
    pub(crate) fn new(scene: Scene) -> Self {
        let mut frame = Frame::default();
        frame.controls.track(&scene);
        Self {
            scene,
            frame,
            inbox: Inbox::default(),
            must_frame: true,
            opening_camera: None,
            revision: None,
            picture: Vec::new(),
            scene_stats: FrameStats::default(),
            update_totals: None,
            app_time: Duration::ZERO,
        }
    }

    pub(crate) fn handle(&mut self, event: Event) {
        let Frame { input, view, controls, .. } = &mut self.frame;
        input.handle(event);
        if let Event::Resized(size, pixel_scale) = event {
            view.set_size(size);
            view.set_pixel_scale(pixel_scale as f32);
            controls.set_aspect(view.aspect());
        }
    }

    /// Lets `real_seconds` pass, runs the edits, the motion and the update, and makes the draw lists.
    pub(crate) fn step(
        &mut self,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        self.step_judging(real_seconds, &mut |scene, frame, posed| {
            posed?;
            update(scene, frame)
        })
    }

    pub(crate) fn step_judging(
        &mut self,
        real_seconds: f64,
        update: &mut Judge<'_>,
    ) -> Result<Step, Failure> {
        if self.revision.is_none() {
            self.open()?;
        }
        self.frame.clock.advance(real_seconds);
        self.obey_keys();
        let untouched = self.frame.controls.clone();
        let was_sought = self.run_app(update)?;
        let is_untouched = self.frame.controls == untouched;
        self.pick_pivot();

        let Self { scene, frame, .. } = self;
        let view = scene.update();
        let known_camera = frame.controls.camera();
        let flight = real_seconds.min(LONGEST_FLIGHT);
        self.must_frame =
            self.must_frame && is_untouched && !frame.controls.fit(view, view.occurrences());
        let is_flying =
            frame.controls.track(&view).steer(view, &frame.input, &frame.bindings, flight);
        frame.input.end_frame();
        frame.view.set_camera(frame.controls.camera());
        let main = Target { background: frame.background, ..Target::default() };
        let mut picture = vec![(view.draw_list(&mut frame.view)?.revision, main)];
        frame.insets.iter_mut().try_for_each(|inset| inset.prepare(view, &mut frame.view))?;
        picture.extend(frame.inset_lists(main).map(|(list, target)| (list.revision, target)));

        // The update may depend on the camera, so it hears of every move before a sleep.
        let is_behind =
            was_sought || *frame.view.camera() != known_camera || frame.motion.is_behind(&view);
        let has_changed = self.revision.replace(view.revision()) != Some(view.revision());
        let is_animated = frame.clock.is_running()
            && (frame.read_clock.get() || has_changed || frame.motion.is_moving());
        let again =
            std::mem::take(&mut frame.wants_update) || is_animated || is_flying || is_behind;
        let redraw = std::mem::replace(&mut self.picture, picture) != self.picture;
        let updates = self.take_updates();
        if redraw {
            self.scene_stats = self.frame.view.stats();
            self.scene_stats.update = updates;
        }
        Ok(Step { redraw, again })
    }

    /// The work of the scene's updates since the last step, whoever called for them.
    fn take_updates(&mut self) -> UpdateStats {
        let totals = self.scene.update_totals();
        match self.update_totals.replace((self.scene.root(), totals)) {
            Some((root, earlier)) if root == self.scene.root() => totals.since(earlier),
            _ => totals,
        }
    }

    pub(crate) fn record_picture(
        &mut self,
        draw: Duration,
        gl: RenderStats,
        objects: ObjectCounts,
    ) {
        let pictures = self.frame.stats.pictures + 1;
        self.frame.stats = ViewerStats {
            pictures,
            app: self.app_time,
            scene: self.scene_stats,
            draw,
            gl,
            objects,
        };
    }

    /// The scene is framed as it is at zero, so that the view is the same at any starting time.
    fn open(&mut self) -> Result<(), Failure> {
        self.frame.motion.advance_to(&mut self.scene, 0.0)?;
        let (view, controls) = (self.scene.update(), &mut self.frame.controls);
        self.must_frame = self.must_frame && !controls.fit(view, view.occurrences());
        if let Some(path) = self.opening_camera {
            controls.look_through(&view, path)?;
            self.must_frame = false;
        }
        self.frame.view.set_camera(controls.camera());
        self.revision = Some(view.revision());
        Ok(())
    }

    fn obey_keys(&mut self) {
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

    fn pick_pivot(&mut self) {
        let Self { scene, frame, .. } = self;
        let started = frame.input.drags().iter().rfind(|drag| {
            let mut actions = actions(&frame.bindings, Trigger::Drag(drag.button, drag.modifier));
            drag.is_first && actions.any(|action| action == Action::OrbitPicked)
        });
        if let Some(&drag) = started {
            let hit = frame.pick(scene, drag.origin);
            frame.controls.set_pivot(hit.map(|hit| hit.point));
        }
    }

    /// Says whether the update set the time, which the scene then has yet to show.
    fn run_app(&mut self, update: &mut Judge<'_>) -> Result<bool, Failure> {
        let Self { scene, frame, .. } = self;
        let start = Instant::now();
        let totals = scene.update_totals();
        self.inbox.take().into_iter().try_for_each(|edit| edit(scene, frame))?;
        let seconds = frame.clock.seconds();
        let posed = frame.motion.advance_to(scene, seconds);
        // A camera that follows must be level with the scene, or a click would miss what it follows.
        frame.view.set_camera(frame.controls.track(scene).camera());
        frame.read_clock.set(false);
        update(scene, frame, posed)?;
        frame.clock.mark(seconds);
        self.app_time = start.elapsed().saturating_sub(scene.update_totals().since(totals).time);
        Ok(frame.clock.seconds() != seconds)
    }
}

#[cfg(test)]
mod tests;
