//! What a save writes, and what it asks first.

use std::fs;
use std::path::{Path, PathBuf};

use pleach_graph::NodeId;
use pleach_io::{Container, Load, Save};
use pleach_math::Transform;
use pleach_motion::{Behaviour, Channel, Clip, NodeMotion, SceneClips};
use tempfile::TempDir;

use super::*;

/// A file of a cart with two clips, of which `start` may play some.
fn animated(folder: &TempDir, start: impl FnOnce(&mut Scene, NodeId)) -> PathBuf {
    let mut scene = cart();
    let cart = scene.find(scene.root(), "cart").unwrap();
    let turn = Channel::rotation("body", DVec3::Y, [(0.0, deg(10.0)), (3.0, deg(90.0))]);
    let rise = Channel::translation("hand", [(0.0, DVec3::ZERO), (0.5, DVec3::Y)]);
    let clips = [("turn", turn), ("rise", rise)].map(|(name, it)| Clip::new(name, [it]).unwrap());
    scene.add_clips(cart, clips).unwrap();
    start(&mut scene, cart);
    let file = folder.path().join("cart.glb");
    scene.save(&file).unwrap();
    file
}

/// What `pleach convert` writes for a file.
fn converted(file: &Path) -> Vec<u8> {
    Scene::open(file).unwrap().scene.save_bytes(Container::Glb).unwrap().0
}

impl User {
    fn opening(file: &Path) -> Self {
        Self::viewing(Viewer::open([file]).unwrap())
    }

    fn save(&mut self) -> &mut Self {
        self.shortcut(Modifiers::COMMAND, Key::S)
    }

    fn has_unsaved_edits(&self) -> bool {
        self.0.state().inspector.has_unsaved_edits(&self.0.state().viewport.scene)
    }
}

#[test]
fn playing_and_scrubbing_change_nothing_that_is_saved_and_are_no_edit() {
    let starts: [fn(&mut Scene, NodeId); 2] =
        [|_, _| {}, |scene, cart| _ = scene.play(cart, "rise").unwrap().once()];
    for start in starts {
        let folder = TempDir::new().unwrap();
        let file = animated(&folder, start);
        let wanted = converted(&file);
        let mut user = User::opening(&file);
        let plays: [fn(&mut User) -> &mut User; 4] = [
            |user| user.settle().settle(),
            |user| user.click("Clip").click("turn").click("Scrub"),
            |user| user.click("Clip").click("No clip"),
            |user| user.click("Clip").click("rise").click("Animate"),
        ];
        for play in plays {
            assert!(!play(&mut user).has_unsaved_edits());
            fs::remove_file(&file).unwrap();
            user.save();
            assert!(fs::read(&file).unwrap() == wanted);
        }
    }
}

#[test]
fn an_edit_in_mid_clip_is_saved_without_the_pose_and_so_is_a_copy_of_the_rig() {
    let folder = TempDir::new().unwrap();
    let file = animated(&folder, |_, _| {});
    let mut user = User::opening(&file);
    assert_ne!(user.node("body").transform().vector(DVec3::X), DVec3::X);
    assert!(user.select("body").enter("Position Y", "2").sees("Paused"));
    user.select("cart").menu("Edit", "Duplicate").click("Animate").save();

    let scene = Scene::open(&file).unwrap().scene;
    for names in ["cart/body", "cart copy/body"] {
        let body = scene.node(scene.find(scene.root(), names).unwrap()).unwrap();
        assert_eq!(body.transform(), Transform::from_translation([0, 2, 0]));
    }
    assert_eq!(scene.rigs().len(), 2);
    assert!(scene.rigs().iter().all(|(_, rig)| rig.player(0).is_none()));
}

