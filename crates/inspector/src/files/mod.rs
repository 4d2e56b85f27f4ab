//! Files: what can be asked of them, and the queue of dialogs about them.

mod chooser;
mod dialogs;
mod document;
mod opening;
#[cfg(target_family = "wasm")]
pub(crate) mod page;
mod reading;
mod requests;
mod save;
mod watch;
mod worker;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::{Id, Modal, ModalResponse, Ui};
use pleach_graph::{Failure, Scene};
use pleach_io::{Format, Warning};

use self::chooser::Chooser;
use self::dialogs::{Answer, Dialog};
pub(crate) use self::document::file_names;
use self::document::{Document, file_name, lines};
use self::opening::Opening;
pub(crate) use self::opening::Reason;
use self::reading::Read;
pub(crate) use self::reading::read;
use self::save::{PreparedSave, Saving};
use crate::requests::{Request, TextureSlot};
use crate::text::short_name;

const PARTLY_READ: &str = "Some of it could not be read";
const UNSAVED: &str = "The scene was not saved";
const UNREAD: &str = "The file could not be read";

pub(crate) enum FileRequest {
    Choose(Purpose),
    Import(PathBuf),
    /// Opens files that were dropped on an empty scene, and imports them into any other.
    Drop(Vec<PathBuf>),
    /// Saves to a file or else to the scene's own, and then goes on to something. It asks first if
    /// anything would be lost.
    Save(Option<PathBuf>, Option<Discard>),
    Write(Box<PreparedSave>),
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
    Panorama,
}

/// Something that loses the scene's edits.
#[derive(Clone)]
pub(crate) enum Discard {
    Open(Vec<PathBuf>),
    Reload,
    Quit,
}

#[derive(Default)]
pub(crate) struct Files {
    pub(crate) document: Document,
    pub(crate) wants_screenshot: bool,
    pub(crate) may_exit: bool,
    /// Whether the scene that the application made has given way to a file's.
    pub(crate) has_replaced_scene: bool,
    /// Whether the user has chosen the scene's file, whose name is then the window's title.
    is_chosen: bool,
    /// The scene that is on its way.
    pub(crate) opening: Option<Opening>,
    /// Whether a robot's file has been opened, and its joints have yet to be shown.
    pub(crate) has_new_robot: bool,
    saving: Option<Saving>,
    /// What has been asked since that save began, and must wait for it.
    after_save: Vec<FileRequest>,
    /// The first is showing.
    dialogs: VecDeque<Dialog>,
    /// Where the last file was chosen.
    folder: Option<PathBuf>,
    #[cfg(target_family = "wasm")]
    pub(crate) page: page::Page,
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
        #[cfg(target_family = "wasm")]
        if !matches!(purpose, Purpose::Save(_)) {
            return self.page.choose(purpose);
        }
        self.dialogs.push_front(Dialog::Chooser(Chooser::new(purpose, folder, name)));
    }

    /// Starts to read a scene, in place of any other that is on its way.
    pub(crate) fn start_opening(
        &mut self,
        reason: Reason,
        paths: Vec<PathBuf>,
        on_read: impl FnOnce(&[(PathBuf, Warning)]) + Send + 'static,
    ) -> Result<(), Failure> {
        self.stop_opening();
        let mut opening = Opening::start(reason, paths, self.document.loaders.clone(), on_read)?;
        opening.take_failure().map_or(Ok(()), Err)?;
        self.opening = Some(opening);
        Ok(())
    }

    /// Makes a scene's files the document's. What their loads left out is shown with the panels.
    pub(crate) fn adopt(&mut self, read: Read) -> Scene {
        self.report(PARTLY_READ, lines(&read.report));
        let is_robot = |path: &PathBuf| Format::of(path) == Some(Format::Urdf);
        self.has_new_robot = read.paths != self.document.paths && read.paths.iter().any(is_robot);
        self.document.report = read.report;
        self.document.adopt(read.paths, read.stamp, read.scene.history_mark());
        read.scene
    }

    /// Whether the application's own scene is not in place: yet, or any longer.
    pub(crate) fn lacks_own_scene(&self) -> bool {
        self.has_replaced_scene || self.is_starting()
    }

    fn stop_opening(&mut self) {
        self.has_replaced_scene |= self.is_starting();
        self.opening = None;
    }

    fn is_starting(&self) -> bool {
        self.opening.as_ref().is_some_and(|opening| matches!(opening.reason, Reason::Start(_)))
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
        #[cfg(target_family = "wasm")]
        requests.extend(self.page.take_request());
        // A report may be of the very fault that the change mends, so it does not hold a reload up.
        let is_free = self.dialogs.iter().all(|dialog| matches!(dialog, Dialog::Report { .. }));
        if is_free && self.opening.is_none() && self.saving.is_none() && self.document.take_change()
        {
            self.dialogs.clear();
            requests.push(Request::File(FileRequest::Ask(Discard::Reload)));
        }

        let Some(dialog) = self.dialogs.pop_front() else { return self.show_progress(ui) };
        let id = Id::unique(("pleach dialog", std::mem::discriminant(&dialog)));
        let modal = show_modal(ui, id, |ui| dialog.show(ui, &mut self.folder));
        let is_dismissed = modal.should_close();
        match modal.inner {
            Answer::Waiting(dialog) if !is_dismissed => return self.dialogs.push_front(dialog),
            Answer::Given(request) => requests.push(request),
            Answer::Waiting(_) | Answer::Cancelled => {}
        }
        ui.ctx().request_repaint();
    }

    /// It is modal, so that no edit is made to a scene that is about to go.
    fn show_progress(&mut self, ui: &Ui) {
        if let Some(saving) = self.saving.as_ref().filter(|saving| saving.job.then.is_some()) {
            let heading = format!("Saving {}…", short_name(&saving.job.file_name()));
            show_modal(ui, Id::unique("pleach saving"), |ui| ui.heading(heading));
        }
        let Some(opening) = &self.opening else { return };
        if show_modal(ui, Id::unique("pleach progress"), |ui| opening.show(ui)).inner {
            self.stop_opening();
        }
    }
}

fn show_modal<R>(ui: &Ui, id: Id, contents: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    let frame = egui::Frame::window(ui.style()).inner_margin(14);
    Modal::new(id).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width((ui.ctx().content_rect().width() - 48.0).clamp(100.0, 440.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        contents(ui)
    })
}
