//! Saving a scene: the choice of format, and the two steps of a save.

use std::fmt;
use std::path::{Path, PathBuf};

use pleach_file::Destination;
use pleach_graph::Scene;
use pleach_motion::SceneClips;

use crate::flat::{self, Flat};
use crate::{Cause, Format, Result, Warning, gltf, losses};

/// How a glTF file is packed. Either way it is one file, which refers to no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Container {
    /// Binary: `.glb`. It holds up to 4 GiB.
    Glb,
    /// JSON, with the binary data in base64: `.gltf`.
    Gltf,
}

impl Container {
    /// The container that a file's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "glb" => Some(Self::Glb),
            "gltf" => Some(Self::Gltf),
            _ => None,
        }
    }
}

/// Gives a [`Scene`] its `save` methods, which write all that is under its root as glTF 2.0, or
/// its meshes alone as STL, OBJ or PLY. What clips are moving is saved at rest.
///
/// ```no_run
/// use pleach_graph::{Node, Scene};
/// use pleach_io::Save;
/// use pleach_mesh::Torus;
///
/// let mut scene = Scene::new();
/// scene.add(scene.root(), Node::mesh(Torus::default()))?;
/// for warning in scene.save("ring.glb")? {
///     eprintln!("{warning}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Save {
    /// Writes a `.glb`, `.gltf`, `.stl`, `.obj` or `.ply` file, and reports what could not be saved.
    /// An OBJ's materials and textures go in files beside it, which are named after it.
    ///
    /// An old file is replaced in one step and its permissions are kept. If the save fails, the old
    /// file is as it was. It is refused if that file would [lose something](PendingSave::losses).
    fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let pending = self.prepare_save(path)?;
        let report = pending.report().to_vec();
        pending.write().map(|()| report)
    }

    /// Does all of a save but the writing, so that you can see first what it would leave out.
    fn prepare_save(&mut self, path: impl AsRef<Path>) -> Result<PendingSave>;

    /// The bytes of glTF that [`save`](Self::save) would write, and its report.
    fn save_bytes(&mut self, container: Container) -> Result<(Vec<u8>, Vec<Warning>)>;
}

impl Save for Scene {
    fn prepare_save(&mut self, path: impl AsRef<Path>) -> Result<PendingSave> {
        let path = path.as_ref();
        PendingSave::new(self, path).map_err(|cause| cause.in_file(Some(path)))
    }

    fn save_bytes(&mut self, container: Container) -> Result<(Vec<u8>, Vec<Warning>)> {
        let mut bytes = Vec::new();
        let (export, report) = export(self).map_err(|cause| cause.in_file(None))?;
        export.write(container, &mut bytes).map_err(|cause| cause.in_file(None))?;
        Ok((bytes, report))
    }
}

fn export(scene: &mut Scene) -> Result<(gltf::Export, Vec<Warning>), Cause> {
    scene.at_rest(|scene| gltf::Export::new(scene.update()))
}

/// A scene's data, in the form that its format is written from.
enum Export {
    Gltf(Box<gltf::Export>, Container),
    Flat(flat::Export),
}

impl Export {
    fn new(scene: &mut Scene, path: &Path) -> Result<(Self, Vec<Warning>), Cause> {
        if let Some(container) = Container::of(path) {
            let (export, report) = export(scene)?;
            return Ok((Self::Gltf(export.into(), container), report));
        }
        let other =
            || Cause::Unsupported("saving as anything but .glb, .gltf, .stl, .obj or .ply".into());
        let format = Format::of(path).and_then(Flat::of).ok_or_else(other)?;
        let (export, report) = scene.at_rest(|scene| flat::Export::new(format, scene.update()))?;
        Ok((Self::Flat(export), report))
    }
}

/// A save that has written nothing yet. It holds a copy of the scene's data, and may be written from
/// another thread.
#[must_use]
pub struct PendingSave {
    path: PathBuf,
    destination: Destination,
    export: Export,
    report: Vec<Warning>,
    losses: Vec<Warning>,
}

impl PendingSave {
    fn new(scene: &mut Scene, path: &Path) -> Result<Self, Cause> {
        let destination = Destination::new(path)?;
        let losses = losses::of_replacing(scene, destination.path())?;
        let (export, report) = Export::new(scene, path)?;
        Ok(Self { path: path.into(), destination, export, report, losses })
    }

    /// What the scene has that the new file will lack.
    pub fn report(&self) -> &[Warning] {
        &self.report
    }

    /// What the old file has that the new one will lack, because it was left out when the old file
    /// was loaded into this scene. A file that the scene was not loaded from has no losses.
    pub fn losses(&self) -> &[Warning] {
        &self.losses
    }

    /// The refusal that [`write`](Self::write) would give.
    pub fn check(&self) -> Result<()> {
        match self.losses.is_empty() {
            true => Ok(()),
            false => Err(Cause::WouldLose(self.losses.clone()).in_file(Some(&self.path))),
        }
    }

    /// Writes the file, unless there are [losses](Self::losses).
    pub fn write(self) -> Result<()> {
        self.check()?;
        self.overwrite()
    }

    /// Writes the file, whatever the old one loses.
    pub fn overwrite(self) -> Result<()> {
        let written = match self.export {
            Export::Gltf(export, container) => {
                self.destination.replace(|file| export.write(container, file))
            }
            Export::Flat(export) => export.write(&self.destination, &self.path),
        };
        written.map_err(|cause| cause.in_file(Some(&self.path)))
    }
}

impl fmt::Debug for PendingSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PendingSave")
            .field("path", &self.path)
            .field("report", &self.report)
            .field("losses", &self.losses)
            .finish_non_exhaustive()
    }
}
