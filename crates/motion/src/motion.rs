//! The one call that moves a scene to a time.

use pleach_graph::{NodeId, Scene};

use crate::behaviour::{Behaviours, Pass};
use crate::clock::{Clock, steps_by, time_of_step};
use crate::error::finite;
use crate::particles::Emitters;
use crate::rig::Rigs;
use crate::switch::{SwitchFade, Switches};
use crate::{Behaviour, Emitter, Error, Result, Rig, SwitchRule};

/// Runs a scene's clips, behaviours, switch rules and emitters, in that order.
///
/// Most motion is a function of the time alone, so any seek costs one frame. What has state (a
/// [`Follow`](crate::Follow) that lags, a [stepped closure](crate::Behaviour::stepped), a
/// [`SwitchRule`](crate::SwitchRule) that fades) takes [fixed steps](crate::STEP_SECONDS) from
/// zero, and seeking backwards replays them. Nodes that have no path are left alone.
#[derive(Default)]
pub struct Motion {
    /// The root of the scene that the rest is about.
    root: Option<NodeId>,
    /// How many fixed steps are behind.
    steps: u64,
    moving: bool,
    /// The revisions of the attachments that it last ran.
    revisions: [u64; 5],
    rigs: Rigs,
    behaviours: Behaviours,
    switches: Switches,
    emitters: Emitters,
}

impl Motion {
    /// The most fixed steps that one call takes: about 77 hours' worth.
    pub const MAX_STEPS: u64 = 1 << 24;

    /// A motion that has not run yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Poses the scene as it is at a time, which may be earlier than the last. Given another scene,
    /// the motion starts afresh.
    pub fn advance_to(&mut self, scene: &mut Scene, seconds: f64) -> Result<()> {
        finite("time", seconds)?;
        if self.root != Some(scene.root()) {
            *self = Self { root: Some(scene.root()), ..Self::default() };
        }
        self.refresh(scene);
        let stepped = self.step_to(scene, seconds);
        Clock { seconds, stepping: false }.set(scene)?;
        stepped?;

        let since_step = (seconds - time_of_step(self.steps.saturating_sub(1))).max(0.0);
        self.moving = self.rigs.pose(scene, seconds);
        self.moving |= self.behaviours.run(scene, seconds, Pass::Frame { since_step })?;
        self.moving |= self.switches.show(scene, seconds)?;
        self.moving |= self.emitters.show(scene, seconds)?;
        self.revisions = revisions(scene);
        Ok(())
    }

    /// Whether, as of the last advance, a later time may give another picture. If not, a viewer can
    /// sleep until the scene is edited.
    pub fn is_moving(&self) -> bool {
        self.moving
    }

    /// Whether a rig, behaviour, rule, fade or emitter has been added or changed since the last
    /// advance, so that another is needed even at the same time.
    pub fn is_behind(&self, scene: &Scene) -> bool {
        self.revisions != revisions(scene)
    }

    fn refresh(&mut self, scene: &Scene) {
        let changed = self.switches.refresh(scene) | self.emitters.refresh(scene);
        let trails = self.emitters.trailing();
        let changed = self.behaviours.refresh(scene, changed, trails, self.switches.have_state());
        self.rigs.refresh(scene, changed, |rig| self.behaviours.steps_need(rig));
    }

    fn step_to(&mut self, scene: &mut Scene, seconds: f64) -> Result<()> {
        let due = steps_by(seconds);
        let from = if due < self.steps { 0 } else { self.steps };
        // With no state to carry along, only the steps that a trail still shows matter.
        let has_state = self.behaviours.have_state() || self.switches.have_state();
        let memory = self.emitters.memory().max(self.behaviours.memory());
        let first = if has_state { from } else { from.max(due.saturating_sub(memory)) };
        if due - first > Self::MAX_STEPS {
            return Err(Error::TooManySteps { seconds, limit: Self::MAX_STEPS });
        }
        if from == 0 {
            self.rewind(scene)?;
        }
        for step in first..due {
            self.steps = step + 1;
            self.step(scene, step)?;
        }
        self.steps = due;
        Ok(())
    }

    fn step(&mut self, scene: &mut Scene, step: u64) -> Result<()> {
        let seconds = time_of_step(step);
        let delta = if step == 0 { 0.0 } else { crate::STEP_SECONDS };
        Clock { seconds, stepping: true }.set(scene)?;
        self.rigs.step(scene, seconds);
        // A stepped closure may read any node, and must not see what the last frame left there.
        if self.behaviours.have_steppers() {
            self.behaviours.run(scene, seconds, Pass::Frame { since_step: delta })?;
            self.switches.show(scene, seconds)?;
        }
        self.behaviours.run(scene, seconds, Pass::Step { delta })?;
        if self.behaviours.steps_need_all() {
            self.switches.step(scene, seconds)?;
        }
        self.refresh(scene);
        self.emitters.record(scene, step);
        Ok(())
    }

    fn rewind(&mut self, scene: &mut Scene) -> Result<()> {
        self.switches.rewind();
        self.emitters.rewind();
        self.rigs.rewind(scene)?;
        self.behaviours.rewind(scene)
    }
}

fn revisions(scene: &Scene) -> [u64; 5] {
    [
        scene.attachment_revision::<Rig>(),
        scene.attachment_revision::<Behaviour>(),
        scene.attachment_revision::<SwitchRule>(),
        scene.attachment_revision::<SwitchFade>(),
        scene.attachment_revision::<Emitter>(),
    ]
}

impl std::fmt::Debug for Motion {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Motion").field("moving", &self.moving).finish_non_exhaustive()
    }
}
