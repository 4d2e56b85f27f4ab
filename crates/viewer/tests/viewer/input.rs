//! Keys, clicks and drags, and what they do to the camera.

use pleach_graph::Scene;
use pleach_math::{DVec2, DVec3, UVec2};
use pleach_viewer::{BINDINGS, Button, CameraControls, Event, Input, Key};

/// 800x600 logical pixels at a scale factor of 2, after some events.
fn after(events: &[Event]) -> Input {
    let mut input = Input::default();
    input.handle(Event::Resized(UVec2::new(1600, 1200), 2.0));
    events.iter().for_each(|&event| input.handle(event));
    input
}

fn moved(x: f64, y: f64) -> Event {
    Event::Moved(DVec2::new(x, y) * 2.0)
}

/// The controls after a second of `input`, and whether they are flying.
fn steered(input: &Input) -> (CameraControls, bool) {
    let mut controls = CameraControls::default();
    let is_flying =
        controls.set_aspect(4.0 / 3.0).steer(Scene::new().update(), input, BINDINGS, 1.0);
    (controls, is_flying)
}

#[test]
fn the_cursor_is_in_logical_pixels() {
    let input = after(&[moved(600.0, 150.0)]);
    assert_eq!(input.cursor(), Some(DVec2::new(600.0, 150.0)));
    assert_eq!(input.to_ndc(DVec2::new(600.0, 150.0)), DVec2::splat(0.5));
}

#[test]
fn a_shaky_click_is_no_drag_and_a_drag_that_returns_is_no_click() {
    let [down, up] = [true, false].map(|is_down| Event::Button(Button::Left, is_down));
    let click = after(&[moved(10.0, 10.0), down, moved(12.0, 11.0), up]);
    assert_eq!((click.clicks().len(), click.drags().len()), (1, 0));

    let drag = after(&[
        moved(10.0, 10.0),
        down,
        moved(12.0, 10.0),
        moved(50.0, 10.0),
        moved(10.0, 10.0),
        up,
    ]);
    assert!(drag.clicks().is_empty());
    assert_eq!(drag.drags().iter().map(|step| step.delta.x).collect::<Vec<_>>(), [40.0, -40.0]);
}

#[test]
fn a_key_is_pressed_once_and_down_until_the_focus_goes() {
    let mut input = after(&[Event::Key('W'.into(), true)]);
    assert!(input.was_pressed('w') && input.is_down('w'));
    input.end_frame();
    input.handle(Event::Key('w'.into(), true));
    assert!(!input.was_pressed('w') && input.is_down('w'));
    input.handle(Event::Unfocused);
    assert!(!input.is_down('w'));
}

#[test]
fn what_is_panned_stays_under_the_cursor() {
    let input =
        after(&[moved(400.0, 300.0), Event::Button(Button::Right, true), moved(600.0, 150.0)]);
    let seen = steered(&input).0.camera().project(DVec3::ZERO, 4.0 / 3.0).unwrap();
    assert!(seen.abs_diff_eq(DVec2::splat(0.5), 1e-9), "{seen}");
}

#[test]
fn a_held_key_flies_unless_it_is_part_of_a_shortcut() {
    let forward = Event::Key('w'.into(), true);
    let (controls, is_flying) = steered(&after(&[forward]));
    assert!(
        is_flying && controls.target().normalize().abs_diff_eq(controls.camera().forward(), 1e-9)
    );
    let (controls, is_flying) = steered(&after(&[Event::Key(Key::Control, true), forward]));
    assert!(!is_flying && controls.target() == DVec3::ZERO);
}

#[test]
fn the_manual_lists_every_binding_and_no_trigger_is_bound_twice() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/viewer.md"))
            .unwrap();
    assert!(manual.contains(&pleach_viewer::Binding::listing(BINDINGS)));
    for row in BINDINGS {
        assert_eq!(BINDINGS.iter().filter(|other| other.trigger == row.trigger).count(), 1);
    }
}

#[test]
fn events_that_make_no_sense_are_ignored() {
    let nonsense = [moved(f64::NAN, 0.0), Event::Wheel(f64::NAN), Event::Resized(UVec2::ONE, 0.0)];
    let input = after(&[&[moved(1.0, 2.0), Event::Wheel(3.0)], &nonsense[..]].concat());
    assert_eq!((input.cursor(), input.wheel()), (Some(DVec2::new(1.0, 2.0)), 3.0));
    assert_eq!(input.size(), DVec2::new(800.0, 600.0));
}
