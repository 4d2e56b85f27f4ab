//! Running other programs.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A command for the cargo that started this program.
pub(crate) fn cargo<const N: usize>(args: [&str; N]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` describes this package in the environment. Build scripts that watch those
    // variables would rerun each time a build by hand followed one from here.
    let describes_xtask =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(describes_xtask)) {
        command.env_remove(name);
    }
    command.args(args);
    command
}

/// Ways to run a command that make its failure an error.
pub(crate) trait Run {
    /// Runs the command on this terminal.
    fn run(&mut self) -> Result<()>;
    /// Runs the command and returns what it printed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdin(Stdio::inherit()).stdout(Stdio::inherit());
        finish(self).map(drop)
    }

    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8(finish(self)?)?)
    }
}

fn finish(command: &mut Command) -> Result<Vec<u8>> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("could not start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed ({})", output.status);
    Ok(output.stdout)
}
