//! The order in which behaviours run, and which nodes a fixed step depends on.

use std::collections::VecDeque;

use foldhash::HashMap;
use pleach_graph::{NodeId, Scene};
use smallvec::SmallVec;

use crate::Behaviour;
use crate::attached::attached;

/// Some nodes, with everything that their places in the world depend on: their ancestors, their
/// targets, and so on.
#[derive(Default)]
pub(super) struct Dependencies {
    indices: HashMap<NodeId, usize>,
    entries: Vec<Entry>,
}

struct Entry {
    node: NodeId,
    /// How many parent edges it is still waiting for.
    parents: usize,
    awaits_target: bool,
    done: bool,
    /// What waits for it, and whether as a child.
    dependants: SmallVec<[(usize, bool); 1]>,
}

impl Dependencies {
    pub(super) fn of(scene: &Scene, nodes: impl Iterator<Item = NodeId>) -> Self {
        let mut all = Self::default();
        nodes.for_each(|node| _ = all.index(node));
        let mut at = 0;
        while let Some(&Entry { node, .. }) = all.entries.get(at) {
            for edge in scene.node(node).into_iter().flat_map(|node| node.parents()) {
                let parent = all.index(edge.parent.id());
                all.entries[parent].dependants.push((at, true));
                all.entries[at].parents += 1;
            }
            let target = attached(scene, node).and_then(Behaviour::target);
            if let Some(target) = target.and_then(|target| target.node(scene)) {
                let target = all.index(target);
                all.entries[target].dependants.push((at, false));
                all.entries[at].awaits_target = true;
            }
            at += 1;
        }
        all
    }

    pub(super) fn contains(&self, node: NodeId) -> bool {
        self.indices.contains_key(&node)
    }

    /// Those that it was made of, and then the rest.
    pub(super) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.entries.iter().map(|entry| entry.node)
    }

    /// A topological sort: the positions of the [nodes](Self::nodes), each after its parents. Each
    /// is after its target too, unless they wait for each other, as a node and a child that it looks
    /// at do.
    pub(super) fn in_order(mut self) -> impl Iterator<Item = usize> {
        let entries = &mut self.entries;
        let mut order = Vec::with_capacity(entries.len());
        // Those with a target to wait for go to the back, and are reached only if nothing else can run.
        let mut queue = VecDeque::new();
        let offer = |queue: &mut VecDeque<usize>, index: usize, entry: &Entry| match entry {
            Entry { parents: 0, awaits_target: false, .. } => queue.push_front(index),
            Entry { parents: 0, .. } => queue.push_back(index),
            _ => {}
        };
        entries.iter().enumerate().for_each(|(index, entry)| offer(&mut queue, index, entry));
        while let Some(index) = queue.pop_front() {
            if std::mem::replace(&mut entries[index].done, true) {
                continue;
            }
            order.push(index);
            for (dependant, is_child) in
                std::mem::take(&mut entries[index].dependants).into_iter().rev()
            {
                let entry = &mut entries[dependant];
                entry.parents -= usize::from(is_child);
                entry.awaits_target &= is_child;
                offer(&mut queue, dependant, entry);
            }
        }
        order.into_iter()
    }

    fn index(&mut self, node: NodeId) -> usize {
        *self.indices.entry(node).or_insert_with(|| {
            let dependants = SmallVec::new();
            self.entries.push(Entry {
                node,
                parents: 0,
                awaits_target: false,
                done: false,
                dependants,
            });
            self.entries.len() - 1
        })
    }
}
