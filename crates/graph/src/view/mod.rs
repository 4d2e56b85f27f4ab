//! The read-only view of a scene that has just been updated.

mod blocks;
mod deformed;
mod explode;
mod occurrence;
mod sources;
mod visit;

use std::ops::Deref;

pub use blocks::PathBlock;
pub use occurrence::Occurrence;
use pleach_math::Aabb;
pub use sources::{Source, Sources};
pub use visit::{Flow, Visitor};

use crate::id::Row;
use crate::store::{Index, ones};
use crate::{PathId, Result, Scene, ToPath, UpdateStats};

/// A scene in which nothing is stale. It borrows the scene, so an edit ends it, and offers all of
/// the scene's reads. Culling, drawing and queries start from it.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) scene: &'a Scene,
}

/// One state of one scene, for a cache to remember what it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    scene: PathId,
    pub(crate) count: u64,
}

impl Scene {
    /// Does what edits have left to do, and returns a view in which nothing is stale. The work
    /// grows with what has changed, not with the scene, and is nothing if nothing has.
    pub fn update(&mut self) -> View<'_> {
        self.apply_pending();
        View::new(self)
    }
}

impl<'a> View<'a> {
    pub(crate) fn new(scene: &'a Scene) -> Self {
        Self { scene }
    }

    /// The scene, for as long as the view borrows it.
    pub fn scene(self) -> &'a Scene {
        self.scene
    }

    /// What the update that made this view did.
    pub fn stats(self) -> UpdateStats {
        self.scene.last_update
    }

    /// Two views with equal revisions show the same scene, unchanged.
    pub fn revision(self) -> Revision {
        Revision { scene: self.root_path(), count: self.table.revision }
    }

    /// A path, with all that it inherits.
    #[inline]
    pub fn occurrence(self, path: impl ToPath) -> Result<Occurrence<'a>> {
        self.scene.path(path).map(Occurrence)
    }

    /// Every path, in no particular order.
    pub fn occurrences(self) -> impl Iterator<Item = Occurrence<'a>> {
        self.scene.paths().map(Occurrence)
    }

    /// The world box around what is visible at and below a path.
    pub fn bounds(self, path: impl ToPath) -> Result<Aabb> {
        self.occurrence(path).map(Occurrence::bounds)
    }

    /// The [indices](PathId::index) whose paths may have moved, changed, come or gone since an
    /// earlier view, each with the path that has it now. Unchanged neighbours are among them. For
    /// another scene's revision there is no answer.
    pub fn changed_since(
        self,
        earlier: Revision,
    ) -> Option<impl Iterator<Item = (usize, Option<Occurrence<'a>>)>> {
        let blocks = self.scene.table.blocks().iter().zip(0..);
        let changed = blocks.filter(move |(block, _)| block.revision >= earlier.count);
        (earlier.scene == self.root_path()).then_some(changed.flat_map(move |(block, index)| {
            ones(u64::MAX).map(move |bit| {
                let row = Row::in_block(index, bit);
                (row.index(), (block.live >> bit & 1 != 0).then(|| self.occurrence_at(row)))
            })
        }))
    }

    #[inline]
    pub(crate) fn occurrence_at(self, row: Row) -> Occurrence<'a> {
        Occurrence(self.scene.path_at(row))
    }
}

impl Deref for View<'_> {
    type Target = Scene;
    #[inline]
    fn deref(&self) -> &Scene {
        self.scene
    }
}
