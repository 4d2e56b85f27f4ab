//! The pointer and the keys in the picture: picking, gizmos and the camera.

use egui::{Color32, MouseWheelSource, MouseWheelUnit, Shape, TouchPhase};
use pleach_graph::Local;

use super::*;

impl User {
    /// Points along the gizmo's handle for an axis. They are the only paths of that width.
    pub(crate) fn handle(&self, axis: usize) -> Vec<Pos2> {
        let mut handles =
            self.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
                Shape::Path(path) if path.stroke.width == 2.0 => Some(path.points.clone()),
                _ => None,
            });
        handles.nth(axis).unwrap()
    }

    fn turn_wheel(&mut self) -> &mut Self {
        self.0.event(egui::Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: vec2(0.0, 1.0),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        });
        self.settle()
    }

    pub(crate) fn world(&mut self, names: &str) -> pleach_math::Transform {
        let path = self.path(names);
        self.scene().world(path).unwrap()
    }
}

#[test]
fn a_click_in_the_picture_selects_a_path_and_reveals_its_row() {
    let mut user = User::new();
    let [wheel, sky] = [[3.0, 0.0, 0.0], [2.0, 4.0, 0.0]].map(|point| user.place_of(point));
    user.click("Fold cart").click_at(wheel);
    assert_eq!(user.selected(), "cart/right/wheel");
    assert!(user.sees("Hide wheel"));
    assert_eq!(user.click_at(sky).selected(), "nothing");
}

#[test]
fn f_frames_the_selection_and_escape_lets_it_go() {
    let mut user = User::new();
    user.select("hand").tap(Key::F);
    assert!(user.frame().camera().target().abs_diff_eq(DVec3::Y * 3.0, 1e-3));
    assert_eq!(user.tap(Key::Escape).selected(), "nothing");
}

#[test]
fn escape_quits_only_while_the_panels_are_hidden() {
    let mut user = User::new();
    assert!(!user.select("hand").menu("Help", "Keys").tap(Key::Escape).sees("Fly forward"));
    assert!(!user.tap(Key::Escape).tap(Key::Escape).tap(Key::Escape).frame().is_exiting());
    assert!(user.tap(Key::I).tap(Key::Escape).frame().is_exiting());
    assert!(User::new().shortcut(Modifiers::COMMAND, Key::Q).frame().is_exiting());
}

#[test]
fn the_pointer_and_the_keys_over_a_panel_leave_the_camera_alone() {
    let mut user = User::new();
    let before = user.frame().camera().clone();
    let panel = egui::pos2(1150.0, 700.0);
    let picture = user.place_of([2.0, 4.0, 0.0]);
    user.drag(&[panel, picture, picture + vec2(40.0, 0.0)])
        .point_at(panel)
        .tap(Key::Num5)
        .tap(Key::F);
    user.turn_wheel();
    user.click("Search").point_at(picture).tap(Key::Num5).tap(Key::I);
    assert!(*user.frame().camera() == before && user.sees("Search"));
    // A drag that starts in the picture may go anywhere.
    assert_ne!(*user.drag(&[picture, panel]).frame().camera(), before);
}

#[test]
fn the_wheel_the_keys_and_a_drag_with_a_modifier_move_the_camera() {
    let mut user = User::new();
    let sky = user.place_of([2.0, 4.0, 0.0]);
    assert!((user.point_at(sky).turn_wheel().frame().camera().distance() - 17.6).abs() < 1e-9);
    let before = user.tap(Key::Num3).frame().camera().camera();
    assert!(before.forward().abs_diff_eq(DVec3::NEG_X, 1e-9));
    user.0.event(egui::Event::ModifiersChanged(Modifiers::SHIFT));
    let panned = user.drag(&[sky, sky + vec2(50.0, 0.0)]).frame().camera().camera();
    assert!(panned.rotation == before.rotation && panned.position.z > before.position.z);
    assert_eq!(user.tap(Key::Period).frame().clock().speed(), 2.0);
}

#[test]
fn a_key_hides_the_panels_and_gives_the_picture_their_room() {
    let mut user = User::new();
    user.select("body").frame().set_status("All is well");
    let narrow = user.frame().view_state().size();
    user.tap(Key::I);
    assert!(
        !user.sees("Search")
            && user.sees("All is well")
            && user.frame().highlights_mut().is_empty()
    );
    assert!(user.frame().view_state().size().x > narrow.x + 500);
    assert_eq!(user.tap(Key::I).frame().view_state().size(), narrow);
}

#[test]
fn a_drag_of_the_move_gizmo_follows_the_pointer_and_is_one_step() {
    let mut user = User::new();
    let camera = user.select("body").frame().camera().clone();
    let tip = user.handle(0)[1];
    let unit = user.place_of(DVec3::X) - user.place_of(DVec3::ZERO);
    user.drag(&[tip, tip + unit, tip + 2.0 * unit + vec2(0.0, 30.0)]);
    assert!(user.world("body").translation.abs_diff_eq(DVec3::X * 2.0, 1e-3));
    assert_eq!(*user.frame().camera(), camera);
    assert_eq!(user.undo().world("body").translation, DVec3::ZERO);
    assert_eq!(user.scene().undo_label(), None);
}

#[test]
fn the_rotate_and_scale_gizmos_follow_the_pointer_under_a_mirror_too() {
    for mirror in [1.0, -1.0] {
        let mut user = User::new();
        let cart = user.node("cart").id();
        user.scene().edit(cart).unwrap().set_scale([mirror, 1.0, 1.0]).unwrap();
        let middle = user.select("body").click("Scale").place_of(DVec3::ZERO);
        let tip = user.handle(1)[1];
        user.drag(&[tip, tip + (tip - middle)]);
        assert!(user.world("body").vector(DVec3::Y).abs_diff_eq(DVec3::Y * 2.0, 1e-3));

        let radius = user.click("Rotate").handle(2)[0].distance(middle);
        user.drag(
            &[-0.25, -0.5, -0.75]
                .map(|turn| middle + radius * egui::Vec2::angled(turn * std::f32::consts::PI)),
        );
        assert!(user.world("body").vector(DVec3::Y).abs_diff_eq(DVec3::NEG_X * 2.0, 1e-3));
    }
}

#[test]
fn a_joints_gizmo_turns_it_as_far_as_its_limit() {
    let mut user = User::new();
    let ring = user.select("elbow").handle(0);
    user.drag(&ring[..30]);
    let Local::Joint(joint) = user.node("elbow").local() else { panic!("it is still a joint") };
    assert_eq!(joint.angle(), Some(deg(90.0)));
}

#[test]
fn a_group_shows_the_twelve_edges_of_its_bounds() {
    let mut user = User::new();
    let corner = user.select("elbow").place_of([0.25, 3.25, 0.25]);
    let accent = Color32::from_rgb(0x7d, 0xb4, 0xff);
    let edges = user.0.output().shapes.iter().filter_map(|clipped| match clipped.shape {
        Shape::LineSegment { points, stroke } if stroke.color == accent => Some(points),
        _ => None,
    });
    let ends: Vec<_> = edges.flatten().collect();
    assert_eq!((ends.len(), ends.iter().filter(|end| end.distance(corner) < 0.1).count()), (24, 3));
}
