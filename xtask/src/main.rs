//! The workspace's own commands, run as `cargo xtask COMMAND`.

mod apps;
mod conformance;
mod cross;
mod fuzz;
mod lint;
mod npm;
mod package;
mod pictures;
mod process;
mod system;
mod toolchain;
mod web;
mod wine;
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
    /// Writes an app or a model as one HTML file, which needs no server and no network.
    Web(web::Options),
    /// Writes a gallery of the apps, as a static site.
    Site {
        /// Its folder.
        #[arg(long, value_name = "FOLDER", default_value = "site")]
        out: PathBuf,
    },
    /// Runs the tests.
    Test {
        /// Runs only the tests with this in their path, such as `transforms`.
        filter: Option<String>,
    },
    /// Builds pages, and tests them in headless Chromium.
    Browser {
        /// Times Pleach beside three.js there, in place of the tests.
        #[arg(long)]
        bench: bool,
    },
    /// Checks formatting, clippy's lints, each feature alone, and the API documentation.
    Lint,
    /// Packages the last commit, and tries the packages and its git URL from a new project.
    Package,
    /// Checks that the workspace compiles for Windows and macOS. Needs rustup or micromamba.
    Cross,
    /// Builds for Windows, and runs the headless and window tests under wine.
    Wine,
    /// Renders the pictures in docs/pictures again.
    Pictures,
    /// Reads, poses, draws, exports, validates and reads back each model in a folder.
    Conformance {
        /// A folder of models, with their right answers in expected.json.
        dir: PathBuf,
    },
    /// Draws glTF models beside three.js in Chromium, and compares the pictures.
    #[command(disable_help_flag = true)]
    Fidelity {
        /// Models or folders, and `--environment FILE`; or `--help`.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Runs the benchmark, optimised.
    #[command(disable_help_flag = true)]
    Bench {
        /// Arguments for the benchmark, such as `--peers` or `--help`.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Times each public operation on a small input and on a large one.
    #[command(disable_help_flag = true, alias = "surface")]
    Scaling {
        /// Arguments for it, such as part of an operation's name, or `--help`.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Edits, loads and draws at random for a long time, and checks that nothing leaks.
    #[command(disable_help_flag = true)]
    Soak {
        /// Arguments for it, such as `--help`.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Fuzzes the file readers and the graph's edits, under a memory cap.
    Fuzz(fuzz::Options),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Run { app: None, .. } => apps::list(),
        Task::Run { app: Some(app), options } => apps::run(&app, &options),
        Task::New { name } => apps::create(&name),
        Task::Web(options) => web::run(options),
        Task::Site { out } => web::site::write(&out),
        Task::Test { filter } => test(filter),
        Task::Browser { bench: false } => web::browser::test(),
        Task::Browser { bench: true } => web::browser::bench(),
        Task::Lint => lint::check(),
        Task::Package => package::check(),
        Task::Cross => cross::check(),
        Task::Wine => wine::test(),
        Task::Pictures => pictures::render(),
        Task::Conformance { dir } => conformance::run(&dir),
        Task::Fidelity { args } => conformance::compare_with_three(&args),
        Task::Bench { args } => bench(&args),
        Task::Scaling { args } => scaling(&args),
        Task::Soak { args } => run_optimised("pleach-soak", &args, []),
        Task::Fuzz(options) => fuzz::run(options),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn test(filter: Option<String>) -> Result<()> {
    let packages = [
        system::HEADLESS,
        system::WINDOW,
        system::WINDOW_TESTS,
        system::FONTS,
        system::FILMS,
        system::ZINK,
    ];
    system::ensure(&packages.concat())?;
    cargo(["test", "--workspace", "--"]).args(filter).run()
}

fn bench(args: &[OsString]) -> Result<()> {
    let has_peers = args.iter().any(|arg| arg == "--peers");
    run_optimised("pleach-bench", args, system::peers().filter(|_| has_peers))
}

fn scaling(args: &[OsString]) -> Result<()> {
    cargo(["build", "--release", "--package=pleach-cli"]).run()?;
    run_optimised("pleach-scaling", args, [])
}

/// Runs a package that draws with no window, and that also `needs` these system packages.
fn run_optimised(
    package: &str,
    args: &[OsString],
    needs: impl IntoIterator<Item = &'static str>,
) -> Result<()> {
    system::ensure(&Vec::from_iter(system::HEADLESS.iter().copied().chain(needs)))?;
    cargo(["run", "--release", "--package", package, "--"]).args(args).run()
}
