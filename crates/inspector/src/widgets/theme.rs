//! The inspector's colours and spacing.

use std::sync::{Arc, LazyLock};

use egui::{
    Color32, CornerRadius, FontId, Frame, Margin, Stroke, Style, TextStyle, Theme, Ui, vec2,
};

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(crate) const PANEL: Color32 = hex(0x1b1e25);
pub(crate) const WELL: Color32 = hex(0x13151a);
pub(crate) const CONTROL: Color32 = hex(0x2b303b);
pub(crate) const HOVER: Color32 = hex(0x39404e);
pub(crate) const TEXT: Color32 = hex(0xd9dde6);
pub(crate) const FAINT: Color32 = hex(0x8b93a3);
pub(crate) const ACCENT: Color32 = hex(0x7db4ff);
pub(crate) const SELECTED: Color32 = hex(0x2c4f80);
/// Whatever has to do with sharing.
pub(crate) const SHARED: Color32 = hex(0xf2b85c);
pub(crate) const WARNING: Color32 = hex(0xff9088);
pub(crate) const MESH: Color32 = hex(0x74d3b0);
pub(crate) const LIGHT: Color32 = hex(0xf0e084);
pub(crate) const MATERIAL: Color32 = hex(0xc9a2f5);
pub(crate) const TEXTURE: Color32 = hex(0xf29fc3);
/// Under a line in the picture, to keep it clear of what is as light as it is.
pub(crate) const SHADE: Color32 = Color32::from_black_alpha(110);
pub(crate) const AXES: [Color32; 3] = [hex(0xf0636b), hex(0x84d15c), hex(0x5c9dff)];

pub(crate) const BODY: FontId = FontId::proportional(13.0);
pub(crate) const SMALL: FontId = FontId::proportional(11.0);

pub(crate) fn panel(across: i8, down: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(across, down))
}

/// Runs `contents` in the inspector's style, and then puts back whatever style there was. Menus and
/// windows take theirs from the context, so that changes too.
pub(crate) fn scoped<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    static STYLE: LazyLock<Arc<Style>> = LazyLock::new(|| style().into());
    let global = ui.ctx().global_style();
    let local = ui.style().clone();
    ui.ctx().set_global_style(STYLE.clone());
    ui.set_style(STYLE.clone());
    let value = contents(ui);
    ui.ctx().set_global_style(global);
    ui.set_style(local);
    value
}

fn style() -> Style {
    let mut style = Theme::Dark.default_style();
    let fonts = [(TextStyle::Body, BODY), (TextStyle::Button, BODY), (TextStyle::Small, SMALL)];
    style.text_styles.extend(fonts);
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(14.0));
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size = vec2(36.0, 20.0);
    style.spacing.window_margin = Margin::same(10);
    style.spacing.slider_rail_height = 4.0;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = WELL;
    visuals.weak_text_color = Some(FAINT);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = SHARED;
    visuals.error_fg_color = WARNING;
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    visuals.window_highlight_topmost = false;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    // A blink would wake the window twice a second.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, CONTROL);
    widgets.hovered.bg_stroke = Stroke::new(1.0, HOVER);
    widgets.active.bg_stroke = Stroke::new(1.0, ACCENT);
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, HOVER, Color32::WHITE),
        (&mut widgets.active, SELECTED, Color32::WHITE),
        (&mut widgets.open, HOVER, TEXT),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.fg_stroke.color = text;
        state.corner_radius = CornerRadius::same(3);
        state.expansion = 0.0;
    }
    style
}
