//! Ways to look into an assembly, which lie over the scene and are no part of it.

use super::Scene;
use crate::id::Row;
use crate::table::{Explosion, Isolation};
use crate::{Content, Invalid, PathId, Result, ToPath};

/// Looking into an assembly. Isolation and an [exploded view](Self::explode) are drawn, bounded and
/// hit, but they are no edits: they are neither undone nor saved.
impl Scene {
    /// Shows only some paths and what is below them, in place of any earlier isolation. Lights and
    /// what is on the screen stay.
    ///
    /// ```
    /// use pleach_graph::{Node, Scene};
    /// use pleach_mesh::Cube;
    ///
    /// let mut scene = Scene::new();
    /// let parts = scene.add_all(scene.root(), [(); 2].map(|()| Node::mesh(Cube::default())))?;
    /// scene.isolate([parts[0]])?;
    /// assert!(!scene.update().occurrence(parts[1])?.is_visible());
    /// scene.show_all()?;
    /// assert!(scene.update().occurrence(parts[1])?.is_visible());
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    pub fn isolate(&mut self, paths: impl IntoIterator<Item: ToPath>) -> Result<()> {
        self.ghost_others(paths, 0.0)
    }

    /// As [`isolate`](Self::isolate), but the others still show, with their opacity multiplied by
    /// `opacity`, from 0 to 1.
    pub fn ghost_others(
        &mut self,
        paths: impl IntoIterator<Item: ToPath>,
        opacity: f32,
    ) -> Result<()> {
        Invalid::unless_within("opacity of ghosts", opacity, 0.0..=1.0)
            .map_err(|fault| fault.at(self.label(self.root().slot())))?;
        let lights = self.paths().filter(|path| matches!(path.node().content(), Content::Light(_)));
        let mut isolation = Isolation::new(opacity);
        for path in self.live_paths(paths)?.into_iter().chain(lights.map(|light| light.id())) {
            isolation.keep(path);
        }
        self.replace_isolation(Some(isolation));
        Ok(())
    }

    /// Adds a path to those that are isolated. With no isolation, it shows already.
    pub fn extend_isolation(&mut self, path: impl ToPath) -> Result<()> {
        let path = self.path(path)?.id();
        if let Some(isolation) = &mut self.table.isolation {
            isolation.keep(path);
            self.pending.restyled.note_row(Row::of(path));
        }
        Ok(())
    }

    /// Whether some paths are isolated, or the others are ghosted.
    pub fn has_isolation(&self) -> bool {
        self.table.isolation.is_some()
    }

    /// Hides some occurrences, or none if one has been cut. This is an ordinary
    /// [setting](crate::PathMut::set_visible) on each path.
    pub fn hide(&mut self, paths: impl IntoIterator<Item: ToPath>) -> Result<()> {
        for path in self.live_paths(paths)? {
            self.edit_path(path)?.set_visible(false)?;
        }
        Ok(())
    }

    /// Ends any isolation, and shows every occurrence that a setting on its path hides. What a node
    /// hides, such as a robot's collision shapes, stays hidden.
    pub fn show_all(&mut self) -> Result<()> {
        self.replace_isolation(None);
        let hidden = self
            .paths()
            .filter(|path| path.settings().is_some_and(|settings| settings.visible == Some(false)));
        for path in Vec::from_iter(hidden.map(|path| path.id())) {
            self.edit_path(path)?.clear_visible()?;
        }
        Ok(())
    }

    /// Ends any [exploded view](Self::explode).
    pub fn assemble(&mut self) {
        self.replace_explosion(None);
    }

    /// Whether it has an [exploded view](Self::explode).
    pub fn is_exploded(&self) -> bool {
        self.table.explosion.is_some()
    }

    /// Runs `work` on the scene whole and assembled, and then shows it as it was.
    pub(super) fn without_inspection<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let isolation = self.replace_isolation(None);
        let explosion = self.replace_explosion(None);
        let outcome = work(self);
        self.replace_isolation(isolation);
        self.replace_explosion(explosion);
        outcome
    }

    pub(crate) fn replace_explosion(&mut self, new: Option<Explosion>) -> Option<Explosion> {
        if new.is_some() || self.is_exploded() {
            self.pending.moved.note_row(Row::ROOT);
        }
        std::mem::replace(&mut self.table.explosion, new)
    }

    fn replace_isolation(&mut self, new: Option<Isolation>) -> Option<Isolation> {
        if new.is_some() || self.has_isolation() {
            self.pending.restyled.note_row(Row::ROOT);
        }
        std::mem::replace(&mut self.table.isolation, new)
    }

    fn live_paths(&self, paths: impl IntoIterator<Item: ToPath>) -> Result<Vec<PathId>> {
        paths.into_iter().map(|path| Ok(self.path(path)?.id())).collect()
    }
}
