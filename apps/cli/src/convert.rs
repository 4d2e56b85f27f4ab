//! `pleach convert`: any model to glTF.

use std::path::PathBuf;

use clap::Args;
use pleach::Result;
use pleach::io::Save;

use crate::reading::Reading;
use crate::terminal::{Progress, blame, report};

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
        let (mut scene, model) = self.reading.open(&self.file).map_err(|e| blame(&self.file, e))?;
        let progress = Progress::start("Writing", &self.out);
        let unsaved = scene.save(&self.out)?;
        drop(progress);
        report(&self.file, model.report);
        let other_scenes = (model.scenes.len() > 1).then_some("only its default scene is written");
        report(&self.file, other_scenes);
        report(&self.out, unsaved);
        Ok(())
    }
}
