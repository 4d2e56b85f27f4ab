//! How the selection looks, and where each property comes from.

use egui::{Label, RichText, Sense, Ui};
use pleach_graph::{
    Appearance, Content, Fill, Material, MaterialMap, Occurrence, Source, Surface, Texture,
};

use super::{color_map, layers, material, style};
use crate::context::PanelContext;
use crate::editor::edit::{Edit, part_surface};
use crate::files::{FileRequest, Purpose};
use crate::requests::{Request, TextureSlot};
use crate::text::{capitalized, short_name, title};
use crate::widgets::form::{self, from_right, icon_button, rest_of_row, row, section, text_row};
use crate::widgets::icons::Icon;
use crate::widgets::swatch::swatch;
use crate::widgets::theme;
use crate::widgets::thumbnails::{self, Thumbnails};

#[derive(Default)]
pub(super) struct AppearancePanel {
    /// The mesh part that is shown.
    part: usize,
    thumbnails: Thumbnails,
}

impl AppearancePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, at: Occurrence<'_>) {
        let is_unseen = matches!(at.node().content(), Content::Light(_) | Content::Camera(_));
        if is_unseen && at.children().next().is_none() {
            return;
        }
        let (surface, sources) = part_surface(at, self.part);
        section(ui, "Appearance", |ui| {
            if let last @ 1.. = at.parts().count().saturating_sub(1) {
                let mut part = self.part as f64;
                form::slider(ui, "Part", &mut part, 0.0..=last as f64, "");
                self.part = part.round() as usize;
            }
            let Surface { mut color, mut opacity, mut fill, .. } = surface;
            row(ui, "Colour", |ui| {
                if swatch(ui, "Colour", &mut color) {
                    cx.edit(at, Edit::restyle(move |own| own.color = Some(color)));
                }
                show_source(ui, cx, at, "colour", sources.color, |own| own.color.take().is_some());
            });
            self.show_texture(ui, cx, at, surface, sources.texture);
            if form::slider(ui, "Opacity", &mut opacity, 0.0..=1.0, "") {
                cx.edit(at, Edit::restyle(move |own| own.opacity = Some(opacity)));
            }
            source_row(ui, cx, at, "opacity", sources.opacity, |own| own.opacity.take().is_some());
            let fills =
                Vec::from_iter(Fill::ALL.iter().map(|&fill| (fill, capitalized(fill.name()))));
            if form::pick(ui, "Fill", &mut fill, &fills) {
                cx.edit(at, Edit::restyle(move |own| own.fill = Some(fill)));
            }
            source_row(ui, cx, at, "fill", sources.fill, |own| own.fill.take().is_some());
            style::show_decal(ui, cx, at, &surface, &sources);
            layers::show(ui, cx, at, &sources);
        });
        color_map::show(ui, cx, at, &surface, sources.color_map);
        style::show(ui, cx, at, &surface, &sources);
        section(ui, "Material", |ui| self.show_material(ui, cx, at, surface, sources.material));
        if let Some(physical) = surface.material.as_physical() {
            section(ui, "Maps", |ui| {
                // The base colour's map is the texture above, which is inherited by itself.
                let is_listed = |map: &&MaterialMap| map.is_physical() && map.applies_to(physical);
                for map in MaterialMap::ALL.iter().filter(is_listed) {
                    self.show_map(ui, cx, at, map, map.get(surface.material));
                }
            });
        }
    }

    fn show_texture(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        at: Occurrence<'_>,
        surface: Surface<'_>,
        source: Source,
    ) {
        row(ui, "Texture", |ui| {
            if ui.button("Choose…").clicked() {
                cx.request(Request::File(FileRequest::Choose(Purpose::Texture(
                    TextureSlot::Inherited(at.id()),
                ))));
            }
            if surface.texture.is_some() {
                show_source(ui, cx, at, "texture", source, |own| own.texture.take().is_some());
            } else {
                ui.weak("none");
            }
        });
        let Some(texture) = surface.texture else { return };
        row(ui, "", |ui| {
            self.thumbnails.show(ui, &texture.image, 48.0);
            ui.weak(thumbnails::size_text(&texture.image));
        });
    }

    fn show_map(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        at: Occurrence<'_>,
        map: &MaterialMap,
        texture: Option<&Texture>,
    ) {
        row(ui, &capitalized(map.name), |ui| {
            if ui
                .button("Choose…")
                .accessible_name(format!("Choose the {} map", map.name))
                .clicked()
            {
                let slot = TextureSlot::Map { path: at.id(), part: self.part, kind: map.kind };
                cx.request(Request::File(FileRequest::Choose(Purpose::Texture(slot))));
            }
            let Some(texture) = texture else { return drop(ui.weak("none")) };
            let thumbnail = self.thumbnails.show(ui, &texture.image, 20.0);
            thumbnail.on_hover_text(thumbnails::size_text(&texture.image));
            let remove = format!("Remove the {} map", map.name);
            if from_right(ui, |ui| icon_button(ui, Icon::Cross, &remove).clicked()) {
                cx.edit(at, Edit::material(at, self.part, |own| _ = map.set(own, None)));
            }
        });
    }

    fn show_material(
        &self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        at: Occurrence<'_>,
        surface: Surface<'_>,
        source: Source,
    ) {
        let mut material = Material::clone(surface.material);
        row(ui, "Source", |ui| {
            show_source(ui, cx, at, "material", source, |own| own.material.take().is_some());
        });
        if let Some(name) = &material.name {
            text_row(ui, "Called", short_name(name));
        }
        if material::fields(ui, &mut material) {
            cx.edit(at, Edit::material(at, self.part, |own| *own = material));
        }
    }
}

/// Takes one property off some settings, and says whether they had it.
type Clear = fn(&mut Appearance) -> bool;

/// Says where a property comes from: as a link to the ancestor, or with a button to inherit again.
fn show_source(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    at: Occurrence<'_>,
    name: &str,
    source: Source,
    clear: Clear,
) {
    let (path, is_on_path) = match source {
        Source::Default => return drop(ui.weak("default")),
        Source::Part => return drop(ui.weak("from the mesh")),
        Source::Node(path) => (path, false),
        Source::Path(path) => (path, true),
    };
    let Ok(setter) = cx.view.occurrence(path) else { return };
    if path != at.id() {
        let text = format!(
            "from {}{}",
            title(setter.node()),
            if is_on_path { ", on this path" } else { "" }
        );
        let link =
            Label::new(RichText::new(text).color(theme::ACCENT)).truncate().sense(Sense::click());
        if ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            cx.request(Request::Select(path));
        }
        return;
    }
    let settings = if is_on_path { at.settings() } else { Some(at.node().appearance()) };
    let is_own = settings.is_some_and(|settings| clear(&mut settings.clone()));
    from_right(ui, |ui| {
        if is_own && icon_button(ui, Icon::Cross, &format!("Inherit the {name}")).clicked() {
            let clear = Box::new(move |own: &mut Appearance| _ = clear(own));
            cx.edit(at, if is_on_path { Edit::RestylePath(clear) } else { Edit::Restyle(clear) });
        }
        rest_of_row(ui, if is_on_path { "set on this path" } else { "set here" });
    });
}

pub(super) fn source_row(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    at: Occurrence<'_>,
    name: &str,
    source: Source,
    clear: Clear,
) {
    if source != Source::Default {
        row(ui, "", |ui| show_source(ui, cx, at, name, source, clear));
    }
}
