//! A rig's clips, bound to the nodes that they drive, and the pose that those nodes rest in.

use foldhash::HashMap;
use pleach_graph::{NodeId, NodeMap, NodeRef, Scene};

use crate::clip::Value;
use crate::{Clip, Error, Property, Result, Route};

#[derive(Clone, Debug, Default)]
pub(super) struct Library {
    pub(super) clips: Vec<BoundClip>,
    pub(super) slots: Vec<Slot>,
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
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub(super) node: NodeId,
    pub(super) property: Property,
    pub(super) rest: Value,
    /// Whether at rest the node has no value of its own.
    pub(super) inherits: bool,
}

impl Slot {
    fn at_rest(node: NodeRef<'_>, property: Property, width: usize) -> Option<Self> {
        let mut rest = property.read(node)?;
        rest.resize(width, 0.0);
        Some(Self { node: node.id(), property, rest, inherits: property.is_inherited(node) })
    }

    pub(super) fn return_to_rest(&self, scene: &mut Scene) {
        match scene.edit(self.node) {
            Ok(mut node) if self.inherits => self.property.inherit(&mut node),
            Ok(mut node) => self.property.write(&mut node, &self.rest),
            Err(_) => {}
        }
    }
}

impl Library {
    pub(super) fn bind(
        &mut self,
        scene: &Scene,
        rig: NodeRef<'_>,
        clips: impl Iterator<Item = Clip>,
    ) -> Result<()> {
        let (mut nodes, mut unlisted) = (Vec::new(), rig.subgraph());
        let keys = self.slots.iter().map(|slot| (slot.node, slot.property, slot.rest.len()));
        let mut known: HashMap<_, usize> = keys.zip(0..).collect();
        for clip in clips {
            let (mut targets, mut slots) = (Vec::new(), Vec::new());
            for channel in clip.channels() {
                let node = match &channel.route {
                    Route::Names(names) => scene.node(scene.find(rig, &names[..])?)?,
                    route @ &Route::Position(position) => {
                        let missing = position.saturating_add(1).saturating_sub(nodes.len());
                        nodes.extend(unlisted.by_ref().take(missing));
                        *nodes.get(position).ok_or_else(|| Error::RouteTooLong {
                            clip: clip.name().into(),
                            route: route.clone(),
                            rig: rig.label(),
                            nodes: nodes.len(),
                        })?
                    }
                };
                let (property, width) = (channel.property, channel.width());
                let slot = *known.entry((node.id(), property, width)).or_insert(self.slots.len());
                if slot == self.slots.len() {
                    self.slots.push(Slot::at_rest(node, property, width).ok_or_else(|| {
                        Error::NoSuchProperty {
                            clip: clip.name().into(),
                            property,
                            node: node.label(),
                        }
                    })?);
                }
                targets.push(node.id());
                slots.push(slot);
            }
            self.clips.push(BoundClip { clip, targets, slots });
        }
        Ok(())
    }

    pub(super) fn capture_rest(&mut self, scene: &Scene) {
        for slot in &mut self.slots {
            let node = scene.node(slot.node).ok();
            if let Some(now) =
                node.and_then(|node| Slot::at_rest(node, slot.property, slot.rest.len()))
            {
                *slot = now;
            }
        }
    }

    pub(super) fn remap(&mut self, map: &NodeMap) {
        let targets = self.clips.iter_mut().flat_map(|bound| &mut bound.targets);
        for node in targets.chain(self.slots.iter_mut().map(|slot| &mut slot.node)) {
            *node = map.node(*node);
        }
    }
}
