//! Reading a path, and changing one occurrence through it.

use pleach_math::{Camera, Transform, UVec2};

use super::history::Reversal;
use super::setters::appearance_setters;
use super::{Edge, NodeRef, Scene};
use crate::field::Fields;
use crate::id::{EdgeIndex, Row};
use crate::store::Index;
use crate::{Appearance, Content, Invalid, PathId, Quoted, Result, ToPath};

/// A path, to read. What it inherits is on a [`View`](crate::View)'s
/// [`Occurrence`](crate::Occurrence).
#[derive(Clone, Copy)]
pub struct PathRef<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) row: Row,
}

/// A path, to change. Its settings cover that occurrence's subtree, beat what the nodes say, and
/// copy nothing. Between two paths' settings, the longer path's win.
#[derive(Debug)]
pub struct PathMut<'a> {
    scene: &'a mut Scene,
    row: Row,
}

impl Scene {
    /// A path, to read.
    #[inline]
    pub fn path(&self, path: impl ToPath) -> Result<PathRef<'_>> {
        Ok(self.path_at(self.row(path.to_path(self)?)?))
    }

    /// A path, to change.
    pub fn edit_path(&mut self, path: impl ToPath) -> Result<PathMut<'_>> {
        Ok(PathMut { row: self.row(path.to_path(self)?)?, scene: self })
    }

    /// A path's [world transform](PathRef::world).
    #[inline]
    pub fn world(&self, path: impl ToPath) -> Result<Transform> {
        self.path(path).map(PathRef::world)
    }

    #[inline]
    pub(crate) fn path_at(&self, row: Row) -> PathRef<'_> {
        PathRef { scene: self, row }
    }
}

impl<'a> PathRef<'a> {
    /// Its id.
    #[inline]
    pub fn id(self) -> PathId {
        self.scene.path_id(self.row)
    }

    /// The node that it ends at.
    #[inline]
    pub fn node(self) -> NodeRef<'a> {
        self.scene.node_at(self.scene.table.node(self.row))
    }

    /// Its last edge. The root's path has none.
    pub fn edge(self) -> Option<Edge<'a>> {
        self.parent().map(|_| self.scene.edge_ref(self.scene.table.edge(self.row)))
    }

    /// The path without its last edge.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        self.scene.table.parent(self.row).map(|row| Self { row, ..self })
    }

    /// The path itself, its parent, and so on up to the root's.
    pub fn ancestry(self) -> impl Iterator<Item = PathRef<'a>> {
        std::iter::successors(Some(self), |path| path.parent())
    }

    /// The paths that are one edge longer, in order.
    pub fn children(self) -> impl Iterator<Item = PathRef<'a>> + Clone {
        let rows = self.scene.table.children(&self.scene.graph.topology, self.row);
        rows.map(move |row| Self { row, ..self })
    }

    /// The path that goes on by `edge`, if that edge leaves this path's node.
    pub fn child(self, edge: crate::EdgeId) -> Option<Self> {
        let scene = self.scene;
        let edge = self.scene.edge_slot(edge).ok()?;
        let leaves_here = scene.graph.topology.ends(edge).parent == scene.table.node(self.row);
        leaves_here.then(|| scene.path_at(scene.table.child(self.row, edge)))
    }

    /// The path itself and all that go on from it, in preorder.
    pub fn subtree(self) -> impl Iterator<Item = PathRef<'a>> {
        let rows = self.scene.table.subtree(&self.scene.graph.topology, self.row);
        rows.map(move |row| Self { row, ..self })
    }

    /// From its node's space to the world's. It is right between edits too, when it costs the
    /// length of the path.
    #[inline]
    pub fn world(self) -> Transform {
        if self.scene.pending.moved.is_empty() {
            (&self.scene.table.worlds()[self.row]).into()
        } else {
            self.scene.table.compose_exploded_path(&self.scene.graph.locals, self.row)
        }
    }

    /// The camera that its node holds, where this path puts it.
    pub fn camera(self) -> Result<Camera> {
        match *self.node().content() {
            Content::Camera(lens) => Ok(Camera::carried_by(&self.world(), lens)),
            _ => Err(Invalid::Rule("it holds no camera").at(self.node().label())),
        }
    }

    /// The [camera](Self::camera) for a picture of this size in pixels. If the picture is narrower
    /// than the camera's own [frame](NodeRef::aspect), the lens is widened just enough to hold it.
    pub fn camera_for(self, size: impl Into<UVec2>) -> Result<Camera> {
        let camera = self.camera()?;
        let size = size.into().max(UVec2::ONE).as_dvec2();
        Ok(match self.node().aspect().map(|aspect| aspect * size.y / size.x) {
            Some(factor) if factor > 1.0 => camera.with_lens(camera.lens.widened(factor)),
            _ => camera,
        })
    }

    /// What has been set on this very path.
    pub fn settings(self) -> Option<&'a Appearance> {
        self.scene.table.settings.get(&self.row)
    }
}

impl ToPath for PathRef<'_> {
    fn to_path(self, _: &Scene) -> Result<PathId> {
        Ok(self.id())
    }
}

/// Writes the names along the path, as in `torso/arm/hand`, leaving out nodes that have none.
impl std::fmt::Display for PathRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names: Vec<&str> = self.ancestry().filter_map(|path| path.node().name()).collect();
        names.iter().rev().enumerate().try_for_each(|(index, name)| {
            write!(f, "{}{}", if index == 0 { "" } else { "/" }, Quoted(name).inside())
        })
    }
}

impl std::fmt::Debug for PathRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} ({self})", self.id())
    }
}

impl PathMut<'_> {
    appearance_setters!();

    /// Shows or hides this occurrence's subtree, whatever its nodes say.
    pub fn set_visible(&mut self, visible: bool) -> Result<&mut Self> {
        self.change_appearance(Fields::VISIBLE, |own| own.visible = Some(visible))
    }

    /// Leaves visibility to the nodes again.
    pub fn clear_visible(&mut self) -> Result<&mut Self> {
        self.change_appearance(Fields::VISIBLE, |own| own.visible = None)
    }

    /// Takes every setting off the path.
    pub fn clear(&mut self) -> Result<&mut Self> {
        self.set_appearance(Appearance::default())
    }

    /// A path is never posed, so it matters only which fields change, and not which are named.
    pub(super) fn change_appearance(
        &mut self,
        _named: Fields,
        change: impl FnOnce(&mut Appearance),
    ) -> Result<&mut Self> {
        let scene = &mut *self.scene;
        let row = self.row;
        let old = scene.table.settings.get(&row).cloned().unwrap_or_default();
        let mut new = old.clone();
        change(&mut new);
        new.validate().map_err(|fault| fault.at(scene.label(scene.table.node(row))))?;
        if new == old {
            return Ok(self);
        }
        // The path's look does not hold the hue, so only its children's can change.
        let keeps_look = old.differs_only_in_hue(&new);
        match scene.table.settings.get_mut(&row) {
            Some(own) if keeps_look => own.color = new.color,
            _ if new.is_empty() => scene.table.settings.remove(&row),
            _ => scene.table.settings.insert(row, scene.graph.resources.share(&new)),
        }
        scene.pending.touch();
        let is_leaf =
            || scene.graph.topology.first_child_edge(scene.table.node(row)) == EdgeIndex::NONE;
        if !(keeps_look && is_leaf()) {
            scene.pending.restyled.note_row(row);
        }
        if scene.history.is_recording() {
            let fields = old.differences(&new);
            scene.log(&[], Reversal::PathSettings { path: scene.path_id(row), old, fields });
        }
        Ok(self)
    }
}
