//! Files: the dialogs that choose them, ask about unsaved edits, and report on loads and saves.

mod chooser;
mod document;
mod requests;
mod watch;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::{Button, Id, Modal, ScrollArea, Ui};
use pleach_graph::OneLine;

use self::chooser::Chooser;
use self::document::{Document, file_name};
use crate::requests::{Request, TextureSlot};
use crate::widgets::form::from_right;
use crate::widgets::theme;

/// A report lists no more than this.
const MOST_LINES: usize = 100;

pub(crate) enum FileRequest {
    Choose(Purpose),
    Import(PathBuf),
    /// Opens files that were dropped on an empty scene, and imports them into any other.
    Drop(Vec<PathBuf>),
    /// Saves to a file or else to the last one, and then goes on to something.
    Save(Option<PathBuf>, Option<Discard>),
    /// Goes ahead, but asks first if there are unsaved edits.
    Ask(Discard),
    GoAhead(Discard),
}

/// What a file is being chosen for.
#[derive(Clone)]
pub(crate) enum Purpose {
    Open,
    Import,
    Save(Option<Discard>),
    Texture(TextureSlot),
}

/// Something that loses the scene's edits.
#[derive(Clone)]
pub(crate) enum Discard {
    Open(Vec<PathBuf>),
    Reload,
    Quit,
}

enum Dialog {
    Chooser(Chooser),
    Question(Discard),
    Report { heading: String, lines: Vec<String> },
}

enum Answer<T> {
    Waiting,
    Cancelled,
    Given(T),
}

#[derive(Default)]
pub(crate) struct Files {
    pub(crate) document: Document,
    pub(crate) wants_screenshot: bool,
    pub(crate) may_exit: bool,
    /// Whether the scene that the application made has given way to a file's.
    pub(crate) has_replaced_scene: bool,
    /// The first is showing.
    dialogs: VecDeque<Dialog>,
    /// Where the last file was chosen.
    folder: Option<PathBuf>,
}

impl Files {
    pub(crate) fn choose(&mut self, purpose: Purpose) {
        let first = self.document.paths.first();
        let beside = first.and_then(|path| path.parent()).filter(|folder| folder.is_dir());
        let folder = self.folder.as_deref().or(beside).unwrap_or(Path::new("."));
        let name = match (&purpose, first) {
            (Purpose::Save(_), Some(path)) if pleach_io::Container::of(path).is_some() => {
                file_name(path)
            }
            (Purpose::Save(_), Some(path)) => file_name(&path.with_extension("glb")),
            (Purpose::Save(_), None) => "scene.glb".into(),
            _ => String::new(),
        };
        self.dialogs.push_front(Dialog::Chooser(Chooser::new(purpose, folder, name)));
    }

    fn report(&mut self, heading: &str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.dialogs.push_back(Dialog::Report { heading: heading.into(), lines });
        }
    }

    /// Shows the dialog if there is one, and notices files that are dropped or have changed.
    pub(crate) fn show(&mut self, ui: &Ui, requests: &mut Vec<Request>) {
        let dropped: Vec<_> = ui.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        if !dropped.is_empty() {
            requests.push(Request::File(FileRequest::Drop(dropped)));
        }
        // A report may be of the very fault that the change mends, so it does not hold a reload up.
        let is_free = self.dialogs.iter().all(|dialog| matches!(dialog, Dialog::Report { .. }));
        if is_free && self.document.take_change() {
            self.dialogs.clear();
            requests.push(Request::File(FileRequest::Ask(Discard::Reload)));
        }

        let Some(mut dialog) = self.dialogs.pop_front() else { return };
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&dialog))));
        let modal =
            modal.frame(egui::Frame::window(ui.style()).inner_margin(14)).show(ui.ctx(), |ui| {
                ui.set_width((ui.ctx().content_rect().width() - 48.0).clamp(100.0, 440.0));
                ui.spacing_mut().item_spacing.y = 8.0;
                self.show_dialog(ui, &mut dialog)
            });
        let is_dismissed = modal.should_close();
        match modal.inner {
            Answer::Waiting if !is_dismissed => return self.dialogs.push_front(dialog),
            Answer::Given(request) => requests.push(request),
            Answer::Waiting | Answer::Cancelled => {}
        }
        ui.ctx().request_repaint();
    }

    fn show_dialog(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> Answer<Request> {
        match dialog {
            Dialog::Chooser(chooser) => match chooser.show(ui) {
                Answer::Given(path) => {
                    self.folder = path.parent().map(Path::to_owned);
                    Answer::Given(request_for(chooser.purpose.clone(), path))
                }
                Answer::Waiting => Answer::Waiting,
                Answer::Cancelled => Answer::Cancelled,
            },
            Dialog::Question(discard) => ask(ui, discard),
            Dialog::Report { heading, lines } => {
                ui.heading(&*heading);
                ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                    lines
                        .iter()
                        .take(MOST_LINES)
                        .for_each(|line| _ = ui.label(OneLine(line).to_string()));
                    if lines.len() > MOST_LINES {
                        ui.weak(format!("and {} more", lines.len() - MOST_LINES));
                    }
                });
                let is_read =
                    ui.horizontal(|ui| from_right(ui, |ui| ui.button("Close").clicked())).inner;
                if is_read { Answer::Cancelled } else { Answer::Waiting }
            }
        }
    }
}

fn request_for(purpose: Purpose, file: PathBuf) -> Request {
    Request::File(match purpose {
        Purpose::Open => FileRequest::Ask(Discard::Open(vec![file])),
        Purpose::Import => FileRequest::Import(file),
        Purpose::Save(then) => FileRequest::Save(Some(file), then),
        Purpose::Texture(slot) => return Request::Texture(slot, file),
    })
}

fn ask(ui: &mut Ui, discard: &Discard) -> Answer<Request> {
    ui.heading("There are unsaved edits");
    ui.label(match discard {
        Discard::Open(_) => "Opening another file will lose them.",
        Discard::Reload => "The file has changed, and loading it again will lose them.",
        Discard::Quit => "Closing the window will lose them.",
    });
    let buttons = |ui: &mut Ui| {
        // Saving before a reload would write over the very change that is to be loaded.
        let (label, save) = match discard {
            Discard::Reload => ("Save as…", FileRequest::Choose(Purpose::Save(None))),
            _ => ("Save", FileRequest::Save(None, Some(discard.clone()))),
        };
        if ui.add(Button::new(label).fill(theme::SELECTED)).clicked() {
            Answer::Given(Request::File(save))
        } else if ui.button("Discard").clicked() {
            Answer::Given(Request::File(FileRequest::GoAhead(discard.clone())))
        } else if ui.button("Cancel").clicked() {
            Answer::Cancelled
        } else {
            Answer::Waiting
        }
    };
    ui.horizontal(|ui| from_right(ui, buttons)).inner
}
