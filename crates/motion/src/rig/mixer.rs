//! Poses rigs: samples the clips that have weight, blends them and writes the result.

use std::hint::black_box;

use pleach_graph::{Field, NodeId, Scene};
use pleach_math::Quat;
use smallvec::SmallVec;

use super::Rig;
use super::blend::Blend;
use super::library::{BoundClip, Library};
use super::rest::RestReader;
use super::rigs_above;
use crate::Result;
use crate::attached::{Attached, Change, attached};
use crate::clip::{Slerp, Value};

/// How many rigs are fetched together.
const GROUP: usize = 16;

/// One clip's part in a pose.
#[derive(Clone, Copy, PartialEq)]
struct Layer {
    clip: usize,
    position: f64,
    weight: f64,
}

/// The layers that a rig shows.
pub(super) struct Shown {
    layers: SmallVec<[Layer; 2]>,
    stamp: u64,
}

/// Every rig of a scene, with what it showed last.
#[derive(Default)]
pub(crate) struct Rigs {
    nodes: Attached<Rig, Option<Shown>>,
    /// The indices in the list of those that fixed steps need.
    stepped: Vec<usize>,
    mixer: Mixer,
}

impl Rigs {
    pub(crate) fn refresh(
        &mut self,
        scene: &Scene,
        needs_changed: bool,
        steps_need: impl Fn(NodeId) -> bool,
    ) {
        if self.nodes.refresh(scene) == Change::Entries || needs_changed {
            let entries = &self.nodes.entries;
            self.stepped.clear();
            self.stepped.extend((0..entries.len()).filter(|&index| steps_need(entries[index].0)));
        }
    }

    /// Takes back the commands that fixed steps gave.
    pub(crate) fn rewind(&mut self, scene: &mut Scene) -> Result<()> {
        for &(node, _) in &self.nodes.entries {
            if attached::<Rig>(scene, node).is_some_and(|rig| rig.before_steps.is_some())
                && let Some(rig) = scene.edit(node)?.into_attachment::<Rig>()
            {
                rig.players = rig.before_steps.take().unwrap_or_default();
            }
        }
        Ok(())
    }

    /// Poses the rigs that a fixed step needs.
    pub(crate) fn step(&mut self, scene: &mut Scene, now: f64) {
        for &index in &self.stepped {
            let (node, shown) = &mut self.nodes.entries[index];
            self.mixer.pose(scene, *node, now, shown);
        }
        self.pose_released(scene, now);
    }

    /// Poses every rig, and says whether any of them is moving.
    pub(crate) fn pose(&mut self, scene: &mut Scene, now: f64) -> bool {
        let mut moving = false;
        for group in self.nodes.entries.chunks_mut(GROUP) {
            group.iter().filter_map(|(node, _)| attached(scene, *node)).for_each(prefetch);
            for (node, shown) in group {
                moving |= self.mixer.pose(scene, *node, now, shown);
            }
        }
        self.pose_released(scene, now);
        moving
    }

    /// Where rigs are nested, what one has just returned to rest may still be driven by another.
    fn pose_released(&mut self, scene: &mut Scene, now: f64) {
        if self.mixer.released.is_empty() || self.nodes.entries.len() < 2 {
            return self.mixer.released.clear();
        }
        for node in rigs_above(scene, self.mixer.released.drain(..)) {
            let entries = &mut self.nodes.entries;
            if let Ok(index) = entries.binary_search_by_key(&node, |(node, _)| *node)
                && attached::<Rig>(scene, node).is_some_and(|rig| !rig.is_all_posed(scene, now))
            {
                entries[index].1 = None;
                self.mixer.pose(scene, node, now, &mut entries[index].1);
            }
        }
        self.mixer.released.clear();
    }
}

/// Reads the start of each allocation that posing a rig will. One rig's cache misses follow one
/// another, but several rigs' overlap.
fn prefetch(rig: &Rig) {
    for &(clip, player) in &rig.players {
        black_box((player, rig.library.clips[clip].targets.first().copied()));
    }
}

/// Working space, kept so that a frame does not allocate.
#[derive(Default)]
pub(super) struct Mixer {
    layers: Vec<Layer>,
    sample: Value,
    slerp: Slerp,
    rotations: Vec<(Quat, NodeId)>,
    /// One for each of a rig's slots. Between poses none has weight.
    blends: Vec<Blend>,
    reader: RestReader,
    /// The nodes that have been returned to rest.
    released: Vec<NodeId>,
}

impl Mixer {
    /// Poses a rig, and says whether it is moving. A pose that is already shown is not written
    /// again, so the targets of a paused clip can be edited.
    pub(super) fn pose(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        now: f64,
        shown: &mut Option<Shown>,
    ) -> bool {
        let Some(rig) = attached::<Rig>(scene, node) else { return false };
        let moving = rig.players.iter().any(|(_, player)| player.is_moving(now));
        let layers = rig.players.iter().map(|&(clip, player)| Layer {
            clip,
            position: player.position(now),
            weight: player.weight(now),
        });
        self.layers.clear();
        self.layers.extend(layers.clone().filter(|layer| layer.weight > 0.0));
        shown.take_if(|shown| shown.stamp != rig.stamp);
        if shown.as_ref().is_some_and(|shown| shown.layers[..] == self.layers[..]) {
            return moving;
        }
        // Of a rig not seen before, any clip that has ever played may be showing.
        let unknown = || Shown { layers: layers.collect(), stamp: rig.stamp };
        let before = &mut shown.get_or_insert_with(unknown).layers;
        let library = rig.library.clone();

        let has_stopped =
            |old: &&Layer| self.layers.binary_search_by_key(&old.clip, |new| new.clip).is_err();
        for slot in before.iter().filter(has_stopped).flat_map(|old| library.slots_of(old.clip)) {
            slot.return_to_rest(scene);
            self.released.push(slot.node);
        }
        before.clear();
        before.extend_from_slice(&self.layers);
        match self.layers[..] {
            [Layer { clip, position, weight: 1.0.. }] => {
                self.show_alone(scene, &library.clips[clip], position);
            }
            _ => self.show_blend(scene, &library),
        }
        moving
    }

    #[inline(never)]
    fn show_alone(&mut self, scene: &mut Scene, bound: &BoundClip, position: f64) {
        self.rotations.clear();
        for ((channel, span), &target) in bound.clip.spans(position).zip(&bound.targets) {
            if let Some(rotation) = channel.sample_arc(span, &mut self.slerp) {
                self.rotations.push((rotation, target));
            } else if let Ok(mut node) = scene.animate(target, channel.property.field()) {
                channel.sample(span, &mut self.sample);
                channel.property.write(&mut node, &self.sample);
            }
        }
        // In a loop of their own, so that the processor can overlap the long sums above.
        for &(rotation, target) in &self.rotations {
            if let Ok(mut node) = scene.animate(target, Field::Rotation) {
                _ = node.set_quaternion(rotation);
            }
        }
    }

    fn show_blend(&mut self, scene: &mut Scene, library: &Library) {
        let Self { layers, sample, slerp, blends, reader, .. } = self;
        reader.clear();
        blends.resize_with(blends.len().max(library.slots.len()), Default::default);
        for layer in layers.iter() {
            let bound = &library.clips[layer.clip];
            for ((channel, span), &slot) in bound.clip.spans(layer.position).zip(&bound.slots) {
                blends[slot].add(channel, span, layer.weight, sample, slerp);
            }
        }
        for &slot in layers.iter().flat_map(|layer| &library.clips[layer.clip].slots) {
            blends[slot].show(scene, library.slots[slot], reader);
        }
    }
}
