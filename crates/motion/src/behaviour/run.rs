//! Runs a scene's behaviours, for a frame or for a fixed step.

use pleach_graph::{Field, NodeId, Scene};
use pleach_math::DVec3;

use super::schedule::Dependencies;
use super::state::State;
use super::{Behaviour, Start, set_joint_value};
use crate::Result;
use crate::attached::{Attached, Change, attached};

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
    nodes: Attached<Behaviour, Option<Box<State>>>,
    /// Checked copies of those that depend on the time alone, which need no order and no state.
    cyclic: Vec<(NodeId, Behaviour)>,
    /// The rest, by their indices in the list, in the order of running.
    order: Vec<usize>,
    /// Those of each that steps need, unless they need all: by index in `cyclic`, and in the list.
    step_cyclic: Vec<usize>,
    step_order: Vec<usize>,
    /// What steps depend on, unless a closure makes that impossible to know.
    needed: Option<Dependencies>,
    have_state: bool,
    have_steppers: bool,
    /// How many fixed steps back the longest trail reaches.
    memory: u64,
}

impl Behaviours {
    /// Catches up with the scene, and says whether what steps need may have changed. `trails` are
    /// nodes whose places every step must get right.
    pub(crate) fn refresh(
        &mut self,
        scene: &Scene,
        others_changed: bool,
        trails: impl Iterator<Item = NodeId>,
        rules_are_stepped: bool,
    ) -> bool {
        match self.nodes.refresh(scene) {
            Change::None if !others_changed => return false,
            Change::None | Change::Edges => {}
            Change::Entries => self.split_off_cyclic(scene),
        }
        let entries = &self.nodes.entries;
        let nodes = || self.order.iter().map(|&index| entries[index].0);
        let all = || nodes().filter_map(|node| Some((node, attached::<Behaviour>(scene, node)?)));
        let stateful = || all().filter(|(_, it)| it.has_state()).map(|(node, _)| node);
        let closures = || all().filter(|(_, it)| matches!(it, Behaviour::Closure(_)));
        let lines = || {
            all().filter_map(|(node, it)| match it {
                Behaviour::Trail(trail) => Some((node, trail.steps())),
                _ => None,
            })
        };
        self.memory = lines().map(|(_, steps)| steps).max().unwrap_or(0);
        let trails = trails.chain(lines().map(|(node, _)| node));
        self.have_state = stateful().next().is_some();
        self.have_steppers = closures().any(|(_, it)| it.has_state());
        self.needed = (!rules_are_stepped && closures().next().is_none())
            .then(|| Dependencies::of(scene, stateful().chain(trails)));
        self.schedule(scene);
        true
    }

    fn split_off_cyclic(&mut self, scene: &Scene) {
        self.cyclic.clear();
        self.order.clear();
        for (index, node, behaviour) in self.nodes.attachments(scene) {
            if behaviour.is_cyclic() && behaviour.check().is_ok() {
                self.cyclic.push((node, behaviour.clone()));
            } else {
                self.order.push(index);
            }
        }
    }

    fn schedule(&mut self, scene: &Scene) {
        let Self { nodes: Attached { entries, .. }, cyclic, order, needed, .. } = self;
        // The last order must have no say in this one, or the picture would depend on the past.
        order.sort_unstable();
        let listed = Dependencies::of(scene, order.iter().map(|&index| entries[index].0));
        *order = listed.in_order().filter_map(|position| order.get(position).copied()).collect();

        let Some(needed) = needed else { return };
        let index_of = |node| cyclic.binary_search_by_key(&node, |(node, _)| *node).ok();
        self.step_cyclic = needed.nodes().filter_map(index_of).collect();
        let is_needed = |&index: &usize| needed.contains(entries[index].0);
        self.step_order = order.iter().copied().filter(is_needed).collect();
    }

