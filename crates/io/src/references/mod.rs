//! Finding and reading the files that a model refers to, and no others.

mod file_system;
mod packages;
mod uri;

use std::io;
use std::path::{Component, Path, PathBuf};

use file_system::FileSystem;
use packages::Packages;

use crate::Cause;

/// A caller's own source of files: see [`Loader::resolver`](crate::Loader::resolver).
pub(crate) type Resolver<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;

/// Which files a load may reach.
pub(crate) struct References {
    /// The model's folder and the user's root, and then a robot's packages.
    allowed: Vec<PathBuf>,
    /// The first two of those, each as it is allowed.
    model_folder: Option<PathBuf>,
    root: Option<PathBuf>,
    /// Unless a resolver takes its place.
    file_system: Option<FileSystem>,
    /// Once a robot on disk is being read.
    packages: Option<Packages>,
}

impl References {
    /// The files under a model's folder and a root, on disk.
    pub(crate) fn on_disk(model_folder: Option<&Path>, root: Option<&Path>) -> io::Result<Self> {
        let own = model_folder.map(file_system::spellings).transpose()?;
        let root = root.map(file_system::spellings).transpose()?;
        Ok(Self {
            allowed: own.iter().chain(&root).flatten().cloned().collect(),
            model_folder: own.map(|[real, _]| real),
            root: root.map(|[real, _]| real),
            file_system: Some(FileSystem::default()),
            packages: None,
        })
    }

    /// The same among a resolver's folders.
    pub(crate) fn in_resolver(model_folder: Option<&Path>, root: Option<&Path>) -> Self {
        let model_folder = model_folder.map(tidy);
        let root = root.map(tidy);
        let allowed = model_folder.iter().chain(&root).cloned().collect();
        Self { allowed, model_folder, root, file_system: None, packages: None }
    }

    /// The first of the folders, where the model's own references start.
    pub(crate) fn start(&self) -> Option<&Path> {
        self.allowed.first().map(PathBuf::as_path)
    }

    /// The one path of the file that `reference` names from `folder`, if it may be read.
    pub(crate) fn find(&mut self, folder: &Path, reference: &[u8]) -> Result<PathBuf, Cause> {
        let slashed = reference.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte });
        let slashed = Vec::from_iter(slashed);
        if slashed.windows(3).any(|bytes| bytes == b"://") {
            return Err(Cause::OutOfReach);
        }
        // Checked first as text, since on Windows even looking at a path can reach the network.
        let named = admit(tidy(&folder.join(file_system::path_of(&slashed)?)), &self.allowed)?;
        match &mut self.file_system {
            Some(file_system) => file_system.find(&named, &self.allowed),
            // A resolver might take what comes before a colon for a drive or a URL's scheme.
            None if slashed.contains(&b':') => Err(Cause::OutOfReach),
            None => Ok(named),
        }
    }

    /// The path by which [`find`](Self::find) would know a file that the user has named.
    pub(crate) fn identify(&self, path: &Path) -> PathBuf {
        let real = self.file_system.as_ref().and_then(|_| path.canonicalize().ok());
        real.unwrap_or_else(|| tidy(path))
    }
}

/// Reads a file from the disk, or from a resolver, whose paths are spelled alike on every system.
pub(crate) fn read(resolver: Option<&mut Resolver>, path: &Path) -> io::Result<Vec<u8>> {
    let Some(resolver) = resolver else { return pleach_file::read(path) };
    let path = tidy(path);
    let path = path.to_str().ok_or(io::ErrorKind::InvalidFilename)?;
    resolver(&path.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Refuses a [tidy] path that is not below one of the `allowed` folders.
fn admit(path: PathBuf, allowed: &[PathBuf]) -> Result<PathBuf, Cause> {
    let descends = |rest: &Path| rest.components().all(|step| matches!(step, Component::Normal(_)));
    let is_allowed = allowed.iter().any(|folder| path.strip_prefix(folder).is_ok_and(descends));
    if is_allowed { Ok(path) } else { Err(Cause::OutOfReach) }
}

/// A path with no `.` in it, and with `..` only at its start.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() || tidy.has_root() => _ = tidy.pop(),
            other => tidy.push(other),
        }
    }
    tidy
}
