//! How the selection looks, and where each property comes from.

use egui::{Align, Color32, ColorImage, Label, Layout, RichText, Sense, TextureHandle, Ui};
use pleach_graph::{Appearance, Content, Fill, Material, Occurrence, Pixels, Source, Surface};

use super::material;
use crate::inspector::desk::{Cached, Desk, Request, short_name, title};
use crate::inspector::edit::Edit;
use crate::inspector::files::{FileRequest, Purpose};
use crate::inspector::form::{self, from_right, icon_button, row, section, text_row};
use crate::inspector::icons::Icon;
use crate::inspector::swatch::swatch;
use crate::inspector::theme;

const THUMBNAIL: usize = 48;
const FILLS: &[(Fill, &str)] = &[
    (Fill::Faces, "Faces"),
    (Fill::Wireframe, "Wireframe"),
    (Fill::FacesAndEdges, "Faces and edges"),
];

#[derive(Default)]
pub(super) struct Looks {
    /// The mesh part that is shown.
    part: usize,
    /// By the image's id and version.
    thumbnail: Cached<(u64, u64), TextureHandle>,
}

impl Looks {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, at: Occurrence<'_>) {
        let is_unseen = matches!(at.node().content(), Content::Light(_) | Content::Camera(_));
        if is_unseen && at.children().next().is_none() {
            return;
        }
        let part = at.parts().nth(self.part);
        let surface = part.map_or_else(|| at.surface(), |(_, surface)| surface);
        let sources = at.sources(part.map(|(part, _)| part));
        section(ui, "Appearance", |ui| {
            if let last @ 1.. = at.parts().count().saturating_sub(1) {
                let mut part = self.part as f64;
                form::slider(ui, "Part", &mut part, 0.0..=last as f64, "");
                self.part = part.round() as usize;
            }
            let Surface { mut color, mut opacity, mut fill, .. } = surface;
            row(ui, "Colour", |ui| {
                if swatch(ui, "Colour", &mut color) {
                    desk.edit(at, Edit::restyle(move |own| own.color = Some(color)));
                }
                credit(ui, desk, at, ("colour", sources.color), |own| own.color.take().is_some());
            });
            self.show_texture(ui, desk, at, surface, sources.texture);
            if form::slider(ui, "Opacity", &mut opacity, 0.0..=1.0, "") {
                desk.edit(at, Edit::restyle(move |own| own.opacity = Some(opacity)));
            }
            credit_below(ui, desk, at, ("opacity", sources.opacity), |own| {
                own.opacity.take().is_some()
            });
            if form::pick(ui, "Fill", &mut fill, FILLS) {
                desk.edit(at, Edit::restyle(move |own| own.fill = Some(fill)));
            }
            credit_below(ui, desk, at, ("fill", sources.fill), |own| own.fill.take().is_some());
        });
        section(ui, "Material", |ui| self.show_material(ui, desk, at, surface, sources.material));
    }

    fn show_texture(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        at: Occurrence<'_>,
        surface: Surface<'_>,
        source: Source,
    ) {
        row(ui, "Texture", |ui| {
            if ui.button("Choose…").clicked() {
                desk.ask(Request::File(FileRequest::Choose(Purpose::Texture(at.id()))));
            }
            if surface.texture.is_some() {
                credit(ui, desk, at, ("texture", source), |own| own.texture.take().is_some());
            } else {
                ui.weak("none");
            }
        });
        let Some(texture) = surface.texture else { return };
        let (pixels, version) = texture.image.pixels();
        let upload = || ui.ctx().load_texture("thumbnail", shrink(&pixels), Default::default());
        let thumbnail = self.thumbnail.get((texture.image.id(), version), upload);
        row(ui, "", |ui| {
            ui.image(&*thumbnail);
            ui.weak(format!("{} × {}", pixels.size().x, pixels.size().y));
        });
    }

    /// A part's material is changed where it is. Any other is copied to the selection.
    fn show_material(
        &self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        at: Occurrence<'_>,
        surface: Surface<'_>,
        source: Source,
    ) {
        let mut material = Material::clone(surface.material);
        row(ui, "Source", |ui| {
            credit(ui, desk, at, ("material", source), |own| own.material.take().is_some());
        });
        if let Some(name) = &material.name {
            text_row(ui, "Called", short_name(name));
        }
        if !material::fields(ui, &mut material) {
            return;
        }
        let mut content = at.node().content().clone();
        if let (Source::Part, Some(part)) = (source, content.parts_mut().get_mut(self.part)) {
            part.material = Some(material.into());
            desk.edit(at, Edit::SetContent(content));
        } else {
            // A material brings its colour, which must be the one that is showing.
            material.diffuse = surface.color;
            desk.edit(at, Edit::restyle(|own| own.material = Some(material.into())));
        }
    }
}

/// Takes one property off some settings, and says whether they had it.
type Clear = fn(&mut Appearance) -> bool;

/// Says where a property comes from: as a link to the ancestor, or with a button to inherit again.
fn credit(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    at: Occurrence<'_>,
    (name, source): (&str, Source),
    clear: Clear,
) {
    let (path, is_on_path) = match source {
        Source::Default => return drop(ui.weak("default")),
        Source::Part => return drop(ui.weak("from the mesh")),
        Source::Node(path) => (path, false),
        Source::Path(path) => (path, true),
    };
    let Ok(setter) = desk.view.occurrence(path) else { return };
    if path != at.id() {
        let text = format!(
            "from {}{}",
            title(setter.node()),
            if is_on_path { ", on this path" } else { "" }
        );
        let link =
            Label::new(RichText::new(text).color(theme::ACCENT)).truncate().sense(Sense::click());
        if ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            desk.ask(Request::Select(path));
        }
        return;
    }
    let settings = if is_on_path { at.settings() } else { Some(at.node().appearance()) };
    let is_own = settings.is_some_and(|settings| clear(&mut settings.clone()));
    from_right(ui, |ui| {
        if is_own && icon_button(ui, Icon::Cross, &format!("Inherit the {name}")).clicked() {
            let clear = Box::new(move |own: &mut Appearance| _ = clear(own));
            desk.edit(at, if is_on_path { Edit::RestylePath(clear) } else { Edit::Restyle(clear) });
        }
        let text = RichText::new(if is_on_path { "set on this path" } else { "set here" }).weak();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(text).truncate())
        });
    });
}

fn credit_below(
    ui: &mut Ui,
    desk: &mut Desk<'_>,
    at: Occurrence<'_>,
    property: (&str, Source),
    clear: Clear,
) {
    if property.1 != Source::Default {
        row(ui, "", |ui| credit(ui, desk, at, property, clear));
    }
}

fn shrink(pixels: &Pixels) -> ColorImage {
    let [width, height] = pixels.size().to_array().map(|side| side as usize);
    let (texels, _) = pixels.rgba().as_chunks();
    let colors = (0..THUMBNAIL * THUMBNAIL).map(|index| {
        let (x, y) =
            (index % THUMBNAIL * width / THUMBNAIL, index / THUMBNAIL * height / THUMBNAIL);
        let [red, green, blue, alpha] = texels[y * width + x];
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    });
    ColorImage::new([THUMBNAIL; 2], colors.collect())
}
