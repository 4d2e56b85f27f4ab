//! Does what the user has asked for, and says why if it cannot.

use std::path::PathBuf;

use egui::Ui;
use pleach_graph::{Failure, Light, MapKind, Material, NodeId, PathId, Scene, Texture};
use pleach_io::FromImageFile;
use pleach_motion::SceneClips;
use pleach_viewer::{Action, Button, Frame};

use crate::commands::Command;
use crate::editor::edit::Edit;
use crate::editor::lights;
use crate::files::{FileRequest, Purpose};
use crate::{Inspector, marker};

/// Something that the user has asked for.
pub(crate) enum Request {
    Select(PathId),
    /// Shows the selection in its own colours.
    Outline,
    Edit(PathId, Edit),
    /// Adds a light under a path, placed to shine on what the camera sees.
    AddLight {
        parent: PathId,
        name: String,
        light: Light,
    },
    Command(Command),
    File(FileRequest),
    /// Makes the picture in a file a texture.
    Texture(TextureSlot, PathBuf),
    LookThrough(PathId),
    /// Previews one of a rig's clips, or none.
    Play(NodeId, Option<usize>),
}

/// Where a texture goes.
#[derive(Clone, Copy)]
pub(crate) enum TextureSlot {
    /// The one that a path passes down.
    Inherited(PathId),
    /// A map of the material of one of a path's mesh parts.
    Map { path: PathId, part: usize, kind: MapKind },
}

impl Inspector {
    /// Applies the keys and clicks that have reached the picture.
    pub(crate) fn apply_input(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let mut is_hidden = frame.is_inspector_hidden();
        for action in frame.key_actions(frame.input().pressed()) {
            match action {
                Action::ToggleInspector => is_hidden = !is_hidden,
                Action::NextGizmo => self.gizmo.tool = self.gizmo.tool.next(),
                _ => {}
            }
        }
        frame.set_inspector_hidden(is_hidden);
        if !is_hidden && frame.input().clicks().iter().any(|click| click.button == Button::Left) {
            let hit = frame.clicked(scene);
            frame.select(hit.map(|hit| hit.path));
            self.tree.reveal();
            self.marker.outline(None);
        }
        frame.select(frame.selection().filter(|&path| scene.path(path).is_ok()));
    }

    pub(crate) fn apply_requests(&mut self, ui: &Ui, scene: &mut Scene, frame: &mut Frame) {
        for request in std::mem::take(&mut self.requests) {
            self.readout.dismiss();
            let selection = frame.selection();
            let before = marker::appearance(scene, selection);
            if let Err(failure) = self.apply(request, scene, frame) {
                self.readout.warn(format!("Refused: {failure}"));
            }
            if marker::appearance(scene, selection) != before {
                self.marker.outline(selection);
            }
            ui.ctx().request_repaint();
        }
    }

    fn apply(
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
            Request::Edit(path, edit) => self.edit(path, edit, scene, frame)?,
            Request::AddLight { parent, name, light } => {
                let node =
                    lights::placed(light, scene.update(), parent, frame.view_state().camera())?;
                self.edit(parent, Edit::add(node.name(name)), scene, frame)?;
            }
            Request::Command(command) => self.run_command(command, scene, frame)?,
            Request::File(request) => self.apply_file_request(request, scene, frame),
            Request::Texture(TextureSlot::Inherited(path), file) => {
                let texture = Texture::open(file)?.into();
                self.edit(path, Edit::restyle(|own| own.texture = Some(texture)), scene, frame)?;
            }
            Request::Texture(TextureSlot::Map { path, part, kind }, file) => {
                let texture = Texture::open(file)?;
                let set = |material: &mut Material| _ = kind.map().set(material, Some(texture));
                let edit = Edit::material(scene.update().occurrence(path)?, part, set);
                self.edit(path, edit, scene, frame)?;
            }
            Request::LookThrough(path) => _ = frame.camera_mut().look_through(scene, path)?,
            Request::Play(rig, clip) => scene.preview(rig, |scene| match clip {
                Some(clip) => scene.play(rig, clip).map(drop),
                None => scene.stop(rig),
            })?,
        }
        Ok(())
    }

    fn edit(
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

    fn run_command(
        &mut self,
        command: Command,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        match (command, frame.selection()) {
            (Command::Open, _) => self.files.choose(Purpose::Open),
            (Command::Import, _) => self.files.choose(Purpose::Import),
            (Command::Save, _) => {
                self.apply_file_request(FileRequest::Save(None, None), scene, frame)
            }
            (Command::SaveAs, _) => self.files.choose(Purpose::Save(None)),
            (Command::Screenshot, _) => self.files.wants_screenshot = true,
            (Command::Quit, _) => frame.exit(),
            (Command::Undo, _) => _ = scene.undo()?,
            (Command::Redo, _) => _ = scene.redo()?,
            (Command::Find, _) => self.tree.start_search(),
            (Command::Keys, _) => self.menu.shows_keys = !self.menu.shows_keys,
            (Command::Deselect, _) => frame.select(None),
            (Command::Frame, Some(path)) => {
                _ = frame.camera_mut().stop_following().frame(scene.update(), path)?;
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
