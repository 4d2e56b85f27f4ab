//! Opening, importing, saving and reloading.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use pleach_gl::Headless;
use pleach_graph::{MaterialFactor, MaterialMap};
use tempfile::TempDir;

use super::*;

pub(crate) fn triangle(folder: &TempDir, file: &str, object: &str) -> PathBuf {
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
    pub(crate) fn choose(&mut self, item: &str, path: &Path) -> &mut Self {
        self.menu("File", item).enter("File name", path.to_str().unwrap())
    }

    fn write_picture(&mut self, file: &Path) {
        let picture = Headless::new().unwrap().render(self.frame().view_state().draw_list());
        picture.unwrap().save_png(file).unwrap();
    }

    pub(crate) fn drop_files(&mut self, files: &[&Path]) -> &mut Self {
        for &file in files {
            self.0.input_mut().dropped_files.push(Arc::new(Dropped(file.into())));
        }
        self.settle()
    }

    pub(crate) fn has(&mut self, name: &str) -> bool {
        self.scene().paths().any(|path| path.node().name() == Some(name))
    }
}

#[test]
fn an_import_by_the_chooser_or_by_a_drop_is_one_step() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let file = triangle(&folder, "sail.obj", "sail");
    assert!(user.choose("Import…", folder.path()).click("sail.obj").click("Import").has("sail"));
    assert!(!user.undo().has("sail"));
    assert!(user.drop_files(&[&file]).has("sail") && user.has("cart"));
    assert_eq!(user.scene().undo_label(), Some("Import sail.obj"));
}

#[test]
fn a_model_that_is_dropped_with_its_materials_opens_and_those_alone_are_refused() {
    let mut user = User::of(Scene::new());
    let folder = TempDir::new().unwrap();
    let model = triangle(&folder, "sail.OBJ", "sail\nmtllib sail.mtl");
    let materials = folder.path().join("sail.mtl");
    fs::write(&materials, "newmtl cloth\n").unwrap();
    assert!(user.drop_files(&[&materials]).sees("could not be read"));
    assert!(user.click("Close").drop_files(&[&materials, &model]).has("sail"));
    assert!(user.sees("Not added as models: sail.mtl") && !user.sees("could not be read"));
}

#[test]
fn a_loads_error_or_report_is_shown_and_an_error_changes_nothing() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("bad.obj");
    fs::write(&file, "v 0 0 0\nf 1 2 3\n").unwrap();
    assert!(user.choose("Open…", &file).sees("bad.obj: line 2") && user.has("cart"));
    let file = triangle(&folder, "bare.obj", "sail\nmtllib lost.mtl");
    assert!(user.click("Close").choose("Open…", &file).sees("lost.mtl") && user.has("sail"));
}

#[test]
fn opening_asks_about_edits_and_ends_the_applications_updates() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let file = triangle(&folder, "sail.obj", "sail");
    let body = user.node("body").id();
    user.set_update(move |scene, _| Ok(_ = scene.node(body)?));
    assert!(user.menu("Add", "Cube").choose("Open…", &file).click("Cancel").has("cube"));
    assert!(user.choose("Open…", &file).click("Discard").has("sail") && !user.has("cart"));
    assert!(!user.sees("The application fails"));
}

#[test]
fn closing_asks_only_while_there_are_unsaved_edits() {
    let mut user = User::new();
    assert!(!user.menu("Add", "Cube").menu("File", "Quit").frame().is_exiting());
    assert!(user.click("Cancel").undo().menu("File", "Quit").frame().is_exiting());
    assert!(
        User::new().menu("Add", "Cube").menu("File", "Quit").click("Discard").frame().is_exiting()
    );
}

#[test]
fn a_save_asks_before_it_replaces_a_file_and_opens_as_the_same_graph() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("cart.glb");
    fs::write(&file, "old").unwrap();
    assert!(user.choose("Save as…", &folder.path().join("no/such.glb")).sees("was not saved"));
    user.click("Close").choose("Save as…", &folder.path().join("cart"));
    assert_eq!(fs::read(&file).unwrap(), b"old");
    user.click("Replace").menu("Add", "Cube").menu("File", "Quit").click("Save");
    assert!(user.frame().is_exiting());
    let mut again = User::viewing(Viewer::open([file]).unwrap());
    assert_eq!(again.scene().outline().to_string(), user.scene().outline().to_string());
}

#[test]
fn a_changed_file_is_loaded_again_unless_the_user_keeps_their_edits() {
    let folder = TempDir::new().unwrap();
    let mut user = User::viewing(Viewer::open([triangle(&folder, "a.obj", "jib")]).unwrap());
    let (sender, wakes) = mpsc::channel();
    user.0.state_mut().viewport.on_wake(move || _ = sender.send(()));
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
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("paint.png");
    user.write_picture(&file);
    let size = user.frame().view_state().size();
    user.select("cart").click("Choose…").enter("File name", file.to_str().unwrap());
    assert!(user.select("body").sees(&format!("{} × {}", size.x, size.y)));
}

#[test]
fn every_map_and_factor_of_a_physical_material_can_be_set() {
    let mut user = User::new();
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("paint.png");
    user.write_picture(&file);
    user.0.set_size(egui::vec2(1280.0, 3000.0));
    user.0.input_mut().max_texture_side = Some(4096);
    user.settle().select("body").click("Appearance");
    user.click("Shading").click("Physically based");
    assert!(!user.sees("Normal scale"));
    let material = |user: &mut User| user.node("body").appearance().material.clone().unwrap();
    let wanted = |factor: &MaterialFactor| factor.range.start().max(0.0) + 0.25;
    // A layer's rows come after the factor that turns it on.
    let set_factors = |user: &mut User, has_maps: bool| {
        let is_of_map = |factor: &&MaterialFactor| {
            factor.gltf.name == "scale" || factor.gltf.name == "strength"
        };
        for factor in MaterialFactor::ALL.iter().filter(|factor| is_of_map(factor) == has_maps) {
            let name = factor.name.trim_end_matches(" factor");
            let label = name[..1].to_uppercase() + &name[1..];
            if name.ends_with("colour") {
                user.click(&label)
                    .enter("Saturation", "0")
                    .enter("Hex", "#898989")
                    .tap(Key::Escape);
            } else {
                user.enter(&label, &wanted(factor).to_string());
            }
        }
    };
    assert!(!user.sees("Coat roughness"));
    set_factors(&mut user, false);
    for map in MaterialMap::ALL.iter().filter(|map| map.is_physical()) {
        user.click(&format!("Choose the {} map", map.name))
            .enter("File name", file.to_str().unwrap());
        assert!(map.get(&material(&mut user)).is_some(), "{}", map.name);
    }
    set_factors(&mut user, true);
    let edited = material(user.click("Remove the normal map"));
    assert_eq!(edited.as_physical().unwrap().normal_map, None);
    for factor in MaterialFactor::ALL {
        let values = factor.get(edited.as_physical().unwrap());
        assert!(
            values.iter().all(|value| (value - wanted(factor)).abs() < 1e-3),
            "{}",
            factor.name
        );
    }
}
