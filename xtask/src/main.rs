//! The workspace's own commands, run as `cargo xtask COMMAND`.

mod apps;
mod conformance;
mod pictures;
mod process;
mod system;
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::process::{Run, cargo};

/// Runs, tests, lints and benchmarks Pleach.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Runs an app, optimised. With no display it writes APP.png.
    Run {
        /// One of the programs in apps/. Leave it out to list them.
        app: Option<String>,
        /// Options for the app, such as `--size 800x600` or `--help`.
        #[arg(last = true, requires = "app")]
        options: Vec<OsString>,
    },
    /// Makes apps/NAME, a small app to start from.
    New {
        /// Lower-case letters, digits and hyphens, starting with a letter.
        name: String,
    },
    /// Runs the tests.
    Test {
        /// Runs only the tests with this in their path, such as `transforms`.
        filter: Option<String>,
    },
    /// Checks formatting, clippy's lints and the API documentation.
    Lint,
    /// Renders the pictures in docs/pictures again.
    Pictures,
    /// Reads, poses, draws, exports, validates and reads back each model in a folder.
    Conformance {
        /// A folder of models, with their right answers in expected.json.
        dir: PathBuf,
    },
    /// Runs the benchmark, optimised.
    #[command(disable_help_flag = true)]
    Bench {
        /// Arguments for the benchmark, such as `--peers` or `--help`.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Run { app: None, .. } => apps::list(),
        Task::Run { app: Some(app), options } => apps::run(&app, &options),
        Task::New { name } => apps::create(&name),
        Task::Test { filter } => test(filter),
        Task::Lint => lint(),
        Task::Pictures => pictures::render(),
        Task::Conformance { dir } => conformance::run(&dir),
        Task::Bench { args } => bench(&args),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn test(filter: Option<String>) -> Result<()> {
    system::ensure(&[system::HEADLESS, system::WINDOW, system::WINDOW_TESTS].concat())?;
    cargo(["test", "--workspace", "--"]).args(filter).run()
}

fn lint() -> Result<()> {
    cargo(["fmt", "--all", "--check"]).run()?;
    cargo(["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]).run()?;
    cargo(["doc", "--workspace", "--no-deps"]).env("RUSTDOCFLAGS", "-D warnings").run()
}

fn bench(args: &[OsString]) -> Result<()> {
    let mut packages = system::HEADLESS.to_vec();
    if args.iter().any(|arg| arg == "--peers") {
        packages.extend(system::peers());
    }
    system::ensure(&packages)?;
    cargo(["run", "--release", "--package", "pleach-bench", "--"]).args(args).run()
}
