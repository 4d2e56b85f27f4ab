//! The selection's properties.

mod appearance;
mod color_map;
mod content;
mod extras;
pub(crate) mod joint;
mod json;
pub(crate) mod layers;
mod material;
mod primitive;
mod style;
mod transform;

use egui::{Frame, Id, Label, RichText, ScrollArea, Ui};
use pleach_graph::{Occurrence, OneLine, PathId};

use self::appearance::AppearancePanel;
use self::content::Recognised;
use self::extras::ExtrasPanel;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::requests::Request;
use crate::text::{counted, short_name, title};
use crate::widgets::form::{Drafts, row, section, text_row};
use crate::widgets::theme;

/// How many names of the path to the selection are shown.
const MOST_NAMES: usize = 16;

#[derive(Default)]
pub(crate) struct Properties {
    shown: Option<PathId>,
    drafts: Drafts,
    extras: ExtrasPanel,
    primitive: Recognised,
    appearance: AppearancePanel,
}

impl Properties {
    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, only_here: &mut bool) {
        ui.take_available_space();
        ui.ctx().allow_widget_id_changes_in(ui.max_rect());
        let shown = cx.selection.map(|at| at.id());
        if self.shown != shown {
            *self = Self { shown, ..Self::default() };
            *only_here = false;
        }
        let Some(at) = cx.selection else {
            ui.add_space(24.0);
            ui.vertical_centered(|ui| {
                ui.label("Nothing is selected");
                ui.weak("Click a row, or something in the picture.");
            });
            return;
        };
        // The bar keeps clear of the fields.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let count @ 2.. = cx.selected.len() {
                ui.colored_label(
                    theme::ACCENT,
                    format!("{count} are selected. This is the latest."),
                );
            }
            self.show_identity(ui, cx, at);
            show_sharing(ui, cx, at, only_here);
            self.extras.show(ui, cx, at);
            section(ui, "Transform", |ui| transform::show_local(ui, cx, at));
            section(ui, "In the world", |ui| transform::show_world(ui, at));
            content::show(ui, cx, at, &mut self.primitive);
            let appearance = ui.scope(|ui| self.appearance.show(ui, cx, at)).response;
            // The present colour must show before the user changes it.
            if ui.rect_contains_pointer(appearance.rect) && ui.input(|it| it.pointer.any_pressed())
            {
                cx.request(Request::Outline);
            }
        });
    }

    fn show_identity(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, at: Occurrence<'_>) {
        let node = at.node();
        // A name that the field cannot show as it is stays as it is, unless the user types.
        let old = OneLine(node.name().unwrap_or_default()).to_string();
        let field =
            |ui: &mut Ui| self.drafts.field(ui, Id::unique("name"), "Name", &old, &title(node));
        if let Some(name) = row(ui, "Name", field) {
            cx.edit(at, Edit::Rename(name));
        }
        text_row(ui, "Kind", node.kind());
        if let Some(names) = names_above(at) {
            text_row(ui, "Under", names);
        }
        if let Some(tag) = node.tag() {
            text_row(ui, "Tag", tag.to_string());
        }
    }
}

/// The names of the nearest ancestors that have one, outermost first.
fn names_above(at: Occurrence<'_>) -> Option<String> {
    let mut named = at.ancestry().skip(1).filter_map(|path| path.node().name()).map(short_name);
    let mut names = Vec::from_iter(named.by_ref().take(MOST_NAMES));
    names.extend(named.next().map(|_| "…".into()));
    names.reverse();
    (!names.is_empty()).then(|| names.join("/"))
}

fn show_sharing(ui: &mut Ui, cx: &mut PanelContext<'_>, at: Occurrence<'_>, only_here: &mut bool) {
    let paths = cx.path_count(at.node());
    *only_here &= paths > 1;
    if paths == 1 {
        return;
    }
    let fill = theme::SHARED.gamma_multiply(0.1);
    Frame::new().fill(fill).corner_radius(4).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        let affected =
            if *only_here { format!("1 of its {paths} paths") } else { counted(paths, "path") };
        let warning = RichText::new(format!("Shared: an edit affects {affected}"));
        ui.add(Label::new(warning.color(theme::SHARED)).wrap());
        ui.horizontal_wrapped(|ui| {
            let help = "Appearance is set on this path. Any other edit makes it unique first.";
            ui.checkbox(only_here, "This occurrence only").on_hover_text(help);
            let help = "Copies the shared nodes, so that this path has its own.";
            if ui.button("Make unique").on_hover_text(help).clicked() {
                cx.edit(at, Edit::MakeUnique);
            }
        });
    });
}
