//! The inspector as a user drives it in a host's egui, by the labels of its controls.

mod assemblies;
mod color_maps;
mod extras;
mod faults;
mod files;
mod host;
mod lights;
mod marker;
mod materials;
mod menus;
mod opening;
mod picture;
mod properties;
mod robots;
mod saving;
mod structure;
mod teaching;
mod timeline;
mod tree;

use std::sync::Arc;

use egui::{ColorImage, Key, Modifiers, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use pleach_graph::{Failure, Light, Node, NodeRef, PathId, Scene, Switch};
use pleach_inspector::{Inspector, Viewer};
use pleach_math::{Color, DVec3, Lens, deg};
use pleach_mesh::{Cube, Sphere};
use pleach_viewer::{Frame, Update, Viewport};

struct App {
    inspector: Inspector,
    viewport: Viewport,
    update: Box<Update<'static>>,
    /// Where the picture is.
    area: Rect,
    /// The images that the last pass uploaded.
    uploads: Vec<Arc<ColorImage>>,
}

impl App {
    fn new(viewer: Viewer) -> Self {
        let (viewport, inspector) = viewer.into_parts();
        let update: Box<Update<'_>> = Box::new(|_, _| Ok(()));
        Self { inspector, viewport, update, area: Rect::ZERO, uploads: Vec::new() }
    }

    fn show(ui: &mut egui::Ui, app: &mut Self) {
        app.area = app.inspector.run(ui, &mut app.viewport, &mut app.update).unwrap();
        let mut delta = ui.ctx().tex_manager().write().take_delta();
        let images = delta.set.values().flatten().map(|delta| {
            let egui::ImageData::Color(image) = &delta.image;
            image.clone()
        });
        app.uploads = images.collect();
        delta.clear();
    }
}

struct User(Harness<'static, App>);

/// A red cart with one wheel on two hubs, a jointed arm, a lamp, a camera and a switch.
fn cart() -> Scene {
    let mut scene = Scene::new();
    let wheel = scene.insert(Node::mesh(Sphere::default()).name("wheel")).unwrap();
    let hub = |name, x| Node::translation([x, 0.0, 0.0]).name(name).child(&wheel);
    let hand = Node::mesh(Cube::new(0.5)).name("hand").translate([0.0, 3.0, 0.0]);
    let cart = Node::new().name("cart").color(Color::RED).children([
        Node::mesh(Cube::new(1.0)).name("body"),
        hub("left", -3.0),
        hub("right", 3.0),
        Node::hinge(DVec3::Z).limits(deg(-90.0), deg(90.0)).name("elbow").child(hand),
    ]);
    let moods = ["glad", "sad"].map(|name| Node::new().name(name));
    let others = [
        Node::light(Light::point()).name("lamp"),
        Node::camera(Lens::default()).name("eye").translate([0.0, 0.0, 30.0]),
        Node::switch(Switch::Child(0)).name("mood").children(moods),
    ];
    scene.add_all(scene.root(), [cart].into_iter().chain(others)).unwrap();
    scene
}

impl User {
    fn new() -> Self {
        Self::of(cart())
    }

    fn of(scene: Scene) -> Self {
        Self::viewing(Viewer::new(scene).look_at([0.0, 0.0, 20.0], DVec3::ZERO))
    }

    fn viewing(viewer: Viewer) -> Self {
        let mut user = Self::starting(viewer);
        user.settle();
        user
    }

    fn starting(viewer: Viewer) -> Self {
        let builder = Harness::builder().with_size(vec2(1280.0, 900.0)).with_step_dt(0.05);
        Self(builder.build_ui_state(App::show, App::new(viewer)))
    }

    /// Long enough that the next click is not the second of two, and that a file is read or saved.
    fn settle(&mut self) -> &mut Self {
        // Work on another thread may end in any step, and its dialog comes in a later one.
        let mut quiet_steps = 0;
        while quiet_steps < 8 {
            self.0.step();
            let inspector = &self.0.state().inspector;
            let is_busy = inspector.is_opening() || inspector.is_saving();
            quiet_steps = if is_busy { 0 } else { quiet_steps + 1 };
        }
        self
    }

    fn set_update(
        &mut self,
        update: impl FnMut(&mut Scene, &mut Frame) -> Result<(), Failure> + 'static,
    ) {
        self.0.state_mut().update = Box::new(update);
        self.settle();
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.0.state_mut().viewport.scene
    }

    fn frame(&mut self) -> &mut Frame {
        &mut self.0.state_mut().viewport.frame
    }

    #[track_caller]
    fn path(&mut self, names: &str) -> PathId {
        let scene = self.scene();
        scene.find_path(scene.root(), names).unwrap()
    }

    #[track_caller]
    fn node(&mut self, names: &str) -> NodeRef<'_> {
        let path = self.path(names);
        self.scene().path(path).unwrap().node()
    }

    fn children(&mut self, names: &str) -> Vec<String> {
        self.node(names).children().map(|edge| edge.child.name().unwrap_or("").into()).collect()
    }

    /// The names along the selected path.
    fn selected(&mut self) -> String {
        let path = self.frame().selection();
        path.map_or("nothing".into(), |path| self.scene().path(path).unwrap().to_string())
    }

    /// What a number's field shows.
    #[track_caller]
    fn value(&self, label: &str) -> String {
        self.0.get_by_role_and_label(Role::SpinButton, label).value().unwrap()
    }

    fn area(&self) -> Rect {
        self.0.state().area
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle()
    }

    #[track_caller]
    fn menu(&mut self, menu: &str, item: &str) -> &mut Self {
        self.click(menu);
        // An item's label ends with its shortcut.
        let is_item = |label: String| label == item || label.starts_with(&format!("{item} "));
        let mut items = self
            .0
            .get_all_by(|node| node.role() != Role::TreeItem && node.label().is_some_and(is_item));
        items.next_back().unwrap().click();
        drop(items);
        self.settle()
    }

    #[track_caller]
    fn row(&self, name: &str, index: usize) -> Rect {
        self.0.get_all_by_role_and_label(Role::TreeItem, name).nth(index).unwrap().rect()
    }

    #[track_caller]
    fn select(&mut self, name: &str) -> &mut Self {
        self.click_at(self.row(name, 0).center())
    }

    /// Replaces a field's text and presses Enter.
    #[track_caller]
    fn enter(&mut self, label: &str, text: &str) -> &mut Self {
        self.type_in(label, text).tap(Key::Enter)
    }

    #[track_caller]
    fn type_in(&mut self, label: &str, text: &str) -> &mut Self {
        let is_field = |role| matches!(role, Role::SpinButton | Role::TextInput);
        self.0
            .get_by(|node| is_field(node.role()) && node.label().as_deref() == Some(label))
            .click();
        self.settle().shortcut(Modifiers::COMMAND, Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self
    }

    fn shortcut(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn undo(&mut self) -> &mut Self {
        self.shortcut(Modifiers::COMMAND, Key::Z)
    }

    fn tap(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.settle()
    }

    fn point_at(&mut self, at: Pos2) -> &mut Self {
        self.0.hover_at(at);
        self.0.run_steps(2);
        self
    }

    fn drag(&mut self, points: &[Pos2]) -> &mut Self {
        self.point_at(points[0]).0.drag_at(points[0]);
        self.0.step();
        points[1..].iter().for_each(|&point| _ = self.point_at(point));
        self.0.drop_at(points[points.len() - 1]);
        self.settle()
    }

    fn click_at(&mut self, at: Pos2) -> &mut Self {
        self.drag(&[at])
    }

    /// Where a point of the world is in the window.
    fn place_of(&mut self, point: impl Into<DVec3>) -> Pos2 {
        let area = self.area();
        let state = self.frame().view_state();
        let ndc = state.camera().project(point.into(), state.aspect()).unwrap().as_vec2();
        area.center() + vec2(ndc.x, -ndc.y) * area.size() / 2.0
    }
}
