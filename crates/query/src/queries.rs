//! The cache that every query goes through, and how it keeps up with a scene.

use std::fmt;

use pleach_graph::{Revision, View};

use crate::index::Index;
use crate::shape::Shapes;

/// Answers picking and collision queries, and remembers what makes the next one quick.
///
/// It catches up with the view that each query is given, so it is never stale, and any number can
/// watch one scene. Given another scene, it starts afresh. It keeps no mesh alive.
#[derive(Default)]
pub struct Queries {
    seen: Option<Revision>,
    pub(crate) index: Index,
    pub(crate) shapes: Shapes,
    /// The view's [`widest_line`](View::widest_line), once a pixel has needed it.
    pub(crate) widest_line: Option<Option<f32>>,
}

/// The work that a [`Queries`] has done on its scene, and what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryStats {
    /// Paths that were put into a search tree, counted again each time.
    pub paths_indexed: usize,
    /// Paths that were tested one by one, having changed since they were indexed.
    pub paths_scanned: usize,
    /// Mesh parts whose triangles, lines or points were searched.
    pub parts_searched: usize,
    /// Meshes and poses that have a search tree now.
    pub meshes: usize,
}

impl Queries {
    /// An empty cache, which allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// The work done so far.
    pub fn stats(&self) -> QueryStats {
        QueryStats {
            paths_indexed: self.index.paths_indexed,
            paths_scanned: self.index.paths_scanned,
            parts_searched: self.shapes.requests,
            meshes: self.shapes.len(),
        }
    }

    /// Forgets whatever a change since the last query has made untrue.
    #[inline]
    pub(crate) fn catch_up(&mut self, view: View<'_>) {
        match self.seen {
            Some(seen) if seen == view.revision() => return,
            Some(seen) if view.changed_since(seen).is_some() => self.shapes.prune(view, seen),
            _ => *self = Self::default(),
        }
        self.seen = Some(view.revision());
        self.widest_line = None;
    }
}

/// A clone starts empty and gives the same answers, so a closure that must be `Clone` can own one.
impl Clone for Queries {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for Queries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Queries").field(&self.stats()).finish()
    }
}
