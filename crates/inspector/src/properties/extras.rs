//! The selection's extras, as a tree of fields. A pass costs the rows that are open, however large
//! the extras are.

use std::collections::HashMap;
use std::ops::Range;

use egui::collapsing_header::CollapsingState;
use egui::{Button, Id, Key, TextEdit, Ui};
use pleach_graph::{Occurrence, OneLine};
use pleach_io::Extras;

use super::json::{self, Member};
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::text::short_name;
use crate::widgets::form::{Drafts, fold_icon, from_right, icon_button, rest_of_row, row, section};
use crate::widgets::icons::Icon;

/// An object or an array lists this many members at a time.
const PAGE: usize = 50;
/// One with fewer bytes than this starts unfolded.
const SMALL: usize = 200;
/// A value with more bytes than this is cut short, and can only be removed.
const LONGEST_EDITABLE: usize = 2000;
const INDENT: f32 = 12.0;
const NARROWEST_ROW: f32 = 190.0;

#[derive(Default)]
pub(super) struct ExtrasPanel {
    /// The extras that `pages` are of. Holding them keeps their address from being used again.
    known: Extras,
    /// Each open container's page, by where the container starts and the page's number.
    pages: HashMap<(usize, usize), Vec<Member>>,
    page_numbers: HashMap<Id, usize>,
    drafts: Drafts,
    addition: Option<Addition>,
    /// The whole text, as this pass has changed it.
    edited: Option<String>,
}

/// A member that the user is adding.
struct Addition {
    container: Id,
    name: String,
    value: String,
    takes_focus: bool,
}

impl Addition {
    fn to(container: Id) -> Self {
        Self { container, name: String::new(), value: String::new(), takes_focus: true }
    }
}

