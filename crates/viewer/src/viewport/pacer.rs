//! Choosing a window's tolerance, so that a large model answers input.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use pleach_gl::DeviceInfo;
use pleach_graph::{Batch, DrawList, Result, Revision, View, ViewState};
use pleach_math::{Camera, UVec2};
use pleach_mesh::{LevelDepth, Mesh, Topology, continue_levels};

/// Tolerances, in pixels. Between the finest and 0 there is little to see.
const USUAL: f32 = 0.5;
const COARSEST: f32 = 16.0;
const FINEST: f32 = 0.125;

/// The seconds that a picture may take: to be left exact, and while anything moves.
const EASY: f64 = 0.016;
const MOVING: f64 = 0.08;
/// Rather than draw a picture that takes longer than this, it waits for levels.
const UNBEARABLE: f64 = 0.5;
/// If the exact picture takes longer than this, others are shown on the way to it.
const LONG_WAIT: f64 = 1.0;

/// Primitives a second, until a picture has been timed.
const SOFTWARE_RATE: f64 = 2e7;
const GPU_RATE: f64 = 5e8;
/// A picture of fewer primitives says little about how fast they are drawn.
const FEWEST_TO_TIME: f64 = 100_000.0;
/// The levels of a smaller mesh take no time to wait for.
const FEWEST_TO_PREPARE: f64 = 1000.0;

pub(crate) struct Pacer {
    /// Triangles, lines or points a second.
    rate: f64,
    /// The tolerance that it last set, and the one for while things move.
    chosen: f32,
    moving: f32,
    seen: Option<(Revision, Camera, UVec2)>,
}

impl Pacer {
    pub(crate) fn new(device: &DeviceInfo) -> Self {
        Self::with_rate(if device.is_software() { SOFTWARE_RATE } else { GPU_RATE })
    }

    fn with_rate(rate: f64) -> Self {
        Self { rate, chosen: 0.0, moving: USUAL, seen: None }
    }

    /// Whether the application has set a tolerance of its own.
    pub(super) fn is_overruled(&self, state: &ViewState) -> bool {
        state.tolerance() != self.chosen
    }

    /// `time` is asked how long the picture took, if that says anything.
    pub(crate) fn note_picture(&mut self, list: &DrawList, time: impl FnOnce() -> Duration) {
        let primitives = drawn_primitives(list);
        if primitives >= FEWEST_TO_TIME {
            // One picture may be slow for its uploads or its shaders.
            self.rate = (primitives / time().as_secs_f64().max(1e-4)).max(self.rate / 4.0);
        }
    }

    /// Sets the tolerance for this step's picture.
    pub(super) fn step(&mut self, view: View<'_>, state: &mut ViewState) -> Result<()> {
        let now = Some((view.revision(), *state.camera(), state.size()));
        if std::mem::replace(&mut self.seen, now) != now || state.lacks_levels() {
            self.keep_up(view, state)?;
        }
        Ok(())
    }

    /// The tolerance of the next picture, on the way from one of `list` to the exact one.
    pub(super) fn finer_than(&self, tolerance: f32, list: &DrawList) -> f32 {
        let is_long = whole_primitives(list) > LONG_WAIT * self.rate;
        [USUAL, FINEST].into_iter().find(|&stage| is_long && stage < tolerance).unwrap_or(0.0)
    }

    /// See [`Frame::prepare_levels`](crate::Frame::prepare_levels).
    pub(crate) fn prepare_levels(&self, view: View<'_>) -> f32 {
        let mut total = 0.0;
        let mut meshes = HashMap::new();
        for mesh in view.occurrences().filter(|at| at.is_visible()).flat_map(|at| at.meshes()) {
            total += primitives(mesh);
            if mesh.topology() != Topology::Lines && primitives(mesh) >= FEWEST_TO_PREPARE {
                meshes.insert(Arc::as_ptr(mesh), mesh);
            }
        }
        if total <= UNBEARABLE * self.rate || meshes.is_empty() {
            return 1.0;
        }
        continue_levels();
        let mut made = 0.0;
        let mut all = 0.0;
        for mesh in meshes.into_values() {
            mesh.request_levels(LevelDepth::Simplified);
            all += primitives(mesh);
            if mesh.levels().is_some_and(|levels| levels.depth() == LevelDepth::Simplified) {
                made += primitives(mesh);
            }
        }
        if made == all { 1.0 } else { (made / all).min(0.99) as f32 }
    }

