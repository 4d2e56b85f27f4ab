//! The fields and rows that the panels are made of. A field says whether the user changed it.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::emath::Numeric;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Button, CollapsingHeader, Color32, ComboBox, DragValue, FontId, Galley, Id, Key, Label,
    Layout, Painter, Response, RichText, Slider, SliderClamping, TextEdit, Ui, vec2,
};
use pleach_math::DVec3;

use crate::widgets::icons::Icon;
use crate::widgets::theme;

const LABEL_WIDTH: f32 = 70.0;
/// The width of the number beside a slider.
const NUMBER_WIDTH: f32 = 58.0;

pub(crate) fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.separator();
    let header =
        CollapsingHeader::new(RichText::new(title).color(Color32::WHITE)).default_open(true);
    header.icon(fold_icon).show_unindented(ui, contents);
}

pub(crate) fn fold_icon(ui: &mut Ui, openness: f32, response: &Response) {
    let icon = if openness > 0.5 { Icon::Unfolded } else { Icon::Folded };
    icon.paint(ui.painter(), response.rect.center(), theme::FAINT);
}

/// A label, and beside it fields that go by that name unless they have their own.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(LABEL_WIDTH, 20.0), egui::Sense::hover());
        let mut text = truncated(ui.painter(), label, theme::BODY, theme::FAINT, LABEL_WIDTH);
        if text.elided {
            // Two lines of small letters fit in the same row.
            let mut job = LayoutJob::simple(label.into(), theme::SMALL, theme::FAINT, LABEL_WIDTH);
            job.wrap.max_rows = 2;
            text = ui.painter().layout_job(job);
            response.on_hover_text(label);
        }
        ui.painter().galley(
            rect.left_center() - vec2(0.0, text.size().y / 2.0),
            text,
            theme::FAINT,
        );
        ui.name_inputs(label, fields)
    });
    row.inner
}

pub(crate) fn text_row(ui: &mut Ui, label: &str, text: impl Into<RichText>) {
    row(ui, label, |ui| ui.add(Label::new(text.into()).truncate()));
}

/// One line of text, cut short with an ellipsis if it is wider than `width`.
pub(crate) fn truncated(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Arc<Galley> {
    let job = LayoutJob::simple_singleline(text.into(), font, color);
    painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(width.max(1.0)), ..job })
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let button = ui.add(Button::new("").min_size(vec2(24.0, 20.0)).frame_when_inactive(false));
    icon.paint(ui.painter(), button.rect.center(), ui.style().interact(&button).text_color());
    button.accessible_name(name).on_hover_text(name)
}

/// About four figures, in a few characters at any size.
pub(crate) fn format_number(value: f64) -> String {
    if value != 0.0 && !(1e-3..1e6).contains(&value.abs()) {
        return format!("{value:.1e}");
    }
    let decimals = 3usize.saturating_sub(value.abs().max(1.0).log10() as usize);
    let rounded = format!("{value:.decimals$}").parse().unwrap_or(value);
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}

pub(crate) fn field<'a>(value: &'a mut f64, speed: f64) -> DragValue<'a> {
    // Leaving a field enters its text, which must not round a number that was only looked at.
    let exact = *value;
    let read = move |text: &str| {
        if text == format_number(exact) { Some(exact) } else { text.trim().parse().ok() }
    };
    let field = DragValue::new(value).speed(speed).update_while_editing(false).custom_parser(read);
    field.clamp_existing_to_range(false).custom_formatter(|value, _| format_number(value))
}

/// How far a length changes for each point that its field is dragged.
pub(crate) fn speed_for(size: f64) -> f64 {
    0.005 * if size.is_normal() { size.abs() } else { 1.0 }
}

pub(crate) fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<f64>,
) -> bool {
    let mut number = value.to_f64();
    let speed = speed_for(number);
    let field = field(&mut number, speed).range(range);
    let changed = row(ui, label, |ui| ui.add_sized([ui.available_width(), 20.0], field).changed());
    if changed {
        *value = T::from_f64(number);
    }
    changed
}

