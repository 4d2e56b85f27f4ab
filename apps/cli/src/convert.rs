//! `pleach convert`: any model to glTF, STL, OBJ or PLY.

use std::path::PathBuf;

use clap::Args;
use pleach::io::Save;
use pleach::{Error, Result};

use crate::reading::Reading;
use crate::terminal::{Progress, report};

/// Writes a model as .glb, .gltf, .stl, .obj or .ply
#[derive(Args)]
pub(crate) struct Convert {
    #[arg(help = Reading::file_help(), value_name = "IN")]
    file: PathBuf,
    /// The .glb, .gltf, .stl, .obj or .ply file to write
    out: PathBuf,
    /// Write over IN even if it has something that cannot be kept
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Convert {
    pub(crate) fn run(self) -> Result<()> {
        let mut opened = self.reading.open(&self.file)?;
        let progress = Progress::start("Packing", &self.out);
        let save = opened.scene.prepare_save(&self.out)?;
        drop(progress);
        if !self.force {
            let advise = |refusal| format!("{refusal} (write to another file, or pass --force)");
            save.check().map_err(|refusal| Error::new(advise(refusal)))?;
        }
        report(&self.file, opened.report);
        report(&self.out, save.report());
        let _progress = Progress::start("Writing", &self.out);
        Ok(save.overwrite()?)
    }
}