    fn keep_up(&mut self, view: View<'_>, state: &mut ViewState) -> Result<()> {
        let is_easy = |list: &DrawList| whole_primitives(list) <= EASY * self.rate;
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

    /// Makes the list for a tolerance, and guesses how many seconds it would take to draw.
    fn try_out(&mut self, tolerance: f32, view: View<'_>, state: &mut ViewState) -> Result<f64> {
        self.chosen = tolerance;
        state.set_tolerance(tolerance);
        Ok(drawn_primitives(view.draw_list(state)?) / self.rate)
    }
}

fn primitives(mesh: &Mesh) -> f64 {
    (mesh.indices().len() / mesh.topology().corners()) as f64
}

/// As if nothing were simplified.
fn whole_primitives(list: &DrawList) -> f64 {
    let own =
        list.batches.iter().map(|batch| primitives(&batch.mesh) * batch.instances.len() as f64);
    own.chain(list.inner_lists().map(whole_primitives)).sum()
}

/// With those of its inner lists.
fn drawn_primitives(list: &DrawList) -> f64 {
    let each = |batch: &Batch| match &batch.detail {
        Some(detail) => {
            let ranges = list.index_ranges[detail.ranges.clone()].iter();
            (ranges.map(Range::len).sum::<usize>() / batch.mesh.topology().corners()) as f64
        }
        None => primitives(&batch.mesh),
    };
    let own = list.batches.iter().map(|batch| each(batch) * batch.instances.len() as f64);
    own.chain(list.inner_lists().map(drawn_primitives)).sum()
}

fn has_levels(list: &DrawList) -> bool {
    list.batches.iter().any(|batch| batch.detail.is_some()) || list.inner_lists().any(has_levels)
}

#[cfg(test)]
pub(super) mod tests {
    use pleach_graph::{Node, Scene};
    use pleach_mesh::{MeshBuilder, Sphere};

    use super::*;
    use crate::{Event, Viewport};

    /// A window onto so many balls of 8,000 triangles, whose pictures are drawn at this rate.
    pub(crate) fn opened(balls: i32, rate: f64) -> Viewport {
        let mut scene = Scene::new();
        let ball = scene.insert(Node::mesh(Sphere::default().slices(90).stacks(45))).unwrap();
        let place = |nth| Node::translation([nth % 10, nth / 10, 0]).child(&ball);
        scene.add_all(scene.root(), (0..balls).map(place)).unwrap();
        let mut viewport = Viewport::new(scene);
        viewport.frame.pacer = Some(Pacer::with_rate(rate));
        viewport.handle(Event::Resized([800, 600].into(), 1.0));
        viewport
    }

    /// The tolerance of a step in which a node moves, once there are levels.
    pub(crate) fn while_moving(viewport: &mut Viewport) -> f32 {
        // They may arrive in the middle of a step, after its tolerance has been chosen.
        let mut had_levels = false;
        loop {
            let root = viewport.scene.root();
            viewport.scene.edit(root).unwrap().translate_by([1e-6, 0.0, 0.0]).unwrap();
            viewport.step(0.01, &mut |_, _| Ok(())).unwrap();
            let has_levels = !viewport.frame.view.lacks_levels();
            if std::mem::replace(&mut had_levels, has_levels) && has_levels {
                return viewport.frame.view.tolerance();
            }
        }
    }

    fn seconds(viewport: &Viewport) -> f64 {
        drawn_primitives(viewport.frame.view.draw_list())
            / viewport.frame.pacer.as_ref().unwrap().rate
    }

    #[test]
    fn an_easy_scene_is_exact_and_a_larger_one_has_half_a_pixel() {
        assert_eq!([2, 100].map(|balls| while_moving(&mut opened(balls, 1e7))), [0.0, 0.5]);
    }

    #[test]
    fn on_a_slow_device_no_picture_holds_input_up() {
        let mut viewport = opened(100, 3e5);
        viewport.step(0.0, &mut |_, _| Ok(())).unwrap();
        assert!(seconds(&viewport) <= MOVING);
        assert!(while_moving(&mut viewport) > 0.5 && seconds(&viewport) <= MOVING);
    }

    #[test]
    fn points_count_as_triangles_do() {
        let mut viewport = opened(0, 1e6);
        let grid = (0..250_000).map(|nth| [(nth % 500) as f32, (nth / 500) as f32, 0.0]);
        let root = viewport.scene.root();
        viewport.scene.add(root, Node::mesh(MeshBuilder::points(grid))).unwrap();
        assert!(while_moving(&mut viewport) >= 0.5 && seconds(&viewport) <= MOVING);
    }

    #[test]
    fn levels_are_prepared_only_for_a_scene_that_could_not_be_drawn_without() {
        for (rate, needs_levels) in [(1e7, false), (1e5, true)] {
            let Viewport { mut scene, frame, .. } = opened(100, rate);
            let view = scene.update();
            while frame.prepare_levels(view) < 1.0 {
                std::thread::yield_now();
            }
            let ball = view.occurrences().flat_map(|at| at.meshes()).next().unwrap();
            assert_eq!(ball.levels().is_some(), needs_levels);
        }
    }

    #[test]
    fn an_applications_own_tolerance_holds() {
        let mut viewport = opened(100, 1e7);
        viewport.frame.view_state_mut().set_tolerance(3.0);
        assert_eq!(while_moving(&mut viewport), 3.0);
        let steps = (0..9).map(|_| viewport.step(0.1, &mut |_, _| Ok(())).unwrap());
        assert!(!steps.last().unwrap().again && !viewport.refiner.has_draft());
    }
}
