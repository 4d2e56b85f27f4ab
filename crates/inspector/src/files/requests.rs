//! Opens, imports, reloads and saves.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use egui::Context;
use pleach_gl::{GlError, Picture};
use pleach_graph::{Failure, Scene};
use pleach_io::Format;
use pleach_viewer::Frame;

use super::document::{by_file, file_name, lines};
use super::save::{Saving, Stage};
use super::{
    Dialog, Discard, FileRequest, PARTLY_READ, Purpose, Reason, UNREAD, UNSAVED, opening, reading,
};
use crate::Inspector;

impl Inspector {
    /// Whether a file is being read, to replace the scene.
    pub fn is_opening(&self) -> bool {
        self.files.opening.is_some()
    }

    /// Whether the scene is being saved, on another thread.
    pub fn is_saving(&self) -> bool {
        self.files.saving.is_some()
    }

    /// The window's title: the files' names if a user chose them, and a mark for unsaved edits.
    pub(crate) fn title(&self, given: &str, scene: &Scene) -> String {
        let name = self.files.document.name().filter(|_| self.files.is_chosen);
        let mark = if self.has_unsaved_edits(scene) { " (edited)" } else { "" };
        format!("{}{mark}", name.as_deref().unwrap_or(given))
    }

    /// Writes a picture to the first free name in the current folder.
    pub(crate) fn save_screenshot(&mut self, picture: Result<Picture, GlError>) {
        match picture.map_err(Failure::from).and_then(|picture| write_screenshot(&picture)) {
            Ok(name) => self.readout.inform(format!("Wrote {name}")),
            Err(failure) => self.readout.warn(format!("No screenshot was written: {failure}")),
        }
    }

    pub(crate) fn apply_file_request(
        &mut self,
        request: FileRequest,
        scene: &mut Scene,
        frame: &mut Frame,
    ) {
        if self.is_saving() && !matches!(request, FileRequest::Choose(_) | FileRequest::Import(_)) {
            return self.files.after_save.push(request);
        }
        let saves = matches!(request, FileRequest::Save(..) | FileRequest::Write(_));
        if let Err(failure) = self.attempt(request, scene, frame) {
            let heading = if saves { UNSAVED } else { UNREAD };
            self.files.report(heading, vec![failure.to_string()]);
        }
    }

    fn attempt(
        &mut self,
        request: FileRequest,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        match request {
            FileRequest::Choose(purpose) => self.files.choose(purpose),
            FileRequest::Import(path) => self.import(&path, scene, frame)?,
            FileRequest::Drop(paths) => self.accept_drop(paths, scene, frame),
            FileRequest::Save(path, then) => {
                let document = &self.files.document;
                let Some(path) = path.or_else(|| document.save_path().map(PathBuf::from)) else {
                    self.files.choose(Purpose::Save(then));
                    return Ok(());
                };
                self.start_saving(Saving::prepare(scene, path, then)?);
            }
            FileRequest::Write(save) => self.start_saving(Saving::write(*save)?),
            FileRequest::Ask(discard) if self.has_unsaved_edits(scene) => {
                self.files.dialogs.retain(|dialog| !matches!(dialog, Dialog::UnsavedEdits(_)));
                self.files.dialogs.push_front(Dialog::UnsavedEdits(discard));
            }
            FileRequest::Ask(discard) | FileRequest::GoAhead(discard) => {
                self.go_ahead(discard, frame)?
            }
        }
        Ok(())
    }

    /// Takes a save on to its next stage, once its thread is done.
    pub(crate) fn follow_save(&mut self, context: &Context, scene: &mut Scene, frame: &mut Frame) {
        if let Some(saving) = self.files.saving.take_if(|saving| saving.is_finished()) {
            self.readout.clear_notice();
            match saving.finish(&mut self.files.document) {
                Ok(Stage::Prepared(save)) if !save.needs_consent() => {
                    self.apply_file_request(FileRequest::Write(save), scene, frame);
                }
                Ok(Stage::Written(job)) => {
                    self.files.is_chosen = true;
                    self.readout.inform(format!("Saved {}", job.file_name()));
                    let next = job.then.map(FileRequest::GoAhead);
                    for request in
                        next.into_iter().chain(std::mem::take(&mut self.files.after_save))
                    {
                        self.apply_file_request(request, scene, frame);
                    }
                }
                // What was waiting was asked in the belief that the scene would be saved.
                Ok(Stage::Prepared(save)) => {
                    self.files.after_save.clear();
                    self.files.dialogs.push_front(Dialog::LossySave(save));
                }
                Err(failure) => {
                    self.files.after_save.clear();
                    self.files.report(UNSAVED, vec![failure.to_string()]);
                }
            }
        }
        if self.is_saving() {
            context.request_repaint_after(opening::INTERVAL);
        }
    }

