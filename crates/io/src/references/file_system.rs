//! The default source of files: the disk, with its symbolic links and letter cases.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::{admit, tidy};
use crate::Cause;

#[derive(Default)]
pub(super) struct FileSystem {
    /// The folders that have been searched, and the names in each by their lower case.
    listings: HashMap<PathBuf, HashMap<OsString, OsString>>,
}

impl FileSystem {
    /// The real path of a regular file, if following links leaves it under the `allowed` folders.
    pub(super) fn find(&mut self, named: &Path, allowed: &[PathBuf]) -> Result<PathBuf, Cause> {
        let real = (named.canonicalize())
            .or_else(|error| self.in_any_case(named, allowed).ok_or(error)?.canonicalize())?;
        let real = admit(real, allowed)?;
        if !real.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        Ok(real)
    }

    /// A path's namesake in another letter case: models are often made on systems where that is the
    /// same file.
    fn in_any_case(&mut self, path: &Path, allowed: &[PathBuf]) -> Option<PathBuf> {
        let mut found = allowed.iter().find(|folder| path.starts_with(folder))?.clone();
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
}

/// A folder's absolute path twice: with its links followed, and as it was named.
pub(super) fn spellings(folder: &Path) -> io::Result<[PathBuf; 2]> {
    let named = std::path::absolute(Path::new(".").join(folder))?;
    let explain = |error: io::Error| {
        io::Error::new(error.kind(), format!("the folder {}: {error}", folder.display()))
    };
    Ok([named.canonicalize().map_err(explain)?, tidy(&named)])
}

/// On Unix a file's name is any bytes, so one in a code page is found if it was unpacked as it is.
pub(super) fn path_of(bytes: &[u8]) -> io::Result<&Path> {
    #[cfg(unix)]
    let name: Option<&std::ffi::OsStr> = Some(std::os::unix::ffi::OsStrExt::from_bytes(bytes));
    #[cfg(not(unix))]
    let name = str::from_utf8(bytes).ok();
    name.map(Path::new).ok_or(io::ErrorKind::InvalidFilename.into())
}
