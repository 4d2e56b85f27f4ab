//! Files on a disk.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// A whole file.
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    std::fs::read(path)
}

/// A place where a file may be written.
#[derive(Clone, Debug)]
pub struct Destination(PathBuf);

impl Destination {
    /// Follows symbolic links, even to a file that does not exist yet. It refuses a missing folder,
    /// a read-only file and anything that is not a regular file.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let Ok(target) = path.read_link() else { break };
            path.set_file_name(target);
        }
        match path.metadata() {
            Ok(old) if !old.is_file() || old.permissions().readonly() => {
                let fault = "it is read-only, or not a regular file";
                Err(io::Error::new(ErrorKind::PermissionDenied, fault))
            }
            Ok(_) => Ok(Self(path)),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                path.parent().filter(|folder| folder.is_dir()).ok_or(error)?;
                Ok(Self(path))
            }
            Err(error) => Err(error),
        }
    }

    /// The file that would be written.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Has `fill` write a new file, which takes the old one's place and permissions once it is whole
    /// and on the disk. On Linux it has no name until then, so a killed program leaves nothing.
    pub fn replace<E: From<io::Error>>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut writer = BufWriter::new(AtomicWriteFile::open(&self.0)?);
        fill(&mut writer)?;
        let file = writer.into_inner().map_err(io::Error::from)?;
        // `commit` would wait for the disk with the file already under a temporary name.
        file.sync_all()?;
        Ok(file.commit()?)
    }
}
