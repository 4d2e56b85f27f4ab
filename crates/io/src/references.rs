//! Finding the files that a model refers to, and no others.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;

use crate::Cause;

/// Where a model's references start from, and what they may reach.
pub(crate) struct References {
    /// The model's folder.
    folder: Option<PathBuf>,
    /// That folder and the user's root, each as it was named and with its links followed.
    allowed: Vec<PathBuf>,
    /// The folders that have been searched, and the names in each by their lower case.
    listings: HashMap<PathBuf, HashMap<OsString, OsString>>,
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
        Ok(Self {
            folder: folder.and(allowed.first().cloned()),
            allowed,
            listings: HashMap::default(),
        })
    }

    /// The real path of a file that is named relative to `beside`, or else to the model.
    pub(crate) fn find(
        &mut self,
        reference: &str,
        beside: Option<&Path>,
    ) -> Result<PathBuf, Cause> {
        let folder = beside.and_then(Path::parent).or(self.folder.as_deref());
        let reference = reference.replace('\\', "/");
        let (Some(folder), false) = (folder, reference.contains("://")) else {
            return Err(Cause::OutOfReach);
        };
        // Checked first as text, since on Windows even looking at a path can reach the network.
        let named = self.admit(tidy(&folder.join(reference)))?;
        let real = named
            .canonicalize()
            .or_else(|error| self.in_any_case(&named).ok_or(error)?.canonicalize())?;
        let real = self.admit(real)?;
        if !real.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        Ok(real)
    }

    /// A path's namesake in another letter case: models are often made on systems where that is the
    /// same file.
    fn in_any_case(&mut self, path: &Path) -> Option<PathBuf> {
        let mut found = self.allowed.iter().find(|folder| path.starts_with(folder))?.clone();
        for name in path.strip_prefix(&found).ok()? {
            let names = self.listings.entry(found.clone()).or_insert_with(|| {
                let names = found.read_dir().into_iter().flatten().flatten();
                names.map(|it| (it.file_name().to_ascii_lowercase(), it.file_name())).collect()
            });
            let namesake = names.get(&name.to_ascii_lowercase())?;
            found.push(if found.join(name).exists() { name } else { namesake });
        }
        Some(found)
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
