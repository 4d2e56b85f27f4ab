//! Keys and the pointer, gathered from one update to the next.

use std::fmt;

use pleach_math::{DVec2, UVec2, pixel_to_ndc};

/// A press becomes a drag once the pointer is this many logical pixels away.
const DRAG_THRESHOLD: f64 = 4.0;
/// What one notch of the wheel multiplies the camera's distance by.
pub(crate) const ZOOM_PER_NOTCH: f64 = 0.88;

/// A key, by what it means in the user's layout. A `char` converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are those on the keys")]
pub enum Key {
    /// A key that types something. Letters are in lower case.
    Char(char),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Left,
    Right,
    Up,
    Down,
    Shift,
    /// Control, or the Command or Windows key.
    Control,
    Alt,
}

impl From<char> for Key {
    fn from(typed: char) -> Self {
        match typed {
            ' ' => Self::Space,
            _ => Self::Char(typed.to_lowercase().next().unwrap_or(typed)),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(typed) => write!(f, "{}", typed.to_uppercase()),
            named => write!(f, "{named:?}"),
        }
    }
}

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say where they are")]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// What a window tells an [`Input`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down (`true`) or up.
    Key(Key, bool),
    /// A button went down (`true`) or up.
    Button(Button, bool),
    /// The pointer is here, in physical pixels from the top left.
    Moved(DVec2),
    /// The pointer has left the picture.
    Left,
    /// The wheel turned this many notches away from the user.
    Wheel(f64),
    /// Two fingers spread to this many times as far apart. It counts as the turn of the wheel that
    /// magnifies as much.
    Pinch(f64),
    /// The window lost the focus, and will not be told of releases.
    Unfocused,
    /// The picture has this size in physical pixels, and this many of them to a logical pixel.
    Resized(UVec2, f64),
}

/// A press and a release with no drag between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Click {
    /// The button.
    pub button: Button,
    /// Shift, Control or Alt, if one was held when the button went down.
    pub modifier: Option<Key>,
    /// Where, in logical pixels from the top left.
    pub position: DVec2,
}

/// A movement of the pointer with a button held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drag {
    /// The button.
    pub button: Button,
    /// Shift, Control or Alt, if one was held when the button went down.
    pub modifier: Option<Key>,
    /// Where the button went down, in logical pixels from the top left.
    pub origin: DVec2,
    /// How far the pointer moved, in logical pixels.
    pub delta: DVec2,
    /// Whether this is the drag's first step.
    pub is_first: bool,
}

/// The keys and the pointer: what is held now, and what has happened since the last update.
#[derive(Clone, Debug)]
pub struct Input {
    size: UVec2,
    pixel_scale: f64,
    down: Vec<Key>,
    pressed: Vec<Key>,
    /// Those of both that went down with Control or Alt held, which may have been let go first.
    shortcuts: Vec<Key>,
    cursor: Option<DVec2>,
    press: Option<Press>,
    clicks: Vec<Click>,
    drags: Vec<Drag>,
    wheel: f64,
}

/// The button that is held.
#[derive(Clone, Copy, Debug)]
struct Press {
    start: Drag,
    /// How far the drag has been reported, once it is one.
    dragged_to: Option<DVec2>,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            size: UVec2::ONE,
            pixel_scale: 1.0,
            down: Vec::new(),
            pressed: Vec::new(),
            shortcuts: Vec::new(),
            cursor: None,
            press: None,
            clicks: Vec::new(),
            drags: Vec::new(),
            wheel: 0.0,
        }
    }
}

/// Reading.
impl Input {
    /// Whether a key is held.
    pub fn is_down(&self, key: impl Into<Key>) -> bool {
        self.down.contains(&key.into())
    }

    /// Whether a key has gone down since the last update.
    pub fn was_pressed(&self, key: impl Into<Key>) -> bool {
        self.pressed.contains(&key.into())
    }

    /// Control, Alt or Shift, whichever is the first of them that is held.
    pub fn modifier(&self) -> Option<Key> {
        [Key::Control, Key::Alt, Key::Shift].into_iter().find(|&key| self.is_down(key))
    }

    /// The keys that are held.
    pub fn down(&self) -> &[Key] {
        &self.down
    }

