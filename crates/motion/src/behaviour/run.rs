//! Runs a scene's behaviours, for a frame or for a fixed step.

use pleach_graph::{Attachment, Local, NodeId, Scene};
use pleach_math::DVec3;

use super::closure::Running;
use super::schedule::Dependencies;
use super::{Behaviour, Tick};
use crate::roster::{Roster, attached};
use crate::{Error, Result};

/// The transform that a node had before a behaviour with state first moved it.
#[derive(Clone)]
pub(crate) struct Start(Local);

impl Attachment for Start {}

#[derive(Clone, Copy)]
pub(crate) enum Pass {
    /// State is carried a step further.
    Step { delta: f64 },
    /// State is left as it is, and the nodes show a time at or after its last step.
    Frame { since_step: f64 },
}

/// Every behaviour of a scene.
#[derive(Default)]
pub(crate) struct Behaviours {
    roster: Roster<Behaviour, State>,
    /// Indices in the roster, in the order of running: all of them, and those that steps need.
    order: Vec<usize>,
    step_order: Vec<usize>,
    /// What steps depend on, unless a closure makes that impossible to know.
    needed: Option<Dependencies>,
    have_state: bool,
    have_steppers: bool,
}

#[derive(Default)]
struct State {
    /// Where a chase had got to at the last step.
    chased_to: Option<DVec3>,
    running: Option<Running>,
}

impl Behaviours {
    /// Catches up with the scene. `trails` are nodes whose places every step must get right.
    pub(crate) fn refresh(
        &mut self,
        scene: &Scene,
        others_changed: bool,
        trails: impl Iterator<Item = NodeId>,
        rules_are_stepped: bool,
    ) {
        if !(self.roster.refresh(scene) || others_changed) {
            return;
        }
        let entries = &self.roster.entries;
        let nodes = || entries.iter().map(|(node, _)| *node);
        let all = || nodes().filter_map(|node| Some((node, attached::<Behaviour>(scene, node)?)));
        let stateful = || all().filter(|(_, it)| it.has_state()).map(|(node, _)| node);
        let closures = || all().filter(|(_, it)| matches!(it, Behaviour::Closure(_)));
        self.have_state = stateful().next().is_some();
        self.have_steppers = closures().any(|(_, it)| it.has_state());
        self.needed = (!rules_are_stepped && closures().next().is_none())
            .then(|| Dependencies::of(scene, stateful().chain(trails)));

        let index_of = |node| entries.binary_search_by_key(&node, |(node, _)| *node).ok();
        let order = Dependencies::of(scene, nodes()).in_order();
        self.order = order.into_iter().filter_map(index_of).collect();
        let is_needed = |&index: &usize| self.steps_need(entries[index].0);
        self.step_order = self.order.iter().copied().filter(is_needed).collect();
    }

    pub(crate) fn have_state(&self) -> bool {
        self.have_state
    }

    pub(crate) fn have_steppers(&self) -> bool {
        self.have_steppers
    }

    pub(crate) fn steps_need(&self, node: NodeId) -> bool {
        self.needed.as_ref().is_none_or(|needed| needed.contains(node))
    }

    pub(crate) fn rewind(&mut self, scene: &mut Scene) -> Result<()> {
        for (node, state) in &mut self.roster.entries {
            *state = State::default();
            if let Some(Start(local)) = attached(scene, *node).cloned() {
                scene.edit(*node)?.set_local(local)?.remove_attachment::<Start>();
            }
        }
        Ok(())
    }

    /// Runs the behaviours, and says whether any of them may change with time.
    pub(crate) fn run(&mut self, scene: &mut Scene, seconds: f64, pass: Pass) -> Result<bool> {
        let order = match pass {
            Pass::Step { .. } => &self.step_order,
            Pass::Frame { .. } => &self.order,
        };
        order.iter().try_fold(false, |moving, &index| {
            let (node, state) = &mut self.roster.entries[index];
            Ok(state.run(scene, *node, seconds, pass)? | moving)
        })
    }
}

impl State {
    fn run(&mut self, scene: &mut Scene, node: NodeId, seconds: f64, pass: Pass) -> Result<bool> {
        let Some(behaviour) = attached::<Behaviour>(scene, node).cloned() else { return Ok(false) };
        behaviour.check().map_err(|cause| Error::setting(scene, node, cause))?;
        if behaviour.has_state() && attached::<Start>(scene, node).is_none() {
            let start = Start(scene.node(node)?.local());
            scene.edit(node)?.attach(start);
            *self = Self::default();
        }
        let (Pass::Step { delta } | Pass::Frame { since_step: delta }) = pass;
        let is_step = matches!(pass, Pass::Step { .. });
        match behaviour {
            Behaviour::Spin(spin) => spin.apply(&mut scene.edit(node)?, seconds)?,
            Behaviour::Orbit(orbit) => {
                _ = scene.edit(node)?.set_translation(orbit.position(seconds))?
            }
            Behaviour::Wobble(wobble) => wobble.apply(&mut scene.edit(node)?, seconds)?,
            Behaviour::LookAt(look) => {
                if let Some(point) = look.target.seen_by(scene, node, DVec3::ZERO) {
                    look.apply(&mut scene.edit(node)?, point)?;
                }
                return Ok(false);
            }
            Behaviour::Follow(follow) => {
                let Some(goal) = follow.target.seen_by(scene, node, follow.offset) else {
                    return Ok(false);
                };
                let mut node = scene.edit(node)?;
                let here = || node.get().transform().translation;
                let next = follow.chase(*self.chased_to.get_or_insert_with(here), goal, delta);
                if is_step {
                    self.chased_to = Some(next);
                }
                node.set_translation(next)?;
                return Ok(next != goal);
            }
            Behaviour::Closure(closure) if closure.is_stepped() && !is_step => {}
            Behaviour::Closure(closure) => closure
                .call(scene, Tick { node, seconds, delta }, &mut self.running)
                .map_err(|cause| Error::closure(scene, node, cause))?,
        }
        Ok(true)
    }
}
