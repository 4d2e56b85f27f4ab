//! Hooks: the application's own hold on a node.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::NodeId;
use crate::id::NodeIndex;
use crate::store::Map;

/// A counted handle that keeps a node, and all below it, alive even with no parent. When its last
/// clone is dropped, on any thread, the next update frees what nothing else holds.
#[derive(Clone)]
pub struct Hook(Arc<Hold>);

struct Hold {
    node: NodeId,
    dropped: Arc<Mutex<Vec<NodeIndex>>>,
}

impl Hook {
    /// The node that is held.
    #[inline]
    pub fn id(&self) -> NodeId {
        self.0.node
    }
}

impl From<&Hook> for NodeId {
    #[inline]
    fn from(hook: &Hook) -> Self {
        hook.id()
    }
}

impl fmt::Debug for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hook").field(&self.id()).finish()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.dropped.lock().unwrap_or_else(PoisonError::into_inner).push(self.node.slot());
    }
}

/// A scene's count of the hooks on each node.
#[derive(Default)]
pub(crate) struct Hooks {
    counts: Map<NodeIndex, u32>,
    dropped: Arc<Mutex<Vec<NodeIndex>>>,
}

impl Hooks {
    pub(crate) fn hook(&mut self, node: NodeId) -> Hook {
        *self.counts.entry(node.slot()).or_default() += 1;
        Hook(Arc::new(Hold { node, dropped: self.dropped.clone() }))
    }

    #[inline]
    pub(crate) fn holds(&self, node: NodeIndex) -> bool {
        !self.counts.is_empty() && self.counts.contains_key(&node)
    }

    /// Counts off dropped hooks until a node loses its last.
    pub(crate) fn next_unhooked(&mut self) -> Option<NodeIndex> {
        loop {
            let node = self.dropped.lock().unwrap_or_else(PoisonError::into_inner).pop()?;
            let count = self.counts.get_mut(&node)?;
            *count -= 1;
            if *count == 0 {
                self.counts.remove(&node);
                return Some(node);
            }
        }
    }
}
