//! The dialogs that ask about unsaved edits and lossy saves, and that report on files.

use std::path::PathBuf;

use egui::{Button, ScrollArea, Ui};
use pleach_graph::OneLine;

use super::chooser::Chooser;
use super::save::PreparedSave;
use super::{Discard, FileRequest, Purpose};
use crate::requests::Request;
use crate::text::short_name;
use crate::widgets::form::from_right;
use crate::widgets::theme;

/// A list stops after this many lines.
const MOST_LINES: usize = 100;

const SAVE: &str = "Save";
const SAVE_AS: &str = "Save as…";
const SAVE_ANYWAY: &str = "Save the rest";
const REPLACE: &str = "Replace anyway";
const DISCARD: &str = "Discard";
pub(super) const CANCEL: &str = "Cancel";

pub(super) enum Dialog {
    Chooser(Chooser),
    UnsavedEdits(Discard),
    LossySave(Box<PreparedSave>),
    Report { heading: String, lines: Vec<String> },
}

/// What a dialog has come to in one pass.
pub(super) enum Answer<T> {
    Waiting(Dialog),
    Cancelled,
    Given(T),
}

impl Dialog {
    /// `folder` is where the last file was chosen.
    pub(super) fn show(self, ui: &mut Ui, folder: &mut Option<PathBuf>) -> Answer<Request> {
        match self {
            Self::Chooser(chooser) => {
                let purpose = chooser.purpose.clone();
                match chooser.show(ui) {
                    Answer::Given(path) => {
                        *folder = path.parent().map(PathBuf::from);
                        Answer::Given(request_for(purpose, path))
                    }
                    Answer::Waiting(dialog) => Answer::Waiting(dialog),
                    Answer::Cancelled => Answer::Cancelled,
                }
            }
            Self::UnsavedEdits(discard) => ask_about_edits(ui, discard),
            Self::LossySave(save) => ask_about_losses(ui, save),
            Self::Report { ref heading, ref lines } => {
                ui.heading(heading);
                list(ui, heading, lines, 260.0);
                match buttons(ui, &["Close"]) {
                    Some(_) => Answer::Cancelled,
                    None => Answer::Waiting(self),
                }
            }
        }
    }
}

pub(super) fn request_for(purpose: Purpose, file: PathBuf) -> Request {
    Request::File(match purpose {
        Purpose::Open => FileRequest::Ask(Discard::Open(vec![file])),
        Purpose::Import => FileRequest::Import(file),
        Purpose::Save(then) => FileRequest::Save(Some(file), then),
        Purpose::Texture(slot) => return Request::Texture(slot, file),
        Purpose::Panorama => return Request::Panorama(file),
    })
}

fn ask_about_edits(ui: &mut Ui, discard: Discard) -> Answer<Request> {
    ui.heading("There are unsaved edits");
    ui.label(match discard {
        Discard::Open(_) => "Opening another file will lose them.",
        Discard::Reload => "The file has changed, and loading it again will lose them.",
        Discard::Quit => "Closing the window will lose them.",
    });
    // Saving before a reload would write over the very change that is to be loaded.
    let save = if matches!(discard, Discard::Reload) { SAVE_AS } else { SAVE };
    Answer::Given(Request::File(match buttons(ui, &[save, DISCARD, CANCEL]) {
        Some(SAVE) => FileRequest::Save(None, Some(discard)),
        Some(SAVE_AS) => FileRequest::Choose(Purpose::Save(None)),
        Some(DISCARD) => FileRequest::GoAhead(discard),
        Some(_) => return Answer::Cancelled,
        None => return Answer::Waiting(Dialog::UnsavedEdits(discard)),
    }))
}

fn ask_about_losses(ui: &mut Ui, save: Box<PreparedSave>) -> Answer<Request> {
    ui.heading("Some of it would be lost");
    let lost = format!(
        "Replacing {} would lose what was not read from it:",
        short_name(&save.job.file_name())
    );
    for (heading, lines) in [(&*lost, &save.lost), ("These cannot be saved:", &save.left_out)] {
        if !lines.is_empty() {
            ui.colored_label(theme::SHARED, heading);
            list(ui, heading, lines, 160.0);
        }
    }
    // Another file spares the old one, but can hold no more of the scene.
    let choices: &[_] =
        if save.lost.is_empty() { &[SAVE_ANYWAY, CANCEL] } else { &[SAVE_AS, REPLACE, CANCEL] };
    Answer::Given(Request::File(match buttons(ui, choices) {
        Some(SAVE_ANYWAY | REPLACE) => FileRequest::Write(save),
        Some(SAVE_AS) => FileRequest::Choose(Purpose::Save(save.job.then)),
        Some(_) => return Answer::Cancelled,
        None => return Answer::Waiting(Dialog::LossySave(save)),
    }))
}

fn list(ui: &mut Ui, heading: &str, lines: &[String], height: f32) {
    ScrollArea::vertical().id_salt(heading).max_height(height).auto_shrink([false, true]).show(
        ui,
        |ui| {
            for line in lines.iter().take(MOST_LINES) {
                ui.label(OneLine(line).to_string());
            }
            if lines.len() > MOST_LINES {
                ui.weak(format!("and {} more", lines.len() - MOST_LINES));
            }
        },
    );
}

/// A row of buttons from the right, with the first marked as the usual choice. Returns the label of
/// the one that is clicked.
pub(super) fn buttons(ui: &mut Ui, labels: &[&'static str]) -> Option<&'static str> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        from_right(ui, |ui| {
            for (index, &label) in labels.iter().enumerate() {
                let button = Button::new(label);
                let button = if index == 0 { button.fill(theme::SELECTED) } else { button };
                if ui.add(button).clicked() {
                    clicked = Some(label);
                }
            }
        })
    });
    clicked
}
