//! Does what the user has asked for, and says why if it cannot.

use std::path::PathBuf;

use egui::{Context, Ui, ViewportCommand};
use pleach_graph::{
    Failure, Light, Local, MapKind, Material, Node, NodeId, Panorama, PathId, Scene, Texture,
};
use pleach_io::FromImageFile;
use pleach_math::{DVec2, Transform};
use pleach_motion::SceneClips;
use pleach_query::Coverage;
use pleach_viewer::{Action, Frame};

use crate::commands::Command;
use crate::editor::edit::Edit;
use crate::editor::lights;
use crate::files::{FileRequest, Purpose};
use crate::selection::tops;
use crate::{Inspector, marker};

/// What the opacity of all but the selection is multiplied by, to ghost it.
const GHOSTING: f32 = 0.15;

/// Something that the user has asked for.
pub(crate) enum Request {
    Select(PathId),
    SelectMany(Vec<PathId>),
    ToggleSelected(PathId),
    /// Selects what is in a rectangle of the picture, in place of the selection or as well.
    SelectBox {
        corners: [DVec2; 2],
        coverage: Coverage,
        adds: bool,
    },
    /// Shows the selection in its own colours.
    Outline,
    Edit(PathId, Edit),
    /// Adds a light under a path, placed to shine on what the camera sees.
    AddLight {
        parent: PathId,
        name: String,
        light: Light,
    },
    /// Adds a camera under a path, which sees what the user does.
    AddCamera {
        parent: PathId,
    },
    /// Adds the nodes in the clipboard's text.
    Paste(String),
    Explode(f64),
    /// Says why a panel could not make the edit that the user asked for.
    Refuse(Failure),
    Command(Command),
    File(FileRequest),
    /// Makes the picture in a file a texture.
    Texture(TextureSlot, PathBuf),
    /// Lights the view from the panorama in a file.
    Panorama(PathBuf),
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
        if !is_hidden {
            self.apply_clicks(scene, frame);
        }
        forget_cut_paths(scene, frame);
    }

    pub(crate) fn apply_requests(&mut self, ui: &Ui, scene: &mut Scene, frame: &mut Frame) {
        for request in std::mem::take(&mut self.requests) {
            self.readout.dismiss();
            let selection = frame.selection();
            let before = marker::appearance(scene, selection);
            if let Err(failure) = self.apply(request, ui.ctx(), scene, frame) {
                self.readout.warn(format!("Refused: {failure}"));
            }
            if marker::appearance(scene, selection) != before {
                self.marker.outline(selection);
            }
            forget_cut_paths(scene, frame);
            ui.ctx().request_repaint();
        }
    }

    fn apply(
        &mut self,
        request: Request,
        context: &Context,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        match request {
            Request::Select(path) => {
                frame.select(path);
                self.marker.outline(None);
            }
            Request::SelectMany(paths) => frame.select_many(paths),
            Request::ToggleSelected(path) => frame.toggle_selected(path),
            Request::SelectBox { corners, coverage, adds } => {
                self.select_box(corners, coverage, adds, scene, frame);
            }
            Request::Outline => self.marker.outline(frame.selection()),
            Request::Edit(path, edit) => self.edit(path, edit, scene, frame)?,
            Request::AddLight { parent, name, light } => {
                let node =
                    lights::placed(light, scene.update(), parent, frame.view_state().camera())?;
                self.edit(parent, Edit::add(node.name(name)), scene, frame)?;
            }
            Request::AddCamera { parent } => {
                let camera = *frame.view_state().camera();
                let world = Transform {
                    translation: camera.position,
                    ..Transform::from_rotation(camera.rotation)
                };
                let local = scene.world(parent)?.relative(&world).unwrap_or_default();
                let node = Node::camera(camera.lens).local(Local::Trs(local.decompose()));
                self.edit(parent, Edit::add(node.name("camera")), scene, frame)?;
            }
            Request::Paste(text) => self.paste(&text, scene, frame)?,
            Request::Explode(amount) => scene.explode(scene.root(), amount)?,
            Request::Refuse(failure) => return Err(failure),
            Request::Command(command) => self.run_command(command, context, scene, frame)?,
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
            Request::Panorama(file) => {
                frame.view_state_mut().set_panorama(Some(Panorama::open(file)?.as_background()));
            }
            Request::LookThrough(path) => _ = frame.camera_mut().look_through(scene, path)?,
            Request::Play(rig, clip) => scene.preview(rig, |scene| match clip {
                Some(clip) => scene.play(rig, clip).map(drop),
                None => scene.stop(rig),
            })?,
        }
        Ok(())
    }

    pub(crate) fn edit(
        &mut self,
        path: PathId,
        edit: Edit,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        if let Some(next) = self.editor.make(scene, path, edit, frame.selection() == Some(path))? {
            scene.extend_isolation(next)?;
            frame.select(next);
            self.tree.reveal();
        }
        Ok(())
    }

    fn run_command(
        &mut self,
        command: Command,
        context: &Context,
        scene: &mut Scene,
        frame: &mut Frame,
    ) -> Result<(), Failure> {
        let selected = frame.selected().to_vec();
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
            (Command::SelectBox, _) => {
                self.tools.box_select.is_armed = true;
                self.readout
                    .inform("Drag right for what is inside a box, or left for all that it touches");
            }
            (Command::Toggle(panel), _) => {
                self.tools.set_open(panel, !self.tools.is_open(panel), scene)
            }
            (Command::Paste, _) => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            (Command::ShowAll, _) => self.edit(scene.root_path(), Edit::ShowAll, scene, frame)?,
            (Command::Isolate, Some(_)) => scene.isolate(selected)?,
            (Command::GhostOthers, Some(_)) => scene.ghost_others(selected, GHOSTING)?,
            (Command::Hide, Some(path)) => {
                self.edit(path, Edit::HideMany(selected), scene, frame)?
            }
            (Command::Frame, Some(_)) => {
                let tops = tops(scene, &selected);
                frame.camera_mut().stop_following().frame_many(scene.update(), tops)?;
            }
            (Command::Copy, Some(_)) => self.copy(context, scene, frame)?,
            (Command::Cut, Some(_)) => {
                self.copy(context, scene, frame)?;
                self.run_command(Command::Delete, context, scene, frame)?;
            }
            (Command::Delete, Some(path)) if selected.len() > 1 => {
                self.edit(path, Edit::DeleteMany(selected), scene, frame)?;
            }
            (Command::Duplicate | Command::Link | Command::MakeUnique, _) if selected.len() > 1 => {
                return Err(Failure::new("that takes one path, and several are selected"));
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

fn forget_cut_paths(scene: &Scene, frame: &mut Frame) {
    let is_live = |&path: &PathId| scene.path(path).is_ok();
    if !frame.selected().iter().all(is_live) {
        frame.select_many(Vec::from_iter(frame.selected().iter().copied().filter(is_live)));
    }
}
