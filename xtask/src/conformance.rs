//! Installing Khronos's validator, and building and running the conformance checker.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::process::Run;
use crate::web::browser;
use crate::workspace::Workspace;
use crate::{npm, system};

pub(crate) fn run(models: &Path) -> Result<()> {
    ensure!(models.join("expected.json").is_file(), "{} has no expected.json", models.display());
    checker(&Workspace::find()?, "conformance")?.arg(models).run()
}

pub(crate) fn compare_with_three(args: &[OsString]) -> Result<()> {
    let workspace = Workspace::find()?;
    let mut checker = checker(&workspace, "fidelity")?;
    let scripts = browser::install(&workspace)?;
    checker.env("CHROMIUM", browser::chromium()?);
    checker.args(["fidelity", "--three"]).arg(scripts.join("fidelity.js")).args(args).run()
}

/// The checker's command, which writes in a folder of this name in the target folder.
fn checker(workspace: &Workspace, out: &str) -> Result<Command> {
    let Workspace { root, target_folder: target, .. } = workspace;
    system::ensure(&Vec::from_iter(system::HEADLESS.iter().copied().chain(system::node())))?;
    let validator = target.join("gltf-validator");
    npm::install(&root.join("tests/conformance/validator"), &validator)?;
    let mut checker = workspace.program("pleach-conformance")?;
    checker.arg("--out").arg(target.join(out));
    checker.arg("--validator").arg(validator.join("validate.js"));
    Ok(checker)
}
