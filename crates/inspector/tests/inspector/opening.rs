//! Files that take a long time to read.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Barrier, mpsc};

use pleach_io::Loader;
use tempfile::TempDir;

use super::*;
use crate::files::triangle;

/// Loaders that do not start on a file named `slow` until the test meets them at the barrier.
fn held_up() -> (Arc<Barrier>, impl Fn(&Path) -> Loader<'static> + Send + Sync) {
    let barrier = Arc::new(Barrier::new(2));
    (barrier.clone(), move |path: &Path| {
        if path.file_stem().is_some_and(|stem| stem == "slow") {
            barrier.wait();
        }
        Loader::new()
    })
}

#[test]
fn the_window_shows_progress_and_the_update_waits_for_its_scene() {
    let folder = TempDir::new().unwrap();
    let file = triangle(&folder, "slow.obj", "sail\nmtllib lost.mtl");
    let (barrier, loaders) = held_up();
    let (sender, reports) = mpsc::channel();
    let on_read = move |report: &[_]| sender.send(report.len()).unwrap();
    let mut user = User::starting(Viewer::open_in_background([file], loaders, on_read).unwrap());
    let first_time = Rc::new(Cell::new(None));
    let seen = first_time.clone();
    user.0.state_mut().update = Box::new(move |scene, frame| {
        seen.set(seen.get().or(Some(frame.seconds())));
        Ok(_ = scene.find_path(scene.root(), "sail")?)
    });
    user.0.run_steps(40);
    assert!(user.sees("Reading slow.obj") && first_time.get().is_none());

    barrier.wait();
    assert!(user.settle().has("sail") && user.sees("lost.mtl") && !user.sees("Reading"));
    assert_eq!(reports.recv(), Ok(1));
    assert!(first_time.get().is_some_and(|seconds| seconds < 0.1), "{first_time:?}");
    let area = user.area();
    let corners = [DVec3::ZERO, DVec3::X, DVec3::Y].map(|corner| user.place_of(corner));
    let sail = Rect::from_points(&corners);
    assert!(area.contains_rect(sail) && sail.height() > area.height() / 2.0);
}

#[test]
fn a_slow_open_leaves_the_old_scene_if_it_is_cancelled() {
    let folder = TempDir::new().unwrap();
    let (barrier, loaders) = held_up();
    let first = triangle(&folder, "first.obj", "jib");
    let mut user = User::viewing(Viewer::open_with([first], loaders).unwrap());
    let slow = triangle(&folder, "slow.obj", "sail");
    user.menu("File", "Open…").type_in("File name", slow.to_str().unwrap());
    user.0.key_press(Key::Enter);
    user.0.run_steps(8);
    assert!(user.sees("Reading slow.obj"));
    user.click("Cancel");
    barrier.wait();
    assert!(user.settle().has("jib") && !user.has("sail") && !user.sees("Reading"));
}

#[test]
fn a_first_file_that_turns_out_to_be_bad_ends_the_run() {
    let folder = TempDir::new().unwrap();
    let (barrier, loaders) = held_up();
    let viewer = Viewer::open_in_background([folder.path().join("slow.obj")], loaders, |_| {});
    let (mut viewport, mut inspector) = viewer.unwrap().into_parts();
    barrier.wait();
    let context = egui::Context::default();
    let mut failure = None;
    while failure.is_none() {
        let mut output = context.run_ui(egui::RawInput::default(), |ui| {
            failure = failure.take().or(inspector.run(ui, &mut viewport, |_, _| Ok(())).err());
        });
        output.textures_delta.clear();
    }
    assert!(failure.unwrap().to_string().contains("slow.obj"));
}
