//! The one table of what the keys and the pointer do.

use std::fmt;

use pleach_math::DVec3;

use crate::{Button, Input, Key, StandardView};

/// Something that the user does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// Pressing a key or, to fly, holding it. Control and Alt turn it off.
    Key(Key),
    /// Dragging with a button, and with or without a modifier key.
    Drag(Button, Option<Key>),
    /// Turning the wheel, or pinching.
    Wheel,
}

/// Something that the viewer does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Goes round the target, by dragging.
    Orbit,
    /// Goes round the point of the scene that the drag started on, or else the target.
    OrbitPicked,
    /// Slides the view, by dragging.
    Pan,
    /// Turns on the spot, by dragging.
    LookAround,
    /// Zooms to the cursor, by the wheel.
    Zoom,
    /// Flies this way in the camera's own axes.
    Fly(DVec3),
    /// Fits the scene in the picture.
    FrameAll,
    /// Turns to a standard view.
    TurnTo(StandardView),
    /// Changes between perspective and orthographic.
    ToggleProjection,
    /// Pauses or resumes the clock.
    TogglePause,
    /// Multiplies the clock's speed.
    ScaleSpeed(f64),
    /// Sets the clock to zero and its speed to one.
    Restart,
    /// Shows or hides the inspector.
    ToggleInspector,
    /// Changes to the inspector's next gizmo.
    NextGizmo,
    /// Closes the viewer.
    Exit,
}

impl Action {
    /// Whether only an overlay can carry it out.
    #[cfg(feature = "window")]
    pub(crate) fn needs_overlay(self) -> bool {
        matches!(self, Self::ToggleInspector | Self::NextGizmo)
    }
}

/// A row of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    /// What the user does.
    pub trigger: Trigger,
    /// What happens.
    pub action: Action,
    /// The same in words, for lists of keys.
    pub help: &'static str,
}

/// What the keys and the pointer do, unless a viewer is [told otherwise](crate::Viewer::bindings).
pub const BINDINGS: &[Binding] = {
    use Action::*;
    const fn bind(trigger: Trigger, action: Action, help: &'static str) -> Binding {
        Binding { trigger, action, help }
    }
    const fn key(typed: char, action: Action, help: &'static str) -> Binding {
        bind(Trigger::Key(Key::Char(typed)), action, help)
    }
    &[
        bind(Trigger::Drag(Button::Left, None), Orbit, "Orbit"),
        bind(Trigger::Drag(Button::Left, Some(Key::Alt)), OrbitPicked, "Orbit about that point"),
        bind(Trigger::Drag(Button::Right, None), Pan, "Pan"),
        bind(Trigger::Drag(Button::Middle, None), Pan, "Pan"),
        bind(Trigger::Drag(Button::Left, Some(Key::Shift)), Pan, "Pan"),
        bind(Trigger::Drag(Button::Left, Some(Key::Control)), LookAround, "Look around"),
        bind(Trigger::Wheel, Zoom, "Zoom to the cursor"),
        key('w', Fly(DVec3::NEG_Z), "Fly forward"),
        key('s', Fly(DVec3::Z), "Fly back"),
        key('a', Fly(DVec3::NEG_X), "Fly left"),
        key('d', Fly(DVec3::X), "Fly right"),
        key('e', Fly(DVec3::Y), "Fly up"),
        key('q', Fly(DVec3::NEG_Y), "Fly down"),
        key('f', FrameAll, "Frame the selection or the scene"),
        key('0', TurnTo(StandardView::ThreeQuarter), "Three-quarter view"),
        key('1', TurnTo(StandardView::Front), "Front view"),
        key('2', TurnTo(StandardView::Back), "Back view"),
        key('3', TurnTo(StandardView::Right), "Right view"),
        key('4', TurnTo(StandardView::Left), "Left view"),
        key('5', TurnTo(StandardView::Top), "Top view"),
        key('6', TurnTo(StandardView::Bottom), "Bottom view"),
        key('o', ToggleProjection, "Orthographic or perspective"),
        bind(Trigger::Key(Key::Space), TogglePause, "Pause or resume"),
        key('.', ScaleSpeed(2.0), "Double the speed of time"),
        key(',', ScaleSpeed(0.5), "Halve the speed of time"),
        key('r', ScaleSpeed(-1.0), "Reverse time"),
        bind(Trigger::Key(Key::Home), Restart, "Start time again"),
        key('i', ToggleInspector, "Show or hide the inspector"),
        key('g', NextGizmo, "Next gizmo"),
        bind(Trigger::Key(Key::Escape), Exit, "Quit, unless the inspector is showing"),
    ]
};

impl Binding {
    /// A line for each row, as `--help` shows them.
    pub fn listing(bindings: &[Self]) -> String {
        bindings
            .iter()
            .map(|row| format!("  {:<20} {}\n", row.trigger.to_string(), row.help))
            .collect()
    }
}

pub(crate) fn actions(bindings: &[Binding], trigger: Trigger) -> impl Iterator<Item = Action> {
    bindings.iter().filter(move |row| row.trigger == trigger).map(|row| row.action)
}

/// The actions of some keys, but for those that are the application's shortcuts.
pub(crate) fn key_actions(
    bindings: &[Binding],
    input: &Input,
    keys: &[Key],
) -> impl Iterator<Item = Action> {
    let plain = keys.iter().filter(|&&key| !input.is_shortcut(key));
    plain.flat_map(|&key| actions(bindings, Trigger::Key(key)))
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Drag(button, None) => write!(f, "{button:?} drag"),
            Self::Drag(button, Some(modifier)) => write!(f, "{modifier} + {button:?} drag"),
            Self::Wheel => f.write_str("Wheel"),
        }
    }
}
