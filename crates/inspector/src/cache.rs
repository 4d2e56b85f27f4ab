//! Values that are kept from one pass to the next, until the scene changes under them.

use pleach_graph::{NodeId, Scene};

/// One arrangement of one scene's edges.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Structure(NodeId, u64);

impl Structure {
    pub(crate) fn of(scene: &Scene) -> Self {
        Self(scene.root(), scene.structure_revision())
    }
}

/// A value that is made again when its key changes.
pub(crate) struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub(crate) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}
