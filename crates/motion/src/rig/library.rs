//! A rig's clips, bound to the nodes that they drive, and the pose that those nodes rest in.

use std::sync::OnceLock;

use foldhash::HashMap;
use pleach_graph::{NodeId, NodeMap, NodeRef, Scene};

use super::finder::Finder;
use crate::clip::Value;
use crate::{Channel, Clip, Error, Property, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Library {
    pub(super) clips: Vec<BoundClip>,
    pub(super) slots: Vec<Slot>,
    /// Where each slot is, once binding has needed to know.
    index: OnceLock<HashMap<SlotKey, usize>>,
}

/// A node, a property and how many numbers it has.
type SlotKey = (NodeId, Property, usize);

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

/// Reads nodes as they are at rest. It notes whom each inherits from, so a chain is climbed once.
#[derive(Default)]
struct Reader<'a>(HashMap<(NodeId, Property), NodeRef<'a>>);

impl<'a> Reader<'a> {
    fn slot(&mut self, node: NodeRef<'a>, property: Property, width: usize) -> Option<Slot> {
        let mut rest = property.read(self.source(node, property))?;
        rest.resize(width, 0.0);
        Some(Slot { node: node.id(), property, rest, inherits: property.is_unset(node) })
    }

    fn source(&mut self, mut node: NodeRef<'a>, property: Property) -> NodeRef<'a> {
        let mut climbed = Vec::new();
        while property.is_inherited(node)
            && let Some(edge) = node.parents().next()
        {
            climbed.push((node.id(), property));
            node = self.0.get(&(node.id(), property)).copied().unwrap_or(edge.parent);
        }
        self.0.extend(climbed.into_iter().map(|heir| (heir, node)));
        node
    }
}

impl Slot {
    fn key(&self) -> SlotKey {
        (self.node, self.property, self.rest.len())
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
    pub(super) fn of(slots: Vec<Slot>) -> Self {
        Self { slots, ..Self::default() }
    }

    /// Finds the clips' targets, and returns what to [append](Self::append) for them.
    pub(super) fn bind(&self, scene: &Scene, rig: NodeRef<'_>, clips: &[Clip]) -> Result<Self> {
        let (mut more, mut added) = (Self::default(), HashMap::default());
        let (known, mut finder) = (self.index(), Finder::new(scene, rig));
        let mut reader = Reader::default();
        for clip in clips {
            let (mut targets, mut slots) = (Vec::new(), Vec::new());
            for channel in clip.channels() {
                let (node, property) = (finder.follow(clip, &channel.route)?, channel.property);
                let (key, next) = (key(node.id(), channel), self.slots.len() + more.slots.len());
                let slot = *known.get(&key).unwrap_or_else(|| added.entry(key).or_insert(next));
                if slot == next {
                    let slot = reader.slot(node, property, channel.width());
                    more.slots.push(slot.ok_or_else(|| Error::NoSuchProperty {
                        clip: clip.name().into(),
                        property,
                        node: node.label(),
                    })?);
                }
                targets.push(node.id());
                slots.push(slot);
            }
            more.clips.push(BoundClip { clip: clip.clone(), targets, slots });
        }
        Ok(more)
    }

    pub(super) fn append(&mut self, more: Self) {
        if let Some(index) = self.index.get_mut() {
            index.extend(more.slots.iter().map(Slot::key).zip(self.slots.len()..));
        }
        self.clips.extend(more.clips);
        self.slots.extend(more.slots);
    }

    /// The slot that a channel drives on a node, if there is one.
    pub(super) fn slot_of(&self, node: NodeId, channel: &Channel) -> Option<usize> {
        self.index().get(&key(node, channel)).copied()
    }

    fn index(&self) -> &HashMap<SlotKey, usize> {
        self.index.get_or_init(|| self.slots.iter().map(Slot::key).zip(0..).collect())
    }

    pub(super) fn capture_rest(&mut self, scene: &Scene) {
        let mut reader = Reader::default();
        for slot in &mut self.slots {
            let node = scene.node(slot.node).ok();
            if let Some(now) =
                node.and_then(|node| reader.slot(node, slot.property, slot.rest.len()))
            {
                *slot = now;
            }
        }
    }

    pub(super) fn remap(&mut self, map: &NodeMap) {
        self.index.take();
        let targets = self.clips.iter_mut().flat_map(|bound| &mut bound.targets);
        for node in targets.chain(self.slots.iter_mut().map(|slot| &mut slot.node)) {
            *node = map.node(*node);
        }
    }
}

fn key(node: NodeId, channel: &Channel) -> SlotKey {
    (node, channel.property, channel.width())
}