pub(crate) fn vector(ui: &mut Ui, label: &str, value: &mut DVec3, speed: f64, unit: &str) -> bool {
    per_axis(ui, label, |ui, axis, width| {
        let field = ui.add_sized([width, 20.0], field(&mut value[axis], speed).suffix(unit));
        let edge = field.rect.shrink2(vec2(1.0, 4.0));
        ui.painter().vline(edge.left(), edge.y_range(), (2.0, theme::AXES[axis]));
        field.accessible_name(format!("{label} {}", ["X", "Y", "Z"][axis])).changed()
    })
}

/// Three numbers to read, in line with those of a [`vector`].
pub(crate) fn fixed_vector(ui: &mut Ui, label: &str, value: DVec3, unit: &str) {
    fixed_vector_as(ui, label, value, |number| format_number(number) + unit);
}

/// The same, with numbers written in another way.
pub(crate) fn fixed_vector_as(
    ui: &mut Ui,
    label: &str,
    value: DVec3,
    write: impl Fn(f64) -> String,
) {
    per_axis(ui, label, |ui, axis, width| {
        // What is this small beside the rest is rounding.
        let is_noise = value[axis].abs() < 1e-6 * value.abs().max_element();
        let text = write(if is_noise { 0.0 } else { value[axis] });
        ui.add_sized([width, 20.0], Label::new(text).truncate());
        false
    });
}

fn per_axis(ui: &mut Ui, label: &str, mut each: impl FnMut(&mut Ui, usize, f32) -> bool) -> bool {
    row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let width = ((ui.available_width() - 8.0) / 3.0).floor().max(1.0);
        (0..3).fold(false, |changed, axis| each(ui, axis, width) | changed)
    })
}

pub(crate) fn slider<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<f64>,
    unit: &str,
) -> bool {
    let mut number = value.to_f64();
    let speed = speed_for(range.end() - range.start());
    let changed = row(ui, label, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 6.0).max(10.0);
        let slider = Slider::new(&mut number, range.clone()).clamping(SliderClamping::Edits);
        let is_slid = ui.add(slider.show_value(false)).changed();
        ui.spacing_mut().button_padding.x = 2.0;
        let field = field(&mut number, speed).range(range).suffix(unit);
        ui.add_sized([NUMBER_WIDTH, 20.0], field).accessible_name(label).changed() | is_slid
    });
    if changed {
        *value = T::from_f64(number);
    }
    changed
}

pub(crate) fn checkbox(ui: &mut Ui, label: &str, value: &mut bool) -> bool {
    row(ui, "", |ui| ui.checkbox(value, label).changed())
}

/// A list to choose from, which fills the rest of its row.
pub(crate) fn choice<T: PartialEq, S: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    shown: &str,
    options: impl IntoIterator<Item = (T, S)>,
) -> bool {
    let mut changed = false;
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    let list = list.selected_text(shown).show_ui(ui, |ui| {
        for (option, label) in options {
            changed |= ui.selectable_value(value, option, label.as_ref()).changed();
        }
    });
    list.response.accessible_name(name);
    changed
}

/// A row with a choice among a few things that have names.
pub(crate) fn pick<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[(T, impl AsRef<str>)],
) -> bool {
    let shown = options
        .iter()
        .find(|(option, _)| option == value)
        .map_or("Other", |(_, name)| name.as_ref());
    row(ui, label, |ui| {
        choice(ui, label, value, shown, options.iter().map(|(option, name)| (option.clone(), name)))
    })
}

/// Lays out the rest of a row from its right end.
pub(crate) fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Faint text, in what the buttons on the right have left of a row.
pub(crate) fn rest_of_row(ui: &mut Ui, text: impl Into<String>) {
    let label = Label::new(RichText::new(text).weak()).truncate();
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
}

/// What is being typed in text fields, and has not been entered yet.
#[derive(Default)]
pub(crate) struct Drafts(HashMap<Id, String>);

impl Drafts {
    /// A field that shows `old`, and fills its row. It returns other text once the user leaves it,
    /// unless they leave by Escape.
    pub(crate) fn field(
        &mut self,
        ui: &mut Ui,
        id: Id,
        name: &str,
        old: &str,
        hint: &str,
    ) -> Option<String> {
        let mut text = self.0.remove(&id).unwrap_or_else(|| old.into());
        let field = TextEdit::singleline(&mut text).hint_text(hint).margin(vec2(6.0, 3.0));
        if ui.add(field.desired_width(f32::INFINITY)).accessible_name(name).has_focus() {
            self.0.insert(id, text);
            return None;
        }
        (text != old && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
    }
}
