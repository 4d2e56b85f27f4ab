//! The selection's edges, caps, dashes and decal, where it has any use for them.

use egui::Ui;
use pleach_graph::{CapStyle, Dashes, EdgeStyle, Occurrence, Source, Sources, Surface};
use pleach_math::{Color, deg};
use pleach_mesh::Topology;

use super::appearance::source_row;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::widgets::form::{checkbox, number, row, section, slider};
use crate::widgets::swatch::swatch;

/// The spacing that hatching starts with, in logical pixels.
const HATCHING: f32 = 8.0;

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    at: Occurrence<'_>,
    surface: &Surface<'_>,
    sources: &Sources,
) {
    let mut style = surface.style;
    let is_cut = at.sections().next().is_some();
    let has_lines = at.meshes().any(|mesh| mesh.topology() == Topology::Lines);
    if surface.fill.has_edges() || is_cut || sources.edges != Source::Default {
        section(ui, "Edges", |ui| {
            if edge_fields(ui, &mut style.edges, surface.material.line_width) {
                cx.edit(at, Edit::restyle(move |own| own.edges = Some(style.edges.into())));
            }
            source_row(ui, cx, at, "edges", sources.edges, |own| own.edges.take().is_some());
        });
    }
    if is_cut || sources.caps != Source::Default {
        section(ui, "Caps", |ui| {
            if cap_fields(ui, &mut style.caps, surface.color) {
                cx.edit(at, Edit::restyle(move |own| own.caps = Some(style.caps.into())));
            }
            source_row(ui, cx, at, "caps", sources.caps, |own| own.caps.take().is_some());
        });
    }
    if has_lines || sources.dashes != Source::Default {
        section(ui, "Dashes", |ui| {
            if dash_fields(ui, &mut style.dashes) {
                cx.edit(at, Edit::restyle(move |own| own.dashes = Some(style.dashes)));
            }
            source_row(ui, cx, at, "dashes", sources.dashes, |own| own.dashes.take().is_some());
        });
    }
}

pub(super) fn show_decal(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    at: Occurrence<'_>,
    surface: &Surface<'_>,
    sources: &Sources,
) {
    let mut decal = surface.style.decal;
    if number(ui, "Decal", &mut decal, 0.0..=u8::MAX.into()) {
        cx.edit(at, Edit::restyle(move |own| own.decal = Some(decal)));
    }
    source_row(ui, cx, at, "decal", sources.decal, |own| own.decal.take().is_some());
}

fn edge_fields(ui: &mut Ui, style: &mut EdgeStyle, line_width: f32) -> bool {
    let before = *style;
    let mut degrees = style.crease.degrees();
    if slider(ui, "Crease", &mut degrees, 0.0..=180.0, "°") {
        style.crease = deg(degrees);
    }
    let mut width = style.width.unwrap_or(line_width);
    if slider(ui, "Edge width", &mut width, 0.5..=8.0, "") {
        style.width = Some(width);
    }
    checkbox(ui, "Silhouettes", &mut style.silhouettes);
    own_color(ui, "Edge colour", &mut style.color, Color::BLACK);
    *style != before
}

fn cap_fields(ui: &mut Ui, style: &mut CapStyle, color: Color) -> bool {
    let before = *style;
    checkbox(ui, "Outline", &mut style.outline);
    if let Some(spacing) = optional(ui, "Hatching", &mut style.hatching, HATCHING) {
        slider(ui, "Spacing", spacing, 2.0..=32.0, "");
    }
    own_color(ui, "Cap colour", &mut style.color, color);
    *style != before
}

fn dash_fields(ui: &mut Ui, Dashes { dash, gap }: &mut Dashes) -> bool {
    let most = f32::MAX.into();
    number(ui, "Dash", dash, f32::MIN_POSITIVE.into()..=most) | number(ui, "Gap", gap, 0.0..=most)
}

fn own_color(ui: &mut Ui, label: &str, color: &mut Option<Color>, first: Color) {
    if let Some(color) = optional(ui, &format!("Own {}", label.to_lowercase()), color, first) {
        row(ui, label, |ui| swatch(ui, label, color));
    }
}

/// A checkbox for whether there is a value, which starts as `first`.
fn optional<'a, T>(
    ui: &mut Ui,
    label: &str,
    value: &'a mut Option<T>,
    first: T,
) -> Option<&'a mut T> {
    let mut is_set = value.is_some();
    if checkbox(ui, label, &mut is_set) {
        *value = is_set.then_some(first);
    }
    value.as_mut()
}
