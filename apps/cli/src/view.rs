//! `pleach view`: models in a window, reloaded when their files change.

use std::path::{Path, PathBuf};

use clap::Args;
use pleach::Result;
use pleach::prelude::*;
use pleach::viewer::Options;

use crate::coloring::{Coloring, Shown};
use crate::environment::Environment;
use crate::reading::Reading;
use crate::terminal::{Progress, blame, report};

/// Shows models in the inspector, and reloads them when a file changes
#[derive(Args)]
pub(crate) struct View {
    #[arg(required = true, value_name = "FILE", help = Reading::file_help() + ", or several to show together")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    coloring: Coloring,
    #[command(flatten)]
    environment: Environment,
    #[command(flatten)]
    reading: Reading,
}

impl View {
    pub(crate) fn run(self) -> Result<()> {
        let Self { files, options, coloring, environment, reading } = self;
        let panorama = environment.open()?;
        let are_several = files.len() > 1;
        let loader = move |file: &Path| {
            let progress = Progress::start("Reading", file);
            let loader = reading.loader().progress(move |done| progress.set(done));
            if are_several { loader.where_they_fit() } else { loader }
        };
        let viewer = Viewer::open_in_background(&files, loader, |warnings| {
            for of_file in warnings.chunk_by(|a, b| a.0 == b.0) {
                report(&of_file[0].0, of_file.iter().map(|(_, warning)| warning));
            }
        });
        let mut shown = Shown::default();
        let outcome = viewer.and_then(|viewer| {
            let viewer = viewer.panorama(panorama).options(options);
            viewer.run(|scene, _| coloring.apply(scene, &mut shown))
        });
        outcome.map_err(|failure| blame(&files[0], failure))
    }
}
