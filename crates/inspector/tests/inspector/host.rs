//! What a host can count on.

use egui::{Panel, Theme, Window};

use super::*;

#[test]
fn a_hosts_style_and_panels_are_left_as_they_were() {
    let mut viewport = Viewport::new(cart());
    let mut inspector = Inspector::default();
    let mut harness = Harness::builder().with_theme(Theme::Light).build_ui(|ui| {
        let style = ui.style().clone();
        let own = Panel::left("tree").exact_size(50.0).show(ui, |ui| ui.label("Mine"));
        let area = inspector.run(ui, &mut viewport, |_, _| Ok(())).unwrap();
        assert!(area.left() > own.response.rect.right() + 140.0);
        assert!(Arc::ptr_eq(ui.style(), &style));
        assert!(!ui.ctx().global_style().visuals.dark_mode);
    });
    harness.run_steps(3);
    harness.get_by_label("Hide lamp");
}

#[test]
fn the_picture_takes_clicks_inside_a_hosts_window() {
    let viewer = Viewer::new(cart()).look_at([0.0, 0.0, 20.0], DVec3::ZERO);
    let harness = Harness::builder().with_size(vec2(1280.0, 900.0)).with_step_dt(0.05);
    let show = |ui: &mut egui::Ui, app: &mut App| {
        let window = Window::new("Scene").fixed_pos([90.0, 70.0]).fixed_size([1000.0, 700.0]);
        window.show(ui.ctx(), |ui| App::show(ui, app));
    };
    let mut user = User(harness.build_ui_state(show, App::new(viewer)));
    let wheel = user.settle().place_of([3.0, 0.0, 0.0]);
    assert_eq!(user.click_at(wheel).selected(), "cart/right/wheel");
}

#[test]
fn escape_that_leaves_a_field_keeps_the_selection() {
    let mut user = User::new();
    assert_eq!(user.select("body").click("Name").tap(Key::Escape).selected(), "cart/body");
}
