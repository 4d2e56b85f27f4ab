//! Checking that the workspace compiles for other systems.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process::{Run, cargo};
use crate::system;
use crate::workspace::Workspace;

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub(crate) fn check() -> Result<()> {
    let folder = Workspace::find()?.target_folder.join("cross");
    let mut cargo = cargo_with_targets(&folder.join("toolchain"))?;
    cargo.args(["check", "--workspace", "--all-targets", "--all-features", "--keep-going"]);
    cargo.args(TARGETS.map(|target| format!("--target={target}")));
    cargo.arg("--target-dir").arg(folder).env("RUSTFLAGS", "-D warnings").run()
}

/// A cargo that has the standard library of each target. It may be installed in `folder`.
fn cargo_with_targets(folder: &Path) -> Result<Command> {
    if !system::is_on_path("micromamba") {
        Command::new("rustup").args(["target", "add"]).args(TARGETS).run()?;
        return Ok(cargo([]));
    }
    if !folder.join("bin/cargo").exists() {
        // Each library fits one compiler, which need not be the one that is running this.
        let mut create = Command::new("micromamba");
        create.args([
            "create",
            "--yes",
            "--override-channels",
            "--channel=conda-forge",
            "--prefix",
        ]);
        create.arg(folder).arg(concat!("rust>=", env!("CARGO_PKG_RUST_VERSION")));
        create.args(TARGETS.map(|target| format!("rust-std-{target}"))).run()?;
    }
    let mut run = Command::new("micromamba");
    run.args(["run", "--prefix"]).arg(folder).arg("cargo");
    Ok(run)
}
