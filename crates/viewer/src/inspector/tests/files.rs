//! Opening, importing, saving and reloading.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tempfile::TempDir;

use super::*;

fn triangle(folder: &TempDir, file: &str, object: &str) -> PathBuf {
    let path = folder.path().join(file);
    fs::write(&path, format!("o {object}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")).unwrap();
    path
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    fn choose(&mut self, item: &str, path: &Path) -> &mut Self {
        self.menu("File", item).enter("File name", path.to_str().unwrap())
    }

    fn has(&mut self, name: &str) -> bool {
        self.scene().paths().any(|path| path.node().name() == Some(name))
    }
}

#[test]
fn an_import_by_the_chooser_or_by_a_drop_is_one_step() {
    let (mut user, folder) = (User::new(), TempDir::new().unwrap());
    let file = triangle(&folder, "sail.obj", "sail");
    assert!(user.choose("Import…", folder.path()).click("sail.obj").click("Import").has("sail"));
    assert!(!user.undo().has("sail"));
    user.0.input_mut().dropped_files.push(Arc::new(Dropped(file)));
    assert!(user.settle().has("sail") && user.has("cart"));
    assert_eq!(user.scene().undo_label(), Some("Import sail.obj"));
}

#[test]
fn a_loads_error_or_report_is_shown_and_an_error_changes_nothing() {
    let (mut user, folder) = (User::new(), TempDir::new().unwrap());
    let file = folder.path().join("bad.obj");
    fs::write(&file, "v 0 0 0\nf 1 2 3\n").unwrap();
    assert!(user.choose("Open…", &file).sees("bad.obj: line 2") && user.has("cart"));
    let file = triangle(&folder, "bare.obj", "sail\nmtllib lost.mtl");
    assert!(user.click("Close").choose("Open…", &file).sees("lost.mtl") && user.has("sail"));
}

#[test]
fn opening_asks_about_edits_and_ends_the_applications_updates() {
    let (mut user, folder) = (User::new(), TempDir::new().unwrap());
    let (file, body) = (triangle(&folder, "sail.obj", "sail"), user.node("body").id());
    user.set_update(move |scene, _| Ok(_ = scene.node(body)?));
    assert!(user.menu("Add", "Cube").choose("Open…", &file).click("Cancel").has("cube"));
    assert!(user.choose("Open…", &file).click("Discard").has("sail") && !user.has("cart"));
    assert!(!user.sees("The application fails"));
}

#[test]
fn closing_asks_only_while_there_are_unsaved_edits() {
    let mut user = User::new();
    assert!(!user.menu("Add", "Cube").menu("File", "Quit").frame().exiting);
    assert!(user.click("Cancel").undo().menu("File", "Quit").frame().exiting);
    assert!(User::new().menu("Add", "Cube").menu("File", "Quit").click("Discard").frame().exiting);
}

#[test]
fn a_save_asks_before_it_replaces_a_file_and_opens_as_the_same_graph() {
    let (mut user, folder) = (User::new(), TempDir::new().unwrap());
    let file = folder.path().join("cart.glb");
    fs::write(&file, "old").unwrap();
    assert!(user.choose("Save as…", &folder.path().join("no/such.glb")).sees("was not saved"));
    user.click("Close").choose("Save as…", &folder.path().join("cart"));
    assert_eq!(fs::read(&file).unwrap(), b"old");
    user.click("Replace").menu("Add", "Cube").menu("File", "Quit").click("Save");
    assert!(user.frame().exiting);
    let mut again = User::viewing(Viewer::open([file]).unwrap());
    assert_eq!(again.scene().outline().to_string(), user.scene().outline().to_string());
}

#[test]
fn a_changed_file_is_loaded_again_unless_the_user_keeps_their_edits() {
    let folder = TempDir::new().unwrap();
    let mut user = User::viewing(Viewer::open([triangle(&folder, "a.obj", "jib")]).unwrap());
    let (sender, wakes) = mpsc::channel();
    user.0.state().stage.inbox.on_arrival(move || _ = sender.send(()));
    let change = |user: &mut User, object| {
        triangle(&folder, "a.obj", object);
        wakes.recv_timeout(Duration::from_secs(60)).unwrap();
        user.settle().has(object)
    };
    assert!(change(&mut user, "sail"));
    assert!(!change(user.menu("Add", "Cube"), "spinnaker") && user.click("Cancel").has("cube"));
    assert!(!change(&mut user, "topsail") && user.click("Discard").has("topsail"));
}

#[test]
fn a_texture_is_chosen_from_a_file() {
    let (mut user, folder) = (User::new(), TempDir::new().unwrap());
    let file = folder.path().join("paint.png");
    let picture =
        pleach_gl::Headless::new().unwrap().render(user.frame().view.draw_list()).unwrap();
    picture.save_png(&file).unwrap();
    user.select("cart").click("Choose…").enter("File name", file.to_str().unwrap());
    assert!(user.select("body").sees(&format!("{} × {}", picture.size().x, picture.size().y)));
}
