//! Installing the npm packages that the checks use.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;

/// Copies a package's files to a folder, and there installs what it depends on.
pub(crate) fn install(source: &Path, folder: &Path) -> Result<()> {
    let [wanted, installed] =
        [source, folder].map(|it| fs::read(it.join("package-lock.json")).ok());
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), folder.join(entry.file_name()))?;
        }
    }
    // npm writes this file last.
    if wanted == installed && folder.join("node_modules/.package-lock.json").exists() {
        return Ok(());
    }
    let arguments = ["ci", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"];
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .run()
}
