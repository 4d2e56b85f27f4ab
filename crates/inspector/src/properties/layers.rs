//! Whether the selection is drawn on top, and which layers it is in.

use egui::containers::menu::{MenuButton, MenuConfig, SubMenuButton, is_in_menu};
use egui::{Grid, PopupCloseBehavior, Response, Ui};
use pleach_graph::{Layers, Occurrence, Sources};

use super::appearance::source_row;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::widgets::form::{self, row};

const COLUMNS: u32 = 8;

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext<'_>, at: Occurrence<'_>, sources: &Sources) {
    let mut on_top = at.is_on_top();
    if !at.is_on_screen() && form::checkbox(ui, "On top", &mut on_top) {
        cx.edit(at, Edit::restyle(move |own| own.on_top = Some(on_top)));
    }
    source_row(ui, cx, at, "place on top", sources.on_top, |own| own.on_top.take().is_some());

    let mut layers = at.layers();
    row(ui, "Layers", |ui| {
        menu(ui, &layers.to_string(), &mut layers).accessible_name("Choose layers")
    });
    if layers != at.layers() {
        cx.edit(at, Edit::restyle(move |own| own.layers = Some(layers)));
    }
    source_row(ui, cx, at, "layers", sources.layers, |own| own.layers.take().is_some());
}

/// A menu with a button for each layer, which stays open while they are clicked.
pub(crate) fn menu(ui: &mut Ui, label: &str, layers: &mut Layers) -> Response {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    if is_in_menu(ui) {
        SubMenuButton::new(label).config(config).ui(ui, |ui| toggles(ui, layers)).0
    } else {
        MenuButton::new(label).config(config).ui(ui, |ui| toggles(ui, layers)).0
    }
}

fn toggles(ui: &mut Ui, layers: &mut Layers) {
    Grid::new("pleach layers").min_col_width(22.0).spacing([2.0; 2]).show(ui, |ui| {
        for number in 0..u32::BITS {
            let is_in = layers.intersects(Layers(1 << number));
            let button = ui.selectable_label(is_in, number.to_string());
            if button.accessible_name(format!("Layer {number}")).clicked() {
                layers.0 ^= 1 << number;
            }
            if (number + 1) % COLUMNS == 0 {
                ui.end_row();
            }
        }
    });
}
