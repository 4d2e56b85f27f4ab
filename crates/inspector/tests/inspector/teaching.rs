//! Building a figure wholly in the window.

use egui::{Event, OutputCommand};
use pleach_graph::Local;
use pleach_io::{Container, Loader, Save};
use pleach_math::Axis;
use pleach_mesh::{Capsule, Cone, Cylinder, Disc, IntoMesh, Mesh, Pipe, Plane, Torus};

use super::*;

impl User {
    fn mesh(&mut self, names: &str) -> Mesh {
        self.node(names).content().parts()[0].mesh.clone()
    }

    /// Returns what goes on the clipboard.
    fn send_for_text(&mut self, event: Event) -> String {
        self.0.event(event);
        self.0.step();
        let mut commands = self.0.output().platform_output.commands.iter();
        let text = commands.find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        text.unwrap()
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.0.event(Event::Paste(text.into()));
        self.settle()
    }
}

#[test]
fn a_limb_is_built_of_a_hinge_with_limits_and_a_capsule_of_its_own_size() {
    let mut user = User::of(Scene::new());
    user.menu("Add", "Hinge").enter("Position Y", "2").click("X").click("Limited");
    user.enter("Lower limit", "-10").enter("Upper limit", "120").enter("Angle", "170");
    let Local::Joint(joint) = user.node("hinge").local() else { panic!("it is a joint") };
    assert_eq!((joint.axis, joint.rest.translation), (DVec3::X, DVec3::Y * 2.0));
    assert!((joint.value.to_degrees() - 120.0).abs() < 1e-9);
    assert_eq!(user.enter("Lower limit", "500").value("Lower limit"), "120");

    user.menu("Add", "Capsule").enter("Radius", "0.25").enter("Length", "2");
    user.click("Lies along").click("Y");
    assert_eq!(
        user.mesh("hinge/capsule"),
        Capsule::new(0.25, 2.0).axis(Axis::Y).into_mesh().unwrap()
    );
    assert!(user.enter("Radius", "0").sees("Refused") && user.value("Radius") == "0.25");
    assert_eq!(user.menu("Add", "Slider").enter("Offset", "3").node("slider").offset(), Some(3.0));
}

#[test]
fn every_primitive_that_code_made_and_a_file_kept_has_its_sizes() {
    type Make = fn(f32) -> Node;
    let kinds: [(&str, Make); 9] = [
        ("Depth", |size| Node::mesh(Cube::sized([1.0, 2.0, size]))),
        ("Width", |size| Node::mesh(Plane::new(size, 2.0).axis(Axis::X).two_sided(false))),
        ("Radius", |size| Node::mesh(Sphere::new(size).slices(7).stacks(5).axis(Axis::Y))),
        ("Length", |size| Node::mesh(Capsule::new(0.3, size).stacks(2).axis(Axis::X))),
        ("Hole radius", |size| Node::mesh(Torus::new(2.0, size).slices(20).stacks(10))),
        ("Height", |size| Node::mesh(Cylinder::new(0.1, size).slices(3).capped(false))),
        ("Radius", |size| Node::mesh(Cone::new(size, 2.0).axis(Axis::Y))),
        ("Hole radius", |size| Node::mesh(Pipe::new(3.0, size, 0.1))),
        ("Radius", |size| Node::mesh(Disc::new(size).axis(Axis::Y))),
    ];
    for (label, make) in kinds {
        let mut scene = Scene::new();
        scene.add_all(scene.root(), [make(0.7).name("made"), make(1.5).name("wanted")]).unwrap();
        let (bytes, _) = scene.save_bytes(Container::Glb).unwrap();
        let mut user = User::of(Loader::new().open_bytes("saved.glb", &bytes).unwrap().scene);
        assert_eq!(user.select("made").value(label), "0.7");
        let made = user.enter(label, "1.5").mesh("made");
        let wanted = user.mesh("wanted");
        let mut pairs = made.positions().iter().zip(wanted.positions());
        assert!(made.indices() == wanted.indices() && pairs.all(|(a, b)| a.distance(*b) < 1e-5));
        assert_eq!(made.is_two_sided(), wanted.is_two_sided());
    }
}

#[test]
fn a_mesh_that_only_has_a_primitives_name_has_no_sizes() {
    let mut scene = Scene::new();
    let mesh = pleach_mesh::MeshBuilder::triangles(pleach_math::Vec3::AXES).name("sphere");
    scene.add(scene.root(), Node::mesh(mesh)).unwrap();
    assert!(!User::of(scene).select("sphere").sees("Radius"));
}

#[test]
fn a_new_camera_sees_what_the_user_does() {
    let mut user = User::new();
    let seen = *user.select("left").tap(Key::Num0).frame().view_state().camera();
    let path = user.menu("Add", "Camera at this view").path("left/camera");
    let camera = user.scene().path(path).unwrap().camera().unwrap();
    assert!(camera.position.abs_diff_eq(seen.position, 1e-5) && camera.lens == seen.lens);
    assert!(camera.forward().abs_diff_eq(seen.forward(), 1e-5));
}

#[test]
fn nodes_are_copied_as_text_and_pasted_here_or_in_another_window() {
    let mut user = User::new();
    let text = user.select("elbow").send_for_text(Event::Copy);
    assert_eq!(user.paste(&text).children("cart"), ["body", "left", "right", "elbow", "elbow"]);
    assert_eq!(user.undo().select("glad").paste(&text).selected(), "mood/glad/elbow");
    assert_eq!(user.node("glad/elbow").local(), user.node("cart/elbow").local());

    let text = user.select("cart").send_for_text(Event::Cut);
    assert!(!user.sees("Hide cart"));
    let mut other = User::of(Scene::new());
    assert_eq!(other.paste(&text).node("left/wheel").path_count(), 2);
    assert_eq!(other.drawn_color("hand"), Color::RED);
    assert!(other.paste("hello").sees("no nodes") && other.paste("{ hello").sees("Refused"));
    assert_eq!(other.undo().scene().counts().paths, 1);
}

#[test]
fn a_name_in_another_script_has_glyphs() {
    let mut user = User::new();
    user.select("body").enter("Name", "胴体 שלום");
    let font = egui::FontId::proportional(13.0);
    assert!(user.0.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "胴体שלום")));
}

#[test]
fn a_pinch_magnifies_as_much_as_the_fingers_spread() {
    let mut user = User::new();
    let middle = user.area().center();
    user.point_at(middle).0.event(Event::Zoom(2.0));
    assert!((user.settle().frame().camera().distance() - 10.0).abs() < 1e-9);
}
