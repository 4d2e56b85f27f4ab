//! The selection's colour map, where it has one or has scalars for one.

use egui::Ui;
use pleach_graph::{ColorMap, NodeRef, Occurrence, Palette, Source, Surface};

use super::appearance::source_row;
use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::text::{capitalized, short_name};
use crate::widgets::form::{choice, number, pick, row, section};
use crate::widgets::swatch::swatch;

/// Scalars are looked for in this many nodes at and below the selection, as that is done in each frame.
const MOST_SEARCHED: usize = 64;

pub(super) fn show(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    at: Occurrence<'_>,
    surface: &Surface<'_>,
    source: Source,
) {
    let scalars = at.subtree().take(MOST_SEARCHED).flat_map(|below| below.node().scalars());
    let mut names = Vec::from_iter(scalars.map(|(name, _)| name));
    names.retain(|&name| name != pleach_mesh::Mesh::FACE_ATTRIBUTE);
    names.sort_unstable();
    names.dedup();
    let shown = surface.color_map.map(|map| &**map);
    if names.is_empty() && shown.is_none() {
        return;
    }
    section(ui, "Colour map", |ui| {
        if let Some(map) = fields(ui, at.node(), shown, &names).filter(|map| Some(map) != shown) {
            cx.edit(at, Edit::restyle(move |own| own.color_map = Some(map.into())));
        }
        source_row(ui, cx, at, "colour map", source, |own| own.color_map.take().is_some());
    });
}

/// The map as the user has left it.
fn fields(
    ui: &mut Ui,
    node: NodeRef<'_>,
    shown: Option<&ColorMap>,
    names: &[&str],
) -> Option<ColorMap> {
    let mut name = shown.map(|map| &*map.scalar);
    let title = name.map_or_else(|| "None".into(), |name| short_name(name).to_string());
    let options = names.iter().map(|&name| (Some(name), short_name(name)));
    let is_chosen = row(ui, "Scalar", |ui| choice(ui, "Scalar", &mut name, &title, options));
    let name = name?;
    let mut map = shown.cloned().unwrap_or_else(|| ColorMap::new(name, 0.0..=1.0));
    map.scalar = name.into();

    let palettes = Palette::NAMED.map(|(palette, name)| (palette, capitalized(name)));
    pick(ui, "Palette", &mut map.palette, &palettes);
    let (mut low, mut high) = map.range.clone().into_inner();
    number(ui, "Lowest", &mut low, f32::MIN.into()..=high.into());
    number(ui, "Highest", &mut high, low.into()..=f32::MAX.into());
    map.range = low..=high;
    if row(ui, "", |ui| ui.button("Fit the range").clicked()) || is_chosen {
        map.range = node.scalar_range(name).unwrap_or(map.range);
    }
    row(ui, "No value", |ui| swatch(ui, "No value", &mut map.missing));
    Some(map)
}
