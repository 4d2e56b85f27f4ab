//! Which of the window's events belong to the panels, and which go on to the picture.

use egui::{Order, Pos2, pos2};
use pleach_math::DVec2;

use super::commands::{Command, is_busy};
use super::{Inspector, Request};
use crate::bindings::actions;
use crate::{Action, Button, Event, Frame, Key, Trigger};

#[derive(Default)]
pub(super) struct Router {
    pointer: Option<Pos2>,
    /// The button that is down, and whether it went down on the picture.
    press: Option<(Button, bool)>,
}

impl Inspector {
    /// What the camera and the application are to hear of an event. Positions come out measured
    /// from the picture's corner.
    pub(crate) fn route(&mut self, event: Event, frame: &Frame) -> Option<Event> {
        let (Some(context), Some(area)) = (self.context.clone(), self.area) else {
            return Some(event);
        };
        let scale = f64::from(context.pixels_per_point());
        match event {
            Event::Moved(position) => {
                let [x, y] = (position / scale).as_vec2().into();
                self.router.pointer = Some(pos2(x, y));
                let corner = DVec2::new(area.min.x.into(), area.min.y.into()) * scale;
                let is_heard = self.is_on_picture(&context);
                Some(if is_heard { Event::Moved(position - corner.round()) } else { Event::Left })
            }
            Event::Button(button, true) => {
                let on_handle = self.router.pointer.is_some_and(|at| self.gizmo.is_at(at));
                let is_heard = self.is_on_picture(&context)
                    && !context.any_popup_open()
                    && !(on_handle && button == Button::Left);
                self.router.press.get_or_insert((button, is_heard));
                self.tree.has_keys &= !is_heard;
                is_heard.then_some(event)
            }
            Event::Button(button, false) => {
                self.router.press.take_if(|press| press.0 == button);
                Some(event)
            }
            Event::Wheel(_) => self.is_on_picture(&context).then_some(event),
            Event::Key(key, true) => self.passes_key(key, &context, frame).then_some(event),
            Event::Left => {
                self.router.pointer = None;
                Some(event)
            }
            Event::Unfocused => {
                self.router.press = None;
                Some(event)
            }
            Event::Key(_, false) | Event::Resized(..) => Some(event),
        }
    }

    /// Whether the pointer is on no panel, or is dragging from a place that was not.
    fn is_on_picture(&self, context: &egui::Context) -> bool {
        let is_clear = |at| {
            self.area.is_some_and(|area| area.contains(at))
                && context.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background)
        };
        let Router { pointer, press } = self.router;
        press.map_or_else(|| pointer.is_none_or(is_clear), |(_, on_picture)| on_picture)
    }

    fn passes_key(&mut self, key: Key, context: &egui::Context, frame: &Frame) -> bool {
        use Key::*;
        if matches!(key, Shift | Control | Alt) {
            return true;
        }
        let walks_tree = matches!(key, Up | Down | Left | Right | Home | End | PageUp | PageDown);
        if is_busy(context) || (walks_tree && self.tree.has_keys && !self.is_hidden) {
            return false;
        }
        let is_plain = matches!(frame.input.modifier(), None | Some(Shift));
        let action = actions(&frame.bindings, Trigger::Key(key)).next().filter(|_| is_plain);
        // Escape backs out of things here, so one press too many must not end the program.
        if key == Escape && !self.is_hidden {
            let command = if self.menu.shows_keys { Command::Keys } else { Command::Deselect };
            self.requests.push(Request::Command(command));
            return action != Some(Action::Exit);
        }
        let has_selection = frame.selection().is_some() && !self.is_hidden;
        let command = match action {
            Some(Action::FrameAll) if has_selection => Command::Frame,
            Some(
                Action::Fly(_) | Action::FrameAll | Action::TurnTo(_) | Action::ToggleProjection,
            ) => {
                return self.is_on_picture(context);
            }
            _ => return true,
        };
        self.requests.push(Request::Command(command));
        false
    }
}
