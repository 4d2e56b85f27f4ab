//! The crate's modules import one way: from the store, through the scene, to drawing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// A file without its comments and its unit tests.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that starts with `root`, or of each in a group that does.
fn imports<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let paths = code.split(root).skip(1).flat_map(|after| match after.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![after],
    });
    paths.filter_map(|path| words(path).next()).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_module_imports_only_those_that_are_declared_before_it() {
    let lib = code(&source_folder().join("lib.rs"));
    let modules: Vec<&str> =
        lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!([modules[0], modules[modules.len() - 2]], ["store", "draw"]);

    // What the root re-exports counts as the module that it comes from.
    let mut layers: BTreeMap<&str, usize> = modules.iter().copied().zip(0..).collect();
    for export in lib.split("pub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let layer = layers.get(names.next().unwrap()).copied().unwrap_or(0);
        layers.extend(names.map(|name| (name, layer)));
    }

    let mut checked = 0;
    for (layer, module) in modules.iter().enumerate() {
        for file in files(&source_folder().join(module)) {
            let code = code(&file);
            let relative = file.strip_prefix(source_folder()).unwrap();
            let depth = relative.iter().count() - usize::from(file.ends_with("mod.rs"));
            for name in
                ["crate::", &"super::".repeat(depth)].map(|root| imports(&code, root)).concat()
            {
                let is_below = layers.get(name).is_none_or(|&from| from <= layer);
                assert!(is_below, "{} imports {name}, from a later layer", relative.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 300, "only {checked} imports were found");
}
