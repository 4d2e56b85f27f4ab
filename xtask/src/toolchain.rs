//! Rust for other systems: from conda-forge where there is micromamba, and otherwise from rustup.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process::{Run, cargo};
use crate::system;

pub(crate) enum Toolchain<'a> {
    /// The one that is running, to which rustup has added the targets.
    Rustup,
    /// One of its own, in this folder.
    Conda(&'a Path),
}

impl<'a> Toolchain<'a> {
    /// One that can build for `targets`. conda-forge's would be in `folder`, with these `packages`.
    pub(crate) fn install(targets: &[&str], folder: &'a Path, packages: &[String]) -> Result<Self> {
        if !system::is_on_path("micromamba") {
            Command::new("rustup").args(["target", "add"]).args(targets).run()?;
            return Ok(Self::Rustup);
        }
        if !folder.join("bin/cargo").exists() {
            // Each library fits one compiler, which need not be the one that is running this.
            let mut create = Command::new("micromamba");
            create.args(["create", "--yes", "--override-channels", "--channel=conda-forge"]);
            create.arg("--prefix").arg(folder);
            create.arg(concat!("rust>=", env!("CARGO_PKG_RUST_VERSION"))).args(packages).run()?;
        }
        Ok(Self::Conda(folder))
    }

    pub(crate) fn cargo(&self) -> Command {
        let Self::Conda(folder) = self else { return cargo([]) };
        let mut run = Command::new("micromamba");
        run.args(["run", "--prefix"]).arg(folder).arg("cargo");
        run
    }
}
