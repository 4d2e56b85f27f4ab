//! The conformance check: reads, poses, draws, writes, validates and reads back each model that a
//! folder's `expected.json` lists.

mod answers;
mod engineering;
mod pictures;
mod surfaces;
mod trial;
mod validator;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish};
use pleach::prelude::*;
use pleach::{Error, Result};
use serde_json::Value;

use crate::trial::{Expected, Trial};

/// Checks each model that DIR/expected.json lists
#[derive(Parser)]
struct Options {
    /// The folder of models
    dir: PathBuf,
    /// Where the pictures and the exported files go
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// The script that runs Khronos's validator. With none, exports are only read back
    #[arg(long, value_name = "validate.js")]
    validator: Option<PathBuf>,
}

fn main() -> Result<ExitCode> {
    let Options { dir, out, validator } = Options::parse();
    let listing = dir.join("expected.json");
    let read = || -> Result<BTreeMap<String, Expected>> {
        let entries: BTreeMap<String, Value> = serde_json::from_slice(&fs::read(&listing)?)?;
        entries.into_iter().map(|(name, entry)| Ok((name, Expected::new(entry)?))).collect()
    };
    let models = read().during(listing.display())?;
    ensure(!models.is_empty(), || format!("{} lists no models", listing.display()))?;
    fs::create_dir_all(&out)?;

    let mut gl = Headless::new()?;
    let progress = ProgressBar::new(models.len() as u64).with_finish(ProgressFinish::AndClear);
    let mut outcomes = Vec::new();
    for (name, expected) in progress.wrap_iter(models.iter()) {
        let (file, stem) = (dir.join(name), out.join(name.replace(['/', '\\'], "-")));
        outcomes.push(Trial { file: &file, expected, stem: &stem, gl: &mut gl }.run());
    }
    match validator {
        Some(script) => validator::judge(&script, &mut outcomes).during("Khronos's validator")?,
        None => eprintln!("warning: the exports were not validated"),
    }

    for (name, outcome) in models.keys().zip(&outcomes) {
        match outcome {
            Ok(_) => println!("ok      {}", name.escape_debug()),
            Err(failure) => println!("FAILED  {}: {failure}", name.escape_debug()),
        }
    }
    let failed = outcomes.iter().filter(|outcome| outcome.is_err()).count();
    println!("{} passed, {failed} failed", outcomes.len() - failed);
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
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
