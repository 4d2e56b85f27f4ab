//! From a STEP file to meshes as a whole process, against OpenCASCADE.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::table::Cell;
use crate::program::{is_newer, peer, run as run_tool};
use crate::{output_dir, repository};

const LIBRARIES: [&str; 8] =
    ["TKSTEP", "TKXSBase", "TKMesh", "TKTopAlgo", "TKBRep", "TKG3d", "TKMath", "TKernel"];
const MOST_RUNS: usize = 5;
/// A subject starts no more runs after this long.
const PATIENCE: Duration = Duration::from_secs(5);

fn path(name: &str) -> PathBuf {
    output_dir().join(name).with_extension("step")
}

fn occt() -> PathBuf {
    output_dir().join("occt")
}

pub(super) fn install(name: &str, model: &Path, copies: u64, peers: bool) -> Result<()> {
    fs::write(path(name), repeat(&fs::read_to_string(model)?, copies)?)?;
    let source = peer("occt/main.cpp");
    if !peers || is_newer(&occt(), std::slice::from_ref(&source)) {
        return Ok(());
    }
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-O2", "-isystem/usr/include/opencascade", "-o"]);
    compiler.arg(occt()).arg(source).args(LIBRARIES.map(|library| format!("-l{library}")));
    run_tool(&mut compiler).context("OpenCASCADE's peer needs g++ and libocct-data-exchange-dev")
}

/// A file with all its entities several times over, so that the copies share nothing.
fn repeat(text: &str, copies: u64) -> Result<String> {
    const MOST_ENTITIES: u64 = 1_000_000;
    let (header, rest) = text.split_once("DATA;").context("it has no data")?;
    let (data, end) = rest.rsplit_once("ENDSEC;").context("its data has no end")?;
    let (start, references) = data.split_once('#').context("it has no entities")?;
    let mut repeated = format!("{header}DATA;{start}");
    for copy in 0..copies {
        for piece in references.split('#') {
            let rest = piece.trim_start_matches(|it: char| it.is_ascii_digit());
            let id: u64 = piece[..piece.len() - rest.len()].parse().unwrap_or_default();
            write!(repeated, "#{}{rest}", id + copy * MOST_ENTITIES)?;
        }
    }
    Ok(repeated + "ENDSEC;" + end)
}

pub(super) fn run(name: &str, peers: bool) -> Result<Vec<Cell>> {
    let mut pleach = Command::new(repository().join("target/release/pleach"));
    let mut cells = vec![measure("pleach", pleach.args(["info", "--json"]).arg(path(name)))?];
    if peers {
        cells.push(measure("opencascade", Command::new(occt()).arg(path(name)))?);
    }
    Ok(cells)
}

fn measure(subject: &'static str, command: &mut Command) -> Result<Cell> {
    let first = Instant::now();
    let mut ms = Vec::new();
    let mut triangles = 0;
    while ms.len() < MOST_RUNS && first.elapsed() < PATIENCE {
        let start = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {subject}"))?;
        ms.push(start.elapsed().as_secs_f64() * 1e3);
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).context(subject)?;
        triangles = answer["triangles"].as_u64().unwrap_or_default();
        ensure!(triangles > 0, "{subject} made no triangles");
    }
    eprintln!("{subject} made {triangles} triangles");
    Cell::new(subject, ms)
}

#[cfg(test)]
mod tests {
    #[test]
    fn copies_refer_only_to_their_own_entities() {
        let twice = super::repeat("A;DATA;#1=B(#2);ENDSEC;C;", 2).unwrap();
        assert_eq!(twice, "A;DATA;#1=B(#2);#1000001=B(#1000002);ENDSEC;C;");
    }
}