impl ExtrasPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, at: Occurrence<'_>) {
        let id = Id::unique(("pleach extras", at.node().id()));
        match at.node().attachment::<Extras>() {
            Some(extras) => section(ui, "Extras", |ui| self.show_all(ui, id, extras)),
            None => {
                self.show_addition(ui, id, "{}", 0..2);
                self.offer_addition(ui, id, "Extras");
            }
        }
        if let Some(text) = self.edited.take() {
            let is_empty = json::is_container(&text) && json::members(&text, 0).next().is_none();
            cx.edit(at, Edit::SetExtras((!is_empty).then_some(text)));
        }
    }

    fn show_all(&mut self, ui: &mut Ui, id: Id, extras: &Extras) {
        let text = extras.as_str();
        if !std::ptr::eq(text, self.known.as_str()) {
            self.known = extras.clone();
            self.pages.clear();
        }
        if json::is_container(text) {
            self.show_members(ui, id, text, 0..text.len());
            self.offer_addition(ui, id, "");
        } else if self.show_value(ui, id, "Value", text, 0..text.len()) {
            self.edited = Some("{}".into());
        }
    }

    fn show_members(&mut self, ui: &mut Ui, id: Id, text: &str, container: Range<usize>) {
        let page = self.page_numbers.get(&id).copied().unwrap_or(0);
        let first = page * PAGE;
        // One more than a page tells whether there is another.
        let scan = || json::members(text, container.start).skip(first).take(PAGE + 1).collect();
        let members = self.pages.entry((container.start, page)).or_insert_with(scan).clone();
        for (index, member) in (first..).zip(members.iter().take(PAGE)) {
            let name = match &member.key {
                Some(key) => readable(&text[key.clone()]),
                None => index.to_string(),
            };
            let id = id.with(index);
            let show = if json::is_container(&text[member.value.clone()]) {
                Self::show_container
            } else {
                Self::show_value
            };
            if ui.push_id(id, |ui| show(self, ui, id, &name, text, member.value.clone())).inner {
                self.edited = Some(json::without(text, member));
            }
        }
        let turns = [
            ("Earlier", page.checked_sub(1)),
            ("More", (members.len() > PAGE).then_some(page + 1)),
        ];
        if turns.iter().any(|(_, to)| to.is_some()) {
            row(ui, "", |ui| {
                for (label, to) in turns {
                    if let Some(to) = to.filter(|_| ui.button(label).clicked()) {
                        self.page_numbers.insert(id, to);
                    }
                }
            });
        }
        self.show_addition(ui, id, text, container);
    }

    /// Says whether the user has removed it.
    fn show_container(
        &mut self,
        ui: &mut Ui,
        id: Id,
        name: &str,
        text: &str,
        place: Range<usize>,
    ) -> bool {
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, place.len() < SMALL);
        let header = ui.horizontal(|ui| {
            ui.spacing_mut().indent = 14.0;
            state
                .show_toggle_button(ui, fold_icon)
                .accessible_name(format!("Fold or unfold {name}"));
            ui.label(&name[..name.floor_char_boundary(24)]).on_hover_text(name);
            from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let is_removed = remove_button(ui, name);
                if icon_button(ui, Icon::Plus, &format!("Add to {name}")).clicked() {
                    self.addition = Some(Addition::to(id));
                    state.set_open(true);
                }
                if !state.is_open() {
                    rest_of_row(ui, summary(&text[place.clone()]));
                }
                is_removed
            })
        });
        // Deep down, there is no more room to indent.
        ui.spacing_mut().indent = if ui.available_width() > NARROWEST_ROW { INDENT } else { 0.0 };
        state.show_body_indented(&header.response, ui, |ui| self.show_members(ui, id, text, place));
        header.inner
    }

    /// Says whether the user has removed it. A string stays a string, so that a part number keeps
    /// its leading zeros.
    fn show_value(
        &mut self,
        ui: &mut Ui,
        id: Id,
        name: &str,
        text: &str,
        place: Range<usize>,
    ) -> bool {
        let value = &text[place.clone()];
        let fields = |ui: &mut Ui| {
            let is_removed = remove_button(ui, name);
            if value.len() > LONGEST_EDITABLE {
                rest_of_row(ui, summary(value));
                return is_removed;
            }
            // A string that one line cannot show as it is appears as JSON, with its escapes.
            let string =
                json::unquoted(value).filter(|string| OneLine(string).to_string() == *string);
            let shown = string.clone().unwrap_or_else(|| OneLine(value).to_string());
            if let Some(typed) = self.drafts.field(ui, id, name, &shown, "") {
                let new =
                    if string.is_some() { json::quoted(&typed) } else { json::guessed(&typed) };
                self.edited = Some(json::replaced(text, place, &new));
            }
            is_removed
        };
        row(ui, name, |ui| from_right(ui, fields))
    }

    fn offer_addition(&mut self, ui: &mut Ui, id: Id, label: &str) {
        let button = |ui: &mut Ui| ui.button("Add…").accessible_name("Add a member").clicked();
        if self.addition.as_ref().is_none_or(|own| own.container != id) && row(ui, label, button) {
            self.addition = Some(Addition::to(id));
        }
    }

    fn show_addition(&mut self, ui: &mut Ui, id: Id, text: &str, container: Range<usize>) {
        let Some(addition) = self.addition.as_mut().filter(|own| own.container == id) else {
            return;
        };
        let has_keys = text[container.start..].starts_with('{');
        let fields = [("New name", &mut addition.name), ("New value", &mut addition.value)];
        let mut is_entered = false;
        for (label, typed) in fields.into_iter().skip(usize::from(!has_keys)) {
            let field = TextEdit::singleline(typed)
                .desired_width(f32::INFINITY)
                .margin(egui::vec2(6.0, 3.0));
            let field = row(ui, label, |ui| ui.add(field).accessible_name(label));
            if std::mem::take(&mut addition.takes_focus) {
                field.request_focus();
            }
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        }
        let is_whole = !(has_keys && addition.name.is_empty());
        let buttons = |ui: &mut Ui| {
            is_entered |= ui.add_enabled(is_whole, Button::new("Add it")).clicked();
            ui.button("Cancel").clicked()
        };
        if row(ui, "", buttons) {
            self.addition = None;
        } else if is_entered && is_whole {
            let value = json::guessed(&addition.value);
            self.edited = Some(json::with(text, container, &addition.name, &value));
            self.addition = None;
        }
    }
}

fn remove_button(ui: &mut Ui, name: &str) -> bool {
    icon_button(ui, Icon::Cross, &format!("Remove {name}")).clicked()
}

/// A key, without its quotes unless it is too long to decode.
fn readable(key: &str) -> String {
    let decoded = Some(key).filter(|key| key.len() <= LONGEST_EDITABLE).and_then(json::unquoted);
    short_name(decoded.as_deref().unwrap_or(key))
}

/// The start of some JSON, on one line.
fn summary(value: &str) -> String {
    let words = value[..value.floor_char_boundary(SMALL)].split_whitespace();
    short_name(&Vec::from_iter(words).join(" "))
}
