//! The `pleach` command: views, renders, describes and converts models.

mod coloring;
mod convert;
mod environment;
mod info;
mod moment;
mod reading;
mod render;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;
use pleach::io::Format;
use pleach::{Error, Result};

#[derive(Parser)]
#[command(name = "pleach", version, about = about())]
enum Command {
    View(view::View),
    Render(render::Render),
    Info(info::Info),
    Convert(convert::Convert),
}

fn about() -> String {
    format!("Views, renders, describes and converts a {} model", Format::listed_names())
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(Command::View(view)) => view.run(),
        Ok(Command::Render(render)) => render.run(),
        Ok(Command::Info(info)) => info.run(),
        Ok(Command::Convert(convert)) => convert.run(),
        Err(other) => explain(&other),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    terminal::say(format_args!("error: {failure}"));
    ExitCode::FAILURE
}

/// Prints the help that was asked for, or makes a mistake in the arguments a failure like any other.
fn explain(error: &clap::Error) -> Result<()> {
    let text = error.to_string();
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        return terminal::print(text);
    }
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let advice = paragraphs.take_while(|paragraph| {
        !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more information")
    });
    let words = |paragraph: &str| Vec::from_iter(paragraph.split_whitespace()).join(" ");
    Err(Error::new(format!("{} (see --help)", Vec::from_iter(advice.map(words)).join("; "))))
}
