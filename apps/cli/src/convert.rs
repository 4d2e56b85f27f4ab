//! `pleach convert`: any model to glTF.

use std::path::PathBuf;

use clap::Args;
use pleach::Result;
use pleach::io::Save;

use crate::reading::Reading;
use crate::terminal::{Progress, report};

/// Writes a model as .glb or .gltf
#[derive(Args)]
pub(crate) struct Convert {
    /// A .gltf, .glb, .obj or .stl file
    #[arg(value_name = "IN")]
    file: PathBuf,
    /// The .glb or .gltf file to write
    out: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Convert {
    pub(crate) fn run(self) -> Result<()> {
        let mut opened = self.reading.open(&self.file)?;
        let progress = Progress::start("Writing", &self.out);
        let unsaved = opened.scene.save(&self.out)?;
        drop(progress);
        report(&self.file, opened.report);
        report(&self.out, unsaved);
        Ok(())
    }
}
