//! Particles: emitters' rules, and the particles that follow from them at a time.

mod emitter;
mod live;
mod trail;

pub use emitter::Emitter;
use live::LiveParticles;
use pleach_graph::{NodeId, Particle, Scene};
use pleach_math::Transform;
use trail::Trail;

use crate::attached::{Attached, Change, attached, first_path};
use crate::{Error, Result};

/// Every emitter of a scene.
#[derive(Default)]
pub(crate) struct Emitters {
    nodes: Attached<Emitter, State>,
    /// Working space, kept so that a frame does not allocate.
    particles: Vec<Particle>,
    /// The indices in the list of those that leave a trail.
    trails: Vec<usize>,
    memory: u64,
}

#[derive(Default)]
struct State {
    /// The rules that the live particles were born by.
    rules: Option<Emitter>,
    live: LiveParticles,
    trail: Trail,
    /// The time and the place that the node's particles are for.
    shown: Option<(f64, Transform)>,
}

impl Emitters {
    /// Catches up with the scene, and says whether any emitter may have changed.
    pub(crate) fn refresh(&mut self, scene: &Scene) -> bool {
        let changed = self.nodes.refresh(scene) == Change::Entries;
        if changed {
            self.nodes.entries.iter_mut().for_each(|(_, state)| state.shown = None);
            let trailing = self.nodes.attachments(scene).filter(|(.., emitter)| emitter.trails);
            self.trails = trailing.map(|(index, ..)| index).collect();
            let emitters = self.trailing().filter_map(|node| attached(scene, node));
            self.memory = emitters.map(Trail::steps_for).max().unwrap_or(0);
        }
        changed
    }

    /// The emitters that leave a trail.
    pub(crate) fn trailing(&self) -> impl Iterator<Item = NodeId> {
        self.trails.iter().map(|&index| self.nodes.entries[index].0)
    }

    /// How many fixed steps back the longest trail reaches.
    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    pub(crate) fn rewind(&mut self) {
        self.nodes.entries.iter_mut().for_each(|(_, state)| state.forget_trail());
    }

    /// Notes where each emitter that leaves a trail is at a fixed step.
    pub(crate) fn record(&mut self, scene: &Scene, step: u64) {
        for &index in &self.trails {
            let (node, state) = &mut self.nodes.entries[index];
            if let Some((emitter, path)) = attached(scene, *node).zip(first_path(scene, *node)) {
                state.trail.record(step, path.world(), Trail::steps_for(emitter));
            }
        }
    }

    /// Gives each emitter's node its particles, and says whether any has more to show.
    pub(crate) fn show(&mut self, scene: &mut Scene, now: f64) -> Result<bool> {
        let mut moving = false;
        for &mut (node, ref mut state) in &mut self.nodes.entries {
            let Some((emitter, path)) =
                attached::<Emitter>(scene, node).zip(first_path(scene, node))
            else {
                continue;
            };
            if state.rules.as_ref() != Some(emitter) {
                emitter.check().map_err(|cause| Error::setting(scene, node, cause))?;
                state.rules = Some(emitter.clone());
                state.live.clear();
            }
            let is_spent = emitter.is_spent(now);
            moving |= !is_spent;
            let place = if emitter.trails { path.world() } else { Transform::IDENTITY };
            let is_shown = state.shown.replace((now, place)) == Some((now, place));
            if is_shown || (is_spent && path.node().particles().is_empty()) {
                continue;
            }
            let trail = emitter.trails.then_some(&state.trail);
            state.live.update(emitter, now, trail, &place);
            state.live.write(emitter, now, &place, &mut self.particles);
            scene.edit(node)?.set_particles(&self.particles)?;
        }
        Ok(moving)
    }
}

impl State {
    fn forget_trail(&mut self) {
        self.trail.clear();
        self.live.clear();
        self.shown = None;
    }
}
