//! The panel of joints.

use egui::Shape;

use super::*;

/// Three rods end to end, which can fold until the last lies on the first.
const ARM: &str = r#"<robot name="arm" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="rod" params="name"><link name="${name}">
    <visual><origin xyz="0 0 0.5"/><geometry><box size="0.1 0.1 1"/></geometry></visual>
    <collision><origin xyz="0 0 0.5"/><geometry><box size="0.2 0.2 1"/></geometry></collision>
  </link></xacro:macro>
  <xacro:macro name="hinge" params="name from to"><joint name="${name}" type="revolute">
    <parent link="${from}"/><child link="${to}"/><origin xyz="0 0 1"/><axis xyz="0 1 0"/>
    <limit lower="${-pi * 5 / 6}" upper="${pi * 5 / 6}"/>
  </joint></xacro:macro>
  <xacro:rod name="base"/><xacro:rod name="boom"/><xacro:rod name="tip"/>
  <xacro:hinge name="shoulder" from="base" to="boom"/><xacro:hinge name="elbow" from="boom" to="tip"/>
</robot>"#;

fn arm() -> (User, tempfile::TempDir) {
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("arm.urdf");
    std::fs::write(&file, ARM).unwrap();
    (User::viewing(Viewer::open([file]).unwrap()), folder)
}

/// The links whose meshes are drawn red.
fn red_links(user: &mut User) -> Vec<&'static str> {
    let Viewport { scene, frame, .. } = &user.0.state().viewport;
    let list = frame.view_state().draw_list();
    let red = list.paths.iter().zip(&list.instances).filter(|(_, own)| own.color == Color::RED);
    let link = |(&path, _)| {
        let mut names = scene.path(path).unwrap().ancestry().filter_map(|it| it.node().name());
        names.find_map(|name| ["base", "boom", "tip"].into_iter().find(|&link| link == name))
    };
    let mut links = Vec::from_iter(red.filter_map(link));
    links.sort_unstable();
    links
}

#[test]
fn a_robots_file_opens_with_a_slider_for_each_joint_which_keeps_to_its_limits() {
    let (mut user, _folder) = arm();
    let rail = user.0.get_by_role_and_label(Role::Slider, "elbow").rect();
    user.drag(&[rail.center(), rail.right_center(), rail.right_center() + vec2(30.0, 0.0)]);
    assert!((user.node("elbow").angle().unwrap().degrees() - 150.0).abs() < 1e-9);
    assert_eq!(user.enter("shoulder", "-500").value("shoulder"), "-150°");
    assert_eq!(user.undo().undo().value("elbow"), "0°");
}

#[test]
fn links_that_touch_are_red_until_they_part() {
    let (mut user, _folder) = arm();
    assert!(red_links(user.enter("shoulder", "130")).is_empty());
    assert_eq!(red_links(user.enter("elbow", "130")), ["base", "tip"]);
    assert!(user.sees("base touches tip"));
    assert!(red_links(user.click("Mark links that touch")).is_empty());
    assert!(red_links(user.click("Mark links that touch").undo()).is_empty());
}

#[test]
fn collision_shapes_and_frames_go_on_and_off() {
    let (mut user, _folder) = arm();
    let drawn = |user: &mut User| user.frame().view_state().draw_list().instances.len();
    assert_eq!(drawn(user.click("Collision shapes")), 6);
    assert_eq!(drawn(user.click("Collision shapes")), 3);

    let origin = user.click("Link frames").place_of([0.0, 0.0, 2.0]);
    let arms = user.0.output().shapes.iter().filter(|clipped| match clipped.shape {
        Shape::LineSegment { points, stroke } => {
            stroke.width == 2.0 && points.iter().any(|end| end.distance(origin) < 0.1)
        }
        _ => false,
    });
    // The elbow's and its link's.
    assert_eq!(arms.count(), 6);
}

#[test]
fn of_several_robots_the_panel_has_the_one_that_the_selection_is_in() {
    let robot = |name: &str| {
        let joint = Node::hinge(DVec3::Z).name(format!("{name} joint"));
        Node::new().name(name).child(joint.child(Node::new().name(format!("{name} hand"))))
    };
    let mut scene = Scene::new();
    scene.add_all(scene.root(), ["one", "two"].map(robot)).unwrap();
    let mut user = User::of(scene);
    let sliders = |user: &mut User| {
        ["one joint", "two joint"]
            .map(|it| user.0.query_by_role_and_label(Role::Slider, it).is_some())
    };
    assert_eq!(sliders(user.menu("Tools", "Joints")), [true, true]);
    assert_eq!(sliders(user.select("two hand")), [false, true]);
    assert_eq!(sliders(user.select("one")), [true, false]);
}
