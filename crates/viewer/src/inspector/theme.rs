//! The inspector's colours and spacing.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, Stroke, TextStyle, Theme, Ui, vec2};

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(crate) const PANEL: Color32 = hex(0x1b1e25);
pub(super) const WELL: Color32 = hex(0x13151a);
pub(super) const CONTROL: Color32 = hex(0x2b303b);
pub(super) const HOVER: Color32 = hex(0x39404e);
pub(super) const TEXT: Color32 = hex(0xd9dde6);
pub(super) const FAINT: Color32 = hex(0x8b93a3);
pub(super) const ACCENT: Color32 = hex(0x7db4ff);
pub(super) const SELECTED: Color32 = hex(0x2c4f80);
/// Whatever has to do with sharing.
pub(super) const SHARED: Color32 = hex(0xf2b85c);
pub(super) const WARNING: Color32 = hex(0xff9088);
pub(super) const MESH: Color32 = hex(0x74d3b0);
pub(super) const LIGHT: Color32 = hex(0xf0e084);
pub(super) const MATERIAL: Color32 = hex(0xc9a2f5);
pub(super) const TEXTURE: Color32 = hex(0xf29fc3);
pub(super) const AXES: [Color32; 3] = [hex(0xf0636b), hex(0x84d15c), hex(0x5c9dff)];

pub(super) const BODY: FontId = FontId::proportional(13.0);
pub(super) const SMALL: FontId = FontId::proportional(11.0);

pub(super) fn panel(across: i8, down: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(across, down))
}

pub(super) fn install(ui: &mut Ui) {
    let context = ui.ctx().clone();
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        // The application's update runs inside a pass, and must run once.
        options.max_passes = std::num::NonZeroUsize::MIN;
        options.zoom_with_keyboard = false;
    });
    context.global_style_mut(|style| {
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
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(FAINT), ACCENT);
        (visuals.warn_fg_color, visuals.error_fg_color) = (SHARED, WARNING);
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
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, text);
            (state.corner_radius, state.expansion) = (CornerRadius::same(3), 0.0);
        }
    });
    ui.set_style(context.global_style());
}
