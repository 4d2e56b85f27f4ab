//! The inspector's state, and the layout of its panels.

use egui::{Panel, Rect, Ui};
use pleach_graph::{PathId, Scene};
use pleach_viewer::Frame;

use crate::commands;
use crate::context::{PanelContext, PathCounts};
use crate::editor::Editor;
use crate::files::Files;
use crate::gizmo::Gizmo;
use crate::graph_view::GraphView;
use crate::guides::Guides;
use crate::marker::Marker;
use crate::menu::Menu;
use crate::projector::Projector;
use crate::properties::Properties;
use crate::readout::Readout;
use crate::requests::Request;
use crate::route::Router;
use crate::timeline::Timeline;
use crate::tools::{ToolPanel, Tools};
use crate::tree::Tree;
use crate::widgets::{fonts, theme};

/// The panels round a scene's picture. A [`Viewer`](crate::Viewer) has its own; make one to
/// [run](Self::run) them in an egui application of yours.
#[derive(Default)]
pub struct Inspector {
    /// What the panels leave for the picture, once they have been laid out.
    pub(crate) area: Option<Rect>,
    /// egui's time at a host's last [`run`](Self::run).
    pub(crate) last_run: Option<f64>,
    pub(crate) requests: Vec<Request>,
    /// The selection that was last copied or pasted.
    pub(crate) copied: Option<PathId>,
    counts: PathCounts,
    pub(crate) editor: Editor,
    pub(crate) router: Router,
    pub(crate) files: Files,
    pub(crate) menu: Menu,
    pub(crate) tree: Tree,
    properties: Properties,
    timeline: Timeline,
    graph_view: GraphView,
    pub(crate) gizmo: Gizmo,
    pub(crate) tools: Tools,
    pub(crate) marker: Marker,
    guides: Guides,
    pub(crate) readout: Readout,
}

impl Inspector {
    /// Shows the panels, makes the user's edits, and returns the area that is left for the picture.
    /// Unlike [`run`](Self::run), it leaves the clock, the camera and the picture to you.
    ///
    /// ```
    /// use pleach_graph::Scene;
    /// use pleach_inspector::{Inspector, egui};
    /// use pleach_viewer::Frame;
    ///
    /// let mut scene = Scene::new();
    /// let mut frame = Frame::default();
    /// let mut inspector = Inspector::default();
    /// let mut output = egui::Context::default().run_ui(egui::RawInput::default(), |ui| {
    ///     inspector.show(ui, &mut scene, &mut frame);
    /// });
    /// # output.textures_delta.clear();
    /// ```
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, frame: &mut Frame) -> Rect {
        theme::scoped(ui, |ui| {
            if let Err(failure) = self.receive_scene(ui.ctx(), scene, frame) {
                self.readout.warn(failure.to_string());
            }
            let area = self.show_panels(ui, scene, frame);
            self.show_over_picture(ui, area, scene, frame);
            area
        })
    }

    /// Whether the user has edited the scene since it was opened or saved.
    pub fn has_unsaved_edits(&self, scene: &Scene) -> bool {
        self.editor.has_edited && !self.files.document.is_saved(scene)
    }

    /// All that comes before the scene moves.
    pub(crate) fn show_panels(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Rect {
        fonts::install(ui.ctx());
        self.files.document.start(scene);
        self.follow_save(ui.ctx(), scene, frame);
        if std::mem::take(&mut self.files.has_new_robot) {
            self.tools.set_open(ToolPanel::Joints, true, scene);
        }
        self.apply_input(scene, frame);
        if !frame.is_inspector_hidden() {
            self.lay_out(ui, scene, frame);
        }
        self.files.show(ui, &mut self.requests);
        self.apply_requests(ui, scene, frame);
        self.guides.apply(scene, frame);
        *self.area.insert(ui.available_rect_before_wrap())
    }

    /// Drops what it keeps in an egui context, as it is to have another.
    pub(crate) fn forget_textures(&mut self) {
        self.marker.forget_texture();
        self.properties = Properties::default();
    }

    fn lay_out(&mut self, ui: &mut Ui, scene: &mut Scene, frame: &mut Frame) {
        let Self { counts, requests, menu, guides, gizmo, tools, tree, graph_view, .. } = self;
        let cx = &mut PanelContext::new(scene.update(), frame.selected(), counts, requests);
        let bar = theme::panel(8, 4);
        let side = theme::panel(8, 8);
        let widths = 140.0..=(0.4 * ui.available_width()).max(140.0);

        // The panels' ids must not be those of a host's own.
        commands::read_shortcuts(ui, cx);
        Panel::top("pleach menu").frame(bar).exact_size(30.0).show(ui, |ui| {
            menu.show(ui, cx, frame, guides, tools, &mut gizmo.tool);
        });
        Panel::left("pleach tree")
            .frame(side)
            .default_size(270.0)
            .size_range(widths.clone())
            .show(ui, |ui| tree.show(ui, cx));
        Panel::right("pleach properties").frame(side).default_size(290.0).size_range(widths).show(
            ui,
            |ui| {
                tools.show_panels(ui, cx, frame);
                self.properties.show(ui, cx, &mut self.editor.only_here);
            },
        );
        Panel::bottom("pleach timeline").frame(bar).exact_size(32.0).show(ui, |ui| {
            self.timeline.show(ui, cx, frame.clock_mut());
        });
        if menu.shows_graph_view {
            let panel = Panel::bottom("pleach graph").frame(side).exact_size(GraphView::HEIGHT);
            panel.show(ui, |ui| graph_view.show(ui, cx));
        }
        commands::list_keys(ui, &mut menu.shows_keys, frame.bindings());
    }

    /// All that is drawn over the picture, once the scene and the camera have moved.
    pub(crate) fn show_over_picture(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        scene: &mut Scene,
        frame: &mut Frame,
    ) {
        let painter = ui.painter_at(area);
        let projector = Projector { camera: *frame.view_state().camera(), area };
        let selected = if frame.is_inspector_hidden() { &[] } else { frame.selected() };
        let Self { counts, requests, .. } = self;
        let cx = &mut PanelContext::new(scene.update(), selected, counts, requests);
        self.marker.show(&painter, &projector, frame.view_state(), cx);
        self.tools.show_over_picture(ui, &projector, &mut self.gizmo, cx, frame);
        self.readout.show(
            ui,
            self.tools.view_cube.room_beside(area),
            frame,
            self.menu.shows_figures,
        );
        self.apply_requests(ui, scene, frame);
        if !ui.input(|input| input.pointer.any_down()) {
            self.editor.end_gesture();
        }
        self.router.end_pass(ui);
    }
}