    fn start_saving(&mut self, saving: Saving) {
        self.readout.inform(format!("Saving {}…", saving.job.file_name()));
        self.files.saving = Some(saving);
    }

    fn import(&mut self, path: &Path, scene: &mut Scene, frame: &mut Frame) -> Result<(), Failure> {
        let model = reading::load((self.files.document.loaders)(path), scene, path)?;
        let label = format!("Import {}", file_name(path));
        scene.record(label, |scene| model.add_to(scene, scene.root()))?;
        self.editor.has_edited = true;
        scene.extend_isolation(&model.hook)?;
        frame.select(scene.path(&model.hook)?.id());
        self.files.report(PARTLY_READ, lines(&by_file(path, model.report)));
        Ok(())
    }

    fn accept_drop(&mut self, mut paths: Vec<PathBuf>, scene: &mut Scene, frame: &mut Frame) {
        // A model's own materials and textures are often dropped with it. With no model among the
        // files, the loader says what it can read.
        if paths.iter().any(|path| Format::of(path).is_some()) {
            let others = paths.extract_if(.., |path| Format::of(path).is_none());
            let others = Vec::from_iter(others.map(|path| file_name(&path)));
            if !others.is_empty() {
                self.readout.inform(format!("Not added as models: {}", others.join(", ")));
            }
        }
        if scene.counts().paths == 1 {
            return self.apply_file_request(FileRequest::Ask(Discard::Open(paths)), scene, frame);
        }
        for path in paths {
            self.apply_file_request(FileRequest::Import(path), scene, frame);
        }
    }

    fn go_ahead(&mut self, discard: Discard, frame: &mut Frame) -> Result<(), Failure> {
        match discard {
            Discard::Quit => {
                self.files.may_exit = true;
                frame.exit();
            }
            Discard::Open(paths) => self.files.start_opening(Reason::Open, paths, |_| {})?,
            Discard::Reload => {
                let paths = self.files.document.paths.clone();
                self.files.start_opening(Reason::Reload, paths, |_| {})?;
            }
        }
        Ok(())
    }

    /// Puts the scene that is on its way in place, if it has arrived. It is an error only if the
    /// viewer's own scene cannot be read.
    pub(crate) fn receive_scene(
        &mut self,
        context: &Context,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        let Some(mut opening) = self.files.opening.take() else { return Ok(()) };
        if let Reason::Start(start) = &mut opening.reason {
            start.get_or_insert(frame.seconds());
        }
        if !opening.is_ready(frame) {
            context.request_repaint_after(opening::INTERVAL);
            self.files.opening = Some(opening);
            return Ok(());
        }
        let reason = opening.reason;
        match opening.finish() {
            Ok(read) => {
                let new = self.files.adopt(read);
                self.replace_scene(reason, new, scene, frame);
            }
            Err(failure) if matches!(reason, Reason::Start(_)) => return Err(failure),
            Err(failure) => self.files.report(UNREAD, vec![failure.to_string()]),
        }
        Ok(())
    }

    fn replace_scene(&mut self, reason: Reason, new: Scene, scene: &mut Scene, frame: &mut Frame) {
        let old = std::mem::replace(scene, new);
        match reason {
            // The viewport frames the first scene that has something to show.
            Reason::Start(start) => frame.clock_mut().seek(start.unwrap_or(0.0)),
            Reason::Open => {
                self.files.has_replaced_scene = true;
                self.files.is_chosen = true;
                frame.insets_mut().clear();
                frame.set_status("");
                frame.clock_mut().seek(0.0);
                frame.camera_mut().frame_all(scene.update());
            }
            Reason::Reload => {
                // A scene that was saved from an application's has other ids now.
                self.files.has_replaced_scene |= self.files.is_chosen;
                let selected = frame.selection().and_then(|path| old.path(path).ok());
                let mut names: Vec<_> = selected
                    .iter()
                    .flat_map(|path| path.ancestry())
                    .filter_map(|path| path.node().name())
                    .collect();
                names.reverse();
                frame.select(selected.and_then(|_| scene.find_path(scene.root(), &names[..]).ok()));
                self.readout.inform("Loaded again, as the file has changed");
            }
        }
    }
}

/// An empty file claims the name, so that two viewers in one folder cannot take the same.
fn write_screenshot(picture: &Picture) -> Result<String, Failure> {
    if !pleach_file::HAS_DISK {
        picture.save_png("screenshot.png")?;
        return Ok("screenshot.png".into());
    }
    let mut number = 1;
    let name = loop {
        let name = format!("screenshot-{number}.png");
        match File::create_new(&name) {
            Ok(_) => break name,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error.into()),
        }
    };
    picture.save_png(&name).inspect_err(|_| _ = fs::remove_file(&name))?;
    Ok(name)
}
