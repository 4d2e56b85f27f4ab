//! The read-only view of a scene that has just been updated.

use std::ops::Deref;
use std::sync::Arc;

use pleach_math::{Aabb, HalfSpace, Transform};
use pleach_mesh::Mesh;

use crate::appearance::Look;
use crate::store::ones;
use crate::table::BLOCK;
use crate::{Part, PathId, PathRef, Result, Scene, Surface, ToPath, UpdateStats};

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

/// A path, with all that it inherits.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence<'a>(PathRef<'a>);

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
        let blocks = self.scene.table.blocks.iter().zip(0..);
        let changed = blocks.filter(move |(block, _)| block.revision >= earlier.count);
        (earlier.scene == self.root_path()).then_some(changed.flat_map(move |(block, index)| {
            ones(u64::MAX).map(move |bit| {
                let row = index * BLOCK + bit;
                (row as usize, (block.live >> bit & 1 != 0).then(|| self.occurrence_at(row)))
            })
        }))
    }

    #[inline]
    pub(crate) fn occurrence_at(self, row: u32) -> Occurrence<'a> {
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

impl<'a> Occurrence<'a> {
    /// The occurrence one edge up.
    pub fn parent(self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    /// The occurrences one edge down, in order.
    pub fn children(self) -> impl Iterator<Item = Occurrence<'a>> + Clone {
        self.0.children().map(Self)
    }

    /// The occurrence itself and all below it, in preorder.
    pub fn subtree(self) -> impl Iterator<Item = Occurrence<'a>> {
        self.0.subtree().map(Self)
    }

    /// Whether it is neither hidden nor in a branch that a switch has turned off.
    #[inline]
    pub fn is_visible(self) -> bool {
        self.look().is_visible()
    }

    /// Whether bounds, rays and collisions count it: it is visible, in the finest level of detail,
    /// and not sized in pixels.
    #[inline]
    pub fn is_tangible(self) -> bool {
        self.is_visible() && !self.look().branch.camera_only
    }

    /// Whether a level of detail or a billboard makes what is drawn of it depend on the camera.
    #[inline]
    pub fn depends_on_camera(self) -> bool {
        self.look().branch.levelled || self.look().branch.billboarded
    }

    /// How a mesh with no material of its own looks here.
    pub fn surface(self) -> Surface<'a> {
        self.look().surface(self.node().appearance(), None)
    }

    /// Each part of its node's mesh, and how it looks here.
    pub fn parts(self) -> impl Iterator<Item = (&'a Part, Surface<'a>)> {
        let parts = self.node().content().parts().iter();
        parts.map(move |part| {
            (part, self.look().surface(self.node().appearance(), part.material.as_ref()))
        })
    }

    /// The mesh of each part, as the scene keeps it: equal meshes are one allocation, which a cache
    /// can know by its address and watch through a `Weak`.
    #[inline]
    pub fn meshes(self) -> impl Iterator<Item = &'a Arc<Mesh>> {
        let scene = self.0.scene;
        scene.graph.content(scene.table.node(self.0.row)).parts.iter().map(|part| &part.mesh)
    }

    /// The half-spaces, in world space, outside which it is cut away.
    pub fn sections(self) -> impl Iterator<Item = HalfSpace> + Clone {
        self.look().sections().into_iter().flat_map(move |sections| {
            let frame = Transform::from(&self.scene.table.worlds[sections.row as usize]);
            sections.planes.iter().map(move |plane| plane.transformed(&frame))
        })
    }

    /// The world box around its node's own content. For a deformed mesh it holds the pose, with
    /// some room to spare.
    #[inline]
    pub fn content_bounds(self) -> Aabb {
        match (self.pose(), self.node().particle_buffer()) {
            (Some(pose), _) => pose.bounds.transformed(&pose.frame),
            (None, Some(particles)) => particles.bounds(&self.world()),
            (None, None) => self.node().content_bounds().transformed(&self.world()),
        }
    }

    /// The world box around what is [tangible](Self::is_tangible) at and below it.
    pub fn bounds(self) -> Aabb {
        let tangible = self.subtree().filter(|below| below.is_tangible());
        tangible.map(Self::content_bounds).fold(Aabb::EMPTY, Aabb::union)
    }

    #[inline]
    fn look(self) -> &'a Look {
        self.0.scene.table.look(self.0.row)
    }
}

impl<'a> Deref for Occurrence<'a> {
    type Target = PathRef<'a>;
    #[inline]
    fn deref(&self) -> &PathRef<'a> {
        &self.0
    }
}

impl ToPath for Occurrence<'_> {
    fn to_path(self, _: &Scene) -> Result<PathId> {
        Ok(self.id())
    }
}
