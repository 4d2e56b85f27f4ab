//! The menu bar.

use egui::{Button, MenuBar, ScrollArea, Ui};
use pleach_graph::{Content, Light, Node, PathId, Scene};
use pleach_mesh::{Capsule, Cone, Cube, Cylinder, Disc, Pipe, Plane, Sphere, Torus};

use super::commands::Command;
use super::desk::{Cached, Desk, Request, Structure, short_name, title};
use super::edit::Edit;
use super::form::from_right;
use super::gizmo::Tool;
use super::guides::{Guides, Shade};
use super::lights::{INNER_CONE, OUTER_CONE};
use crate::{Action, Frame};

/// The list of a scene's cameras stops after this many.
const MOST_CAMERAS: usize = 100;

type Addition = (&'static str, fn() -> Node);

const ADDITIONS: [&[Addition]; 2] = [
    &[("Group", Node::new)],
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

pub(super) struct Menu {
    pub(super) shows_diagram: bool,
    pub(super) shows_figures: bool,
    pub(super) shows_keys: bool,
    cameras: Cached<Structure, Vec<PathId>>,
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            shows_diagram: false,
            shows_figures: true,
            shows_keys: false,
            cameras: Cached::default(),
        }
    }
}

impl Menu {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        frame: &mut Frame,
        guides: &mut Guides,
        tool: &mut Tool,
    ) {
        use Command::*;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.menu_button("File", |ui| {
                items(ui, desk, &[&[Open, Import], &[Save, SaveAs, Screenshot], &[Quit]])
            });
            ui.menu_button("Edit", |ui| {
                items(ui, desk, &[&[Undo, Redo], &[Find], &[]]);
                selection_items(ui, desk);
            });
            ui.menu_button("Add", |ui| additions(ui, desk));
            ui.menu_button("View", |ui| self.view_items(ui, guides));
            ui.menu_button("Camera", |ui| self.camera_items(ui, desk, frame));
            if !frame.extras.items.is_empty() {
                ui.menu_button("App", |ui| {
                    for label in &frame.extras.items {
                        if ui.button(short_name(label)).clicked() {
                            frame.extras.chosen = Some(label.clone());
                        }
                    }
                });
            }
            ui.menu_button("Help", |ui| Keys.item(ui, desk));
            if ui.available_width() > 260.0 {
                from_right(ui, |ui| {
                    for each in Tool::ALL.into_iter().rev() {
                        ui.selectable_value(tool, each, format!("{each:?}"));
                    }
                });
            }
        });
    }

    fn view_items(&mut self, ui: &mut Ui, guides: &mut Guides) {
        let shades = [
            (Shade::Lit, "Lit"),
            (Shade::Wireframe, "Wireframe"),
            (Shade::Normals, "Normals"),
            (Shade::Uvs, "UVs"),
        ];
        for (shade, label) in shades {
            ui.radio_value(&mut guides.shade, shade, label);
        }
        ui.separator();
        ui.checkbox(&mut guides.grid, "Grid");
        ui.checkbox(&mut guides.axes, "Axes");
        ui.checkbox(&mut self.shows_figures, "Figures");
        ui.checkbox(&mut self.shows_diagram, "Graph view");
    }

    fn camera_items(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, frame: &mut Frame) {
        let Frame { bindings, controls, .. } = frame;
        for row in bindings.iter() {
            let button = Button::new(row.help).shortcut_text(row.trigger.to_string());
            match row.action {
                Action::FrameAll if ui.button("Frame the scene").clicked() => {
                    controls.frame_all(desk.view)
                }
                Action::TurnTo(side) if ui.add(button).clicked() => controls.turn_to(side.angles()),
                _ => continue,
            };
        }
        let mut is_flat = controls.is_orthographic();
        if ui.checkbox(&mut is_flat, "Orthographic").changed() {
            controls.set_orthographic(is_flat);
        }
        ui.separator();
        let cameras = self.cameras.get(Structure::of(&desk.view), || cameras(&desk.view));
        if cameras.is_empty() {
            ui.weak("The scene has no cameras");
        }
        let view = desk.view;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for at in cameras.iter().filter_map(|&path| view.occurrence(path).ok()) {
                let is_used = controls.looking_through() == Some(at.id());
                if ui.radio(is_used, format!("Through {}", title(at.node()))).clicked() {
                    desk.ask(Request::LookThrough(at.id()));
                }
            }
        });
    }
}

fn cameras(scene: &Scene) -> Vec<PathId> {
    let cameras = scene.paths().filter(|path| matches!(path.node().content(), Content::Camera(_)));
    cameras.map(|path| path.id()).take(MOST_CAMERAS).collect()
}

fn items(ui: &mut Ui, desk: &mut Desk<'_>, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|command| command.item(ui, desk));
    }
}

pub(super) fn selection_items(ui: &mut Ui, desk: &mut Desk<'_>) {
    use Command::*;
    items(ui, desk, &[&[Duplicate, Link, MakeUnique, Delete], &[Frame, Deselect]]);
}

/// Items that each add a node under the selection, or else under the root.
pub(super) fn additions(ui: &mut Ui, desk: &mut Desk<'_>) {
    let parent = desk.selection.map_or(desk.view.root_path(), |at| at.id());
    for group in ADDITIONS {
        for (label, make) in group {
            if ui.button(*label).clicked() {
                desk.ask(Request::Edit(parent, Edit::add(make().name(label.to_lowercase()))));
            }
        }
        ui.separator();
    }
    for (label, light) in LIGHTS {
        if ui.button(label).clicked() {
            desk.ask(Request::AddLight(parent, label, light));
        }
    }
}
