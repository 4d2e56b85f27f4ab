//! The menu bar.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, MenuBar, PopupCloseBehavior, ScrollArea, Ui};
use pleach_graph::{Content, Light, Node, PathId, Scene};
use pleach_math::DVec3;
use pleach_mesh::{Capsule, Cone, Cube, Cylinder, Disc, Pipe, Plane, Sphere, Torus};
use pleach_viewer::{Action, AppUi, Frame};

use crate::cache::{Cached, Structure};
use crate::commands::Command;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::editor::lights::{INNER_CONE, OUTER_CONE};
use crate::gizmo::Tool;
use crate::guides::{Guides, Shading};
use crate::lighting;
use crate::properties::layers;
use crate::requests::Request;
use crate::text::{short_name, title};
use crate::tools::{ToolPanel, Tools};
use crate::widgets::form::from_right;

/// The list of a scene's cameras stops after this many.
const MOST_CAMERAS: usize = 100;

type Addition = (&'static str, fn() -> Node);

const ADDITIONS: [&[Addition]; 2] = [
    &[
        ("Group", Node::new),
        ("Hinge", || Node::hinge(DVec3::Z)),
        ("Slider", || Node::slider(DVec3::X)),
    ],
    &[
        ("Cube", || Node::mesh(Cube::default())),
        ("Sphere", || Node::mesh(Sphere::default())),
        ("Cylinder", || Node::mesh(Cylinder::default())),
        ("Cone", || Node::mesh(Cone::default())),
        ("Capsule", || Node::mesh(Capsule::default())),
        ("Torus", || Node::mesh(Torus::default())),
        ("Pipe", || Node::mesh(Pipe::default())),
        ("Plane", || Node::mesh(Plane::default())),
        ("Disc", || Node::mesh(Disc::default())),
    ],
];

const LIGHTS: [(&str, Light); 4] = [
    ("Ambient light", Light::ambient(0.2)),
    ("Directional light", Light::directional()),
    ("Point light", Light::point()),
    ("Spot light", Light::spot(INNER_CONE, OUTER_CONE)),
];

pub(crate) struct Menu {
    pub(crate) shows_graph_view: bool,
    pub(crate) shows_figures: bool,
    pub(crate) shows_keys: bool,
    cameras: Cached<Structure, Vec<PathId>>,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            shows_graph_view: false,
            shows_figures: true,
            shows_keys: false,
            cameras: Cached::default(),
        }
    }
}