    /// The keys that have gone down since the last update, in order.
    pub fn pressed(&self) -> &[Key] {
        &self.pressed
    }

    /// Where the pointer is, in logical pixels from the top left, if it is over the picture.
    pub fn cursor(&self) -> Option<DVec2> {
        self.cursor.filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmplt(self.size()).all())
    }

    /// The clicks since the last update.
    pub fn clicks(&self) -> &[Click] {
        &self.clicks
    }

    /// The steps of dragging since the last update.
    pub fn drags(&self) -> &[Drag] {
        &self.drags
    }

    /// The notches that the wheel has turned away from the user since the last update, with
    /// [pinches](Event::Pinch).
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// The size of the picture in logical pixels, never zero.
    pub fn size(&self) -> DVec2 {
        self.size.as_dvec2() / self.pixel_scale
    }

    /// The normalised device coordinates of a logical pixel, as cameras take them.
    pub fn to_ndc(&self, position: DVec2) -> DVec2 {
        pixel_to_ndc(position, self.size())
    }
}

/// Feeding, which the viewer does for you.
impl Input {
    /// Takes in an event. One with a number that is not finite, or with no scale, is ignored.
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Moved(position) if !position.is_finite() => {}
            Event::Wheel(notches) if !notches.is_finite() => {}
            Event::Resized(_, scale) if !(scale.is_normal() && scale > 0.0) => {}
            Event::Key(key, true) if self.is_down(key) => {}
            Event::Key(key, true) => {
                self.shortcuts.retain(|&other| other != key);
                if self.has_shortcut_modifier() {
                    self.shortcuts.push(key);
                }
                self.down.push(key);
                self.pressed.push(key);
            }
            Event::Key(key, false) => self.down.retain(|&held| held != key),
            Event::Button(button, true) => self.press(button),
            Event::Button(button, false) => self.release(button),
            Event::Moved(position) => self.move_to(position / self.pixel_scale),
            Event::Left => self.cursor = None,
            Event::Wheel(notches) => self.wheel += notches,
            Event::Pinch(spread) => self.handle(Event::Wheel(-spread.log(ZOOM_PER_NOTCH))),
            Event::Unfocused => {
                self.down.clear();
                self.press = None;
            }
            Event::Resized(size, scale) => {
                self.size = size.max(UVec2::ONE);
                self.pixel_scale = scale;
            }
        }
    }

    /// Forgets what has happened, and keeps what is held. Call it after each update.
    pub fn end_frame(&mut self) {
        self.pressed.clear();
        self.shortcuts.retain(|key| self.down.contains(key));
        self.clicks.clear();
        self.drags.clear();
        self.wheel = 0.0;
    }

    /// Whether a key is part of one of the application's shortcuts, and so none of the viewer's.
    pub(crate) fn is_shortcut(&self, key: Key) -> bool {
        // One slow frame may have all of a plain key's tap, and then the start of a shortcut.
        let was_tapped = self.was_pressed(key) && !self.is_down(key);
        self.shortcuts.contains(&key) || (self.has_shortcut_modifier() && !was_tapped)
    }

    fn has_shortcut_modifier(&self) -> bool {
        self.is_down(Key::Control) || self.is_down(Key::Alt)
    }

    fn press(&mut self, button: Button) {
        if let (Some(origin), None) = (self.cursor, self.press) {
            let modifier = self.modifier();
            let start = Drag { button, modifier, origin, delta: DVec2::ZERO, is_first: true };
            self.press = Some(Press { start, dragged_to: None });
        }
    }

    fn release(&mut self, button: Button) {
        let press = self.press.take_if(|press| press.start.button == button);
        if let Some(Press { start, dragged_to: None }) = press {
            self.clicks.push(Click { button, modifier: start.modifier, position: start.origin });
        }
    }

    fn move_to(&mut self, position: DVec2) {
        self.cursor = Some(position);
        let Some(Press { start, dragged_to }) = &mut self.press else { return };
        if dragged_to.is_some() || position.distance(start.origin) > DRAG_THRESHOLD {
            let from = dragged_to.replace(position).unwrap_or(start.origin);
            self.drags.push(Drag { delta: position - from, ..*start });
            start.is_first = false;
        }
    }
}
