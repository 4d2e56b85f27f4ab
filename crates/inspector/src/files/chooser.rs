//! A dialog that chooses a file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use egui::{Button, Frame, Key, Label, RichText, ScrollArea, TextEdit, Ui, vec2};
use pleach_graph::OneLine;

use super::Purpose;
use super::dialogs::{Answer, Dialog};
use super::document::file_name;
use crate::text::short_name;
use crate::widgets::form::{from_right, row};
use crate::widgets::icons::Icon;
use crate::widgets::theme;

const LIST_HEIGHT: f32 = 260.0;

pub(super) struct Chooser {
    pub(super) purpose: Purpose,
    folder: PathBuf,
    entries: io::Result<Vec<Entry>>,
    /// A name in the folder, or a whole path.
    name: String,
    /// The file that the user has been told is there already.
    warned_of: Option<PathBuf>,
    takes_focus: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    order: String,
    path: PathBuf,
}

impl Chooser {
    pub(super) fn new(purpose: Purpose, folder: &Path, name: String) -> Self {
        let entries = list(folder, &purpose);
        let folder = whole_path(folder);
        Self { purpose, folder, entries, name, warned_of: None, takes_focus: true }
    }

    pub(super) fn show(mut self, ui: &mut Ui) -> Answer<PathBuf> {
        let (heading, verb) = match self.purpose {
            Purpose::Open => ("Open a model", "Open"),
            Purpose::Import => ("Import a model into the scene", "Import"),
            Purpose::Save(_) => ("Save the scene as .glb or .gltf", "Save"),
            Purpose::Texture(_) => ("Choose a picture", "Use"),
            Purpose::Panorama => ("Choose a panorama", "Use"),
        };
        ui.heading(heading);
        // A download has only a name.
        let mut chosen = pleach_file::HAS_DISK.then(|| self.show_folder(ui)).flatten();

        let field = TextEdit::singleline(&mut self.name)
            .desired_width(f32::INFINITY)
            .margin(vec2(6.0, 3.0));
        let field = row(ui, "File name", |ui| ui.add(field).accessible_name("File name"));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.takes_focus) || is_entered {
            field.request_focus();
        }
        let typed = self.typed();
        let replaces = self.warned_of.as_ref() == Some(&typed);
        if replaces {
            let warning = format!("{} is there already.", short_name(&file_name(&typed)));
            ui.colored_label(theme::SHARED, warning);
        }
        let buttons = |ui: &mut Ui| {
            let button = Button::new(if replaces { "Replace" } else { verb }).fill(theme::SELECTED);
            let has_name = !self.name.is_empty();
            if ui.add_enabled(has_name, button).clicked() || (is_entered && has_name) {
                chosen = Some(typed);
            }
            ui.button("Cancel").clicked()
        };
        if ui.horizontal(|ui| from_right(ui, buttons)).inner {
            return Answer::Cancelled;
        }
        match chosen.and_then(|path| self.accept(path)) {
            Some(file) => Answer::Given(file),
            None => Answer::Waiting(Dialog::Chooser(self)),
        }
    }

    fn show_folder(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let name = RichText::new(OneLine(self.folder.display()).to_string());
        ui.add(Label::new(name.weak()).truncate());
        let well = Frame::new().fill(theme::WELL).corner_radius(4).inner_margin(4);
        well.show(ui, |ui| self.show_entries(ui)).inner
    }

    fn typed(&self) -> PathBuf {
        let path = self.folder.join(&self.name);
        let lacks_ending = matches!(self.purpose, Purpose::Save(_))
            && path.extension().is_none()
            && !path.is_dir();
        if lacks_ending { path.with_extension("glb") } else { path }
    }

    /// Enters a folder, warns of a file that is in the way, or else returns the file.
    fn accept(&mut self, path: PathBuf) -> Option<PathBuf> {
        let saves = matches!(self.purpose, Purpose::Save(_));
        if path.is_dir() {
            if !saves || path == self.typed() {
                self.name.clear();
            }
            self.entries = list(&path, &self.purpose);
            self.folder = whole_path(&path);
        } else if saves && path.exists() && self.warned_of.as_ref() != Some(&path) {
            self.warned_of = Some(path);
        } else {
            return Some(path);
        }
        None
    }

    /// Returns a folder that is clicked, or a file that is clicked twice.
    fn show_entries(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.set_height(LIST_HEIGHT);
        ui.spacing_mut().item_spacing.y = 1.0;
        let up =
            self.folder.parent().filter(|_| entry(ui, "Parent folder", false, false).clicked());
        let mut chosen = up.map(Path::to_owned);
        let entries = match &self.entries {
            Ok(entries) => entries.as_slice(),
            Err(error) => {
                ui.colored_label(theme::WARNING, error.to_string());
                &[]
            }
        };
        let list = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        list.show_rows(ui, 20.0, entries.len(), |ui, rows| {
            for Entry { is_file, path, .. } in &entries[rows] {
                let name = file_name(path);
                let response = entry(ui, &short_name(&name), *is_file, name == self.name);
                if response.clicked()
                    && (!is_file || (response.double_clicked() && name == self.name))
                {
                    chosen = Some(path.clone());
                } else if response.clicked() {
                    self.name = name;
                }
            }
        });
        chosen
    }
}

fn entry(ui: &mut Ui, name: &str, is_file: bool, is_selected: bool) -> egui::Response {
    ui.spacing_mut().button_padding.x = 26.0;
    let button = Button::selectable(is_selected, name).right_text("").truncate();
    let button = ui.add(button.min_size(vec2(ui.available_width(), 20.0))).accessible_name(name);
    let (icon, color) =
        if is_file { (Icon::Mesh, theme::MESH) } else { (Icon::Group, theme::FAINT) };
    icon.paint(ui.painter(), button.rect.left_center() + vec2(13.0, 0.0), color);
    button
}

fn whole_path(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap_or_else(|_| folder.into())
}

/// A folder's folders and then its files of the right kinds, each by name.
fn list(folder: &Path, purpose: &Purpose) -> io::Result<Vec<Entry>> {
    let is_wanted = |path: &Path| match purpose {
        Purpose::Open | Purpose::Import => pleach_io::Format::of(path).is_some(),
        Purpose::Save(_) => pleach_io::Container::of(path).is_some(),
        Purpose::Panorama => path.extension().is_some_and(|ending| {
            pleach_io::PANORAMA_EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known))
        }),
        Purpose::Texture(_) => path.extension().is_some_and(|ending| {
            pleach_io::IMAGE_EXTENSIONS.iter().any(|known| ending.eq_ignore_ascii_case(known))
        }),
    };
    fs::read_dir(folder).map(|entries| {
        let entries = entries.flatten().map(|entry| entry.path()).map(|path| Entry {
            is_file: !path.is_dir(),
            order: file_name(&path).to_lowercase(),
            path,
        });
        let shown = |entry: &Entry| {
            !entry.order.starts_with('.') && (!entry.is_file || is_wanted(&entry.path))
        };
        let mut entries: Vec<_> = entries.filter(shown).collect();
        entries.sort_unstable();
        entries
    })
}
