//! Loading a model: the options, and where its bytes come from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use pleach_graph::Scene;
use pleach_math::{Angle, Axis, deg};

use crate::flat::Flat;
use crate::job::{Job, Shared};
use crate::posing::Posing;
use crate::references::{self, References, Resolver};
use crate::{Cause, Format, Model, Opened, Result, losses};

/// Gives a [`Scene`] its `open` and `load` methods.
pub trait Load {
    /// Reads a file as [a whole scene](Loader::open), with the default options.
    fn open(path: impl AsRef<Path>) -> Result<Opened> {
        Loader::new().open(path)
    }

    /// Reads a model with the default [options](Loader). If that fails, the scene is as it was.
    fn load(&mut self, path: impl AsRef<Path>) -> Result<Model>;
}

impl Load for Scene {
    fn load(&mut self, path: impl AsRef<Path>) -> Result<Model> {
        Loader::new().load(self, path)
    }
}

/// Options for reading models.
///
/// ```no_run
/// use pleach_io::Loader;
/// use pleach_math::Axis;
///
/// let mut scene = pleach_graph::Scene::new();
/// let bracket = Loader::new().unit(0.001).up(Axis::Z).load(&mut scene, "bracket.stl")?;
/// scene.add(scene.root(), &bracket.hook)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Loader<'a> {
    pub(crate) unit: f64,
    pub(crate) up: Option<Axis>,
    pub(crate) crease: Angle,
    pub(crate) tolerance: Option<f64>,
    pub(crate) is_plain: bool,
    root: Option<PathBuf>,
    arguments: Vec<(String, String)>,
    posing: Posing,
    pub(crate) resolver: Option<Box<Resolver<'a>>>,
    pub(crate) progress: Box<dyn FnMut(f32) + 'a>,
}

impl<'a> Loader<'a> {
    /// The default options.
    pub fn new() -> Self {
        Self {
            unit: 1.0,
            up: None,
            crease: deg(30.0),
            tolerance: None,
            is_plain: false,
            root: None,
            arguments: Vec::new(),
            posing: Posing::default(),
            resolver: None,
            progress: Box::new(|_| {}),
        }
    }

    /// Sets the length in the scene of one unit of the file: 0.001 takes millimetres to metres.
    pub fn unit(self, unit: f64) -> Self {
        Self { unit, ..self }
    }

    /// Sets the axis that is up in the file, which is turned to the scene's. By default that is
    /// [the format's](Format::up): glTF has +Y up and URDF +Z, and OBJ and STL are not turned.
    pub fn up(self, up: Axis) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Sets the sharpest bend that computed normals smooth over, in a mesh that has none. It starts at 30°.
    pub fn crease(self, crease: Angle) -> Self {
        Self { crease, ..self }
    }

    /// Sets how far a STEP file's meshes may be from its exact surfaces, in metres. By default that
    /// is 1/2000 of each solid's diagonal, and a circle has at least 32 sides unless it is tiny.
    pub fn tolerance(self, metres: f64) -> Self {
        Self { tolerance: Some(metres), ..self }
    }

    /// Lets a file refer to anything under `root`, as well as under its own folder. A robot's
    /// packages are looked for there too.
    pub fn root(self, root: impl Into<PathBuf>) -> Self {
        Self { root: Some(root.into()), ..self }
    }

    /// Gives a value to one of a xacro file's arguments.
    pub fn argument(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.arguments.push((name.into(), value.into()));
        self
    }

    /// Shows the model in one of its [`Variants`](crate::Variants). It is an error if it has none of
    /// that name.
    pub fn variant(mut self, name: impl Into<String>) -> Self {
        self.posing.variant = Some(name.into());
        self
    }

    /// Sets one of the model's joints, in radians or metres. It is an error if there is no such joint.
    pub fn joint(mut self, name: impl Into<String>, value: f64) -> Self {
        self.posing.joints.push((name.into(), value));
        self
    }

    /// Adds to the model the clip of a [`Trajectory`](crate::Trajectory) file, from the disk.
    pub fn trajectory(mut self, path: impl Into<PathBuf>) -> Self {
        self.posing.trajectories.push(path.into());
        self
    }

    /// Only reports the [variant](Self::variant), [joints](Self::joint) and
    /// [trajectories](Self::trajectory) that do not fit a model, for options that are given to several.
    pub fn where_they_fit(mut self) -> Self {
        self.posing.is_optional = true;
        self
    }

    /// Has every file fetched by `resolver`, in place of the file system: from memory, an archive or
    /// a network.
    ///
    /// It is given a path with `/` between its names: that of the model, or that of a reference joined
    /// to the model's folder. It is asked for each at most once in a load, and only for those under
    /// that folder or the [root](Self::root), so `root("")` opens all of an archive.
    ///
    /// ```
    /// use std::collections::HashMap;
    /// use std::io::ErrorKind;
    ///
    /// let archive = HashMap::from([
    ///     ("kit/sail.obj", "mtllib paint.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3"),
    ///     ("kit/paint.mtl", "newmtl red\nKd 1 0 0"),
    /// ]);
    /// let unpack = |path: &str| Ok(archive.get(path).ok_or(ErrorKind::NotFound)?.as_bytes().into());
    /// let opened = pleach_io::Loader::new().resolver(unpack).open("kit/sail.obj")?;
    /// assert!(opened.report.is_empty());
    /// # Ok::<(), pleach_io::Error>(())
    /// ```
    pub fn resolver(self, resolver: impl FnMut(&str) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self { resolver: Some(Box::new(resolver)), ..self }
    }

