//! Drawing glTF models beside three.js, with the same camera, panorama and tone mapper.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Args;
use pleach::graph::{Content, DrawList};
use pleach::io::Opened;
use pleach::prelude::*;
use pleach::{Error, Result};
use serde_json::{Value, json};

use crate::trial::Exports;
use crate::{During, ensure, pictures};

/// The most that the covered pixels' channels may differ by on average, out of 255.
const MOST_DIFFERENCE: f64 = 6.0;

/// Compares each model's picture with three.js's, and with those of its exports
#[derive(Args)]
pub(crate) struct Fidelity {
    /// glTF files, or folders to search for them
    #[arg(required = true)]
    models: Vec<PathBuf>,
    /// The Radiance or OpenEXR panorama
    #[arg(long, value_name = "FILE")]
    environment: PathBuf,
    /// The side of each picture, in pixels
    #[arg(long, default_value_t = 1024)]
    size: u32,
    /// The script that runs three.js
    #[arg(long, value_name = "fidelity.js")]
    three: PathBuf,
}

/// What Pleach made of one model.
struct Shot {
    picture: Picture,
    covered: Vec<bool>,
    /// Where three.js's pictures go: as it is, and as it is mended to follow glTF's formulas.
    theirs: [PathBuf; 2],
    /// What three.js needs to draw it.
    job: Value,
    exports: Exports,
}

impl Fidelity {
    /// Gives each model's name with its mean difference, and its exports or what is wrong.
    pub(crate) fn run(&self, out: &Path) -> Result<Vec<(String, Result<Exports>)>> {
        let mut files = Vec::new();
        self.models
            .iter()
            .try_for_each(|path| find_models(path, &mut files).during(path.display()))?;
        ensure(!files.is_empty(), || "there are no glTF files".into())?;
        let panorama = Panorama::open(&self.environment)?.as_background();
        let mut gl = Headless::new()?;
        // three.js averages samples in sRGB, so antialiased edges would differ in any material.
        gl.set_samples(1);
        let shoot = |(index, file): (usize, &PathBuf)| {
            let name = file.file_stem().unwrap_or_default().display();
            self.shoot(&mut gl, &panorama, file, &out.join(format!("{index:02}-{name}")))
        };
        let shots = Vec::from_iter(files.iter().enumerate().map(shoot));
        self.run_three(&shots, out).during("three.js")?;

        let judge = |(file, shot): (&PathBuf, Result<Shot>)| {
            let name = file.display();
            match shot.and_then(|shot| Ok((shot.differences()?, shot.exports))) {
                Err(failure) => (name.to_string(), Err(failure)),
                Ok(([levels, from_mended], exports)) => {
                    let is_near = levels.min(from_mended) < MOST_DIFFERENCE;
                    let outcome = ensure(is_near, || "it is not near enough".into());
                    let line = format!("{levels:5.2}, mended {from_mended:5.2}  {name}");
                    (line, outcome.map(|()| exports))
                }
            }
        };
        Ok(files.iter().zip(shots).map(judge).collect())
    }

    fn shoot(
        &self,
        gl: &mut Headless,
        panorama: &Panorama,
        file: &Path,
        stem: &Path,
    ) -> Result<Shot> {
        let output = |ending: &str| stem.with_added_extension(ending);
        let Opened { mut scene, report, .. } = Scene::open(file)?;
        // XMP says who made a model, and nothing of how it looks.
        let lost = report.iter().map(ToString::to_string).find(|it| !it.contains("KHR_xmp"));
        ensure(lost.is_none(), || lost.unwrap_or_default())?;
        let exports = [output("glb"), output("gltf")];
        exports.iter().try_for_each(|export| scene.save(export).map(drop))?;

        let mut view = ViewState::new(pictures::camera_for(&mut scene), [self.size; 2]);
        view.set_panorama(Some(panorama.clone()));
        let list = list_without_shadows(&mut scene, &mut view)?;
        let picture = gl.render(list)?;
        picture.save_png(output("pleach.png"))?;
        let covered = gl.survey(list)?.paths().iter().map(Option::is_some).collect();
        let theirs = [output("three.png"), output("mended.png")];
        let job = job(file, list, &theirs);

        for (mut loader, export) in [Loader::new(), Loader::new().plain()].into_iter().zip(&exports)
        {
            let mut scene = loader.open(export)?.scene;
            let again = gl.render(list_without_shadows(&mut scene, &mut view)?)?;
            pictures::check_alike(&picture, &again).during(export.display())?;
        }
        Ok(Shot { picture, covered, theirs, job, exports })
    }

    fn run_three(&self, shots: &[Result<Shot>], out: &Path) -> Result<()> {
        let shots = Vec::from_iter(shots.iter().flatten().map(|shot| &shot.job));
        let job = json!({"panorama": self.environment, "size": self.size, "shots": shots});
        let file = out.join("three.json");
        fs::write(&file, job.to_string())?;
        let status = Command::new("node").arg(&self.three).arg(file).status()?;
        ensure(status.success(), || status.to_string())
    }
}

impl Shot {
    fn differences(&self) -> Result<[f64; 2]> {
        Ok([self.difference(&self.theirs[0])?, self.difference(&self.theirs[1])?])
    }

    fn difference(&self, theirs: &Path) -> Result<f64> {
        let theirs = Pixels::open(theirs)?;
        let pairs = self.picture.pixels().iter().zip(theirs.rgba().chunks(4));
        let covered =
            Vec::from_iter(pairs.zip(&self.covered).filter(|&(_, &is_covered)| is_covered));
        if covered.is_empty() {
            return Err(Error::new("the picture is blank"));
        }
        let channels = covered.iter().flat_map(|((ours, theirs), _)| ours[..3].iter().zip(*theirs));
        let sum: f64 = channels.map(|(ours, &theirs)| f64::from(ours.abs_diff(theirs))).sum();
        Ok(sum / (3 * covered.len()) as f64)
    }
}

/// glTF's lights say nothing of shadows, and three.js gives them none.
fn list_without_shadows<'a>(scene: &mut Scene, view: &'a mut ViewState) -> Result<&'a DrawList> {
    for node in Vec::from_iter(scene.nodes().map(|node| node.id())) {
        if let Content::Light(light) = *scene.node(node)?.content() {
            scene.edit(node)?.set_content(Light { shadows: false, ..light })?;
        }
    }
    Ok(scene.update().draw_list(view)?)
}

fn job(model: &Path, list: &DrawList, out: &[PathBuf]) -> Value {
    let Camera { position, rotation, lens } = list.camera;
    json!({
        "model": model,
        "out": out,
        "position": position.to_array(),
        "rotation": rotation.to_array(),
        "fov": (2.0 * (lens.height_at(1.0) / 2.0).atan()).to_degrees(),
        "near": list.depth_range.start.max(list.depth_range.end / 1e3),
        "far": list.depth_range.end,
    })
}

fn find_models(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if path.metadata()?.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<Result<Vec<_>>>()?;
        entries.sort();
        entries.iter().try_for_each(|entry| find_models(entry, files))?;
    } else if pleach::io::Container::of(path).is_some() {
        files.push(path.into());
    }
    Ok(())
}
