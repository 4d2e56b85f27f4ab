//! A rig's clips, bound to the nodes that they drive.

use foldhash::HashMap;
use pleach_graph::{NodeId, NodeMap, NodeRef, Scene};

use super::finder::Finder;
use crate::{Clip, Error, Property, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Library {
    pub(super) clips: Vec<BoundClip>,
    pub(super) slots: Vec<Slot>,
    /// Where each slot is. A copy of a rig does without, until it is given another clip.
    indices: HashMap<Slot, usize>,
}

#[derive(Clone, Debug)]
pub(super) struct BoundClip {
    pub(super) clip: Clip,
    /// For each channel, its node.
    pub(super) targets: Vec<NodeId>,
    /// For each channel, its slot.
    pub(super) slots: Vec<usize>,
}

/// One property of one node, which any number of clips may drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub(super) node: NodeId,
    pub(super) property: Property,
    /// How many numbers its value has.
    pub(super) width: usize,
}

impl Slot {
    pub(super) fn return_to_rest(self, scene: &mut Scene) {
        // Targets are weak.
        _ = scene.return_to_rest(self.node, self.property.field());
    }
}

/// The node that each channel of each clip drives below a rig.
pub(super) fn find_targets(
    scene: &Scene,
    rig: NodeRef<'_>,
    clips: &[Clip],
) -> Result<Vec<Vec<NodeId>>> {
    let mut finder = Finder::new(scene, rig);
    let mut all = Vec::new();
    for clip in clips {
        let mut targets = Vec::new();
        for channel in clip.channels() {
            let node = finder.follow(clip, &channel.route)?;
            channel.property.read_rest(node).ok_or_else(|| Error::NoSuchProperty {
                clip: clip.name().into(),
                property: channel.property,
                node: node.label(),
            })?;
            targets.push(node.id());
        }
        all.push(targets);
    }
    Ok(all)
}

impl Library {
    /// Adds a clip, with a target for each of its channels.
    pub(super) fn push(&mut self, clip: Clip, targets: Vec<NodeId>) {
        if self.indices.is_empty() {
            self.indices.extend(self.slots.iter().copied().zip(0..));
        }
        let slots = clip.channels().iter().zip(&targets).map(|(channel, &node)| {
            let slot = Slot { node, property: channel.property, width: channel.width() };
            *self.indices.entry(slot).or_insert_with(|| {
                self.slots.push(slot);
                self.slots.len() - 1
            })
        });
        let slots = slots.collect();
        self.clips.push(BoundClip { clip, targets, slots });
    }

    /// The slots that one clip drives.
    pub(super) fn slots_of(&self, clip: usize) -> impl Iterator<Item = Slot> {
        let indices = self.clips.get(clip).into_iter().flat_map(|bound| &bound.slots);
        indices.map(|&index| self.slots[index])
    }

    pub(super) fn remap(&mut self, map: &NodeMap) {
        self.indices = HashMap::default();
        let targets = self.clips.iter_mut().flat_map(|bound| &mut bound.targets);
        for node in targets.chain(self.slots.iter_mut().map(|slot| &mut slot.node)) {
            *node = map.node(*node);
        }
    }
}
