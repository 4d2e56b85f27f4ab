//! Listing, running and making apps.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result, bail, ensure};

use crate::process::{Run, cargo};
use crate::system;
use crate::workspace::Workspace;

/// Cargo keeps these folders beside the programs that it builds, so their names are taken.
const RESERVED: [&str; 4] = ["build", "deps", "examples", "incremental"];

pub(crate) fn list() -> Result<()> {
    println!("Run one of these with `cargo xtask run APP`:\n{}", listing(&Workspace::find()?));
    Ok(())
}

pub(crate) fn listing(workspace: &Workspace) -> String {
    let width = workspace.apps().map(|app| app.name.len()).max().unwrap_or(0);
    let lines = workspace.apps().map(|app| format!("  {:width$}  {}", app.name, app.description));
    lines.collect::<Vec<_>>().join("\n")
}

pub(crate) fn run(name: &str, options: &[OsString]) -> Result<()> {
    let workspace = Workspace::find()?;
    let Some(app) = workspace.apps().find(|app| app.name == name) else {
        bail!("there is no app named {name:?}. The apps are:\n{}", listing(&workspace));
    };
    let is_headless = !system::has_display() || has_option(options, "--headless");
    let window = if is_headless { &[] } else { system::WINDOW };
    system::ensure(&[system::HEADLESS, window].concat())?;

    // A manifest, unlike a package's name, cannot be mistaken for a dependency.
    let mut command = cargo(["run", "--release", "--manifest-path"]);
    command.arg(&app.package.manifest);
    if app.is_one_of_several {
        command.args(["--bin", name]);
    }
    command.arg("--");
    let must_draw = is_headless && app.has_viewer_options;
    if must_draw && !has_option(options, "--headless") {
        command.arg("--headless");
    }
    if must_draw && !has_option(options, "--out") {
        command.arg("--out").arg(format!("{name}.png"));
    }
    command.args(options).run()
}

fn has_option(options: &[OsString], name: &str) -> bool {
    options.iter().any(|option| option.to_string_lossy().split('=').next() == Some(name))
}

pub(crate) fn create(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_plain),
        "{name:?} cannot name an app: use lower-case letters, digits and hyphens, \
         and start with a letter"
    );
    let workspace = Workspace::find()?;
    let is_taken = workspace.packages.iter().any(|package| package.name == name)
        || workspace.apps().any(|app| app.name == name);
    ensure!(!is_taken && !RESERVED.contains(&name), "the name {name:?} is taken");

    let folder = workspace.root.join("apps").join(name);
    let example = workspace.first_example()?;
    let manifest = include_str!("../template/Cargo.toml.in").replace("APP_NAME", name);
    let write = || {
        // This fails if the folder exists, so nothing is ever overwritten.
        fs::create_dir(&folder)?;
        fs::create_dir(folder.join("src"))?;
        fs::write(folder.join("src/main.rs"), example)?;
        fs::write(folder.join("Cargo.toml"), manifest)
    };
    write().with_context(|| format!("could not make {}", folder.display()))?;
    println!("Made apps/{name}/src/main.rs. Run it with `cargo xtask run {name}`.");
    Ok(())
}