#[test]
fn a_clip_that_the_application_plays_is_saved_even_after_a_preview() {
    let folder = TempDir::new().unwrap();
    let file = animated(&folder, |_, _| {});
    let mut user = User::opening(&file);
    let cart = user.node("cart").id();
    user.scene().play(cart, "rise").unwrap();
    user.settle().click("Clip").click("turn").save();
    let scene = Scene::open(&file).unwrap().scene;
    let (_, rig) = scene.rigs()[0];
    assert!(rig.player("turn").is_none() && rig.player("rise").is_some());
}

#[test]
fn what_the_old_file_would_lose_and_what_cannot_be_saved_are_listed_before_any_write() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("rooms.gltf");
    let old = r#"{"asset": {"version": "2.0"}, "extensionsUsed": ["ACME_paint"], "scene": 0,
        "scenes": [{"nodes": [0]}], "nodes": [{"name": "hall", "extensions": {"ACME_paint": {}}}]}"#;
    fs::write(&file, old).unwrap();
    let mut user = User::opening(&file);
    let root = user.click("Close").scene().root();
    user.scene().add(root, Node::new().name("bell").behave(Behaviour::new(|_, _| Ok(())))).unwrap();

    user.menu("Add", "Cube").save();
    assert!(user.sees("Replacing rooms.gltf would lose") && user.sees("ACME_paint"));
    assert!(user.sees("These cannot be saved") && user.sees("the closure"));
    assert!(user.click("Cancel").has_unsaved_edits());
    assert_eq!(fs::read_to_string(&file).unwrap(), old);

    user.menu("File", "Quit").click("Save");
    assert!(!user.frame().is_exiting());
    assert!(user.click("Replace anyway").frame().is_exiting());
    assert!(fs::read_to_string(&file).unwrap().contains("cube"));
}

#[test]
fn a_new_file_is_not_made_until_the_user_agrees_to_what_is_left_out() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("new.glb");
    let mut scene = cart();
    scene.add(scene.root(), Node::new().behave(Behaviour::new(|_, _| Ok(())))).unwrap();
    let mut user = User::of(scene);
    assert!(user.choose("Save as…", &file).sees("the closure") && !user.sees("would lose"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert!(user.click("Save the rest").sees("Saved new.glb") && file.exists());
}

#[test]
fn a_save_asks_before_it_writes_over_another_programs_changes() {
    let folder = TempDir::new().unwrap();
    let file = animated(&folder, |_, _| {});
    let mut user = User::opening(&file);
    let (sender, wakes) = std::sync::mpsc::channel();
    user.menu("Add", "Cube").0.state_mut().viewport.on_wake(move || _ = sender.send(()));
    fs::write(&file, "theirs").unwrap();
    wakes.recv_timeout(std::time::Duration::from_secs(60)).unwrap();

    assert!(user.settle().click("Cancel").save().sees("another program has changed"));
    user.click("Save as…").enter("File name", "mine");
    assert_eq!(fs::read(&file).unwrap(), b"theirs");
    assert!(folder.path().join("mine.glb").exists() && !user.has_unsaved_edits());
}

#[test]
fn a_save_is_of_the_scene_as_it_was_whole_and_assembled_and_a_quit_waits_for_it() {
    let folder = TempDir::new().unwrap();
    let file = animated(&folder, |_, _| {});
    let wanted = converted(&file);
    let mut user = User::opening(&file);
    user.select("hand")
        .menu("Tools", "Isolate")
        .menu("Tools", "Exploded view")
        .enter("Spread", "1");
    fs::remove_file(&file).unwrap();

    user.0.key_down_modifiers(Modifiers::COMMAND, Key::S);
    user.0.step();
    assert!(user.0.state().inspector.is_saving());
    let lamp = user.node("lamp").id();
    user.scene().remove(lamp).unwrap();
    user.frame().exit();
    while user.0.state().inspector.is_saving() {
        user.0.step();
        assert!(file.exists() || !user.frame().is_exiting());
    }
    assert!(user.frame().is_exiting() && fs::read(&file).unwrap() == wanted);
}
