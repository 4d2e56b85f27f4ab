//! The inspector: panels that show a scene's graph and edit it. It knows nothing of windows or GL.
//!
//! A pass of the panels only reads the scene, and leaves [`Request`]s, which are then obeyed.

mod bounds;
mod commands;
mod desk;
mod diagram;
mod edit;
mod editor;
mod extras;
mod files;
mod form;
mod gizmo;
mod guides;
mod icons;
mod lights;
mod marker;
mod menu;
mod obey;
mod open;
mod projector;
mod properties;
mod readout;
mod route;
mod silhouette;
mod step;
mod swatch;
mod theme;
mod timeline;
mod tree;

use egui::{Panel, Rect, Ui};
use pleach_graph::Scene;

use self::desk::{Desk, PathCounts, Request};
use self::diagram::Diagram;
use self::editor::Editor;
pub(crate) use self::extras::Extras;
use self::files::Files;
use self::gizmo::Gizmo;
use self::guides::Guides;
use self::marker::Marker;
use self::menu::Menu;
use self::projector::Projector;
use self::properties::Properties;
use self::readout::Readout;
use self::route::Router;
pub(crate) use self::theme::PANEL;
use self::timeline::Timeline;
use self::tree::Tree;
use crate::{Frame, Remote};

/// The panels that a [`Viewer`](crate::Viewer) lays round its picture. A viewer has its own; make
/// one only to show the panels in an egui context of yours.
///
/// ```
/// use pleach_graph::Scene;
/// use pleach_viewer::{Frame, Inspector, egui};
///
/// let (mut scene, mut frame) = (Scene::new(), Frame::default());
/// let mut inspector = Inspector::default();
/// let mut output = egui::Context::default().run_ui(egui::RawInput::default(), |ui| {
///     inspector.show(ui, &mut scene, &mut frame);
/// });
/// # output.textures_delta.clear();
/// ```
#[derive(Default)]
pub struct Inspector {
    pub(crate) is_hidden: bool,
    /// The context of the last pass.
    context: Option<egui::Context>,
    /// What the panels leave for the picture.
    area: Option<Rect>,
    requests: Vec<Request>,
    counts: PathCounts,
    editor: Editor,
    router: Router,
    pub(crate) files: Files,
    menu: Menu,
    tree: Tree,
    properties: Properties,
    timeline: Timeline,
    diagram: Diagram,
    gizmo: Gizmo,
    marker: Marker,
    guides: Guides,
    readout: Readout,
}

impl Inspector {
    /// Shows the panels, makes the user's edits, and returns the area that is left for the picture.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, frame: &mut Frame) -> Rect {
        let area = self.panels(ui, scene, frame);
        self.overlay(ui, area, scene, frame);
        area
    }

    /// One that wakes its viewer when the scene's files change.
    pub(crate) fn waking(viewer: Remote) -> Self {
        let mut inspector = Self::default();
        inspector.files.document.viewer = Some(viewer);
        inspector
    }

    /// All that comes before the scene moves.
    fn panels(&mut self, ui: &mut Ui, scene: &mut Scene, frame: &mut Frame) -> Rect {
        if self.context.replace(ui.ctx().clone()).is_none() {
            theme::install(ui);
            self.files.start(scene);
        }
        self.obey_input(scene, frame);
        if !self.is_hidden {
            self.lay_out(ui, scene, frame);
        }
        self.files.show(ui, scene, &mut self.requests);
        self.obey_requests(ui, scene, frame);
        self.guides.apply(scene, frame);
        let area = ui.available_rect_before_wrap();
        self.area = Some(area);
        area
    }

    fn lay_out(&mut self, ui: &mut Ui, scene: &mut Scene, frame: &mut Frame) {
        let Self { counts, requests, menu, guides, gizmo, tree, diagram, .. } = self;
        let desk = &mut Desk::new(scene.update(), frame.selection(), counts, requests);
        let (bar, side) = (theme::panel(8, 4), theme::panel(8, 8));
        let widths = 140.0..=(0.4 * ui.available_width()).max(140.0);

        commands::read_shortcuts(ui, desk);
        Panel::top("menu").frame(bar).exact_size(30.0).show(ui, |ui| {
            menu.show(ui, desk, frame, guides, &mut gizmo.tool);
        });
        Panel::left("tree")
            .frame(side)
            .default_size(270.0)
            .size_range(widths.clone())
            .show(ui, |ui| tree.show(ui, desk));
        Panel::right("properties")
            .frame(side)
            .default_size(290.0)
            .size_range(widths)
            .show(ui, |ui| self.properties.show(ui, desk, &mut self.editor.only_here));
        Panel::bottom("timeline").frame(bar).exact_size(32.0).show(ui, |ui| {
            self.timeline.show(ui, desk, &mut frame.clock);
        });
        if menu.shows_diagram {
            let panel = Panel::bottom("diagram").frame(side).exact_size(Diagram::HEIGHT);
            panel.show(ui, |ui| diagram.show(ui, desk));
        }
        commands::list_keys(ui, &mut menu.shows_keys, &frame.bindings);
    }

    /// All that is drawn over the picture, once the scene and the camera have moved.
    fn overlay(&mut self, ui: &mut Ui, area: Rect, scene: &mut Scene, frame: &mut Frame) {
        let painter = ui.painter_at(area);
        let projector = Projector { camera: *frame.view.camera(), area };
        let selection = frame.selection().filter(|_| !self.is_hidden);
        let desk = &mut Desk::new(scene.update(), selection, &mut self.counts, &mut self.requests);
        self.marker.show(&painter, &projector, &frame.view, desk);
        self.gizmo.show(&painter, &projector, desk);
        self.readout.show(ui, area, frame, self.menu.shows_figures);
        self.obey_requests(ui, scene, frame);
        if !ui.input(|input| input.pointer.any_down()) {
            self.editor.end_gesture();
        }
    }
}

#[cfg(test)]
mod tests;
