//! Packaging the workspace, and using it from outside as a newcomer would.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::process::{Run, cargo};
use crate::system;
use crate::workspace::Workspace;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn check() -> Result<()> {
    system::ensure(system::HEADLESS)?;
    let workspace = Workspace::find()?;
    let scratch = tempfile::tempdir()?;
    // Cargo never rebuilds a version of a package, so an earlier run's builds could be stale.
    fs::create_dir_all(&workspace.target_folder)?;
    let builds = tempfile::tempdir_in(&workspace.target_folder)?;
    let outside = Outside { workspace: &workspace, folder: scratch.path(), builds: builds.path() };

    // This refuses uncommitted changes, which the git URL would not have either.
    outside.cargo(["package", "--workspace"]).current_dir(&workspace.root).run()?;
    let patches = outside.unpack()?;
    let command = outside.unpacked("pleach-cli").into();
    outside.try_source(
        "packages",
        &format!("\"{VERSION}\""),
        &["--path".into(), command],
        &patches,
    )?;

    let url = format!("file:///{}", workspace.root.to_string_lossy().trim_start_matches('/'));
    let dependency = format!("{{ git = {} }}", json!(url));
    outside.try_source("git", &dependency, &["--git", &url, "pleach-cli"].map(Into::into), &[])?;

    println!("The packages and the git URL both work.");
    Ok(())
}

/// A folder outside the checkout, for a user's projects.
struct Outside<'a> {
    workspace: &'a Workspace,
    folder: &'a Path,
    builds: &'a Path,
}

impl Outside<'_> {
    /// The builds share one folder and the quickest profile, and have no C or C++ compiler.
    fn cargo<const N: usize>(&self, args: [&str; N]) -> Command {
        let mut command = cargo(args);
        command.current_dir(self.folder).env("CARGO_TARGET_DIR", self.builds);
        command.envs([("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "false")]);
        command.envs([("CARGO_INCREMENTAL", "0"), ("CC", "no-compiler"), ("CXX", "no-compiler")]);
        command
    }

    fn unpacked(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}-{VERSION}"))
    }

    /// Unpacks the product's packages, and returns the options that put them in a registry's place.
    fn unpack(&self) -> Result<Vec<String>> {
        let mut patches = Vec::new();
        for package in self.workspace.products() {
            let name = &package.name;
            let file = self.builds.join(format!("package/{name}-{VERSION}.crate"));
            Command::new("tar").arg("-xf").arg(file).current_dir(self.folder).run()?;
            let folder = self.unpacked(name);
            for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
                let original = fs::read(self.workspace.root.join(file))?;
                ensure!(fs::read(folder.join(file)).ok() == Some(original), "{name} lacks {file}");
            }
            check_includes(&folder, &folder.canonicalize()?)?;
            if name != "pleach-cli" {
                patches.push(format!("--config=patch.crates-io.{name}.path={}", json!(folder)));
            }
        }
        Ok(patches)
    }

    /// Runs the README's example in a new project, then installs the command and runs that.
    fn try_source(
        &self,
        name: &str,
        dependency: &str,
        install: &[OsString],
        options: &[String],
    ) -> Result<()> {
        let project = self.folder.join(format!("from-{name}"));
        self.cargo(["new", "--vcs=none"]).arg(&project).run()?;
        let manifest = project.join("Cargo.toml");
        fs::write(&manifest, fs::read_to_string(&manifest)? + &format!("pleach = {dependency}\n"))?;
        fs::write(project.join("src/main.rs"), self.workspace.first_example()?)?;
        check_pictures_differ(&project, ["0", "0.5"], |time| {
            let mut run = self.cargo(["run"]);
            run.args(options).args(["--", "--headless", "--time", time]).current_dir(&project).run()
        })?;

        self.cargo(["install", "--debug", "--root"])
            .arg(&project)
            .args(options)
            .args(install)
            .run()?;
        check_pictures_differ(&project, ["0 1 0", "1 1 0"], |corner| {
            fs::write(project.join("a.obj"), format!("v 0 0 0\nv 1 0 0\nv {corner}\nf 1 2 3\n"))?;
            ["convert a.obj a.glb", "render a.glb -o picture.png"].iter().try_for_each(|line| {
                let mut pleach = Command::new(project.join("bin/pleach"));
                pleach.args(line.split(' ')).current_dir(&project).run()
            })
        })
    }
}

/// Cargo builds none of a package's tests, so it would not notice that they reach outside it.
fn check_includes(path: &Path, package: &Path) -> Result<()> {
    if path.is_dir() {
        return path.read_dir()?.try_for_each(|entry| check_includes(&entry?.path(), package));
    }
    if path.extension().is_some_and(|extension| extension == "rs") {
        let text = fs::read_to_string(path)?;
        let calls = ["include_str!(\"", "include_bytes!(\""].map(|call| text.split(call).skip(1));
        for (name, _) in calls.into_iter().flatten().filter_map(|rest| rest.split_once('"')) {
            let file = path.with_file_name(name).canonicalize();
            let is_inside = file.is_ok_and(|file| file.starts_with(package));
            ensure!(is_inside, "{} includes {name}, which is not in its package", path.display());
        }
    }
    Ok(())
}

/// Two inputs give the same picture.png in `folder` if nothing is drawn.
fn check_pictures_differ(
    folder: &Path,
    inputs: [&str; 2],
    draw: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let [first, second] = inputs.map(|input| {
        draw(input)?;
        anyhow::Ok(fs::read(folder.join("picture.png"))?)
    });
    ensure!(first? != second?, "{inputs:?} give the same picture in {}", folder.display());
    Ok(())
}
