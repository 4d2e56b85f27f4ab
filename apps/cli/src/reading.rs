//! How every command reads its models.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::Result;
use pleach::io::{Format, Opened};
use pleach::prelude::*;

use crate::terminal::Progress;

/// Each unit that has a name, and its length in metres.
const UNITS: [(&str, f64); 5] =
    [("mm", 0.001), ("cm", 0.01), ("m", 1.0), ("in", 0.0254), ("ft", 0.3048)];

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Reading {
    /// The axis that is up in the file [default: the format's, or y]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = axis_parser())]
    up: Option<Axis>,
    /// The file's unit: mm, cm, m, in, ft, or its length in metres
    #[arg(long, default_value = "m", value_parser = parse_unit)]
    unit: f64,
    /// How far a STEP file's meshes may be from its surfaces: a length in metres, or one like 0.05mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_length)]
    step_tolerance: Option<f64>,
    /// A folder that the file's references may reach, besides its own, and that ROS packages are in
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
    /// One of the model's sets of materials, as `info` lists them
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Set a joint, in radians or metres. Repeatable
    #[arg(long = "joint", value_name = "NAME=VALUE", value_parser = parse_joint)]
    joints: Vec<(String, f64)>,
    /// Add a table of times and joint values as a clip. Repeatable
    #[arg(long = "trajectory", value_name = "FILE.csv")]
    trajectories: Vec<PathBuf>,
    /// Set one of a xacro file's arguments. Repeatable
    #[arg(long = "arg", value_name = "NAME=VALUE", value_parser = parse_argument)]
    arguments: Vec<(String, String)>,
}

impl Reading {
    pub(crate) fn file_help() -> String {
        format!("A {} file", Format::listed_extensions())
    }

    pub(crate) fn loader<'a>(&self) -> Loader<'a> {
        let mut loader = Loader::new().unit(self.unit);
        if let Some(up) = self.up {
            loader = loader.up(up);
        }
        if let Some(tolerance) = self.step_tolerance {
            loader = loader.tolerance(tolerance);
        }
        if let Some(root) = &self.root {
            loader = loader.root(root);
        }
        if let Some(name) = &self.variant {
            loader = loader.variant(name);
        }
        for (name, value) in &self.joints {
            loader = loader.joint(name, *value);
        }
        for (name, value) in &self.arguments {
            loader = loader.argument(name, value);
        }
        self.trajectories.iter().fold(loader, Loader::trajectory)
    }

    /// Reads a file as a whole scene.
    pub(crate) fn open(&self, file: &Path) -> Result<Opened> {
        let progress = Progress::start("Reading", file);
        Ok(self.loader().progress(|done| progress.set(done)).open(file)?)
    }

    /// Reads a file as a whole scene that has the file's own axes, whichever of them is up.
    pub(crate) fn open_unturned(&self, file: &Path) -> Result<Opened> {
        let mut opened = Self { up: None, ..self.clone() }.open(file)?;
        if let Some(up) = self.up {
            opened.scene.set_up(up);
        }
        Ok(opened)
    }
}

fn axis_parser() -> impl TypedValueParser<Value = Axis> {
    PossibleValuesParser::new(["x", "y", "z"]).map(|name| match &*name.to_lowercase() {
        "x" => Axis::X,
        "y" => Axis::Y,
        _ => Axis::Z,
    })
}

/// So many finite numbers, with commas between them.
pub(crate) fn parse_numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let number = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn parse_length(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = if number == text { Ok(1.0) } else { parse_unit(&text[number.len()..]) };
    let metres =
        number.trim().parse::<f64>().ok().zip(unit.ok()).map(|(number, unit)| number * unit);
    let metres = metres.filter(|metres| metres.is_finite() && *metres > 0.0);
    metres.ok_or("expected a number above 0, with or without mm, cm, m, in or ft")
}

fn parse_unit(text: &str) -> Result<f64, &'static str> {
    let named = UNITS.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
    let metres = named.map(|(_, metres)| metres).or_else(|| text.parse().ok());
    let metres = metres.filter(|metres| metres.is_finite() && *metres > 0.0);
    metres.ok_or("expected mm, cm, m, in, ft or a number above 0")
}

fn parse_joint(text: &str) -> Result<(String, f64), &'static str> {
    let advice = "expected a joint's name, =, and a number of radians or metres";
    let (name, value) = text.rsplit_once('=').ok_or(advice)?;
    let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
    Ok((name.trim().into(), value.ok_or(advice)?))
}

/// ROS's own `NAME:=VALUE` is taken too.
fn parse_argument(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim_end_matches(':').into(), value.into()))
}
