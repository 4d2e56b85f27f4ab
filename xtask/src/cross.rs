//! Checking that the workspace compiles for other systems.

use anyhow::Result;

use crate::process::Run;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub(crate) fn check() -> Result<()> {
    let folder = Workspace::find()?.target_folder.join("cross");
    let libraries = TARGETS.map(|target| format!("rust-std-{target}"));
    let mut cargo = Toolchain::install(&TARGETS, &folder.join("toolchain"), &libraries)?.cargo();
    cargo.args(["check", "--workspace", "--all-targets", "--all-features", "--keep-going"]);
    cargo.args(TARGETS.map(|target| format!("--target={target}")));
    cargo.arg("--target-dir").arg(folder).env("RUSTFLAGS", "-D warnings").run()
}
