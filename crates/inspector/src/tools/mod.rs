//! The tools for assemblies and robots. Each has a panel above the properties, or works in the picture.

mod box_select;
mod explode;
mod joints;
mod measure;
mod section;
mod view_cube;

use std::collections::BTreeSet;

use egui::{Color32, Pos2, RichText, ScrollArea, Ui};
use pleach_graph::{Highlight, Scene};
use pleach_viewer::Frame;

use self::box_select::BoxSelect;
use self::explode::Explode;
use self::joints::Joints;
use self::measure::Measure;
use self::section::Section;
use self::view_cube::ViewCube;
use crate::commands::Command;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::gizmo::{Gizmo, Subject};
use crate::projector::Projector;
use crate::requests::Request;
use crate::widgets::form::{from_right, icon_button};
use crate::widgets::icons::Icon;

/// The share of the side panel's height that the tools may take from a selection's properties.
const SHARE: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ToolPanel {
    Measure,
    Section,
    Explode,
    Joints,
}

impl ToolPanel {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Measure => "Measure",
            Self::Section => "Section",
            Self::Explode => "Exploded view",
            Self::Joints => "Joints",
        }
    }
}

#[derive(Default)]
pub(crate) struct Tools {
    open: BTreeSet<ToolPanel>,
    pub(crate) box_select: BoxSelect,
    pub(crate) view_cube: ViewCube,
    pub(crate) measure: Measure,
    section: Section,
    explode: Explode,
    joints: Joints,
}

impl Tools {
    pub(crate) fn is_open(&self, panel: ToolPanel) -> bool {
        self.open.contains(&panel)
    }

    /// Opens a panel, which then starts to do its job, or closes it.
    pub(crate) fn set_open(&mut self, panel: ToolPanel, is_open: bool, scene: &mut Scene) {
        match panel {
            ToolPanel::Measure => self.measure = Measure::default(),
            ToolPanel::Section => self.section = Section::default(),
            ToolPanel::Explode if !is_open => scene.assemble(),
            ToolPanel::Explode | ToolPanel::Joints => {}
        }
        _ = if is_open { self.open.insert(panel) } else { self.open.remove(&panel) };
    }

    /// Whether a click in the picture is for measuring, and selects nothing.
    pub(crate) fn measures_clicks(&self) -> bool {
        self.is_open(ToolPanel::Measure) && !self.measure.selects
    }

    /// Whether a press there is a tool's, and no move of the camera.
    pub(crate) fn takes_press(&self, pointer: Pos2) -> bool {
        self.box_select.is_armed || self.view_cube.is_at(pointer)
    }

    /// Gives up whatever a tool is in the middle of, and says whether there was anything.
    pub(crate) fn back_out(&mut self) -> bool {
        std::mem::take(&mut self.box_select).is_armed || self.measure.clear()
    }

    pub(crate) fn highlights(&mut self, scene: &mut Scene, frame: &mut Frame) -> &[Highlight] {
        if !self.is_open(ToolPanel::Joints) || frame.is_inspector_hidden() {
            return &[];
        }
        self.joints.highlights(scene.update(), frame)
    }

    pub(crate) fn show_panels(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        frame: &mut Frame,
    ) {
        if self.open.is_empty() {
            return;
        }
        ui.ctx().allow_widget_id_changes_in(ui.max_rect());
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let height = ui.available_height() * if cx.selection.is_some() { SHARE } else { 0.85 };
        ScrollArea::vertical().id_salt("tools").max_height(height).show(ui, |ui| {
            for panel in self.open.clone() {
                ui.push_id(panel.title(), |ui| {
                    heading(ui, cx, panel);
                    match panel {
                        ToolPanel::Measure => self.measure.show(ui, cx, frame),
                        ToolPanel::Section => self.section.show(ui, cx, frame),
                        ToolPanel::Explode => self.explode.show(ui, cx),
                        ToolPanel::Joints => self.joints.show(ui, cx),
                    }
                    ui.separator();
                });
            }
        });
    }

    /// The gizmo is the section plane's while that tool is open, and otherwise the selection's.
    pub(crate) fn show_over_picture(
        &mut self,
        ui: &mut Ui,
        projector: &Projector,
        gizmo: &mut Gizmo,
        cx: &mut PanelContext<'_>,
        frame: &mut Frame,
    ) {
        let painter = &ui.painter_at(projector.area);
        if frame.is_inspector_hidden() {
            self.box_select = BoxSelect::default();
            self.view_cube.withdraw();
            gizmo.show(painter, projector, None);
            return;
        }
        if self.is_open(ToolPanel::Joints) {
            self.joints.show_frames(painter, projector, cx);
        }
        let plane =
            self.is_open(ToolPanel::Section).then(|| self.section.outline(painter, projector, cx));
        if self.box_select.is_armed || self.measures_clicks() {
            gizmo.show(painter, projector, None);
        } else if let Some(plane) = plane.flatten() {
            if let Some(moved) = gizmo.show(painter, projector, Some(plane)) {
                self.section.follow_gizmo(moved, cx);
            }
        } else {
            let subject = cx.selection.map(|at| Subject::node(at, gizmo.tool));
            if let Some((at, local)) = cx.selection.zip(gizmo.show(painter, projector, subject)) {
                cx.edit(at, Edit::SetTransform(local));
            }
        }
        if self.is_open(ToolPanel::Measure) {
            self.measure.show_over_picture(painter, projector, cx, frame);
        }
        self.view_cube.show(ui, projector, cx, frame);
        self.box_select.show(painter, projector.area, cx);
    }
}

fn heading(ui: &mut Ui, cx: &mut PanelContext<'_>, panel: ToolPanel) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(panel.title()).color(Color32::WHITE));
        let name = format!("Close {}", panel.title());
        if from_right(ui, |ui| icon_button(ui, Icon::Cross, &name).clicked()) {
            cx.request(Request::Command(Command::Toggle(panel)));
        }
    });
}
