//! Checking formatting, clippy's lints and the API documentation.

use anyhow::{Context, Result};

use crate::process::{Run, cargo};
use crate::workspace::Workspace;

pub(crate) fn check() -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    cargo(["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]).run()?;
    check_features()?;
    cargo(["doc", "--workspace", "--no-deps"]).env("RUSTDOCFLAGS", "-D warnings").run()
}

/// A build of the workspace turns on every feature, and so hides one that needs another.
fn check_features() -> Result<()> {
    let workspace = Workspace::find()?;
    let pleach = workspace.packages.iter().find(|package| package.name == "pleach");
    let features = pleach.context("there is no package named pleach")?.features.iter();
    [""].into_iter().chain(features.map(String::as_str)).try_for_each(|feature| {
        let mut clippy = cargo(["clippy", "--package=pleach", "--no-default-features"]);
        clippy.args(["--features", feature, "--", "-D", "warnings"]).run()
    })
}
