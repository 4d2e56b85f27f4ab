//! Loading a large file, against Assimp. Each load has a fresh process, and only the load is timed.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use pleach_graph::Scene;
use pleach_io::{Load, Measures};
use pleach_mesh::Topology;
use serde_json::json;

use super::generate::Generated;
use super::table::Cell;
use crate::output_dir;
use crate::process::{Process, Reply};
use crate::program::{is_newer, peer, run as run_tool};

const MOST_RUNS: usize = 7;
/// A subject starts no more runs after this long.
const PATIENCE: Duration = Duration::from_secs(2);

fn path(name: &str, generated: Generated) -> PathBuf {
    output_dir().join(name).with_extension(generated.extension())
}

fn assimp() -> PathBuf {
    output_dir().join("assimp")
}

pub(super) fn install(name: &str, generated: Generated, peers: bool) -> Result<()> {
    let file = path(name, generated);
    let beside = |name| crate::repository().join(file!()).with_file_name(name);
    if !is_newer(&file, &["generate.rs", "generate_xml.rs", "scans.rs"].map(beside)) {
        generated.write(&file)?;
    }
    let source = peer("assimp/main.cpp");
    if !peers || is_newer(&assimp(), std::slice::from_ref(&source)) {
        return Ok(());
    }
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++20", "-O2", "-Wall", "-o"]).arg(assimp()).arg(source).arg("-lassimp");
    run_tool(&mut compiler).context("Assimp's peer needs g++ and libassimp-dev (Debian's names)")
}

/// `assimp-raw` only parses: it leaves three vertices for each triangle, and STL flat. Assimp
/// reads no robots, PCD or LAS.
pub(super) fn run(name: &str, generated: Generated, peers: bool) -> Result<Vec<Cell>> {
    let file = path(name, generated);
    let mut pleach = Command::new(env::current_exe()?);
    let mut cells = vec![measure("pleach", pleach.arg("--serve-file").arg(&file), generated)?];
    let peers = peers && !matches!(generated, Generated::Urdf { .. } | Generated::Xacro { .. });
    let peers = peers && !generated.is_cloud();
    let has_steps = !matches!(generated, Generated::Gltf { .. });
    for (subject, setting, is_run) in
        [("assimp", "alike", peers), ("assimp-raw", "raw", peers && has_steps)]
    {
        if is_run {
            cells.push(measure(
                subject,
                Command::new(assimp()).arg(&file).arg(setting),
                generated,
            )?);
        }
    }
    Ok(cells)
}

fn measure(subject: &'static str, command: &mut Command, generated: Generated) -> Result<Cell> {
    let start = Instant::now();
    let mut times = Vec::new();
    let mut peak_bytes = None;
    while times.len() < MOST_RUNS && start.elapsed() < PATIENCE {
        let mut process = Process::start(command)?;
        let Reply { ms, answers } = process.once("load").context(subject)?;
        let expected = f64::from(generated.primitives());
        ensure!(answers.first() == Some(&expected), "{subject} found {answers:?}, not {expected}");
        times.extend(ms);
        peak_bytes = process.peak_bytes();
    }
    Ok(Cell { peak_bytes, ..Cell::new(subject, times)? })
}

/// Is the Pleach subject. Its load ends with the model attached and every world transform known.
pub(crate) fn serve(file: &Path) -> Result<()> {
    println!("{}", json!({ "ms": [], "answers": [] }));
    for _ in io::stdin().lines() {
        let start = Instant::now();
        let mut scene = Scene::new();
        let model = scene.load(file)?;
        scene.add(scene.root(), &model.hook)?;
        let view = scene.update();
        let ms = start.elapsed().as_secs_f64() * 1e3;
        let triangles = Measures::of(view.occurrence(&model.hook)?).triangles;
        let clouds = view.occurrences().flat_map(|at| at.meshes());
        let clouds = clouds.filter(|mesh| mesh.topology() == Topology::Points);
        let points: u64 = clouds.map(|mesh| mesh.indices().len() as u64).sum();
        println!("{}", json!({ "ms": [ms], "answers": [triangles + points] }));
    }
    Ok(())
}
