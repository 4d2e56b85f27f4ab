//! Choosing a window's tolerance, so that a large model answers input and looks its best when still.

use std::time::Duration;

use pleach_graph::{Batch, DrawList, Result, Revision, View, ViewState};
use pleach_math::{Camera, UVec2};

/// Tolerances, in pixels. Between the finest and 0 there is nothing to see.
const USUAL: f32 = 0.5;
const COARSEST: f32 = 16.0;
const FINEST: f32 = 0.125;

/// The seconds that a picture may take: to be left exact, while anything moves, and once all is still.
const EASY: f64 = 0.016;
const MOVING: f64 = 0.08;
const STILL: f64 = 0.25;
/// Rather than draw a picture that takes longer than this, it waits for levels.
const UNBEARABLE: f64 = 0.5;
/// The seconds without a change after which all is still. A hand pauses for less.
const PAUSE: f64 = 0.25;

/// A picture of fewer triangles says little about how fast they are drawn.
const FEWEST_TO_TIME: u64 = 100_000;

pub(crate) struct Pacer {
    triangles_a_second: f64,
    /// The tolerance that it last set, and the one for while things move.
    chosen: f32,
    moving: f32,
    seen: Option<(Revision, Camera, UVec2)>,
    /// The seconds since the last change, until the picture has been refined.
    unsettled_for: Option<f64>,
}

impl Default for Pacer {
    fn default() -> Self {
        // Between software and a GPU, until a picture has been timed.
        Self {
            triangles_a_second: 5e7,
            chosen: 0.0,
            moving: USUAL,
            seen: None,
            unsettled_for: None,
        }
    }
}

impl Pacer {
    /// Whether the application has set a tolerance of its own.
    pub(super) fn is_overruled(&self, state: &ViewState) -> bool {
        state.tolerance() != self.chosen
    }

    /// Whether it has a finer picture to make, if nothing changes.
    pub(super) fn is_unsettled(&self) -> bool {
        self.unsettled_for.is_some()
    }

    pub(crate) fn note_picture(&mut self, list: &DrawList, time: Duration) {
        let triangles = list.triangle_count();
        if triangles >= FEWEST_TO_TIME {
            // One picture may be slow for its uploads or its shaders.
            let rate = triangles as f64 / time.as_secs_f64().max(1e-4);
            self.triangles_a_second = rate.max(self.triangles_a_second / 4.0);
        }
    }

    /// Sets the tolerance for this step's picture.
    pub(super) fn step(
        &mut self,
        view: View<'_>,
        state: &mut ViewState,
        real_seconds: f64,
    ) -> Result<()> {
        let now = Some((view.revision(), *state.camera(), state.size()));
        if std::mem::replace(&mut self.seen, now) != now || state.lacks_levels() {
            self.keep_up(view, state)?;
            // Levels may arrive before the list is made again for this very step.
            self.unsettled_for =
                (is_coarse(state.draw_list()) || state.lacks_levels()).then_some(0.0);
        } else if let Some(seconds) = &mut self.unsettled_for {
            *seconds += real_seconds;
            if *seconds >= PAUSE {
                self.unsettled_for = None;
                self.settle(view, state)?;
            }
        }
        Ok(())
    }

    fn keep_up(&mut self, view: View<'_>, state: &mut ViewState) -> Result<()> {
        let is_easy = |list: &DrawList| whole_triangles(list) <= EASY * self.triangles_a_second;
        // The last list is a guess at this one, which spares making two.
        if is_easy(state.draw_list()) {
            state.set_tolerance(0.0);
            if is_easy(view.draw_list(state)?) {
                self.chosen = 0.0;
                return Ok(());
            }
        }
        let mut seconds = self.try_out(self.moving, view, state)?;
        if state.lacks_levels() && seconds > UNBEARABLE {
            state.set_waits_for_levels(true);
            seconds = self.try_out(self.moving, view, state)?;
            state.set_waits_for_levels(false);
        }
        while seconds > MOVING && self.moving < COARSEST && has_levels(state.draw_list()) {
            let coarser = self.try_out(2.0 * self.moving, view, state)?;
            // Where the time is not in what can be simplified, a worse picture is no faster.
            if coarser > 0.9 * seconds {
                return self.try_out(self.moving, view, state).map(drop);
            }
            self.moving *= 2.0;
            seconds = coarser;
        }
        if seconds < MOVING / 3.0 {
            self.moving = USUAL.max(self.moving / 2.0);
        }
        Ok(())
    }

