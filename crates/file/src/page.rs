//! Files in a web page: those that it came with or was given, and downloads.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/page.js")]
extern "C" {
    fn bytes_of(name: &str) -> Option<Vec<u8>>;
    fn file_names() -> Vec<String>;
    fn download(name: &str, bytes: &[u8]);
}

/// One of the page's files. A drop brings no folders, so a path that is not there goes by its last name.
pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let path = path.as_ref();
    let bytes = bytes_of(&path.to_string_lossy()).or_else(|| bytes_of(path.file_name()?.to_str()?));
    bytes
        .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "the page has not been given that file"))
}

/// The names of the page's files, in the order that they came.
pub fn page_files() -> Vec<PathBuf> {
    file_names().into_iter().map(PathBuf::from).collect()
}

/// The name of a download.
#[derive(Clone, Debug)]
pub struct Destination(PathBuf);

impl Destination {
    /// Only the path's last name counts.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self(path.as_ref().file_name().ok_or(ErrorKind::InvalidFilename)?.into()))
    }

    /// The file that would be written.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Has `fill` write a file, which is downloaded once it is whole.
    pub fn replace<E: From<io::Error>>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bytes = Vec::new();
        fill(&mut bytes)?;
        download(&self.0.to_string_lossy(), &bytes);
        Ok(())
    }
}
