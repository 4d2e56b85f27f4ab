//! All that is done to one model, short of validating its exports.

use std::path::{Path, PathBuf};

use pleach::graph::Shading;
use pleach::io::{Opened, Warning};
use pleach::prelude::*;
use pleach::{Error, Result};

use crate::answers::Answers;
use crate::{During, ensure, pictures};

/// The .glb and the .gltf that a model was saved as.
pub(crate) type Exports = [PathBuf; 2];

pub(crate) struct Trial<'a> {
    pub file: &'a Path,
    pub answers: &'a Answers,
    /// How the names of the files that it makes start.
    pub stem: &'a Path,
    pub gl: &'a mut Headless,
}

impl Trial<'_> {
    pub(crate) fn run(mut self) -> Result<Exports> {
        let mut scene = Scene::new();
        let model = scene.load(self.file)?;
        scene.add(scene.root(), &model.hook)?;
        check_report(&model.report)?;
        let camera = pictures::camera_for(&mut scene);
        let picture = pictures::draw(self.gl, &mut scene, camera)?;
        picture.save_png(self.output("png"))?;
        let exports = [self.output("glb"), self.output("gltf")];
        for export in &exports {
            let unsaved = scene.save(export)?;
            ensure(unsaved.is_empty(), || format!("saving: {}", unsaved[0]))?;
        }
        self.answers.check(&mut scene, Some(&model.nodes))?;

        let own = Scene::open(&exports[0])?;
        self.read_back(own, "own.png", camera, Some(&picture)).during("read back")?;
        let likeness = is_shaded_as_gltf(scene.update()).then_some(&picture);
        let plain = Loader::new().plain().open(&exports[1])?;
        self.read_back(plain, "plain.png", camera, likeness).during("read back as plain glTF")?;
        Ok(exports)
    }

    fn read_back(
        &mut self,
        Opened { mut scene, report, .. }: Opened,
        extension: &str,
        camera: Camera,
        likeness: Option<&Picture>,
    ) -> Result<()> {
        check_report(&report)?;
        let picture = pictures::draw(self.gl, &mut scene, camera)?;
        picture.save_png(self.output(extension))?;
        self.answers.check(&mut scene, None)?;
        likeness.map_or(Ok(()), |original| pictures::check_alike(original, &picture))
    }

    fn output(&self, extension: &str) -> PathBuf {
        self.stem.with_added_extension(extension)
    }
}

/// A model that loads without one of its textures or materials has failed, and so has an export
/// that is not taken as Pleach's own.
fn check_report(report: &[Warning]) -> Result<()> {
    let is_fault =
        |warning: &&Warning| matches!(warning, Warning::Missing { .. } | Warning::Edited);
    report.iter().find(is_fault).map_or(Ok(()), |fault| Err(Error::new(fault.to_string())))
}

/// Plain glTF can only come near any other shading, such as that of OBJ and STL.
fn is_shaded_as_gltf(view: View<'_>) -> bool {
    let mut parts = view.occurrences().flat_map(|at| at.parts());
    parts.all(|(_, surface)| {
        matches!(surface.material.shading, Shading::Unlit | Shading::Physical(_))
    })
}
