//! Installing Khronos's validator and three.js, and building and running the conformance checker.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::{Run, cargo};
use crate::system;
use crate::workspace::Workspace;

const CHECKER: &str = "pleach-conformance";

pub(crate) fn run(models: &Path) -> Result<()> {
    ensure!(models.join("expected.json").is_file(), "{} has no expected.json", models.display());
    checker(&Workspace::find()?, "conformance")?.arg(models).run()
}

pub(crate) fn compare_with_three(args: &[OsString]) -> Result<()> {
    let workspace = Workspace::find()?;
    let mut checker = checker(&workspace, "fidelity")?;
    system::ensure(&Vec::from_iter(system::browser()))?;
    let three = workspace.target_folder.join("three");
    install(&workspace.root.join("tests/conformance/three"), &["draw.js", "page.js"], &three)?;
    checker.args(["fidelity", "--three"]).arg(three.join("draw.js")).args(args).run()
}

/// The checker's command, which writes in a folder of this name in the target folder.
fn checker(
    Workspace { root, target_folder: target, .. }: &Workspace,
    out: &str,
) -> Result<Command> {
    system::ensure(&Vec::from_iter(system::HEADLESS.iter().copied().chain(system::node())))?;
    let validator = target.join("gltf-validator");
    install(&root.join("tests/conformance/validator"), &["validate.js"], &validator)?;
    // With the whole workspace and a test chosen, cargo picks the features that `cargo xtask test`
    // does, and so builds nothing a second time.
    cargo(["build", "--workspace", "--bin", CHECKER, "--test", "conformance"]).run()?;
    let mut checker = Command::new(target.join("debug").join(CHECKER));
    checker.arg("--out").arg(target.join(out));
    checker.arg("--validator").arg(validator.join("validate.js"));
    Ok(checker)
}

/// Copies an npm package that has these scripts, and installs what it depends on.
fn install(source: &Path, scripts: &[&str], folder: &Path) -> Result<()> {
    let files = [&["package.json", "package-lock.json"], scripts].concat();
    let is_current =
        |name: &&str| fs::read(folder.join(name)).ok() == fs::read(source.join(name)).ok();
    // npm writes this file last.
    if files.iter().all(is_current) && folder.join("node_modules/.package-lock.json").exists() {
        return Ok(());
    }
    fs::create_dir_all(folder)?;
    files.iter().try_for_each(|name| fs::copy(source.join(name), folder.join(name)).map(drop))?;
    let arguments = ["ci", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"];
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .run()
}
