//! Installing Khronos's validator, and building and running the conformance checker.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{Run, cargo};
use crate::system;
use crate::workspace::Workspace;

const CHECKER: &str = "pleach-conformance";
const VALIDATOR: [&str; 3] = ["package.json", "package-lock.json", "validate.js"];

pub(crate) fn run(models: &Path) -> Result<()> {
    ensure!(models.join("expected.json").is_file(), "{} has no expected.json", models.display());
    system::ensure(&Vec::from_iter(system::HEADLESS.iter().copied().chain(system::node())))?;
    let Workspace { root, target_folder: target, .. } = Workspace::find()?;
    let validator = target.join("gltf-validator");
    install_validator(&root.join("tests/conformance/validator"), &validator)?;
    // With the whole workspace and a test chosen, cargo picks the features that `cargo xtask test`
    // does, and so builds nothing a second time.
    cargo(["build", "--workspace", "--bin", CHECKER, "--test", "conformance"]).run()?;
    let mut checker = Command::new(target.join("debug").join(CHECKER));
    checker.arg(models).arg("--out").arg(target.join("conformance"));
    checker.arg("--validator").arg(validator.join("validate.js")).run()
}

fn install_validator(source: &Path, folder: &Path) -> Result<()> {
    let is_current =
        |name: &&str| fs::read(folder.join(name)).ok() == fs::read(source.join(name)).ok();
    // npm writes this file last.
    if VALIDATOR.iter().all(is_current) && folder.join("node_modules/.package-lock.json").exists() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    VALIDATOR
        .iter()
        .try_for_each(|name| fs::copy(source.join(name), folder.join(name)).map(drop))?;
    let arguments = ["ci", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"];
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .run()
}
