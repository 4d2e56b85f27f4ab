//! How the selection is marked in the picture: in white, or by an outline while it is restyled.

use std::sync::Arc;

use egui::Painter;
use pleach_graph::{Fill, Highlight, Material, PathId, Scene, Texture, ViewState};
use pleach_math::Color;

use super::bounds::Bounds;
use super::desk::Desk;
use super::projector::Projector;
use super::silhouette::Silhouette;

#[derive(Default)]
pub(super) struct Marker {
    /// The selection, if it is showing its own colours.
    outlined: Option<PathId>,
    bounds: Bounds,
    silhouette: Silhouette,
}

impl Marker {
    /// Outlines a path for as long as it stays selected, or with `None` goes back to white.
    pub(super) fn outline(&mut self, path: Option<PathId>) {
        self.outlined = path;
    }

    /// The selection's white highlight, unless it is outlined.
    pub(super) fn highlight(&mut self, selection: Option<PathId>) -> Option<Highlight> {
        self.outlined.take_if(|&mut path| Some(path) != selection);
        let white = selection.filter(|_| self.outlined.is_none());
        white.map(|path| Highlight::content(path, Color::WHITE))
    }

    pub(super) fn show(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        state: &ViewState,
        desk: &Desk<'_>,
    ) {
        let Some(at) = desk.selection else { return };
        let revision = desk.view.revision();
        let is_outlined = self.outlined == Some(at.id());
        let is_traced = is_outlined && Silhouette::fits(at);
        if is_traced {
            self.silhouette.show(painter, projector, state, revision, at);
        }
        if at.children().next().is_some() || (is_outlined && !is_traced) {
            self.bounds.show(painter, projector, revision, at);
        }
    }
}

/// How one mesh part looks, kept to tell whether an edit, an undo or a redo has changed that.
#[derive(PartialEq)]
pub(super) struct PartAppearance {
    color: Color,
    material: Arc<Material>,
    texture: Option<Texture>,
    opacity: f32,
    fill: Fill,
}

pub(super) fn appearance(scene: &mut Scene, path: Option<PathId>) -> Vec<PartAppearance> {
    let at = path.and_then(|path| scene.update().occurrence(path).ok());
    let parts = at.into_iter().flat_map(|at| at.parts()).map(|(_, surface)| PartAppearance {
        color: surface.color,
        material: surface.material.clone(),
        texture: surface.texture.cloned(),
        opacity: surface.opacity,
        fill: surface.fill,
    });
    parts.collect()
}
