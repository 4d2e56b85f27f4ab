//! The names of nodes, both ways round.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::sync::Arc;

use crate::id::NodeIndex;
use crate::store::{Hashing, Index, Links, Lists, Map};

#[derive(Clone, Default)]
pub(crate) struct NameIndex {
    names: Map<NodeIndex, Arc<str>>,
    /// The first node of each [`key`]. Short keys keep this small enough to stay in a cache.
    firsts: Map<u32, NodeIndex>,
    /// The nodes of one key, as a list.
    namesakes: Map<NodeIndex, Links<NodeIndex>>,
}

fn key(name: &str) -> u32 {
    Hashing::default().hash_one(name) as u32
}

impl NameIndex {
    pub(crate) fn get(&self, node: NodeIndex) -> Option<&Arc<str>> {
        self.names.get(&node)
    }

    /// The nodes that have a name, attached or not.
    pub(crate) fn holders(&self, name: &str) -> impl Iterator<Item = NodeIndex> {
        let listed =
            self.namesakes.members(self.firsts.get(&key(name)).copied().unwrap_or(NodeIndex::NONE));
        listed.filter(move |&node| self.get(node).is_some_and(|own| **own == *name))
    }

    pub(crate) fn set(&mut self, node: NodeIndex, name: Option<Arc<str>>) {
        if let Some(old) = self.names.remove(&node)
            && let Entry::Occupied(mut first) = self.firsts.entry(key(&old))
        {
            self.namesakes.unlink(first.get_mut(), node);
            if *first.get() == NodeIndex::NONE {
                first.remove();
            }
        }
        if let Some(name) = name {
            self.namesakes.link(
                self.firsts.entry(key(&name)).or_insert(NodeIndex::NONE),
                node,
                NodeIndex::NONE,
            );
            self.names.insert(node, name);
        }
    }
}
