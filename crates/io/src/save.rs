//! Saving a scene: the choice of container, and replacing a file in one step.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use pleach_graph::Scene;

use crate::gltf::Export;
use crate::{Cause, Result, Warning};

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

/// Gives a [`Scene`] its `save` methods, which write all that is under its root as glTF 2.0.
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
    /// Writes a `.glb` or `.gltf` file, and reports what could not be saved.
    ///
    /// An old file is replaced in one step and its permissions are kept. If the save fails, the old
    /// file is as it was.
    fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>>;

    /// The bytes that [`save`](Self::save) would write, and its report.
    fn save_bytes(&mut self, container: Container) -> Result<(Vec<u8>, Vec<Warning>)>;
}

impl Save for Scene {
    fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let mut save = || -> Result<_, Cause> {
            let other = || Cause::Unsupported("saving as anything but .glb or .gltf".into());
            let container = Container::of(path).ok_or_else(other)?;
            let export = Export::new(self.update())?;
            replace(path, |file| export.write(container, file))
        };
        save().map_err(|cause| cause.in_file(Some(path)))
    }

    fn save_bytes(&mut self, container: Container) -> Result<(Vec<u8>, Vec<Warning>)> {
        let mut bytes = Vec::new();
        let report = Export::new(self.update()).and_then(|it| it.write(container, &mut bytes));
        Ok((bytes, report.map_err(|cause| cause.in_file(None))?))
    }
}

/// Fills a temporary file beside `path`, and renames it. A symbolic link is written through.
fn replace<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Cause>,
) -> Result<T, Cause> {
    let (path, old) = match path.canonicalize() {
        Ok(real) => (real, Some(path.metadata()?)),
        Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error.into()),
    };
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        let fault = "it is read-only, or not a regular file";
        return Err(io::Error::new(ErrorKind::PermissionDenied, fault).into());
    }
    // Made as any file is, so that a new one's permissions follow the umask.
    let folder = path.parent().unwrap_or(&path);
    let new = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    let mut file = BufWriter::new(new.as_file());
    let outcome = fill(&mut file)?;
    file.into_inner().map_err(io::Error::from)?.sync_all()?;
    new.persist(path).map_err(io::Error::from)?;
    Ok(outcome)
}
