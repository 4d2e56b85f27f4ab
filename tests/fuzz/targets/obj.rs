//! OBJ, with a material library and a texture.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use pleach_fuzz::seeds::{self, LIBRARY_MARK};
use pleach_fuzz::{exercise, mutate_words, mutator};
use pleach_io::Loader;
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.png"), &seeds::images()[0]).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mark = file.windows(LIBRARY_MARK.len()).position(|line| line == LIBRARY_MARK);
    let (model, library) = file.split_at(mark.unwrap_or(file.len()));
    fs::write(FOLDER.path().join("a.mtl"), library).unwrap();
    exercise(Loader::new().root(FOLDER.path()), "a.obj", model);
});
mutator!(seeds::obj, mutate_words);
