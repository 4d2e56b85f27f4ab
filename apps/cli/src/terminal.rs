//! Talking to the user. Nothing here panics on a closed stream, or lets a name steer the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pleach::io::OneLine;
use pleach::{Error, Result};

/// Writes the command's answer to standard output.
pub(crate) fn print(answer: impl Display) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write!(out, "{answer}").and_then(|()| out.flush());
    written.map_err(|cause| Error::new(format!("cannot write to standard output: {cause}")))
}

/// Writes one line to standard error, if anybody is listening.
pub(crate) fn say(line: impl Display) {
    _ = io::stderr().write_all(format!("{}\n", OneLine(line)).as_bytes());
}

/// Tells the user what was left out of a file. Commands do so as late as they can, so that a
/// failure is one line.
pub(crate) fn report(file: &Path, warnings: impl IntoIterator<Item = impl Display>) {
    const MOST_SHOWN: usize = 50;
    let mut warnings = warnings.into_iter();
    let warn = |text: &dyn Display| say(format_args!("warning: {}: {text}", file.display()));
    warnings.by_ref().take(MOST_SHOWN).for_each(|warning| warn(&warning));
    if let more @ 1.. = warnings.count() {
        warn(&format_args!("and {more} more"));
    }
}

/// Makes a failure name `file`, unless it names a file already.
pub(crate) fn blame(file: &Path, failure: Error) -> Error {
    let names_a_file = failure.downcast_ref::<pleach::io::Error>().is_some()
        || matches!(failure.downcast_ref(), Some(pleach::gl::GlError::Save { .. }))
        || matches!(failure.downcast_ref(), Some(pleach::viewer::ViewerError::Write { .. }));
    if names_a_file { failure } else { Error::new(format!("{}: {failure}", file.display())) }
}

/// A line that shows work on a file until it is dropped, if standard error is a terminal.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn start(verb: &str, file: &Path) -> Self {
        let bar = ProgressBar::new_spinner()
            .with_prefix(format!("{verb} {}", OneLine(file.display())))
            .with_finish(ProgressFinish::AndClear);
        if let Ok(style) = ProgressStyle::with_template("{spinner} {prefix} {msg}") {
            bar.set_style(style);
        }
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    pub(crate) fn set(&self, fraction: f32) {
        self.0.set_message(format!("{:.0}%", 100.0 * fraction));
    }
}
