//! The conformance check: reads, poses, draws, writes, validates and reads back each model that a
//! folder's `expected.json` lists.

mod answers;
mod engineering;
mod fidelity;
mod pictures;
mod surfaces;
mod trial;
mod validator;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish};
use pleach::prelude::*;
use pleach::{Error, Result};
use serde_json::Value;

use crate::fidelity::Fidelity;
use crate::trial::{Expected, Exports, Trial};

/// Checks each model that DIR/expected.json lists
#[derive(Parser)]
#[command(subcommand_negates_reqs = true)]
struct Options {
    /// The folder of models
    #[arg(required = true)]
    dir: Option<PathBuf>,
    /// Where the pictures and the exported files go
    #[arg(long, value_name = "FOLDER", default_value = "conformance")]
    out: PathBuf,
    /// The script that runs Khronos's validator. With none, exports are only read back
    #[arg(long, value_name = "validate.js")]
    validator: Option<PathBuf>,
    #[command(subcommand)]
    instead: Option<Instead>,
}

#[derive(Subcommand)]
enum Instead {
    Fidelity(Fidelity),
}

fn main() -> Result<ExitCode> {
    let Options { dir, out, validator, instead } = Options::parse();
    fs::create_dir_all(&out)?;
    let outcomes = match instead {
        Some(Instead::Fidelity(fidelity)) => fidelity.run(&out)?,
        None => check_answers(&dir.unwrap_or_default(), &out)?,
    };
    let (names, mut outcomes): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    match validator {
        Some(script) => validator::judge(&script, &mut outcomes).during("Khronos's validator")?,
        None => eprintln!("warning: the exports were not validated"),
    }

    for (name, outcome) in names.iter().zip(&outcomes) {
        match outcome {
            Ok(_) => println!("ok      {}", name.escape_debug()),
            Err(failure) => println!("FAILED  {}: {failure}", name.escape_debug()),
        }
    }
    let failed = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    println!("{} passed, {failed} failed", outcomes.len() - failed);
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_answers(dir: &Path, out: &Path) -> Result<Vec<(String, Result<Exports>)>> {
    let listing = dir.join("expected.json");
    let read = || -> Result<BTreeMap<String, Expected>> {
        let entries: BTreeMap<String, Value> = serde_json::from_slice(&fs::read(&listing)?)?;
        entries.into_iter().map(|(name, entry)| Ok((name, Expected::new(entry)?))).collect()
    };
    let models = read().during(listing.display())?;
    ensure(!models.is_empty(), || format!("{} lists no models", listing.display()))?;

    let mut gl = Headless::new()?;
    let progress = ProgressBar::new(models.len() as u64).with_finish(ProgressFinish::AndClear);
    let mut outcomes = Vec::new();
    for (name, expected) in progress.wrap_iter(models.into_iter()) {
        let (file, stem) = (dir.join(&name), out.join(name.replace(['/', '\\'], "-")));
        outcomes.push((
            name,
            Trial { file: &file, expected: &expected, stem: &stem, gl: &mut gl }.run(),
        ));
    }
    Ok(outcomes)
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(fault())) }
}

/// Adds to a failure what was being done.
trait During {
    fn during(self, step: impl std::fmt::Display) -> Self;
}

impl<T> During for Result<T> {
    fn during(self, step: impl std::fmt::Display) -> Self {
        self.map_err(|failure| Error::new(format!("{step}: {failure}")))
    }
}