    pub(crate) fn have_state(&self) -> bool {
        self.have_state
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    pub(crate) fn have_steppers(&self) -> bool {
        self.have_steppers
    }

    /// Whether a closure or a rule may read anything in a step.
    pub(crate) fn steps_need_all(&self) -> bool {
        self.needed.is_none()
    }

    pub(crate) fn steps_need(&self, node: NodeId) -> bool {
        self.needed.as_ref().is_none_or(|needed| needed.contains(node))
    }

    pub(crate) fn rewind(&mut self, scene: &mut Scene) -> Result<()> {
        let mut starts = Vec::new();
        for &index in &self.order {
            let (node, state) = &mut self.nodes.entries[index];
            *state = None;
            starts.extend(attached(scene, *node).cloned().map(|Start(local)| (*node, local)));
        }
        let is_posed = |node| scene.node(node).is_ok_and(|node| node.is_posed(Field::Transform));
        let has_poses = starts.iter().any(|&(node, _)| is_posed(node));
        let put_back = |scene: &mut Scene| {
            starts.into_iter().try_for_each(|(node, local)| {
                scene.edit(node)?.set_local(local)?.remove_attachment::<Start>();
                Ok(())
            })
        };
        // A paused clip would not write its pose again.
        if has_poses { scene.without_poses(put_back) } else { put_back(scene) }
    }

    /// Runs the behaviours, and says whether any of them may change with time.
    pub(crate) fn run(&mut self, scene: &mut Scene, seconds: f64, pass: Pass) -> Result<bool> {
        let mut apply = |(node, behaviour): &(NodeId, Behaviour)| {
            // A closure may have had the node freed since the refresh.
            scene.edit(*node).map_or(Ok(()), |mut node| behaviour.apply_cyclic(&mut node, seconds))
        };
        let order = if matches!(pass, Pass::Step { .. }) && self.needed.is_some() {
            self.step_cyclic.iter().try_for_each(|&index| apply(&self.cyclic[index]))?;
            &self.step_order
        } else {
            self.cyclic.iter().try_for_each(apply)?;
            &self.order
        };
        order.iter().try_fold(!self.cyclic.is_empty(), |moving, &index| {
            let (node, state) = &mut self.nodes.entries[index];
            Ok(state.get_or_insert_default().run(scene, *node, seconds, pass)? | moving)
        })
    }
}

/// Runs `work` with the nodes of the built-in behaviours posed as they are at time zero, and those
/// of stepped closures where they started. No closure is run.
pub(crate) fn at_time_zero<T>(scene: &mut Scene, work: impl FnOnce(&mut Scene) -> T) -> T {
    let mut all = Behaviours::default();
    all.refresh(scene, true, std::iter::empty(), false);
    let others = all.order.iter().map(|&index| all.nodes.entries[index].0);
    let nodes: Vec<NodeId> = all.cyclic.iter().map(|&(node, _)| node).chain(others).collect();
    // A behaviour that does not fit its node is reported when the scene is advanced.
    nodes.iter().for_each(|&node| _ = pose_at_time_zero(scene, node));
    let outcome = work(scene);
    nodes.iter().for_each(|&node| _ = scene.return_to_rest(node, Field::Transform));
    outcome
}

fn pose_at_time_zero(scene: &mut Scene, node: NodeId) -> Option<()> {
    let behaviour = attached::<Behaviour>(scene, node).filter(|it| it.check().is_ok())?.clone();
    if behaviour.has_state() {
        let Start(start) = attached(scene, node).cloned()?;
        return scene.animate(node, Field::Transform).ok()?.set_local(start).ok().map(drop);
    }
    if let Behaviour::Mimic(mimic) = behaviour {
        let goal = mimic.goal(scene)?;
        return set_joint_value(&mut scene.animate(node, Field::Transform).ok()?, goal).ok();
    }
    let offset =
        if let Behaviour::Follow(follow) = behaviour { follow.offset } else { DVec3::ZERO };
    let goal = behaviour.target().and_then(|target| target.seen_by(scene, node, offset));
    let mut node = scene.animate(node, Field::Transform).ok()?;
    match behaviour {
        Behaviour::LookAt(look) => look.apply(&mut node, goal?).ok(),
        Behaviour::Follow(_) => node.set_translation(goal?).ok().map(drop),
        Behaviour::Trail(_) => None,
        cyclic => cyclic.apply_cyclic(&mut node, 0.0).ok(),
    }
}
