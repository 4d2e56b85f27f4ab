//! Building, installing and starting the subjects' programs.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use pleach_workload::Workload;

use crate::{output_dir, repository, scene_file};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Program {
    Pleach,
    SerialBevy,
    ThreadedBevy,
    Osg,
    Three,
    Vtk,
    Floor,
}

impl Program {
    /// Brings the program up to date.
    pub(crate) fn install(self) -> Result<()> {
        match self {
            Self::Pleach => Ok(()),
            Self::SerialBevy => run(cargo("bevy", &output_dir()).arg("--bin=bevy-serial")),
            Self::ThreadedBevy => {
                run(cargo("bevy", &output_dir()).args(["--bin=bevy-threads", "--features=threads"]))
            }
            Self::Floor => run(&mut cargo("floor", &repository().join("target"))),
            Self::Osg => compile_osg().context(
                "OpenSceneGraph's peer needs g++, libopenscenegraph-dev and libegl-dev (Debian's names)",
            ),
            Self::Three => install_three().context("three.js's peer needs Node.js and npm"),
            Self::Vtk => install_vtk().context("VTK's peer needs Python 3.11 or later, with venv"),
        }
    }

    /// The command that serves a scene. It is named to Rust programs and written out for others.
    pub(crate) fn command(self, workload: &Workload) -> Result<Command> {
        let command = |program: PathBuf, arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(arguments);
            command
        };
        let scene = workload.name;
        Ok(match self {
            Self::Pleach => command(env::current_exe()?, &["--serve", scene]),
            Self::SerialBevy => command(output_dir().join("release/bevy-serial"), &[scene]),
            Self::ThreadedBevy => command(output_dir().join("release/bevy-threads"), &[scene]),
            Self::Floor => command(repository().join("target/release/peer-floor"), &[scene]),
            Self::Osg | Self::Vtk => self.reading(&scene_file::write(workload)?)?,
            Self::Three => self.reading(&scene_file::write(&workload.clone().expanded())?)?,
        })
    }

    /// The command that serves the scene in a file.
    pub(crate) fn reading(self, file: &Path) -> Result<Command> {
        let (program, script) = match self {
            Self::Osg => (output_dir().join("osg"), None),
            Self::Three => ("node".into(), Some(peer("three/main.js"))),
            Self::Vtk => (output_dir().join("vtk/bin/python"), Some(peer("vtk/main.py"))),
            _ => bail!("{self:?} reads no scene file"),
        };
        let mut command = Command::new(program);
        command.args(script).arg(file);
        Ok(command)
    }
}

pub(crate) fn peer(path: &str) -> PathBuf {
    repository().join("tests/bench/peers").join(path)
}

fn cargo(name: &str, target_dir: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "--target-dir"]).arg(target_dir).current_dir(peer(name));
    cargo
}

/// Builds and runs the inspector's measurement, which is a program of its own.
pub(crate) fn time_inspector() -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["run", "--release", "--package=pleach-bench", "--features=inspector"]);
    let status = cargo.arg("--bin=inspector-bench").current_dir(repository()).status()?;
    ensure!(status.success(), "the inspector's measurement failed");
    Ok(())
}

fn compile_osg() -> Result<()> {
    let program = output_dir().join("osg");
    let sources = fs::read_dir(peer("osg"))?.map(|entry| Ok(entry?.path()));
    if is_newer(&program, &sources.collect::<Result<Vec<_>>>()?) {
        return Ok(());
    }
    run(Command::new("g++")
        .args(["-std=c++20", "-O3", "-DNDEBUG", "-Wall", "main.cpp", "-o"])
        .arg(program)
        .args(["-losgUtil", "-losg", "-lOpenThreads", "-lEGL", "-lGL"])
        .current_dir(peer("osg")))
}

fn install_three() -> Result<()> {
    if is_newer(&peer("three/node_modules/.package-lock.json"), &[peer("three/package-lock.json")])
    {
        return Ok(());
    }
    run(Command::new("npm").args(["ci", "--no-audit", "--no-fund"]).current_dir(peer("three")))
}

fn install_vtk() -> Result<()> {
    let environment = output_dir().join("vtk");
    let installed = environment.join("installed");
    let requirements = peer("vtk/requirements.txt");
    if is_newer(&installed, std::slice::from_ref(&requirements)) {
        return Ok(());
    }
    run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    run(Command::new(environment.join("bin/pip")).args(["install", "-qr"]).arg(requirements))?;
    Ok(fs::write(installed, "")?)
}

pub(crate) fn is_newer(product: &Path, sources: &[PathBuf]) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    sources.iter().all(|source| modified(product) > modified(source))
}

/// Runs a tool to its end, keeping standard output free for the results.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status =
        command.stdout(io::stderr()).status().with_context(|| format!("cannot run {tool}"))?;
    ensure!(status.success(), "{tool} failed");
    Ok(())
}
