//! Loading a file and doing with it what a program would.

use std::io::ErrorKind;
use std::sync::LazyLock;

use pleach_graph::{Scene, ViewState};
use pleach_io::{Container, Loader, Measures, Save};
use pleach_math::{Camera, Vec3};
use pleach_motion::{Emitter, Motion, SceneClips};

/// Larger scenes are within the limits, but too slow to go on with thousands of times.
const MOST_WORK: usize = 50_000;

/// A loader whose only files are an image and a triangle, by any name that has their extensions.
pub fn with_assets<'a>() -> Loader<'a> {
    static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| crate::seeds::images().remove(0));
    Loader::new().resolver(|path| match path.rsplit('.').next() {
        Some("png") => Ok(IMAGE.clone()),
        Some("obj") => Ok(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3".into()),
        _ => Err(ErrorKind::NotFound.into()),
    })
}

/// A file must be refused in one line with the scene as it was, or give a model that can be posed,
/// drawn and saved, and whose saved file opens.
pub fn exercise(mut loader: Loader, name: &str, bytes: &[u8]) {
    let mut scene = Scene::new();
    let root = scene.root();
    let empty = scene.counts();
    let model = match loader.load_bytes(&mut scene, name, bytes) {
        Ok(model) => model,
        Err(error) => {
            assert_is_one_line(&error);
            return assert_eq!(scene.counts(), empty);
        }
    };
    model.report.iter().for_each(assert_is_one_line);
    model.add_to(&mut scene, root).unwrap();
    if work(&scene) > MOST_WORK {
        return;
    }

    _ = scene.play(&model.hook, 0);
    let camera = Camera::looking_at([3.0, 4.0, 5.0], Vec3::ZERO, Vec3::Y);
    let mut motion = Motion::new();
    let mut state = ViewState::new(camera, [64, 48]);
    for seconds in [0.2, 0.05] {
        _ = motion.advance_to(&mut scene, seconds);
        let view = scene.update();
        view.bounds(root).unwrap();
        view.draw_list(&mut state).unwrap();
    }
    let paths = Measures::of(scene.update().occurrence(root).unwrap()).paths;
    assert!(scene.outline().to_string().lines().count() <= paths);

    let (saved, _) = scene.save_bytes(Container::Glb).unwrap();
    let opened = Loader::new().open_bytes("saved.glb", &saved).unwrap();
    assert_eq!((opened.scene.counts().paths, opened.report), (paths, Vec::new()));
    Loader::new().plain().open_bytes("plain.glb", &saved).unwrap();
}

fn assert_is_one_line(message: &impl ToString) {
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// The scene's paths, indices and particles.
fn work(scene: &Scene) -> usize {
    let each = scene.paths().map(|path| {
        let parts = path.node().content().parts().iter();
        let particles = path.node().attachment().map_or(0.0, Emitter::most_particles);
        1 + particles as usize + parts.map(|part| part.mesh.indices().len()).sum::<usize>()
    });
    each.sum()
}
