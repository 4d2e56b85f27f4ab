//! Saving a scene: the choice of container, and replacing a file in one step.

use std::path::Path;

use pleach_file::Destination;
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
            let mut report = Vec::new();
            Destination::new(path)?
                .replace(|file| export.write(container, file).map(|unsaved| report = unsaved))?;
            Ok(report)
        };
        save().map_err(|cause| cause.in_file(Some(path)))
    }

    fn save_bytes(&mut self, container: Container) -> Result<(Vec<u8>, Vec<Warning>)> {
        let mut bytes = Vec::new();
        let report = Export::new(self.update()).and_then(|it| it.write(container, &mut bytes));
        Ok((bytes, report.map_err(|cause| cause.in_file(None))?))
    }
}
