//! Finding the files that a model refers to, and no others.

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::Cause;

/// Where a model's references start from, and what they may reach.
pub(crate) struct References {
    /// The model's folder.
    folder: Option<PathBuf>,
    /// That folder and the user's root, each as it was named and with its links followed.
    allowed: Vec<PathBuf>,
}

impl References {
    pub(crate) fn new(folder: Option<&Path>, root: Option<&Path>) -> Result<Self, Cause> {
        let mut allowed = Vec::new();
        for path in folder.into_iter().chain(root) {
            let named = std::path::absolute(Path::new(".").join(path))?;
            let explain = |error: io::Error| {
                io::Error::new(error.kind(), format!("the folder {}: {error}", path.display()))
            };
            allowed.extend([named.canonicalize().map_err(explain)?, tidy(&named)]);
        }
        Ok(Self { folder: folder.and(allowed.first().cloned()), allowed })
    }

    /// The real path of a file that is named relative to `beside`, or else to the model.
    pub(crate) fn find(&self, reference: &str, beside: Option<&Path>) -> Result<PathBuf, Cause> {
        let folder = beside.and_then(Path::parent).or(self.folder.as_deref());
        let reference = reference.replace('\\', "/");
        let (Some(folder), false) = (folder, reference.contains("://")) else {
            return Err(Cause::OutOfReach);
        };
        // Checked first as text, since on Windows even looking at a path can reach the network.
        let named = self.admit(tidy(&folder.join(reference)))?;
        let real = self.admit(in_any_case(named).canonicalize()?)?;
        if !real.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        Ok(real)
    }

    fn admit(&self, path: PathBuf) -> Result<PathBuf, Cause> {
        let is_allowed = self.allowed.iter().any(|folder| path.starts_with(folder));
        if is_allowed { Ok(path) } else { Err(Cause::OutOfReach) }
    }
}

/// An absolute path without `..` in it.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(tidy.pop()),
            other => tidy.push(other),
        }
    }
    tidy
}

/// A path, or if there is no such file its namesake in another letter case: models are often made
/// on systems where that is the same file.
fn in_any_case(path: PathBuf) -> PathBuf {
    let namesake = || {
        let mut neighbors = path.parent().filter(|_| !path.exists())?.read_dir().ok()?.flatten();
        let name = path.file_name()?;
        Some(neighbors.find(|entry| entry.file_name().eq_ignore_ascii_case(name))?.path())
    };
    namesake().unwrap_or(path)
}
