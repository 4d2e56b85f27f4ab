//! A patch of colour that opens a picker. egui's own needs a font of emoji, and takes no hex.

use egui::ecolor::{gamma_from_linear, hsv_from_rgb, linear_from_gamma, rgb_from_hsv};
use egui::{Button, Popup, PopupCloseBehavior, Rgba, TextEdit, Ui, vec2};
use pleach_math::Color;

use crate::widgets::form::{row, slider};

/// Says whether the user changed the colour. Its alpha stays as it is.
pub(crate) fn swatch(ui: &mut Ui, name: &str, color: &mut Color) -> bool {
    let patch = Button::new("").fill(opaque(*color)).min_size(vec2(36.0, 20.0));
    let patch = ui.add(patch).accessible_name(name);
    let popup = Popup::from_toggle_button_response(&patch);
    let picked = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(260.0);
        let slid = sliders(ui, *color);
        hex(ui, *color).or(slid)
    });
    let picked = picked.and_then(|picked| picked.inner).map(|new| new.with_alpha(color.a));
    picked.is_some_and(|new| std::mem::replace(color, new) != new)
}

fn opaque(Color { r, g, b, .. }: Color) -> Rgba {
    Rgba::from_rgb(r, g, b)
}

/// Hue in degrees, saturation and value. They are those of the sRGB numbers, as in any other picker.
#[derive(Clone, Copy)]
struct Hsv {
    hue: f32,
    saturation: f32,
    value: f32,
}

impl Hsv {
    fn of(color: Color) -> Self {
        let (turns, saturation, value) =
            hsv_from_rgb(color.rgb().to_array().map(gamma_from_linear));
        Self { hue: 360.0 * turns, saturation, value }
    }

    fn color(self) -> Color {
        let srgb = rgb_from_hsv((self.hue / 360.0, self.saturation, self.value));
        let [red, green, blue] = srgb.map(linear_from_gamma);
        Color::linear(red, green, blue)
    }
}

/// Grey has no hue, so the user's own numbers are kept for as long as they give the colour.
fn sliders(ui: &mut Ui, color: Color) -> Option<Color> {
    let id = ui.scope_id().with("numbers");
    let kept = ui.data(|data| data.get_temp::<Hsv>(id));
    let kept = kept.filter(|kept| kept.color().rgb() == color.rgb());
    let mut hsv = kept.unwrap_or_else(|| Hsv::of(color));
    let changed = slider(ui, "Hue", &mut hsv.hue, 0.0..=360.0, "°")
        | slider(ui, "Saturation", &mut hsv.saturation, 0.0..=1.0, "")
        | slider(ui, "Brightness", &mut hsv.value, 0.0..=1.0, "");
    ui.data_mut(|data| data.insert_temp(id, hsv));
    changed.then(|| hsv.color())
}

fn hex(ui: &mut Ui, color: Color) -> Option<Color> {
    let id = ui.scope_id().with("typed");
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = typed.unwrap_or_else(|| color.with_alpha(1.0).to_string());
    let field = TextEdit::singleline(&mut text).desired_width(f32::INFINITY);
    let field = row(ui, "Hex", |ui| ui.add(field).accessible_name("Hex"));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let digits =
        Some(text.trim_start_matches('#')).filter(|it| field.changed() && it.len() == 6)?;
    u32::from_str_radix(digits, 16).ok().map(Color::srgb_hex)
}
