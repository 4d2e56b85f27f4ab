//! How often each content is drawn, which says whether it deserves a batch of its own.

use crate::graph::ContentIndex;
use crate::id::Row;
use crate::store::Index;
use crate::{PathId, View};

/// A scene with fewer contents has few draws as it is, and is not counted.
const FEWEST_CONTENTS: usize = 64;

/// This many instances repay a draw call.
const COMMON: u8 = 16;

#[derive(Default)]
pub(super) struct Census {
    /// By content. It is empty if the scene was not counted.
    instances: Vec<u8>,
}

impl Census {
    pub(super) fn take(&mut self, view: View<'_>, visible: &[PathId]) {
        self.instances.clear();
        if view.graph.contents.values().nth(FEWEST_CONTENTS).is_none() {
            return;
        }
        for &path in visible {
            let content = view.graph.holdings[view.table.node(Row::of(path))].content.index();
            if content >= self.instances.len() {
                self.instances.resize((content + 1).next_power_of_two(), 0);
            }
            self.instances[content] = self.instances[content].saturating_add(1);
        }
    }

    #[inline(always)]
    pub(super) fn is_rare(&self, content: ContentIndex) -> bool {
        self.instances.get(content.index()).is_some_and(|&count| count < COMMON)
    }
}
