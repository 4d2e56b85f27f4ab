//! From the window system's events to the viewer's.

use std::collections::HashMap;

use pleach_math::DVec2;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, Touch, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

use super::touch::Fingers;
use crate::{Button, Event, Key};

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 50.0;

#[derive(Default)]
pub(super) struct Translator {
    /// What each held key meant when it went down: Shift may change that before it comes up.
    held: HashMap<PhysicalKey, Key>,
    modifiers: ModifiersState,
    fingers: Fingers,
}

impl Translator {
    /// Whether the user is closing the window: by its button, or by Command+Q.
    pub(super) fn asks_to_close(&self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                event.state.is_pressed()
                    && self.modifiers == ModifiersState::SUPER
                    && to_key(&event.logical_key) == Some(Key::Char('q'))
            }
            other => *other == WindowEvent::CloseRequested,
        }
    }

    pub(super) fn translate(&mut self, event: WindowEvent, pixel_scale: f64) -> Vec<Event> {
        match event {
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                self.fingers.follow(id, phase, DVec2::new(location.x, location.y))
            }
            other => Vec::from_iter(self.translate_one(other, pixel_scale)),
        }
    }

    fn translate_one(&mut self, event: WindowEvent, pixel_scale: f64) -> Option<Event> {
        Some(match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event)?,
            WindowEvent::MouseInput { button, state, .. } => {
                Event::Button(to_button(button)?, state.is_pressed())
            }
            WindowEvent::CursorMoved { position, .. } => {
                Event::Moved(DVec2::new(position.x, position.y))
            }
            WindowEvent::CursorLeft { .. } => Event::Left,
            WindowEvent::MouseWheel { delta, .. } => Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches.into(),
                MouseScrollDelta::PixelDelta(pixels) => pixels.y / pixel_scale / PIXELS_PER_NOTCH,
            }),
            WindowEvent::PinchGesture { delta, .. } => Event::Pinch(delta.exp()),
            WindowEvent::Focused(false) => Event::Unfocused,
            _ => return None,
        })
    }

    fn key(&mut self, event: &KeyEvent) -> Option<Event> {
        if !event.state.is_pressed() {
            return Some(Event::Key(self.held.remove(&event.physical_key)?, false));
        }
        let key = to_key(&event.logical_key).filter(|_| !event.repeat)?;
        self.held.insert(event.physical_key, key);
        Some(Event::Key(key, true))
    }
}

fn to_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}

fn to_key(key: &keyboard::Key) -> Option<Key> {
    let keyboard::Key::Named(named) = key else {
        return key.to_text()?.chars().next().map(Key::from);
    };
    Some(match named {
        NamedKey::Space => Key::Space,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Shift => Key::Shift,
        NamedKey::Control | NamedKey::Super => Key::Control,
        NamedKey::Alt => Key::Alt,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    #[test]
    fn a_swipe_turns_the_wheel_as_far_at_any_pixel_scale_and_a_pinch_spreads() {
        let device_id = DeviceId::dummy();
        let phase = TouchPhase::Moved;
        let translate = |event, scale| Translator::default().translate_one(event, scale);
        for scale in [1.0, 2.0] {
            let delta = MouseScrollDelta::PixelDelta([0.0, 100.0 * scale].into());
            let swipe = WindowEvent::MouseWheel { device_id, delta, phase };
            assert_eq!(translate(swipe, scale), Some(Event::Wheel(2.0)));
        }
        let pinch = WindowEvent::PinchGesture { device_id, delta: 0.1, phase };
        assert!(matches!(translate(pinch, 2.0), Some(Event::Pinch(1.1..1.11))));
    }
}