    fn settle(&mut self, view: View<'_>, state: &mut ViewState) -> Result<()> {
        while self.chosen > 0.0 {
            let affordable = self.chosen;
            let finer = if affordable > FINEST { affordable / 2.0 } else { 0.0 };
            if self.try_out(finer, view, state)? > STILL {
                return self.try_out(affordable, view, state).map(drop);
            }
        }
        Ok(())
    }

    /// Makes the list for a tolerance, and guesses how many seconds it would take to draw.
    fn try_out(&mut self, tolerance: f32, view: View<'_>, state: &mut ViewState) -> Result<f64> {
        self.chosen = tolerance;
        state.set_tolerance(tolerance);
        Ok(view.draw_list(state)?.triangle_count() as f64 / self.triangles_a_second)
    }
}

fn whole_triangles(list: &DrawList) -> f64 {
    let count = |batch: &Batch| (batch.mesh.triangle_count() * batch.instances.len()) as f64;
    list.batches.iter().map(count).sum()
}

fn has_levels(list: &DrawList) -> bool {
    list.batches.iter().any(|batch| batch.detail.is_some())
}

fn is_coarse(list: &DrawList) -> bool {
    list.batches.iter().flat_map(|batch| &batch.detail).any(|detail| !detail.is_exact)
}

#[cfg(test)]
mod tests {
    use pleach_graph::{Node, Scene};
    use pleach_mesh::Sphere;

    use super::*;
    use crate::{Event, Viewport};

    /// A window onto so many balls of 8,000 triangles, whose pictures are drawn at this rate.
    fn opened(balls: i32, triangles_a_second: f64) -> Viewport {
        let mut scene = Scene::new();
        let ball = scene.insert(Node::mesh(Sphere::default().slices(90).stacks(45))).unwrap();
        let place = |nth| Node::translation([nth % 10, nth / 10, 0]).child(&ball);
        scene.add_all(scene.root(), (0..balls).map(place)).unwrap();
        let mut viewport = Viewport::new(scene);
        viewport.pacer = Some(Pacer { triangles_a_second, ..Pacer::default() });
        viewport.handle(Event::Resized([800, 600].into(), 1.0));
        viewport
    }

    /// The tolerance of a step in which a node moves, once there are levels.
    fn while_moving(viewport: &mut Viewport) -> f32 {
        loop {
            let root = viewport.scene.root();
            viewport.scene.edit(root).unwrap().translate_by([1e-6, 0.0, 0.0]).unwrap();
            viewport.step(0.01, &mut |_, _| Ok(())).unwrap();
            if !viewport.frame.view.lacks_levels() {
                return viewport.frame.view.tolerance();
            }
        }
    }

    fn once_asleep(viewport: &mut Viewport) -> f32 {
        let steps = (0..99).take_while(|_| viewport.step(0.1, &mut |_, _| Ok(())).unwrap().again);
        assert!(steps.count() < 9);
        viewport.frame.view.tolerance()
    }

    fn seconds(viewport: &Viewport) -> f64 {
        let rate = viewport.pacer.as_ref().unwrap().triangles_a_second;
        viewport.frame.view.draw_list().triangle_count() as f64 / rate
    }

    #[test]
    fn an_easy_scene_is_always_exact() {
        let mut viewport = opened(2, 1e7);
        assert_eq!([while_moving(&mut viewport), once_asleep(&mut viewport)], [0.0; 2]);
    }

    #[test]
    fn a_larger_one_has_half_a_pixel_while_it_moves_and_then_is_exact() {
        let mut viewport = opened(100, 1e7);
        for _ in 0..2 {
            assert_eq!([while_moving(&mut viewport), once_asleep(&mut viewport)], [0.5, 0.0]);
        }
    }

    #[test]
    fn on_a_slow_device_no_picture_holds_input_up() {
        let mut viewport = opened(100, 3e5);
        viewport.step(0.0, &mut |_, _| Ok(())).unwrap();
        assert!(seconds(&viewport) <= MOVING);
        let moving = while_moving(&mut viewport);
        assert!(moving > 0.5 && seconds(&viewport) <= MOVING);
        let still = once_asleep(&mut viewport);
        assert!(0.0 < still && still < moving && seconds(&viewport) <= STILL);
    }

    #[test]
    fn an_applications_own_tolerance_holds() {
        let mut viewport = opened(100, 1e7);
        viewport.frame.view_state_mut().set_tolerance(3.0);
        assert_eq!([while_moving(&mut viewport), once_asleep(&mut viewport)], [3.0; 2]);
    }
}
