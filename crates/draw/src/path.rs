//! The id that says where in a scene an instance comes from.

use std::fmt;

/// Names a sequence of edges from the root: one occurrence of a node. It survives every edit that
/// does not cut the path.
///
/// A stale id, or another scene's, gives an error and never reaches anything else.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PathId {
    slot: u32,
    version: u32,
    scene: u32,
}

impl PathId {
    /// A small number that no other live path in the scene has, for indexing a cache. It is used
    /// again once this id is stale.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// Only a scene gives these a meaning. A renderer just hands ids back.
#[doc(hidden)]
impl PathId {
    #[inline(always)]
    pub fn new(slot: u32, version: u32, scene: u32) -> Self {
        Self { slot, version, scene }
    }

    #[inline(always)]
    pub fn slot(self) -> u32 {
        self.slot
    }

    #[inline(always)]
    pub fn version(self) -> u32 {
        self.version
    }

    #[inline(always)]
    pub fn scene(self) -> u32 {
        self.scene
    }
}

impl fmt::Debug for PathId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "path {}v{}", self.slot, self.version / 2)
    }
}
