//! The panorama that a model is shown in.

use std::path::PathBuf;

use clap::Args;
use pleach::Result;
use pleach::prelude::*;

use crate::terminal::Progress;

#[derive(Args, Clone)]
#[command(next_help_heading = "Environment")]
pub(crate) struct Environment {
    /// Light the model from a Radiance or OpenEXR panorama [default: the built-in studio]
    #[arg(long, value_name = "FILE")]
    environment: Option<PathBuf>,
    /// Show that panorama behind the model
    #[arg(long, requires = "environment")]
    show_environment: bool,
    /// Turn it about the up axis, counter-clockwise from above
    #[arg(long, value_name = "DEGREES", requires = "environment", allow_negative_numbers = true)]
    turn_environment: Option<f64>,
}

impl Environment {
    pub(crate) fn open(&self) -> Result<Option<Panorama>> {
        let Some(file) = &self.environment else { return Ok(None) };
        let _progress = Progress::start("Reading", file);
        let mut panorama = Panorama::open(file)?;
        panorama.is_background = self.show_environment;
        panorama.rotation = deg(self.turn_environment.unwrap_or(0.0));
        Ok(Some(panorama))
    }
}
