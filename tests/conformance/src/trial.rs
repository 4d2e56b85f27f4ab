//! All that is done to one model, short of validating its exports.

use std::path::{Path, PathBuf};

use pleach::graph::Shading;
use pleach::io::{Opened, Warning};
use pleach::prelude::*;
use pleach::{Error, Result};
use serde_json::Value;

use crate::answers::Answers;
use crate::engineering::Engineering;
use crate::{During, ensure, pictures};

/// The .glb and the .gltf that a model was saved as.
pub(crate) type Exports = [PathBuf; 2];

/// An entry of `expected.json`.
pub(crate) enum Expected {
    Animated(Answers),
    Engineering(Engineering),
}

impl Expected {
    pub(crate) fn new(entry: Value) -> Result<Self> {
        Ok(match entry.get("area") {
            Some(_) => Self::Engineering(serde_json::from_value(entry)?),
            None => Self::Animated(serde_json::from_value(entry)?),
        })
    }

    fn pose(&self, scene: &mut Scene) -> Result<()> {
        match self {
            Self::Animated(_) => Ok(()),
            Self::Engineering(answers) => answers.pose(scene),
        }
    }

    fn check(
        &self,
        scene: &mut Scene,
        nodes: Option<&[Option<NodeId>]>,
        file_up: Axis,
    ) -> Result<()> {
        match self {
            Self::Animated(answers) => answers.check(scene, nodes),
            Self::Engineering(answers) => answers.check(scene, file_up),
        }
    }
}

pub(crate) struct Trial<'a> {
    pub file: &'a Path,
    pub expected: &'a Expected,
    /// How the names of the files that it makes start.
    pub stem: &'a Path,
    pub gl: &'a mut Headless,
}

impl Trial<'_> {
    pub(crate) fn run(mut self) -> Result<Exports> {
        let file_up = match self.expected {
            Expected::Animated(_) => Axis::Y,
            Expected::Engineering(_) => Scene::open(self.file)?.scene.up(),
        };
        let mut scene = Scene::new();
        let model = scene.load(self.file)?;
        scene.add(scene.root(), &model.hook)?;
        check_report(&model.report)?;
        self.expected.pose(&mut scene)?;
        let camera = pictures::camera_for(&mut scene);
        let picture = pictures::draw(self.gl, &mut scene, camera)?;
        picture.save_png(self.output("png"))?;
        let exports = [self.output("glb"), self.output("gltf")];
        for export in &exports {
            let unsaved = scene.save(export)?;
            ensure(unsaved.is_empty(), || format!("saving: {}", unsaved[0]))?;
        }
        self.expected.check(&mut scene, Some(&model.nodes), file_up)?;

        let mut own = Scene::open(&exports[0])?;
        self.expected.pose(&mut own.scene).during("read back")?;
        self.read_back(own, "own.png", camera, file_up, Some(&picture)).during("read back")?;
        let likeness = is_shaded_as_gltf(scene.update()).then_some(&picture);
        let plain = Loader::new().plain().open(&exports[1])?;
        self.read_back(plain, "plain.png", camera, file_up, likeness)
            .during("read back as plain glTF")?;
        Ok(exports)
    }

    fn read_back(
        &mut self,
        Opened { mut scene, report, .. }: Opened,
        extension: &str,
        camera: Camera,
        file_up: Axis,
        likeness: Option<&Picture>,
    ) -> Result<()> {
        check_report(&report)?;
        let picture = pictures::draw(self.gl, &mut scene, camera)?;
        picture.save_png(self.output(extension))?;
        self.expected.check(&mut scene, None, file_up)?;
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
