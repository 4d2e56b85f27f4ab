//! Which events belong to the panels, and which go on to the picture.

use egui::{Context, LayerId, Pos2, Ui, pos2};
use pleach_math::DVec2;
use pleach_viewer::{Action, Button, Event, Frame, Key};

use crate::Inspector;
use crate::commands::{Command, has_keyboard};
use crate::requests::Request;

#[derive(Default)]
pub(crate) struct Router {
    pointer: Option<Pos2>,
    press: Option<Press>,
    last_pass: Option<Pass>,
}

/// The button that is down.
#[derive(Clone, Copy)]
struct Press {
    button: Button,
    is_on_picture: bool,
}

/// What the user saw when they acted. egui may have acted on the same event by the time that it
/// is routed, as by leaving a text field on Escape.
#[derive(Clone, Copy)]
struct Pass {
    layer: LayerId,
    has_keyboard: bool,
    has_popup: bool,
}

impl Router {
    pub(crate) fn end_pass(&mut self, ui: &Ui) {
        self.last_pass = Some(Pass {
            layer: ui.layer_id(),
            has_keyboard: has_keyboard(ui.ctx()),
            has_popup: ui.ctx().any_popup_open(),
        });
    }
}

/// Whether a window, a menu or a dialog lies over a point of `layer`.
pub(crate) fn is_covered(context: &Context, layer: LayerId, point: Pos2) -> bool {
    context.layer_id_at(point).is_some_and(|top| top != layer)
}

impl Inspector {
    /// What the camera and the application get of an event. Positions come out measured from the
    /// picture's corner.
    pub(crate) fn route(
        &mut self,
        event: Event,
        context: &Context,
        frame: &Frame,
    ) -> Option<Event> {
        let (Some(pass), Some(area)) = (self.router.last_pass, self.area) else {
            return Some(event);
        };
        let scale = f64::from(context.pixels_per_point());
        if let Event::Moved(position) = event {
            let [x, y] = (position / scale).as_vec2().into();
            self.router.pointer = Some(pos2(x, y));
        }
        // A drag belongs to wherever it began.
        let is_clear = |at| area.contains(at) && !is_covered(context, pass.layer, at);
        let Router { pointer, press, .. } = self.router;
        let is_on_picture =
            press.map_or_else(|| pointer.is_none_or(is_clear), |press| press.is_on_picture);

        match event {
            Event::Moved(position) if is_on_picture => {
                let corner = DVec2::new(area.min.x.into(), area.min.y.into()) * scale;
                Some(Event::Moved(position - corner.round()))
            }
            Event::Moved(_) => Some(Event::Left),
            Event::Button(button, true) => {
                let is_taken = |at| self.gizmo.is_at(at) || self.tools.takes_press(at);
                let is_on_handle = button == Button::Left && pointer.is_some_and(is_taken);
                let is_on_picture = is_on_picture && !pass.has_popup && !is_on_handle;
                self.router.press.get_or_insert(Press { button, is_on_picture });
                self.tree.has_keys &= !is_on_picture;
                is_on_picture.then_some(event)
            }
            Event::Button(button, false) => {
                self.router.press.take_if(|press| press.button == button);
                Some(event)
            }
            Event::Wheel(_) | Event::Pinch(_) => is_on_picture.then_some(event),
            Event::Key(Key::Shift | Key::Control | Key::Alt, true) => Some(event),
            Event::Key(key, true) => {
                (!pass.has_keyboard && self.passes_key(key, is_on_picture, frame)).then_some(event)
            }
            Event::Left => {
                self.router.pointer = None;
                Some(event)
            }
            Event::Unfocused => {
                self.router.press = None;
                Some(event)
            }
            _ => Some(event),
        }
    }

    /// Says whether a key goes on to the picture. One that does not may leave a request.
    fn passes_key(&mut self, key: Key, is_on_picture: bool, frame: &Frame) -> bool {
        use Key::*;
        let is_showing = !frame.is_inspector_hidden();
        let walks_tree = matches!(key, Up | Down | Left | Right | Home | End | PageUp | PageDown);
        if is_showing && walks_tree && self.tree.has_keys {
            return false;
        }
        let action = frame.key_actions(&[key]).next();
        // Escape backs out of things here, so one press too many must not end the program.
        if is_showing && key == Escape {
            if self.menu.shows_keys {
                self.requests.push(Request::Command(Command::Keys));
            } else if !self.tools.back_out() {
                self.requests.push(Request::Command(Command::Deselect));
            }
            return action != Some(Action::Exit);
        }
        match action {
            Some(Action::FrameAll) if is_showing && frame.selection().is_some() => {
                self.requests.push(Request::Command(Command::Frame));
                false
            }
            Some(
                Action::Fly(_) | Action::FrameAll | Action::TurnTo(_) | Action::ToggleProjection,
            ) => is_on_picture,
            _ => true,
        }
    }
}
