//! Does what the user has asked for, and says why if it cannot.

use egui::Ui;
use pleach_graph::{Failure, PathId, Scene, Texture};
use pleach_io::FromImageFile;
use pleach_motion::SceneClips;

use super::commands::Command;
use super::edit::Edit;
use super::files::{FileRequest, Purpose};
use super::{Inspector, Request, lights, marker};
use crate::bindings::key_actions;
use crate::{Action, Button, Frame};

impl Inspector {
    /// Obeys the keys and clicks that have reached the picture.
    pub(super) fn obey_input(&mut self, scene: &mut Scene, frame: &mut Frame) {
        for action in key_actions(&frame.bindings, &frame.input, frame.input.pressed()) {
            match action {
                Action::ToggleInspector => self.is_hidden = !self.is_hidden,
                Action::NextGizmo => self.gizmo.tool = self.gizmo.tool.next(),
                _ => {}
            }
        }
        if !self.is_hidden && frame.input.clicks().iter().any(|click| click.button == Button::Left)
        {
            let hit = frame.clicked(scene);
            frame.select(hit.map(|hit| hit.path));
            self.tree.reveal();
            self.marker.outline(None);
        }
        frame.select(frame.selection().filter(|&path| scene.path(path).is_ok()));
    }

    pub(super) fn obey_requests(&mut self, ui: &Ui, scene: &mut Scene, frame: &mut Frame) {
        for request in std::mem::take(&mut self.requests) {
            self.readout.dismiss();
            let selection = frame.selection();
            let before = marker::appearance(scene, selection);
            if let Err(failure) = self.obey(request, scene, frame) {
                self.readout.warn(format!("Refused: {failure}"));
            }
            if marker::appearance(scene, selection) != before {
                self.marker.outline(selection);
            }
            ui.ctx().request_repaint();
        }
    }

    fn obey(
        &mut self,
        request: Request,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        match request {
            Request::Select(path) => {
                frame.select(path);
                self.marker.outline(None);
            }
            Request::Outline => self.marker.outline(frame.selection()),
            Request::AddLight(parent, name, light) => {
                let node = lights::placed(light, scene.update(), parent, frame.view.camera())?;
                self.edit(parent, Edit::add(node.name(name.to_lowercase())), scene, frame)?;
            }
            Request::Edit(path, edit) => self.edit(path, edit, scene, frame)?,
            Request::Command(command) => self.run(command, scene, frame)?,
            Request::File(request) => self.obey_file(request, scene, frame),
            Request::Texture(path, file) => {
                let texture = Texture::open(file)?.into();
                self.edit(path, Edit::restyle(|own| own.texture = Some(texture)), scene, frame)?;
            }
            Request::LookThrough(path) => _ = frame.controls.look_through(scene, path)?,
            Request::Play(rig, Some(clip)) => _ = scene.play(rig, clip)?,
            Request::Play(rig, None) => scene.stop(rig)?,
        }
        Ok(())
    }

    pub(super) fn edit(
        &mut self,
        path: PathId,
        edit: Edit,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        if let Some(next) = self.editor.make(scene, path, edit, frame.selection() == Some(path))? {
            frame.select(next);
            self.tree.reveal();
        }
        Ok(())
    }

    fn run(
        &mut self,
        command: Command,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        match (command, frame.selection()) {
            (Command::Open, _) => self.files.choose(Purpose::Open),
            (Command::Import, _) => self.files.choose(Purpose::Import),
            (Command::Save, _) => self.obey_file(FileRequest::Save(None, None), scene, frame),
            (Command::SaveAs, _) => self.files.choose(Purpose::Save(None)),
            (Command::Screenshot, _) => self.files.wants_screenshot = true,
            (Command::Quit, _) => frame.exit(),
            (Command::Undo, _) => _ = scene.undo()?,
            (Command::Redo, _) => _ = scene.redo()?,
            (Command::Find, _) => self.tree.start_search(),
            (Command::Keys, _) => self.menu.shows_keys = !self.menu.shows_keys,
            (Command::Deselect, _) => frame.select(None),
            (Command::Frame, Some(path)) => {
                _ = frame.controls.stop_following().frame(scene.update(), path)?;
            }
            (Command::Duplicate, Some(path)) => self.edit(path, Edit::Duplicate, scene, frame)?,
            (Command::Link, Some(path)) => self.edit(path, Edit::Link, scene, frame)?,
            (Command::MakeUnique, Some(path)) => self.edit(path, Edit::MakeUnique, scene, frame)?,
            (Command::Delete, Some(path)) => self.edit(path, Edit::Delete, scene, frame)?,
            (_, None) => {}
        }
        Ok(())
    }
}
