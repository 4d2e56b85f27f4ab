//! Testing and timing pages in headless Chromium.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::program::{Program, TARGET, toolchain};
use super::{Options, pack, write_page};
use crate::process::{Run, cargo};
use crate::workspace::Workspace;
use crate::{npm, system};

const APPS: [&str; 3] = ["tetrahedron", "puppet", "solar-system"];
const MODEL: &str = "apps/robot-cell/src/arm.urdf";
/// That of the picture between the inspector's panels, in the tests' window.
const PICTURE_SIZE: &str = "720x658";

/// Lints the library for the web, builds pages, draws their pictures natively, and runs `pages.test.js`.
pub(crate) fn test() -> Result<()> {
    system::ensure(system::HEADLESS)?;
    let workspace = Workspace::find()?;
    let scripts = install(&workspace)?;
    let web = workspace.target_folder.join("web");
    let mut clippy = toolchain(&web.join("toolchain"))?.cargo();
    clippy.args(["clippy", "--target", TARGET, "--target-dir"]).arg(&web);
    clippy
        .args(["-p=pleach", "-p=own-canvas", "-p=pleach-bench-page", "--", "-D", "warnings"])
        .run()?;

    let pages = scripts.join("pages");
    fs::create_dir_all(&pages)?;
    let page = |name: &str, subject: &Path, no_inspector| {
        let out = Some(pages.join(name).with_extension("html"));
        write_page(
            &workspace,
            Options { subject: subject.into(), out, no_inspector, ..Options::default() },
        )
    };
    let draw = |name: &str, program: &mut Command| {
        program
            .args(["--size", PICTURE_SIZE, "--out"])
            .arg(pages.join(name).with_extension("png"))
            .run()
    };
    for app in APPS {
        page(app, app.as_ref(), false)?;
        draw(app, &mut workspace.program(app)?)?;
    }
    let model = workspace.root.join(MODEL);
    page("model", &model, false)?;
    draw("model", workspace.program("pleach")?.arg("view").arg(model))?;
    page("plain", APPS[0].as_ref(), true)?;
    page("own-canvas", "own-canvas".as_ref(), true)?;
    node(&scripts)?.args(["--test", "--test-reporter=spec", "pages.test.js"]).run()
}

/// Times Pleach beside three.js.
pub(crate) fn bench() -> Result<()> {
    let workspace = Workspace::find()?;
    let scripts = install(&workspace)?;
    cargo(["run", "--release", "--package=pleach-bench", "--", "--write-for-browser"]).run()?;
    let package = workspace.packages.iter().find(|package| package.name == "pleach-bench-page");
    let program = Program::of_package(package.context("the benchmark has no page")?, false);
    let inputs = workspace.root.join("target/bench");
    let page = inputs.join("bench.html");
    pack(&workspace, &program.build(&workspace)?, &[inputs.join("fleet.glb")], "Benchmark", &page)?;
    node(&scripts)?
        .arg("bench.js")
        .arg(inputs)
        .arg(workspace.root.join("tests/bench/peers/three"))
        .run()
}

/// Installs Chromium and the scripts that drive it, and returns their folder.
pub(crate) fn install(workspace: &Workspace) -> Result<PathBuf> {
    let browser = chromium().is_err().then_some("chromium");
    system::ensure(&Vec::from_iter(system::node().chain(browser)))?;
    let scripts = workspace.target_folder.join("browser");
    npm::install(&workspace.root.join("tests/browser"), &scripts)?;
    Ok(scripts)
}

pub(crate) fn chromium() -> Result<PathBuf> {
    let path =
        env::var_os("CHROMIUM").map(PathBuf::from).or_else(|| system::find_on_path("chromium"));
    let path = path.context("there is no chromium on the PATH: name a browser in CHROMIUM")?;
    ensure!(path.is_file(), "CHROMIUM names {}, which is not a file", path.display());
    Ok(path)
}

fn node(scripts: &Path) -> Result<Command> {
    let mut node = Command::new("node");
    node.current_dir(scripts).env("CHROMIUM", chromium()?);
    Ok(node)
}
