//! Takes the subjects through one scene's views, in turns, after checking their pictures.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use image::RgbaImage;
use pleach_workload::{Unsupported, View};

use super::cases::{Case, Kind};
use super::layout::{Layout, TOLERANCE};
use super::subject::Stage;
use super::table::Row;
use super::{EXACT, LOD, PEELING, SIMPLIFIED, peer_file, pictures};
use crate::output_dir;
use crate::process::{Process, last_picture};
use crate::program::Program;
use crate::report::Figure;
use crate::roster::{Entrant, Role};

const TURNS: usize = 3;
/// A turn has as many frames as fit in this, and at least one.
const TURN_MS: f64 = 400.0;
/// A subject whose frames take this long has only one turn.
const SLOW_MS: f64 = 3000.0;

/// What one view should look like.
#[derive(Default)]
struct Exact {
    picture: Option<RgbaImage>,
    /// With four samples a pixel.
    smooth: Option<RgbaImage>,
}

/// One subject, from its start until it fails or has drawn every view.
struct Runner {
    entrant: &'static Entrant,
    process: Process,
    rows: Vec<Row>,
    /// The times of the current view's frames.
    ms: Vec<f64>,
    /// The time of the last frame, which may have been its picture.
    last_ms: f64,
}

/// For each entrant, its rows, or an error if any of its pictures is wrong.
pub(super) fn run(
    case: &'static Case,
    entrants: &[&'static Entrant],
    engineering: &Path,
) -> Result<Vec<Result<Vec<Row>>>> {
    let layout = case.layout(engineering)?;
    let has = |name| entrants.iter().any(|entrant| entrant.name == name);
    let exact = exact_pictures(case, &layout, has(SIMPLIFIED))?;
    let file = output_dir().join("model.tables");
    let has_peers = entrants.iter().any(|entrant| entrant.role != Role::Pleach);
    if has_peers {
        peer_file::write(&file, case, &layout, has(LOD))?;
    }
    drop(layout);

    let start =
        |&entrant| Runner::start(case, entrant, command(case, entrant, engineering, &file)?);
    let mut runners: Vec<_> = entrants.iter().map(start).collect();
    if has_peers {
        fs::remove_file(file)?;
    }
    for (view, exact) in exact.iter().enumerate() {
        step(&mut runners, |runner| runner.begin(case, view, exact));
        for turn in 0..TURNS {
            step(&mut runners, |runner| runner.take_turn(view, turn));
        }
        step(&mut runners, Runner::finish);
    }
    Ok(runners.into_iter().map(|runner| Ok(runner?.rows)).collect())
}

fn step(runners: &mut [Result<Runner>], work: impl Fn(&mut Runner) -> Result<()>) {
    for runner in runners {
        if let Ok(Err(error)) = runner.as_mut().map(&work) {
            *runner = Err(error);
        }
    }
}

/// A huge scene is drawn only once for each view.
fn exact_pictures(case: &Case, layout: &Layout, needs_smooth: bool) -> Result<Vec<Exact>> {
    let is_huge = case.kind == Kind::Huge;
    let mut stage = Stage::new(layout)?;
    let mut draw = |view: usize, samples, label| -> Result<RgbaImage> {
        let rgba = stage.plain_picture(case.views[view].viewpoint, samples)?.rgba().to_vec();
        let picture = RgbaImage::from_raw(View::WIDTH, View::HEIGHT, rgba).context("no picture")?;
        keep(&picture, case, view, label)?;
        Ok(picture)
    };
    let exact = |view| {
        Ok(Exact {
            picture: (!is_huge).then(|| draw(view, 1, "reference")).transpose()?,
            smooth: needs_smooth.then(|| draw(view, 4, "reference-smooth")).transpose()?,
        })
    };
    (0..case.views.len()).map(exact).collect()
}

fn keep(picture: &RgbaImage, case: &Case, view: usize, label: &str) -> Result<()> {
    let name = format!("{}-{}-{label}.png", case.name, case.views[view].name);
    Ok(picture.save(output_dir().join(name))?)
}

fn command(case: &Case, entrant: &Entrant, engineering: &Path, file: &Path) -> Result<Command> {
    if entrant.program != Program::Pleach {
        let mut command = entrant.program.reading(file)?;
        command.args(entrant.setting);
        return Ok(command);
    }
    let tolerance = if entrant.name == SIMPLIFIED { TOLERANCE } else { 0.0 };
    let mut command = Command::new(env::current_exe()?);
    command.args(["--serve-model", case.name, "--tolerance", &tolerance.to_string()]);
    command.arg("--engineering").arg(engineering);
    Ok(command)
}

impl Runner {
    fn start(case: &'static Case, entrant: &'static Entrant, mut command: Command) -> Result<Self> {
        let mut process = Process::start(&mut command)?;
        let mut rows = Vec::new();
        match process.once("levels") {
            Ok(reply) => {
                let time = Figure::from_times(reply.ms);
                rows.push(Row { time, ..Row::new(case, None, entrant) });
            }
            Err(error) if error.is::<Unsupported>() => {}
            Err(error) => return Err(error),
        }
        Ok(Self { entrant, process, rows, ms: Vec::new(), last_ms: 0.0 })
    }

    /// Checks the view's picture, whose frame also warms the subject up.
    fn begin(&mut self, case: &'static Case, view: usize, exact: &Exact) -> Result<()> {
        let Entrant { name, role, .. } = *self.entrant;
        let reply = self.process.once(&format!("picture-{view}"))?;
        self.last_ms = *reply.ms.first().context("the subject sent no time")?;
        let mut row = Row::new(case, Some(&case.views[view]), self.entrant);
        row.triangles = reply.answers.first().map(|&count| count as u64).filter(|&count| count > 0);

        let mut picture = last_picture()?;
        if role != Role::Pleach {
            pictures::encode_as_srgb(&mut picture);
        }
        keep(&picture, case, view, name)?;
        pictures::check_is_drawn(&picture)?;
        let check = |exact| pictures::check(&picture, exact, name == EXACT);
        row.psnr = exact.picture.as_ref().map(check).transpose()?;
        if let (SIMPLIFIED, Some(exact)) = (name, &exact.smooth) {
            self.process.once(&format!("smooth-{view}"))?;
            let picture = last_picture()?;
            keep(&picture, case, view, &format!("{name}-smooth"))?;
            row.smooth_psnr = Some(pictures::check(&picture, exact, false)?);
        }
        self.rows.push(row);
        Ok(())
    }

    fn take_turn(&mut self, view: usize, turn: usize) -> Result<()> {
        // Peeling takes a quarter of a minute, so it is judged by the frame that drew its picture.
        if self.entrant.name == PEELING || (turn > 0 && self.last_ms > SLOW_MS) {
            return Ok(());
        }
        let frames = ((TURN_MS / self.last_ms) as usize).max(1);
        let ms = self.process.run(&format!("frame-{view}"), 1 + self.ms.len(), frames)?.ms;
        self.last_ms = *ms.last().context("the subject sent no times")?;
        self.ms.extend(ms);
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let row = self.rows.last_mut().context("no view was begun")?;
        let frames = Figure::from_times(std::mem::take(&mut self.ms));
        row.time = frames.or(Figure::from_times(vec![self.last_ms]));
        row.peak_bytes = self.process.peak_bytes();
        Ok(())
    }
}
