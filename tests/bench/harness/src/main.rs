//! The benchmark: times Pleach and its peers on the same work, and checks their answers.
//!
//! Each subject runs each scene in a process of its own, and is driven by the requests that
//! [`pleach_workload::serve`] describes.

mod answers;
mod costs;
mod extras;
mod files;
mod measure;
mod models;
mod op;
mod pleach;
mod process;
mod program;
mod report;
mod roster;
mod scene_file;
mod tools;
mod trial;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum, builder::PossibleValuesParser};
use indicatif::{ProgressBar, ProgressStyle};
use pleach_workload::{SCENES, Workload};

use crate::{
    answers::Answers,
    op::Op,
    report::{Column, Table},
    roster::{Entrant, ROSTER, Role},
};

/// Times Pleach and its peers on the same work, and checks their answers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Run the peers too, building and installing them first
    #[arg(long)]
    peers: bool,
    /// Run only this scene (may be repeated)
    #[arg(long = "scene", value_name = "SCENE", value_parser = PossibleValuesParser::new(SCENES.into_iter().chain(models::names()).chain(files::names())))]
    scenes: Vec<String>,
    /// Run only this op (may be repeated)
    #[arg(long = "op", value_name = "OP")]
    ops: Vec<Op>,
    /// Run only this subject, or all the settings of one, such as `bevy` (may be repeated)
    #[arg(long = "subject", value_name = "NAME", value_parser = PossibleValuesParser::new(roster::names()))]
    subjects: Vec<String>,
    /// Run only the real models, or add them all to the scenes that are named
    #[arg(long, conflicts_with = "ops")]
    models: bool,
    /// The folder of robots and parts that the real models are made from [default: ../shared/engineering]
    #[arg(long, value_name = "FOLDER")]
    engineering: Option<PathBuf>,
    /// Run only the work that no peer does: picks after motion, hinges, particles and the like
    #[arg(long)]
    extras: bool,
    /// Time the inspector on the puppet, `flat` and `rigs1M`, in place of the rest
    #[arg(long, exclusive = true)]
    inspector: bool,
    /// Print one JSON object a line in place of the tables
    #[arg(long)]
    json: bool,
    /// Build and install the subjects, and time nothing
    #[arg(long)]
    build_only: bool,
    /// Write the scenes that are timed in a browser
    #[arg(long, hide = true)]
    write_for_browser: bool,
    /// Be the Pleach subject for a scene
    #[arg(long, hide = true, value_name = "SCENE")]
    serve: Option<String>,
    /// Be the Pleach subject for loading a file
    #[arg(long, hide = true, value_name = "FILE")]
    serve_file: Option<PathBuf>,
    /// Measure one scene's memory and draws
    #[arg(long, hide = true, value_name = "SCENE")]
    serve_cost: Option<costs::Cost>,
    /// Be the Pleach subject for a real model
    #[arg(long, hide = true, value_name = "SCENE")]
    serve_model: Option<String>,
    /// That subject's tolerance
    #[arg(long, hide = true, default_value_t = 0.0, requires = "serve_model")]
    tolerance: f32,
}

/// One subject's work on one scene.
struct Job {
    scene: &'static str,
    entrant: &'static Entrant,
    ops: Vec<Op>,
}

impl Options {
    fn wants(&self, entrant: &Entrant) -> bool {
        match &self.subjects[..] {
            [] => self.peers || entrant.role == Role::Pleach,
            names => names.iter().any(|name| name == entrant.name || name == entrant.family()),
        }
    }

    fn names(&self, scene: &str) -> bool {
        self.scenes.iter().any(|name| name == scene)
    }

    fn allows(&self, scene: &str) -> bool {
        self.names(scene) || (self.scenes.is_empty() && !self.models)
    }

