//! A path in a view, where what it inherits is current.

use std::ops::Deref;
use std::sync::Arc;

use pleach_math::{Aabb, Color, HalfSpace, Transform};
use pleach_mesh::Mesh;

use crate::appearance::Look;
use crate::content::StoredContent;
use crate::{Instances, Layers, Part, PathId, PathRef, Result, Scene, Surface, ToPath};

/// A path, with all that it inherits.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence<'a>(pub(super) PathRef<'a>);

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

    /// Whether it is neither hidden, in a branch that a switch has turned off, nor left out of an
    /// [isolation](Scene::isolate).
    #[inline]
    pub fn is_visible(self) -> bool {
        self.look().is_visible()
    }

    /// Whether it is among the [others](Scene::ghost_others) while some paths are isolated.
    pub fn is_ghost(self) -> bool {
        self.look().ghosting.is_some()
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

    /// Whether it is drawn over all that is not: it is set to be, or is on the screen.
    #[inline]
    pub fn is_on_top(self) -> bool {
        self.look().is_on_top()
    }

    /// Whether it is at or below a node that is [on the screen](crate::Node::on_screen).
    #[inline]
    pub fn is_on_screen(self) -> bool {
        self.look().branch.on_screen
    }

    /// The layers that it is in.
    #[inline]
    pub fn layers(self) -> Layers {
        self.look().layers()
    }

    /// How a mesh with no material of its own looks here.
    pub fn surface(self) -> Surface<'a> {
        self.look().surface(self.color(), None)
    }

    /// Each part of its node's mesh, and how it looks here.
    pub fn parts(self) -> impl Iterator<Item = (&'a Part, Surface<'a>)> {
        let parts = self.node().content().parts().iter();
        parts.map(move |part| (part, self.look().surface(self.color(), part.material.as_ref())))
    }

    /// The mesh of each part, as the scene keeps it: equal meshes are one allocation, which a cache
    /// can know by its address and watch through a `Weak`.
    #[inline]
    pub fn meshes(self) -> impl Iterator<Item = &'a Arc<Mesh>> {
        let stored = self.stored();
        let parts = if stored.content.instances().is_some() { &[] } else { &stored.parts[..] };
        parts.iter().map(|part| &part.mesh)
    }

    /// Its node's instances, and their mesh as the scene keeps it. They have no
    /// [parts](Self::parts), and look as its [surface](Self::surface) does.
    #[inline]
    pub fn instances(self) -> Option<(&'a Instances, &'a Arc<Mesh>)> {
        let stored = self.stored();
        Some((stored.content.instances()?, &stored.parts[0].mesh))
    }

    /// Whether its node has a mesh, or instances of one.
    #[inline]
    pub fn has_mesh(self) -> bool {
        !self.stored().parts.is_empty()
    }

    /// The numbers and meshes of the parts that [enclose a solid only
    /// together](pleach_mesh::composite_parts).
    pub fn composite_parts(self) -> impl Iterator<Item = (usize, &'a Arc<Mesh>)> {
        let stored = self.stored();
        self.meshes().enumerate().filter(|&(part, _)| stored.is_composite(part))
    }

    /// The half-spaces, in world space, outside which it is cut away.
    pub fn sections(self) -> impl Iterator<Item = HalfSpace> + Clone {
        self.look().sections().into_iter().flat_map(move |sections| {
            let frame = Transform::from(&self.scene.table.worlds()[sections.row]);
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

    pub(crate) fn color(self) -> Option<Color> {
        self.scene.table.color(&self.scene.graph, self.row)
    }

    #[inline]
    fn stored(self) -> &'a StoredContent {
        let scene = self.0.scene;
        scene.graph.content(scene.table.node(self.0.row))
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
