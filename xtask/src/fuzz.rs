//! Installing cargo-fuzz, and running its targets.

use std::path::{PathBuf, absolute};

use anyhow::Result;
use clap::Args;

use crate::process::{Run, cargo};
use crate::system;

const FOLDER: &str = "--fuzz-dir=tests/fuzz";

/// An input fails if it takes more than this time or memory.
const LIMITS: [&str; 4] = ["-timeout=20", "-rss_limit_mb=2048", "-max_len=65536", "-len_control=0"];

#[derive(Args)]
pub(crate) struct Options {
    /// One of the targets in tests/fuzz. Leave it out to run each in turn.
    target: Option<String>,
    /// How long to run each target for.
    #[arg(long, default_value_t = 60)]
    seconds: u32,
    /// A folder of models to start from, besides the targets' own.
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
}

pub(crate) fn run(Options { target, seconds, models }: Options) -> Result<()> {
    // libFuzzer is written in C++.
    system::ensure(&["g++"])?;
    if !system::is_on_path("cargo-fuzz") {
        cargo(["install", "--locked", "cargo-fuzz"]).run()?;
    }
    let models = models.map(absolute).transpose()?;
    let targets = target.map_or_else(|| cargo(["fuzz", "list", FOLDER]).read(), Ok)?;
    targets.lines().try_for_each(|target| {
        // The sanitizers need a nightly compiler.
        let mut command = cargo(["fuzz", "run", FOLDER]);
        command.args(["--sanitizer=none", "--codegen-units=16", target]);
        command.envs(models.iter().map(|folder| ("PLEACH_MODELS", folder)));
        // Weighing inputs by their rare features takes a third of the time.
        command
            .args(["--", "-entropic=0"])
            .args(LIMITS)
            .arg(format!("-max_total_time={seconds}"))
            .run()
    })
}