    /// Reads a file that Pleach saved as other programs do, passing over Pleach's own extension.
    pub fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// Has `progress` called now and then, on the loading thread, with a number that rises to 1.
    /// Any function that was given before is still called.
    pub fn progress(self, mut progress: impl FnMut(f32) + 'a) -> Self {
        let mut earlier = self.progress;
        let both = move |done| {
            earlier(done);
            progress(done);
        };
        Self { progress: Box::new(both), ..self }
    }

    /// Reads the model at `path`, in the [`Format`] that its extension names.
    pub fn load(&mut self, scene: &mut Scene, path: impl AsRef<Path>) -> Result<Model> {
        self.read(scene, path.as_ref(), None, false)
    }

    /// Reads a model that is in memory. `name` gives its [`Format`], and is never opened. The
    /// model's references start from the [root](Self::root), and with no root it can make none.
    /// With a [resolver](Self::resolver), they start from the folder in `name`.
    pub fn load_bytes(
        &mut self,
        scene: &mut Scene,
        name: impl AsRef<Path>,
        bytes: &[u8],
    ) -> Result<Model> {
        self.read(scene, name.as_ref(), Some(bytes), false)
    }

    /// Reads a file as a whole scene. One that Pleach saved comes back as it was, with its root as
    /// the root. Any other model is put under the root of a new scene, which has the file's up axis.
    pub fn open(&mut self, path: impl AsRef<Path>) -> Result<Opened> {
        self.read_whole(path.as_ref(), None)
    }

    /// [Opens](Self::open) a file that is in memory, as [`load_bytes`](Self::load_bytes) reads one.
    pub fn open_bytes(&mut self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Opened> {
        self.read_whole(name.as_ref(), Some(bytes))
    }

    fn read_whole(&mut self, path: &Path, bytes: Option<&[u8]>) -> Result<Opened> {
        let mut scene = Scene::new();
        let model = self.read(&mut scene, path, bytes, true)?;
        Opened::new(scene, model).map_err(|error| Cause::from(error).in_file(Some(path)))
    }

    /// Reads `bytes`, or else the file at `path`.
    fn read(
        &mut self,
        scene: &mut Scene,
        path: &Path,
        bytes: Option<&[u8]>,
        is_whole: bool,
    ) -> Result<Model> {
        self.run(scene, path, bytes, is_whole).map_err(|cause| cause.in_file(Some(path)))
    }

    fn run(
        &mut self,
        scene: &mut Scene,
        path: &Path,
        bytes: Option<&[u8]>,
        is_whole: bool,
    ) -> Result<Model, Cause> {
        let format = Format::require(path)?;
        if !(self.unit as f32).is_normal() || self.unit < 0.0 {
            return Err(Cause::Unsupported(format!("a unit of {}", self.unit)));
        }
        let is_in_memory = bytes.is_some();
        let bytes = match bytes {
            Some(bytes) => Cow::from(bytes),
            None => references::read(self.resolver.as_deref_mut(), path)?.into(),
        };
        // A scene that is opened for a file has that file's axes.
        if let Some(up) = format.up().filter(|_| is_whole && self.up.is_none()) {
            scene.set_up(up);
        }
        let references = self.references(path, is_in_memory)?;
        let mut shared = Shared::new(references, path, bytes.len(), &self.arguments);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut job = Job::new(self, &mut shared, path, &name, format, is_whole);
        let model = format.read(scene, &bytes, &mut job);
        let report = shared.into_report();
        let model = model.and_then(|model| self.posing.apply(scene, Model { report, ..model }));
        // Whatever a reader had made has lost its hook, and an update frees it.
        let model = model.inspect_err(|_| _ = scene.update())?;
        // A save can replace no other kind of file.
        if format == Format::Gltf || Flat::of(format).is_some() {
            losses::remember(scene, Some(path).filter(|_| !is_in_memory), &bytes, &model)?;
        }
        (self.progress)(1.0);
        Ok(model)
    }

    fn references(&self, model: &Path, is_in_memory: bool) -> io::Result<References> {
        let folder = model.parent().filter(|_| self.resolver.is_some() || !is_in_memory);
        match self.resolver {
            None if pleach_file::HAS_DISK => References::on_disk(folder, self.root.as_deref()),
            _ => Ok(References::in_resolver(folder, self.root.as_deref())),
        }
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("unit", &self.unit)
            .field("up", &self.up)
            .field("crease", &self.crease)
            .field("tolerance", &self.tolerance)
            .field("is_plain", &self.is_plain)
            .field("root", &self.root)
            .field("arguments", &self.arguments)
            .field("posing", &self.posing)
            .finish_non_exhaustive()
    }
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self::new()
    }
}
