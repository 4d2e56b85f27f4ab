//! From a file to a PNG as a whole process, against F3D.

use std::env;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pleach_workload::View;

use super::table::Cell;
use crate::program::run as run_tool;
use crate::{output_dir, repository};

/// After one that fills the system's and the driver's caches.
const RUNS: usize = 5;

pub(super) fn install() -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "--package=pleach-cli", "--target-dir=target"]);
    run_tool(cargo.current_dir(repository()))
}

pub(super) fn run(name: &str, model: &Path, peers: bool) -> Result<Vec<Cell>> {
    let width = View::WIDTH;
    let height = View::HEIGHT;
    let picture = |subject| output_dir().join(format!("{name}-{subject}.png"));
    let mut pleach = Command::new(repository().join("target/release/pleach"));
    pleach.arg("render").arg(model).arg(format!("--size={width}x{height}"));
    let mut cells = vec![measure("pleach", pleach.arg("--out"), &picture("pleach"))?];
    if peers {
        let mut f3d = Command::new("f3d");
        // A dry run is one that reads no settings.
        f3d.arg(model).arg("--dry-run").arg(format!("--resolution={width},{height}"));
        let _server =
            env::var_os("DISPLAY").is_none().then(|| Xvfb::serve(&mut f3d)).transpose()?;
        cells.push(measure("f3d", f3d.arg("--output"), &picture("f3d"))?);
    }
    Ok(cells)
}

fn measure(subject: &'static str, command: &mut Command, picture: &Path) -> Result<Cell> {
    command.arg(picture);
    let mut ms = Vec::new();
    for _ in 0..=RUNS {
        _ = fs::remove_file(picture);
        let start = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {subject}"))?;
        ms.push(start.elapsed().as_secs_f64() * 1e3);
        ensure!(output.status.success(), "{subject}: {}", String::from_utf8_lossy(&output.stderr));
    }
    let pixels = image::open(picture)?.into_rgb8();
    let drawn = pixels.pixels().filter(|&&pixel| pixel != pixels[(0, 0)]).count();
    let is_whole = pixels.dimensions() == (View::WIDTH, View::HEIGHT);
    ensure!(is_whole && drawn > 1000, "{subject}'s picture is blank or of the wrong size");
    Cell::new(subject, ms.split_off(1))
}

/// An X server for F3D, which cannot draw without one. Its start is not timed.
struct Xvfb(Child);

impl Xvfb {
    fn serve(client: &mut Command) -> Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -noreset".split(' '));
        let mut server = Self(command.stdout(Stdio::piped()).spawn().context("cannot run Xvfb")?);
        let number = server.0.stdout.as_mut().and_then(|out| BufReader::new(out).lines().next());
        client.env("DISPLAY", format!(":{}", number.context("Xvfb did not start")??));
        Ok(server)
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
