//! The inspector in a host's egui, which is then all that it knows of time and input.

use egui::{Modifiers, MouseWheelUnit, PointerButton, Rect, Ui};
use pleach_graph::{Failure, Scene};
use pleach_math::DVec2;
use pleach_viewer::{Button, Event, Frame, Key, Viewport};

use crate::Inspector;

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 50.0;

impl Inspector {
    /// Fills `ui` with the panels, and steps the viewport between them as a viewer does, with
    /// egui's time and input. Returns the picture's area, for you to [draw](Viewport::draw) in,
    /// under all that this has painted.
    ///
    /// It asks egui to repaint whenever the viewport needs a step, and leaves egui's style as it
    /// was. Once the user has chosen to quit, the viewport's frame [says so](Frame::is_exiting).
    pub fn run(
        &mut self,
        ui: &mut Ui,
        viewport: &mut Viewport,
        mut update: impl FnMut(&mut Scene, &mut Frame) -> Result<(), Failure>,
    ) -> Result<Rect, Failure> {
        let context = ui.ctx().clone();
        let now = ui.input(|input| input.time);
        let last_run = self.last_run.replace(now).unwrap_or_else(|| {
            let context = context.clone();
            viewport.on_wake(move || context.request_repaint());
            now
        });
        let scale = ui.pixels_per_point();
        let mut events = Vec::new();
        ui.input(|input| {
            input.events.iter().for_each(|event| translate(event, scale, &mut events))
        });
        for event in events {
            if let Some(event) = self.route(event, &context, &viewport.frame) {
                viewport.handle(event);
            }
        }
        if self.step(ui, viewport, now - last_run, &mut update)?.again {
            context.request_repaint();
        }
        Ok(self.area.unwrap_or(Rect::ZERO))
    }
}

/// Appends the viewer's events for one of egui's.
fn translate(event: &egui::Event, pixel_scale: f32, events: &mut Vec<Event>) {
    let moved = |at: egui::Pos2| {
        Event::Moved(DVec2::new(at.x.into(), at.y.into()) * f64::from(pixel_scale))
    };
    match *event {
        egui::Event::Key { key, pressed, .. } => {
            events.extend(to_key(key).map(|key| Event::Key(key, pressed)));
        }
        egui::Event::ModifiersChanged(Modifiers { alt, ctrl, shift, command, .. }) => {
            let keys = [(Key::Alt, alt), (Key::Control, ctrl || command), (Key::Shift, shift)];
            events.extend(keys.map(|(key, is_down)| Event::Key(key, is_down)));
        }
        egui::Event::PointerMoved(at) => events.push(moved(at)),
        egui::Event::PointerButton { pos, button, pressed, .. } => {
            events.push(moved(pos));
            events.extend(to_button(button).map(|button| Event::Button(button, pressed)));
        }
        egui::Event::PointerGone => events.push(Event::Left),
        egui::Event::MouseWheel { unit, delta, .. } => events.push(Event::Wheel(match unit {
            MouseWheelUnit::Point => f64::from(delta.y) / POINTS_PER_NOTCH,
            MouseWheelUnit::Line | MouseWheelUnit::Page => delta.y.into(),
        })),
        egui::Event::Zoom(spread) => events.push(Event::Pinch(spread.into())),
        egui::Event::WindowFocused(false) => events.push(Event::Unfocused),
        _ => {}
    }
}

fn to_button(button: PointerButton) -> Option<Button> {
    match button {
        PointerButton::Primary => Some(Button::Left),
        PointerButton::Middle => Some(Button::Middle),
        PointerButton::Secondary => Some(Button::Right),
        PointerButton::Extra1 | PointerButton::Extra2 => None,
    }
}

fn to_key(key: egui::Key) -> Option<Key> {
    Some(match key {
        egui::Key::Space => Key::Space,
        egui::Key::Enter => Key::Enter,
        egui::Key::Escape => Key::Escape,
        egui::Key::Tab => Key::Tab,
        egui::Key::Backspace => Key::Backspace,
        egui::Key::Delete => Key::Delete,
        egui::Key::Home => Key::Home,
        egui::Key::End => Key::End,
        egui::Key::PageUp => Key::PageUp,
        egui::Key::PageDown => Key::PageDown,
        egui::Key::ArrowLeft => Key::Left,
        egui::Key::ArrowRight => Key::Right,
        egui::Key::ArrowUp => Key::Up,
        egui::Key::ArrowDown => Key::Down,
        // Its symbol is the typographer's minus.
        egui::Key::Minus => Key::Char('-'),
        other => other.symbol_or_name().parse::<char>().ok()?.into(),
    })
}
