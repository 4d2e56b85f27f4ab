//! How the selection is marked in the picture: in white, or by an outline while it is restyled.

mod bounds;
mod silhouette;

use std::sync::Arc;

use egui::Painter;
use pleach_graph::{Fill, Highlight, Material, PathId, Scene, Style, Texture, ViewState};
use pleach_math::Color;
use pleach_viewer::Frame;

use self::bounds::Bounds;
use self::silhouette::Silhouette;
use crate::context::PanelContext;
use crate::projector::Projector;

#[derive(Default)]
pub(crate) struct Marker {
    /// The selection, if it is showing its own colours.
    outlined: Option<PathId>,
    /// The inspector's highlights, as they were put after the application's.
    highlights: Vec<Highlight>,
    bounds: Bounds,
    silhouette: Silhouette,
}

impl Marker {
    /// Outlines a path for as long as it stays selected, or with `None` goes back to white.
    pub(crate) fn outline(&mut self, path: Option<PathId>) {
        self.outlined = path;
    }

    /// Highlights the selection in white, unless it is outlined, and then adds the tools' highlights.
    pub(crate) fn add_highlights(&mut self, scene: &Scene, frame: &mut Frame, tools: &[Highlight]) {
        let selected = if frame.is_inspector_hidden() { &[] } else { frame.selected() };
        self.outlined.take_if(|path| Some(&*path) != selected.last());
        let white = |&path: &PathId| {
            // Only the latest shows its bounds, so any other group needs its meshes to mark it.
            let is_group =
                || scene.path(path).is_ok_and(|it| it.node().content().parts().is_empty());
            Highlight {
                subtree: selected.len() > 1 && is_group(),
                ..Highlight::content(path, Color::WHITE)
            }
        };
        self.highlights
            .extend(selected.iter().filter(|&&path| Some(path) != self.outlined).map(white));
        self.highlights.extend(tools);
        frame.highlights_mut().extend(&self.highlights);
    }

    pub(crate) fn forget_texture(&mut self) {
        self.silhouette = Silhouette::default();
    }

    pub(crate) fn remove_highlights(&mut self, frame: &mut Frame) {
        let all = frame.highlights_mut();
        if all.ends_with(&self.highlights) {
            all.truncate(all.len() - self.highlights.len());
        }
        self.highlights.clear();
    }

    pub(crate) fn show(
        &mut self,
        painter: &Painter,
        projector: &Projector,
        state: &ViewState,
        cx: &PanelContext<'_>,
    ) {
        let Some(at) = cx.selection else { return };
        let revision = cx.view.revision();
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
pub(crate) struct PartAppearance {
    color: Color,
    material: Arc<Material>,
    texture: Option<Texture>,
    opacity: f32,
    fill: Fill,
    style: Style,
}

pub(crate) fn appearance(scene: &mut Scene, path: Option<PathId>) -> Vec<PartAppearance> {
    let at = path.and_then(|path| scene.update().occurrence(path).ok());
    let parts = at.into_iter().flat_map(|at| at.parts()).map(|(_, surface)| PartAppearance {
        color: surface.color,
        material: surface.material.clone(),
        texture: surface.texture.cloned(),
        opacity: surface.opacity,
        fill: surface.fill,
        style: surface.style,
    });
    parts.collect()
}
