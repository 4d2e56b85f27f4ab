//! The one table of the inspector's commands, which gives its menus, shortcuts and list of keys.

use egui::{Button, Event, Grid, Key, KeyboardShortcut, Modifiers, RichText, Ui, Window};
use pleach_viewer::{Binding, Trigger};

use crate::context::PanelContext;
use crate::requests::Request;
use crate::text::short_name;
use crate::tools::ToolPanel;
use crate::widgets::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Open,
    Import,
    Save,
    SaveAs,
    Screenshot,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Link,
    MakeUnique,
    Delete,
    Find,
    Frame,
    Deselect,
    SelectBox,
    Isolate,
    GhostOthers,
    Hide,
    ShowAll,
    Toggle(ToolPanel),
    Keys,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CONTROL: Modifiers = Modifiers::COMMAND;
const CONTROL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A shortcut with Shift comes before the same without, which would match it too.
const SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (Command::Open, CONTROL, Key::O),
    (Command::Isolate, CONTROL_SHIFT, Key::I),
    (Command::Import, CONTROL, Key::I),
    (Command::SaveAs, CONTROL_SHIFT, Key::S),
    (Command::Save, CONTROL, Key::S),
    (Command::Screenshot, PLAIN, Key::F12),
    (Command::Quit, CONTROL, Key::Q),
    (Command::Redo, CONTROL_SHIFT, Key::Z),
    (Command::Redo, CONTROL, Key::Y),
    (Command::Undo, CONTROL, Key::Z),
    (Command::Cut, CONTROL, Key::X),
    (Command::Copy, CONTROL, Key::C),
    (Command::Paste, CONTROL, Key::V),
    (Command::Duplicate, CONTROL, Key::D),
    (Command::Link, CONTROL, Key::L),
    (Command::Delete, PLAIN, Key::Delete),
    (Command::Find, CONTROL, Key::F),
    (Command::SelectBox, CONTROL, Key::B),
    (Command::GhostOthers, CONTROL_SHIFT, Key::G),
    (Command::Hide, CONTROL_SHIFT, Key::H),
    (Command::ShowAll, CONTROL_SHIFT, Key::A),
    (Command::Toggle(ToolPanel::Measure), CONTROL, Key::M),
    (Command::Toggle(ToolPanel::Section), CONTROL, Key::K),
    (Command::Toggle(ToolPanel::Explode), CONTROL, Key::E),
    (Command::Toggle(ToolPanel::Joints), CONTROL, Key::J),
    (Command::Keys, PLAIN, Key::F1),
];

/// What the tree and the picture do by themselves.
const GESTURES: &[(&str, &str)] = &[
    ("Click", "Select"),
    ("Ctrl + click", "Select one more, or one fewer"),
    ("Shift + click a row", "Select the rows up to it"),
    ("Escape", "Select nothing"),
    ("Arrows", "Walk the tree"),
    ("Drag a row", "Move it to another parent"),
    ("Ctrl + drag a row", "Share it with another parent"),
];

impl Command {
    fn label(self) -> &'static str {
        match self {
            Self::Open => "Open…",
            Self::Import => "Import…",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Screenshot => "Screenshot",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::Duplicate => "Duplicate",
            Self::Link => "Link",
            Self::MakeUnique => "Make unique",
            Self::Delete => "Delete",
            Self::Find => "Find",
            Self::Frame => "Frame the selection",
            Self::Deselect => "Select nothing",
            Self::SelectBox => "Select by a box",
            Self::Isolate => "Isolate",
            Self::GhostOthers => "Ghost the others",
            Self::Hide => "Hide the selection",
            Self::ShowAll => "Show all",
            Self::Toggle(panel) => panel.title(),
            Self::Keys => "Keys",
        }
    }

    /// A menu's item for the command.
    pub(crate) fn item(self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        use Command::*;
        let (is_enabled, object) = match self {
            Undo => (cx.view.undo_label().is_some(), cx.view.scene().undo_label()),
            Redo => (cx.view.redo_label().is_some(), cx.view.scene().redo_label()),
            Duplicate | Link | MakeUnique if cx.selected.len() != 1 => (false, None),
            MakeUnique => (cx.selection.is_some_and(|at| cx.path_count(at.node()) > 1), None),
            Cut | Copy | Delete | Frame | Deselect | Isolate | GhostOthers | Hide => {
                (cx.selection.is_some(), None)
            }
            _ => (true, None),
        };
        let label = self.label();
        let mut button = Button::new(
            object.map_or(label.into(), |step| format!("{label}: {}", short_name(step))),
        );
        if let Some(&(_, modifiers, key)) = SHORTCUTS.iter().find(|(command, ..)| *command == self)
        {
            button = button.shortcut_text(shortcut_text(ui, modifiers, key));
        }
        if ui.add_enabled(is_enabled, button).clicked() {
            cx.request(Request::Command(self));
        }
    }
}

fn shortcut_text(ui: &Ui, modifiers: Modifiers, key: Key) -> String {
    ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key))
}

/// Whether a text field, a menu or a dialog has the keyboard to itself.
pub(crate) fn has_keyboard(context: &egui::Context) -> bool {
    context.text_edit_focused()
        || context.any_popup_open()
        || context.memory(|memory| memory.top_modal_layer().is_some())
}

pub(crate) fn read_shortcuts(ui: &Ui, cx: &mut PanelContext<'_>) {
    if has_keyboard(ui.ctx()) {
        return;
    }
    // A window turns the clipboard's shortcuts into these.
    ui.input(|input| {
        for event in &input.events {
            match event {
                Event::Cut => cx.request(Request::Command(Command::Cut)),
                Event::Copy => cx.request(Request::Command(Command::Copy)),
                Event::Paste(text) => cx.request(Request::Paste(text.clone())),
                _ => {}
            }
        }
    });
    for &(command, modifiers, key) in SHORTCUTS {
        if ui.input_mut(|input| input.consume_key(modifiers, key)) {
            cx.request(Request::Command(command));
        }
    }
}

pub(crate) fn list_keys(ui: &Ui, is_open: &mut bool, bindings: &[Binding]) {
    let table = |ui: &mut Ui, heading: &str, rows: Vec<(String, &str)>| {
        ui.vertical(|ui| {
            ui.label(RichText::new(heading).color(theme::ACCENT));
            Grid::new(heading).min_row_height(14.0).spacing([16.0, 2.0]).show(ui, |ui| {
                for (trigger, help) in rows {
                    ui.weak(trigger);
                    ui.label(help);
                    ui.end_row();
                }
            });
        });
    };
    let window = Window::new("Keys and pointer").open(is_open).collapsible(false).resizable(false);
    let corner = ui.available_rect_before_wrap().min + egui::vec2(16.0, 16.0);
    window.default_pos(corner).show(ui.ctx(), |ui| {
        ui.horizontal_top(|ui| {
            // With the panels showing, Escape is theirs.
            let bindings = bindings
                .iter()
                .filter(|row| row.trigger != Trigger::Key(pleach_viewer::Key::Escape));
            let rows = bindings.map(|row| (row.trigger.to_string(), row.help));
            table(ui, "Viewer", rows.collect());
            ui.add_space(16.0);
            let gestures = GESTURES.iter().map(|&(gesture, help)| (gesture.into(), help));
            let keys = SHORTCUTS.iter().map(|&(command, modifiers, key)| {
                (shortcut_text(ui, modifiers, key), command.label())
            });
            let rows = gestures.chain(keys).collect();
            table(ui, "Inspector", rows);
        });
    });
}