impl Menu {
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        frame: &mut Frame,
        guides: &mut Guides,
        tools: &mut Tools,
        tool: &mut Tool,
    ) {
        use Command::*;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.menu_button("File", |ui| {
                let groups: &[&[_]] = &[&[Open, Import], &[Save, SaveAs, Screenshot], &[Quit]];
                // A page is closed by its browser.
                items(ui, cx, if cfg!(target_family = "wasm") { &groups[..2] } else { groups })
            });
            ui.menu_button("Edit", |ui| {
                items(ui, cx, &[&[Undo, Redo], &[Find, SelectBox], &[]]);
                selection_items(ui, cx);
            });
            ui.menu_button("Add", |ui| additions(ui, cx));
            ui.menu_button("View", |ui| self.view_items(ui, guides, tools, frame));
            ui.menu_button("Tools", |ui| {
                use ToolPanel::*;
                let panels = [Measure, Section, Explode, Joints].map(Toggle);
                items(ui, cx, &[&panels, &[]]);
                visibility_items(ui, cx);
            });
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Light")
                .config(stays_open)
                .ui(ui, |ui| lighting::items(ui, cx, frame.view_state_mut()));
            ui.menu_button("Camera", |ui| self.camera_items(ui, cx, frame));
            crate::variants::menu(ui, cx);
            app_menu(ui, frame.app_ui_mut());
            ui.menu_button("Help", |ui| Keys.item(ui, cx));
            if ui.available_width() > 260.0 {
                from_right(ui, |ui| {
                    for each in Tool::ALL.into_iter().rev() {
                        ui.selectable_value(tool, each, format!("{each:?}"));
                    }
                });
            }
        });
    }

    fn view_items(
        &mut self,
        ui: &mut Ui,
        guides: &mut Guides,
        tools: &mut Tools,
        frame: &mut Frame,
    ) {
        let shadings = [
            (Shading::Lit, "Lit"),
            (Shading::Wireframe, "Wireframe"),
            (Shading::Normals, "Normals"),
            (Shading::Uvs, "UVs"),
        ];
        for (shading, label) in shadings {
            ui.radio_value(&mut guides.shading, shading, label);
        }
        ui.separator();
        ui.checkbox(&mut guides.grid, "Grid");
        ui.checkbox(&mut guides.axes, "Axes");
        let mut shows_cube = !tools.view_cube.is_hidden;
        ui.checkbox(&mut shows_cube, "View cube");
        tools.view_cube.is_hidden = !shows_cube;
        ui.checkbox(&mut self.shows_figures, "Figures");
        ui.checkbox(&mut self.shows_graph_view, "Graph view");
        let mut shown = frame.view_state().layers();
        layers::menu(ui, "Layers", &mut shown);
        frame.view_state_mut().set_layers(shown);
    }

    fn camera_items(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, frame: &mut Frame) {
        let bindings = frame.bindings().to_vec();
        let controls = frame.camera_mut();
        for row in bindings {
            let button = Button::new(row.help).shortcut_text(row.trigger.to_string());
            match row.action {
                Action::FrameAll if ui.button("Frame the scene").clicked() => {
                    controls.frame_all(cx.view)
                }
                Action::TurnTo(side) if ui.add(button).clicked() => controls.turn_to(side.angles()),
                _ => continue,
            };
        }
        let mut is_orthographic = controls.is_orthographic();
        if ui.checkbox(&mut is_orthographic, "Orthographic").changed() {
            controls.set_orthographic(is_orthographic);
        }
        ui.separator();
        let cameras = self.cameras.get(Structure::of(&cx.view), || cameras(&cx.view));
        if cameras.is_empty() {
            ui.weak("The scene has no cameras");
        }
        let view = cx.view;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for at in cameras.iter().filter_map(|&path| view.occurrence(path).ok()) {
                let is_used = controls.looking_through() == Some(at.id());
                if ui.radio(is_used, format!("Through {}", title(at.node()))).clicked() {
                    cx.request(Request::LookThrough(at.id()));
                }
            }
        });
    }
}

fn app_menu(ui: &mut Ui, app: &mut AppUi) {
    if app.items().is_empty() {
        return;
    }
    ui.menu_button("App", |ui| {
        for label in app.items().to_vec() {
            if ui.button(short_name(&label)).clicked() {
                app.choose(label);
            }
        }
    });
}

fn cameras(scene: &Scene) -> Vec<PathId> {
    let cameras = scene.paths().filter(|path| matches!(path.node().content(), Content::Camera(_)));
    cameras.map(|path| path.id()).take(MOST_CAMERAS).collect()
}

fn items(ui: &mut Ui, cx: &mut PanelContext<'_>, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| command.item(ui, cx));
    }
}

pub(crate) fn selection_items(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    use Command::*;
    items(
        ui,
        cx,
        &[&[Cut, Copy, Paste], &[Duplicate, Link, MakeUnique, Delete], &[Frame, Deselect]],
    );
}

pub(crate) fn visibility_items(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    use Command::*;
    items(ui, cx, &[&[Isolate, GhostOthers, Hide, ShowAll]]);
}

/// Items that each add a node under the selection, or else under the root.
pub(crate) fn additions(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let parent = cx.selection.map_or(cx.view.root_path(), |at| at.id());
    for group in ADDITIONS {
        for (label, make) in group {
            if ui.button(*label).clicked() {
                cx.request(Request::Edit(parent, Edit::add(make().name(label.to_lowercase()))));
            }
        }
        ui.separator();
    }
    for (label, light) in LIGHTS {
        if ui.button(label).clicked() {
            cx.request(Request::AddLight { parent, name: label.to_lowercase(), light });
        }
    }
    ui.separator();
    if ui.button("Camera at this view").clicked() {
        cx.request(Request::AddCamera { parent });
    }
}
