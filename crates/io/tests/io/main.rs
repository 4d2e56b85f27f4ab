//! Tests of reading and writing files. Each writes the small files that it needs.

mod collada;
mod damage;
mod flat;
mod gltf;
mod images;
mod las;
mod loading;
mod measures;
mod mtl;
mod names;
mod obj;
mod packages;
mod pcd;
mod ply;
mod resolver;
mod samples;
mod saving;
mod step;
mod stl;
mod three_mf;
mod trajectory;
mod urdf;
mod xacro;

use std::path::PathBuf;

use pleach_graph::{Part, Scene};
use pleach_io::{Loader, Measures, Model};
use pleach_math::Aabb;

/// A model, attached once to a scene of its own.
struct Loaded {
    scene: Scene,
    model: Model,
}

impl Loaded {
    fn with(read: impl FnOnce(&mut Scene) -> pleach_io::Result<Model>) -> Self {
        let mut scene = Scene::new();
        let model = read(&mut scene).unwrap_or_else(|error| panic!("{error}"));
        scene.add(scene.root(), &model.hook).unwrap();
        Self { scene, model }
    }

    fn bytes(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::with(|scene| Loader::new().load_bytes(scene, name, bytes.as_ref()))
    }

    fn file(path: PathBuf) -> Self {
        Self::with(|scene| Loader::new().load(scene, path))
    }

    fn parts(&self) -> Vec<Part> {
        let paths = self.scene.path(&self.model.hook).unwrap().subtree();
        paths.flat_map(|path| path.node().content().parts()).cloned().collect()
    }

    fn bounds(&mut self) -> Aabb {
        self.scene.update().bounds(&self.model.hook).unwrap()
    }

    /// The box of the vertices themselves.
    fn exact_bounds(&mut self) -> Aabb {
        Measures::of(self.scene.update().occurrence(&self.model.hook).unwrap()).bounds
    }

    fn report(&self) -> Vec<String> {
        self.model.report.iter().map(ToString::to_string).collect()
    }
}

/// The message that a file is refused with, which must leave the scene untouched.
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let mut scene = Scene::new();
    let before = scene.counts();
    let error = Loader::new().load_bytes(&mut scene, name, bytes.as_ref()).unwrap_err();
    assert_eq!(scene.counts(), before);
    error.to_string()
}

/// A temporary folder.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}
