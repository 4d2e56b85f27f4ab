//! A line through the places where something has lately been.

use std::collections::VecDeque;

use pleach_graph::{NodeId, Scene};
use pleach_math::{DVec3, Transform, Vec3};
use pleach_mesh::MeshBuilder;

use super::Target;
use crate::attached::first_path;
use crate::error::positive;
use crate::{BadNumber, STEP_SECONDS};

/// Makes its node's mesh a line through the places where a target has lately been, in the world.
///
/// The target is sampled at each [fixed step](crate::STEP_SECONDS). Where clips and behaviours move
/// it, a seek so gives the whole trail. Where the application does, the trail grows as time passes.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_motion::{Motion, NodeMotion, Orbit, Trail};
///
/// let mut scene = Scene::new();
/// let moon = scene.add(scene.root(), Node::new().behave(Orbit::new(1.0, 4.0)))?;
/// let trail = scene.add(scene.root(), Node::trail(Trail::behind(moon, 2.0)))?;
/// Motion::new().advance_to(&mut scene, 10.0)?;
/// assert!(scene.update().bounds(trail)?.size().max_element() > 1.99);
/// # Ok::<(), pleach_motion::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trail {
    /// What leaves it.
    pub target: Target,
    /// How far back it goes.
    pub seconds: f64,
}

impl Trail {
    /// The last so many seconds of a node's or a path's origin.
    pub fn behind(target: impl Into<Target>, seconds: f64) -> Self {
        Self { target: target.into(), seconds }
    }

    pub(super) fn check(&self) -> Result<(), BadNumber> {
        positive("trail's length in seconds", self.seconds)?;
        self.target.check()
    }

    /// How many fixed steps cover it.
    pub(super) fn steps(&self) -> u64 {
        (self.seconds / STEP_SECONDS + 2.0) as u64
    }
}

/// Where a trail's target has been.
#[derive(Default)]
pub(super) struct Track {
    /// The time and the place of each recent step.
    places: VecDeque<(f64, DVec3)>,
    /// The points of the node's mesh, once it has been given one.
    shown: Option<Vec<Vec3>>,
}

impl Track {
    pub(super) fn record(&mut self, trail: &Trail, scene: &Scene, now: f64) {
        self.places.extend(trail.target.place(scene).map(|place| (now, place)));
        self.forget_before(now - trail.seconds);
    }

    /// Gives the node its line, and says whether that will shrink with time.
    pub(super) fn show(
        &mut self,
        trail: &Trail,
        scene: &mut Scene,
        node: NodeId,
        now: f64,
    ) -> pleach_graph::Result<bool> {
        self.forget_before(now - trail.seconds);
        let Some(frame) = first_path(scene, node).map(|path| path.world()) else {
            return Ok(false);
        };
        let places = self.places.iter().map(|&(_, place)| place).chain(trail.target.place(scene));
        let in_frame = |place| frame.relative(&Transform::from_translation(place));
        let mut points =
            Vec::from_iter(places.filter_map(in_frame).map(|own| own.translation.as_vec3()));
        points.dedup();
        let is_line = points.len() > 1;
        if !is_line {
            points.clear();
        }
        // A trail that keeps still must leave the scene as it is, so that a viewer can sleep.
        if self.shown.as_ref() != Some(&points) {
            let line = MeshBuilder::line_strip(points.iter().copied()).name("trail").dynamic();
            scene.edit(node)?.set_mesh(line)?;
            self.shown = Some(points);
        }
        Ok(is_line)
    }

    fn forget_before(&mut self, seconds: f64) {
        let old = self.places.partition_point(|&(time, _)| time < seconds);
        self.places.drain(..old);
    }
}
