//! All that is done to one model, short of validating its exports.

use std::fs;
use std::path::{Path, PathBuf};

use pleach::Result;
use pleach::io::{Format, Warning};
use pleach::prelude::*;
use serde_json::Value;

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
        let (mut scene, model) = open(self.file)?;
        let camera = pictures::camera_for(&mut scene);
        let picture = pictures::draw(self.gl, &mut scene, camera)?;
        picture.save_png(self.output("png"))?;
        let exports = [self.output("glb"), self.output("gltf")];
        for export in &exports {
            let unsaved = scene.save(export)?;
            ensure(unsaved.is_empty(), || format!("saving: {}", unsaved[0]))?;
        }
        self.answers.check(&mut scene, Some(&model.nodes))?;

        self.read_back(&exports[0], camera, Some(&picture)).during("read back")?;
        let plain = self.output("plain.gltf");
        fs::write(&plain, as_others_see_it(&fs::read(&exports[1])?)?)?;
        // Plain glTF can only come near the shading of OBJ and STL.
        let likeness = Some(&picture).filter(|_| Format::of(self.file) == Some(Format::Gltf));
        self.read_back(&plain, camera, likeness).during("read back without the extension")?;
        Ok(exports)
    }

    fn read_back(&mut self, file: &Path, camera: Camera, likeness: Option<&Picture>) -> Result<()> {
        let (mut scene, _) = open(file)?;
        let picture = pictures::draw(self.gl, &mut scene, camera)?;
        picture.save_png(file.with_added_extension("png"))?;
        self.answers.check(&mut scene, None)?;
        likeness.map_or(Ok(()), |original| pictures::check_alike(original, &picture))
    }

    fn output(&self, extension: &str) -> PathBuf {
        self.stem.with_added_extension(extension)
    }
}

/// A model that loads without one of its textures or materials has failed.
fn open(file: &Path) -> Result<(Scene, Model)> {
    let mut scene = Scene::new();
    let model = scene.load(file)?;
    scene.add(scene.root(), &model.hook)?;
    for warning in &model.report {
        ensure(!matches!(warning, Warning::Missing { .. }), || warning.to_string())?;
    }
    Ok((scene, model))
}

/// A .gltf file with only the extensions that Khronos has published.
fn as_others_see_it(gltf: &[u8]) -> Result<Vec<u8>> {
    let is_public = |name: &str| name.starts_with("KHR_") || name.starts_with("EXT_");
    let mut document: Value = serde_json::from_slice(gltf)?;
    if let Some(Value::Array(used)) = document.get_mut("extensionsUsed") {
        used.retain(|name| name.as_str().is_some_and(is_public));
    }
    let mut waiting = vec![&mut document];
    while let Some(value) = waiting.pop() {
        if let Some(Value::Object(extensions)) = value.get_mut("extensions") {
            extensions.retain(|name, _| is_public(name));
        }
        match value {
            Value::Array(items) => waiting.extend(items),
            Value::Object(fields) => waiting.extend(fields.values_mut()),
            _ => {}
        }
    }
    Ok(serde_json::to_vec(&document)?)
}