    /// The jobs, with those of each scene together so that they meet the same machine.
    fn jobs(&self) -> Vec<Job> {
        let ops = if self.ops.is_empty() { Op::value_variants() } else { &self.ops };
        let mut jobs = Vec::new();
        for scene in SCENES.into_iter().filter(|scene| self.allows(scene)) {
            for entrant in ROSTER.iter().filter(|entrant| self.wants(entrant)) {
                let is_run =
                    |op: &Op| ops.contains(op) && op.suits(scene) && entrant.does(*op, scene);
                jobs.push(Job {
                    scene,
                    entrant,
                    ops: measure::ORDER.into_iter().filter(is_run).collect(),
                });
            }
        }
        jobs.retain(|job| !job.ops.is_empty());
        jobs
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(scene) = &options.serve {
        return pleach_workload::serve::<pleach::Pleach>(scene);
    }
    if let Some(cost) = options.serve_cost {
        return cost.measure(options.json);
    }
    if options.extras {
        return extras::run(options.json);
    }
    if options.inspector {
        return program::time_inspector();
    }
    if let Some(file) = &options.serve_file {
        return files::serve(file);
    }
    let engineering =
        options.engineering.clone().unwrap_or_else(|| repository().join("../shared/engineering"));
    ensure!(
        options.engineering.is_none() || engineering.is_dir(),
        "{} is not a folder",
        engineering.display()
    );
    if let Some(scene) = &options.serve_model {
        return models::serve(scene, &engineering, options.tolerance);
    }
    if options.write_for_browser {
        fs::create_dir_all(output_dir())?;
        scene_file::write(&Workload::named("rigs").context("unknown scene")?)?;
        return models::save_fleet(&engineering, &output_dir().join("fleet.glb"));
    }
    let is_everything = options.scenes.is_empty()
        && options.ops.is_empty()
        && options.subjects.is_empty()
        && !options.models;
    let jobs = options.jobs();
    let files = files::Suite::new(|name| is_everything || options.names(name), options.peers);
    let models = models::Suite::new(
        |name| options.ops.is_empty() && (options.models || options.allows(name)),
        |entrant| options.wants(entrant),
        engineering,
    );
    ensure!(
        !jobs.is_empty() || !files.is_empty() || !models.is_empty(),
        "no chosen subject does any of those ops on any of those scenes"
    );

    fs::create_dir_all(output_dir())?;
    let mut programs: Vec<_> =
        jobs.iter().map(|job| job.entrant.program).chain(models.programs()).collect();
    programs.sort();
    programs.dedup();
    programs.into_iter().try_for_each(|program| program.install())?;
    files.install()?;
    if options.build_only {
        return Ok(());
    }
    run(&jobs, options.json)?;
    models.run(options.json)?;
    files.run(options.json)?;
    if is_everything { extras::run(options.json) } else { Ok(()) }
}

fn run(jobs: &[Job], json: bool) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is not a release build, so Pleach's times mean little");
    }
    let progress = ProgressBar::new(jobs.iter().map(|job| job.ops.len() as u64).sum())
        .with_style(ProgressStyle::with_template("{elapsed_precise} {bar:30} {pos}/{len} {msg}")?);
    let mut tables = Vec::new();
    let mut failures = 0;
    for jobs in jobs.chunk_by(|a, b| a.scene == b.scene) {
        let workload = Workload::named(jobs[0].scene).context("unknown scene")?;
        let answers = Answers::new(&workload);
        let mut table = Table { scene: workload.name, columns: Vec::new() };
        for (job, outcome) in jobs.iter().zip(measure::run(jobs, &answers, &progress)) {
            let figures = outcome.unwrap_or_else(|error| {
                failures += 1;
                progress.suspend(|| eprintln!("{} on {}: {error:#}", job.entrant.name, job.scene));
                Default::default()
            });
            table.columns.push(Column { entrant: job.entrant, figures });
        }
        progress
            .suspend(|| if json { print!("{}", table.json_lines()) } else { println!("{table}") });
        tables.push(table);
    }
    progress.finish_and_clear();
    if !json {
        print!("{}", report::summary(&tables));
    }
    ensure!(failures == 0, "{failures} of {} runs failed or gave wrong answers", jobs.len());
    Ok(())
}

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.."))
}

/// Where the peers' builds, the scene files and the pictures go.
fn output_dir() -> PathBuf {
    repository().join("target/bench")
}
