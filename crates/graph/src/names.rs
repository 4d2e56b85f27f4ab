//! The names of nodes, both ways round.

use std::sync::Arc;

use crate::store::{Links, Lists, Map, NONE, Side};

#[derive(Default)]
pub(crate) struct NameIndex {
    names: Side<Arc<str>>,
    /// The first node that has each name.
    firsts: Map<Arc<str>, u32>,
    /// The nodes that have one name, as a list.
    namesakes: Side<Links>,
}

impl NameIndex {
    pub(crate) fn get(&self, node: u32) -> Option<&Arc<str>> {
        self.names.get(&node)
    }

    /// The nodes that have a name, attached or not.
    pub(crate) fn holders(&self, name: &str) -> impl Iterator<Item = u32> {
        self.namesakes.members(self.firsts.get(name).copied().unwrap_or(NONE))
    }

    pub(crate) fn set(&mut self, node: u32, name: Option<Arc<str>>) {
        if let Some(old) = self.names.remove(&node)
            && let Some(first) = self.firsts.get_mut(&old)
        {
            self.namesakes.unlink(first, node);
            if *first == NONE {
                self.firsts.remove(&old);
            }
        }
        if let Some(name) = name {
            self.namesakes.link(self.firsts.entry(name.clone()).or_insert(NONE), node, NONE);
            self.names.insert(node, name);
        }
    }
}
